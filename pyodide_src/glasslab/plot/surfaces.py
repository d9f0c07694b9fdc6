"""What the layers that fill a chart share: a grid of places to ask, and the kept answer."""

from contextlib import suppress
from typing import Any

import numpy as np

from glasslab.plot.figure import Spec
from glasslab.plot.functions import as_it_is_now
from glasslab.plot.inputs import Floats, Labels, renamed
from glasslab.plot.layers import Layer, View

# Columns and rows of the places at which a function is asked.
GRID = (49, 37)


class Surface(Layer):
    """A layer that fills the chart. It is worked out once, however many frames reuse it."""

    depth = -2
    fills_chart = True
    asks_data = False

    def __init__(self, function: Any, what: str, style: Spec, classes: Any = None) -> None:
        super().__init__([])
        self._function, self._style = as_it_is_now(function, what), style
        self._view: tuple[object, ...] = ()
        self.classes = classes

    def marks(self, view: View) -> list[Spec]:
        key = (view.x, view.y, repr(view.classes), view.points.tobytes() if self.asks_data else b"")
        if key != self._view:
            with np.errstate(all="ignore"):
                mark = self._work_out(view)
            box = [view.x.low, view.x.high, view.y.low, view.y.high]
            self._marks, self._view = [{**self._style, **mark, "box": box}], key
        return self._marks

    def _work_out(self, view: View) -> Spec:
        raise NotImplementedError

    def _named(self, labels: Labels, view: View) -> Labels:
        if self.classes is not None:
            return renamed(labels, self.classes)
        # Another layer's classes may be about something else.
        with suppress(ValueError):
            return labels if view.classes is None else renamed(labels, view.classes)
        return labels


def grid_of(view: View) -> tuple[Floats, Floats]:
    xs, ys = np.meshgrid(view.x.spaced(GRID[0]), view.y.spaced(GRID[1]))
    return xs, ys


def as_rows(xs: Floats, ys: Floats) -> Floats:
    return np.column_stack([xs.ravel(), ys.ravel()])
