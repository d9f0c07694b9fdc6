"""Find each query's k nearest points, without holding all the distances.

Queries go through in blocks. For each block, rule out the points that
cannot be among the nearest, measure the rest, and sort them.
"""

from collections.abc import Callable, Iterator

import numpy as np

from glassml.arrays import Floats, Ints, Marks
from glassml.blocks import BLOCK, blocks
from glassml.distances import quick_layout
from glassml.sketch import Sketch, reach

Metric = Callable[[Floats, Floats], Floats]

# For one block of queries: which query, which point, and how far apart.
Shortlist = tuple[Ints, Ints, Floats]


def nearest(
    queries: Floats, points: Floats, k: int, metric: Metric, straight: bool
) -> Iterator[tuple[Floats, Ints]]:
    """Yield distances and row numbers, each (queries, k), a block at a time.

    Of points at the same distance, the earlier row comes first. `straight`
    promises that the metric is the straight-line distance.
    """
    shortlists = _by_sketching if straight else _by_measuring
    for query, point, distance in shortlists(queries, points, k, metric):
        best = _closest(query, distance, k)
        yield distance[best], point[best]


def _closest(query: Ints, distance: Floats, k: int) -> Ints:
    """Return where in a shortlist each query's k least distances are."""
    # Lay it out as one row for each query, and sort the rows.
    lengths = np.bincount(query)
    filled = np.arange(lengths.max()) < lengths[:, None]
    table = np.full(filled.shape, np.inf)
    table[filled] = distance
    best = table.argsort(axis=1, kind="stable")[:, :k]
    return best + (lengths.cumsum() - lengths)[:, None]


def _by_measuring(
    queries: Floats, points: Floats, k: int, metric: Metric
) -> Iterator[Shortlist]:
    """Shortlist by measuring every pair, which works for any distance."""
    queries, points = np.asfortranarray(queries), np.asfortranarray(points)
    for block in blocks(len(queries), points.size, 4 * BLOCK):
        table = _measure(metric, queries[block, None], points[None])
        kept = np.flatnonzero(table <= reach(table.T, k)[:, None])
        query, point = np.divmod(kept, len(points))
        yield query, point, table[query, point]


def _by_sketching(
    queries: Floats, points: Floats, k: int, metric: Metric
) -> Iterator[Shortlist]:
    """Shortlist by a rough, quick estimate of straight-line distance."""
    sketch = Sketch(queries, points)
    rough = sketch.rough(points)
    # Products are quickest for queries in whole batches of 32, if those fit.
    batches = max(1, BLOCK // 2 // len(points))
    most = 32 * min(batches * len(points), BLOCK)
    for block in blocks(len(queries), len(points), most):
        query, point = _by_column(sketch.may_be_nearest(rough, k, block))
        distance = np.empty(len(query))
        for part in blocks(len(query), points.shape[1]):
            a = quick_layout(queries[block].take(query[part], axis=0))
            b = quick_layout(points.take(point[part], axis=0))
            distance[part] = _measure(metric, a, b)
        yield query, point, distance


def _by_column(marks: Marks) -> tuple[Ints, Ints]:
    """Return the column and row of every True, one column after another."""
    n_columns = marks.shape[1]
    row, column = np.divmod(np.flatnonzero(marks), n_columns)
    # numpy sorts small whole numbers by counting them, which is far quicker.
    order = column.astype(np.min_scalar_type(n_columns)).argsort(kind="stable")
    return column[order], row[order]


def _measure(metric: Metric, a: Floats, b: Floats) -> Floats:
    distances = np.asarray(metric(a, b), dtype=float)
    if distances.shape != np.broadcast(a, b).shape[:-1]:
        raise ValueError(
            "The distance function gets many pairs at once, and must give a "
            "number for each. Add up over the features only, with axis=-1."
        )
    if np.isnan(distances).any():
        raise ValueError("The distance function gave NaN for some pair.")
    return distances
