"""Single linkage: clusters are as far apart as their two closest points.

This linkage needs no table of distances. Grow one group from any point,
always taking in the closest point outside it (Prim's algorithm). The hops it
makes, from shortest to longest, are the merges.
"""

from collections.abc import Iterator

import numpy as np

from glassml.arrays import Floats
from glassml.dendrogram import Join
from glassml.distances import add_squares


def grow_from_one(X: Floats) -> Iterator[Join]:
    """Yield each point taken in, the one before it, and the hop's length."""
    outside = X.T.copy()  # shape (features, points)
    columns = X[:, :, None]  # Each point, standing up as it does there.
    names = list(range(len(X)))
    hops = np.full(len(X), np.inf)  # Squared, from the group to each point.
    newest = 0
    for last in range(len(X) - 1, 0, -1):
        name = names[newest]
        # Take it off the lists, by moving their last entries into its place.
        outside[:, newest] = outside[:, last]
        names[newest], hops[newest] = names[last], hops[last]
        gaps = outside[:, :last] - columns[name]
        hops = hops[:last]
        np.minimum(hops, add_squares(gaps), out=hops)
        newest = int(hops.argmin())
        yield names[newest], name, hops.item(newest) ** 0.5
