"""What a tree is after: telling classes apart, or predicting an amount.

Each goal sums up groups of answers as leaves, and scores cuts through
answers that have been sorted by each feature in turn, shape (features, rows).
"""

from typing import NamedTuple

import numpy as np

from glassml.arrays import Floats, Ints, Marks
from glassml.groups import Groups
from glassml.impurity import Impurity, impurity_after, variance_gain


class Leaves(NamedTuple):
    """Groups of rows, with the value and the impurity of each."""

    groups: Groups
    values: np.ndarray  # Means, or counts with shape (classes, leaves).
    impurities: Floats

    def only(self, chosen: Marks) -> "Leaves":
        """Return the chosen leaves."""
        groups = Groups(self.groups.sizes[chosen])
        values = self.values.compress(chosen, axis=-1)
        return Leaves(groups, values, self.impurities[chosen])


class Cuts(NamedTuple):
    """Places to divide sorted rows. An entry for each."""

    at: Ints  # Counted through all the features, one after another.
    feature: Ints
    leaf: Ints


class Classes(NamedTuple):
    """The goal of telling classes apart. They are numbered from 0."""

    y: Ints
    width: int  # How many classes there are.
    impurity: Impurity

    def leaves(self, y: Ints, groups: Groups) -> Leaves:
        """Return a leaf for each group, holding its class counts."""
        counts = self._count(y, groups.owner, len(groups.sizes))
        return Leaves(groups, counts, self.impurity(counts * 1.0))

    def gains(self, leaves: Leaves, y: Ints, cuts: Cuts) -> Floats:
        """Return the information gain of each cut."""
        # Count the classes in each stretch between cuts, then add them up.
        edges = np.concatenate(([0], cuts.at, [y.size]))
        stretch = np.arange(len(edges) - 1).repeat(edges[1:] - edges[:-1])
        passed = self._count(y.ravel(), stretch, len(edges) - 1).cumsum(axis=1)
        # At a leaf's end we have passed the leaves so far, and all the rows
        # once for each earlier feature. What is still to come goes right.
        ends = leaves.values.cumsum(axis=1)
        at_end = ends.take(cuts.leaf, axis=1) + ends[:, -1:] * cuts.feature
        right = (at_end - passed[:, :-1]).astype(float)
        left = leaves.values.astype(float).take(cuts.leaf, axis=1) - right
        after = impurity_after(left, right, self.impurity)
        return leaves.impurities[cuts.leaf] - after

    def _count(self, y: Ints, owner: Ints, n_groups: int) -> Ints:
        """Return each group's class counts, shape (classes, groups)."""
        cells = y * n_groups + owner
        counts = np.bincount(cells, minlength=self.width * n_groups)
        return counts.reshape(self.width, n_groups)


class Amounts(NamedTuple):
    """The goal of predicting an amount with the least squared error."""

    y: Floats
    width: int = 1

    def leaves(self, y: Floats, groups: Groups) -> Leaves:
        """Return a leaf for each group, holding its mean."""
        means = groups.means(y)
        misses = y - means[groups.owner]
        return Leaves(groups, means, groups.means(misses**2))

    def gains(self, leaves: Leaves, y: Floats, cuts: Cuts) -> Floats:
        """Return the fall in mean squared error from each cut."""
        groups = leaves.groups
        # In units of its own spread, no leaf drowns the next one's digits.
        spreads = np.sqrt(leaves.impurities) + 1e-160
        misses = y - leaves.values[groups.owner]
        misses /= spreads[groups.owner]
        passed = np.zeros(y.size + 1)
        misses.cumsum(out=passed[1:])
        n_left = groups.place[cuts.at - cuts.feature * y.shape[1]]
        excess = passed[cuts.at] - passed[cuts.at - n_left]
        excess *= spreads[cuts.leaf]
        return variance_gain(groups.sizes[cuts.leaf], n_left, excess)


Goal = Classes | Amounts
