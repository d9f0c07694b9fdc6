"""Find the best question for every node of a tree, a whole depth at a time."""

from collections.abc import Iterator
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from glassml.arrays import Floats, Ints, Marks
from glassml.goals import Goal, Leaves
from glassml.groups import Groups
from glassml.nodes import Node
from glassml.splits import SortedRows, best_of, score_cuts, sort_rows


class Limits(NamedTuple):
    """When to stop growing."""

    max_depth: float
    max_leaves: float
    min_split: int
    min_leaf: int


class Plan(NamedTuple):
    """A leaf's best question. Plans sort with the most rewarding first."""

    rank: float
    first_row: int  # Of leaves with as much to gain, the earliest goes first.
    node: Node
    feature: int
    threshold: float
    gain: float
    left: Node
    right: Node


def plan_each_depth(
    nodes: list[Node], leaves: Leaves, X: Floats, goal: Goal, limits: Limits
) -> Iterator[list[Plan]]:
    """Starting from the root, yield the plans for one depth after another."""
    if not may_split(leaves.groups, goal.y, 0, limits).any():
        return
    rows = sort_rows(X)
    for depth in count(1):
        cuts, leaf, gains = score_cuts(leaves, rows, goal, limits.min_leaf)
        best = best_of(gains, leaf, leaves.impurities)
        if not len(best):
            return
        cuts, leaf, gains = cuts[best], leaf[best], gains[best]
        features, places = np.divmod(cuts, rows.order.shape[1])
        n_left, sizes = leaves.groups.place[places], leaves.groups.sizes[leaf]
        sides, members = divide(rows, cuts, n_left, sizes - n_left)
        y = goal.y[members]
        halves = goal.leaves(y, sides)
        children = as_nodes(halves, depth)
        plans = map(
            Plan,
            (-gains * sizes).tolist(),
            leaves.groups.least(rows.order[0])[leaf].tolist(),
            [nodes[i] for i in leaf.tolist()],
            features.tolist(),
            rows.thresholds(cuts).tolist(),
            gains.tolist(),
            children[: len(cuts)],
            children[len(cuts) :],
        )
        yield list(plans)

        going_on = may_split(sides, y, depth, limits)
        if not np.count_nonzero(going_on):
            return
        rows = pass_down(rows, sides, members, going_on, len(X))
        nodes = list(compress(children, going_on.tolist()))
        leaves = halves.only(going_on)


def divide(
    rows: SortedRows, cuts: Ints, n_left: Ints, n_right: Ints
) -> tuple[Groups, Ints]:
    """Return every cut's left side and then every right, and their rows."""
    sides = Groups(np.concatenate([n_left, n_right]))
    starts = np.concatenate([cuts - n_left, cuts])
    return sides, rows.order.take(starts[sides.owner] + sides.place)


def pass_down(
    rows: SortedRows, sides: Groups, members: Ints, going_on: Marks, n_rows: int
) -> SortedRows:
    """Return the sorted rows of the sides that are to be split again."""
    turns = going_on.astype(np.int8)  # 0 to stop, 1 for left, 2 for right.
    turns[len(turns) // 2 :] *= 2
    turn_of_row = np.zeros(n_rows, dtype=np.int8)
    turn_of_row[members] = turns[sides.owner]
    turned = turn_of_row.take(rows.order)
    return rows.only(turned == 1, turned == 2)


def may_split(
    groups: Groups, y: np.ndarray, depth: int, limits: Limits
) -> Marks:
    """Return True for each leaf within the limits whose answers differ."""
    enough = limits.min_split if depth < limits.max_depth else np.inf
    return groups.vary(y) & (groups.sizes >= enough)


def one_leaf(goal: Goal) -> Leaves:
    """Return all the rows as a single leaf."""
    return goal.leaves(goal.y, Groups(np.array([len(goal.y)])))


def as_nodes(leaves: Leaves, depth: int) -> list[Node]:
    """Return a node for each leaf."""
    sizes, impurities = leaves.groups.sizes.tolist(), leaves.impurities.tolist()
    values = leaves.values.T
    return [
        Node(size, values[i], impurities[i], depth)
        for i, size in enumerate(sizes)
    ]
