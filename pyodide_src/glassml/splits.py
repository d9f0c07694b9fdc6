"""Score the questions "is this feature at most t?" that a tree could ask.

With a leaf's rows sorted by a feature, a threshold only matters between two
different values, and running totals say what lies to its left.
"""

from typing import NamedTuple

import numpy as np

from glassml.arrays import Floats, Ints, Marks
from glassml.blocks import BLOCK, blocks
from glassml.goals import Cuts, Goal, Leaves


class SortedRows(NamedTuple):
    """Rows, leaf after leaf, sorted by each feature: shape (features, rows)."""

    order: Ints  # Row numbers.
    values: Floats  # What those rows hold in that feature.

    def only(self, *choices: Marks) -> "SortedRows":
        """Return each choice in turn. They stay sorted, so we sort once."""
        places = [chosen.ravel().nonzero()[0] for chosen in choices]
        by_feature = [each.reshape(len(self.order), -1) for each in places]
        kept = np.concatenate(by_feature, axis=1)
        return SortedRows(self.order.take(kept), self.values.take(kept))

    def thresholds(self, cuts: Ints) -> Floats:
        """Return the value midway across each cut, or below it if none fits."""
        below, above = self.values.take(cuts - 1), self.values.take(cuts)
        middle = (below + above) / 2
        return np.where(middle < above, middle, below)


def sort_rows(X: Floats) -> SortedRows:
    """Sort the rows by each feature in turn."""
    columns = np.ascontiguousarray(X.T)
    order = columns.argsort(axis=1)
    starts = np.arange(0, X.size, len(X))[:, None]
    return SortedRows(order, columns.take(order + starts))


def find_cuts(values: Floats, y: np.ndarray, room: Marks, every: bool) -> Ints:
    """Return each place where sorted values rise, and there is room to cut."""
    flat, answers = values.ravel(), y.ravel()
    rises = np.zeros(values.shape, dtype=bool)
    cuts = rises.ravel()
    np.greater(flat[1:], flat[:-1], out=cuts[1:])
    rises &= room
    if not every:
        # Between two lone rows with the same answer, a cut is never the best:
        # one of the cuts beside it does at least as well.
        alike = answers[:-2] == answers[1:-1]
        cuts[1:-1] &= ~(alike & cuts[:-2] & cuts[2:])
    return cuts.nonzero()[0]


def score_cuts(
    leaves: Leaves,
    rows: SortedRows,
    goal: Goal,
    min_leaf: int,
    every: bool = False,
) -> tuple[Ints, Ints, Floats]:
    """Return the promising cuts, or `every` one, with their leaves and gains.

    A cut is a position counted through all the features, one after another.
    """
    groups = leaves.groups
    n_features, n_rows = rows.order.shape
    n_left, n_right = groups.place, groups.sizes[groups.owner] - groups.place
    room = np.minimum(n_left, n_right) >= min_leaf
    scored = []
    # Scoring a row takes several numbers, and more if there are many classes.
    for block in blocks(n_features, n_rows * max(goal.width, 8), 4 * BLOCK):
        y = goal.y.take(rows.order[block])
        at = find_cuts(rows.values[block], y, room, every)
        feature = at // n_rows
        leaf = groups.owner[at - feature * n_rows]
        gains = goal.gains(leaves, y, Cuts(at, feature, leaf))
        scored.append((at + block.start * n_rows, leaf, gains))
    cuts, leaf, gains = map(np.concatenate, zip(*scored, strict=True))
    return cuts, leaf, gains


def best_of(gains: Floats, leaf: Ints, impurities: Floats) -> Ints:
    """Return the position of the highest gain, for each leaf that has one.

    Of those equal but for rounding, take the first: the lowest feature, and
    then the lowest threshold.
    """
    most = np.full(len(impurities), -np.inf)
    np.maximum.at(most, leaf, gains)
    as_good = (gains >= (most - 1e-13 * impurities)[leaf]).nonzero()[0]
    first = np.full(len(impurities), len(gains))
    np.minimum.at(first, leaf[as_good], as_good)
    return first[first < len(gains)]


class Splits(NamedTuple):
    """Candidate splits, by feature and then threshold. An entry for each.

    Attributes:
        feature: The column that is asked about.
        threshold: Rows at or below it go left.
        gain: How far the impurity falls.
    """

    feature: Ints
    threshold: Floats
    gain: Floats


def every_split(X: Floats, root: Leaves, goal: Goal, min_leaf: int) -> Splits:
    """Return every question that divides these rows, with its gain."""
    rows = sort_rows(X)
    cuts, _, gains = score_cuts(root, rows, goal, min_leaf, every=True)
    return Splits(cuts // len(X), rows.thresholds(cuts), gains)
