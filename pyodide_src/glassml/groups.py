"""Rows that stand in groups, one group after another.

numpy is slow to start and quick once it is going, so a tree handles all the
nodes at one depth together, each as a group.
"""

import numpy as np

from glassml.arrays import Floats, Ints, Marks


class Groups:
    """Where each group stands in the line of rows.

    Attributes:
        sizes: How many rows each group has.
        starts: Where each group begins.
        owner: For each row, the number of its group.
        place: For each row, how many of its group come before it.
    """

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.starts = sizes.cumsum() - sizes
        self.owner = np.arange(len(sizes)).repeat(sizes)
        self.place = np.arange(len(self.owner)) - self.starts[self.owner]

    def means(self, values: Floats) -> Floats:
        """Return the mean of each group's values."""
        return np.add.reduceat(values, self.starts) / self.sizes

    def least(self, values: np.ndarray) -> np.ndarray:
        """Return the least of each group's values."""
        return np.minimum.reduceat(values, self.starts)

    def vary(self, values: np.ndarray) -> Marks:
        """Return True for each group whose values are not all the same."""
        return np.maximum.reduceat(values, self.starts) > self.least(values)
