"""Find all the merges in rounds, without searching every pair each time.

Two clusters that are each other's nearest would merge sooner or later, so
each round merges all such pairs at once.
"""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from glassml.arrays import Floats, Ints
from glassml.dendrogram import Join

UNKNOWN = np.inf


class Clusters(Protocol):
    """Clusters, each going by the number of one of its points."""

    pace: int  # How many may look for a partner in a round, unasked.

    def nearest(self, asking: Ints) -> tuple[Ints, Floats]:
        """Return the nearest cluster to each, and how far it is."""

    def merge(self, a: Ints, b: Ints) -> None:
        """Let each cluster in a swallow its partner in b."""


def merge_all(
    X: Floats, as_clusters: Callable[[Floats, Floats], Clusters]
) -> Iterator[Join]:
    """Yield a point from each side of every merge, and their distance."""
    # In order along the widest feature, points stand near their neighbours.
    X = X[:, np.argsort(-X.std(axis=0), kind="stable")]
    order = np.lexsort(X.T[::-1])
    is_copy = np.append(False, ~np.diff(X[order], axis=0).any(axis=1))
    for place in np.flatnonzero(is_copy).tolist():
        yield order.item(place - 1), order.item(place), 0.0
    names = order[~is_copy]
    sizes = np.diff(np.flatnonzero(~is_copy), append=len(X)).astype(float)
    for a, b, apart in rounds(as_clusters(X[names], sizes), len(names)):
        sides = names[a].tolist(), names[b].tolist()
        yield from zip(*sides, apart.tolist(), strict=True)


def rounds(clusters: Clusters, n: int) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Yield the pairs that merge in each round, and how far apart they were."""
    partners, apart = np.arange(n), np.full(n, UNKNOWN)
    alive, wanted = np.ones(n, dtype=bool), np.zeros(n, dtype=bool)
    n_merged = n
    while np.count_nonzero(alive) > 1:
        # A merge can leave a crowd without partners. Only those that someone
        # has chosen must look again at once.
        waiting = (alive & (apart == UNKNOWN)).nonzero()[0]
        wanted[waiting[: min(4 * n_merged, clusters.pace)]] = True
        asking = waiting[wanted[waiting]]
        partners[asking], apart[asking] = clusters.nearest(asking)
        if (apart[asking] == np.inf).any():
            raise ValueError("The linkage gave an infinite distance.")

        a, b = mutual_pairs(partners, apart)
        yield a, b, apart[a]
        clusters.merge(a, b)
        alive[b], n_merged = False, len(a)

        wanted = np.zeros(n, dtype=bool)
        wanted[a] = wanted[b] = True
        apart[wanted[partners]] = UNKNOWN
        wanted[partners[apart < UNKNOWN]] = True


def mutual_pairs(partners: Ints, apart: Floats) -> tuple[Ints, Ints]:
    """Return the two sides of each pair that have chosen each other."""
    # With equal distances, choices could go round in a ring. This breaks it.
    closest = apart.argmin()
    partners[partners[closest]] = closest
    a = (apart < UNKNOWN).nonzero()[0]
    b = partners[a]
    mutual = (a < b) & (partners[b] == a) & (apart[b] < UNKNOWN)
    return a[mutual], b[mutual]
