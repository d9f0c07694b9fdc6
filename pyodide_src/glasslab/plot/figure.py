"""A figure: panels side by side, each a small description that the page draws."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar

from glasslab.display import Shown
from glasslab.wire import Event

# JSON values and numpy arrays, which arrive flat. Only arrays may hold NaN or infinity.
Spec = dict[str, Any]

MOST_PANELS = 12
# In pixels: a figure's width on a phone and on a laptop, and the measures of a panel's head.
NARROW, WIDE = 310, 860
LEGEND_HEIGHT, TITLE_LINE, TITLE_LETTER = 30, 19, 7.5


class Panel:
    """One picture in a figure. The page draws it with the view registered under `kind`."""

    kind: ClassVar[str]
    title: str | None = None
    # Its share of the width beside other panels.
    span: float = 1.0

    def spec(self) -> Spec:
        """Return what the page needs. Costly work belongs here, not in the constructor."""
        raise NotImplementedError

    def describe(self) -> str:
        """Return a sentence or two for a reader who cannot see it. Called after `spec`."""
        raise NotImplementedError

    def height(self, width: float) -> float:
        """Return roughly how many pixels high it is drawn, so that a page can keep room for it."""
        return 300

    def classes(self) -> list[list[str]]:
        """Return each list of class names that it colours by. Called after `spec`."""
        return []

    def layered(self, above: "Panel") -> "Panel":
        """Return a panel with `above` drawn over this one."""
        raise TypeError(
            f"A {above.kind} cannot be drawn over a {self.kind}. "
            "Use | in place of + to put them side by side."
        )


class Figure(Shown):
    """A picture. `a + b` draws b over a, `a | b` puts it beside, and `a / b` below."""

    def __init__(
        self, panels: Sequence[Panel], description: str | None = None, breaks: Sequence[int] = ()
    ) -> None:
        """`breaks` are the panels that start a new row."""
        if len(panels) > MOST_PANELS:
            raise ValueError(f"At most {MOST_PANELS} figures can be joined.")
        self.panels = tuple(panels)
        self.description = description
        self.breaks = tuple(breaks)

    def __add__(self, above: "Figure") -> "Figure":
        if len(self.panels) > 1 or len(_figure(above, "+").panels) > 1:
            raise TypeError(
                "Layer figures with + first, then join them: (a + b) | c or (a + b) / c."
            )
        layered = self.panels[0].layered(above.panels[0])
        return Figure([layered], above.description or self.description)

    def __radd__(self, start: object) -> "Figure":
        """Let `sum(figures)` layer them all."""
        return self if isinstance(start, int) and start == 0 else _figure(start, "+") + self

    def __or__(self, beside: "Figure") -> "Figure":
        return _Joined(self, _figure(beside, "|"), below=False)

    def __truediv__(self, below: "Figure") -> "Figure":
        return _Joined(self, _figure(below, "/"), below=True)

    def described(self, description: str) -> "Figure":
        """Return this figure with your own description for readers who cannot see it."""
        return Figure(self.panels, str(description), self.breaks)

    def drawing(self) -> Event:
        """Return the fields that a figure's event and a player's frame share."""
        specs = [
            {"kind": panel.kind, "title": panel.title, "span": panel.span, **panel.spec()}
            for panel in self.panels
        ]
        # The fullest list goes first, so a layer that lacks a class does not shift the colours.
        lists = [names for panel in self.panels for names in panel.classes()]
        names = [name for names in sorted(lists, key=len, reverse=True) for name in names]
        figure: Spec = {"panels": specs, "classes": list(dict.fromkeys(names))}
        figure["breaks"] = list(self.breaks)
        rows = pairwise([0, *self.breaks, len(self.panels)])
        heights = {
            "narrow": sum(_height_of([panel], NARROW) for panel in self.panels),
            "wide": sum(_height_of(self.panels[start:end], WIDE) for start, end in rows),
        }
        return {"figure": figure, "description": self._in_words(), "heights": heights}

    def events(self) -> Iterator[Event]:
        yield {"type": "figure", **self.drawing()}

    def _in_words(self) -> str:
        return self.description or " ".join(
            f"{panel.title}. {panel.describe()}" if panel.title else panel.describe()
            for panel in self.panels
        )


class _Joined(Figure):
    """Two figures, each of which keeps its own description."""

    def __init__(self, first: Figure, second: Figure, below: bool) -> None:
        start = len(first.panels)
        breaks = [*first.breaks, *[start] * below, *(start + at for at in second.breaks)]
        super().__init__(first.panels + second.panels, None, breaks)
        self._parts, self._link = (first, second), " Below it: " if below else " Beside it: "

    def _in_words(self) -> str:
        return self._link.join(part._in_words() for part in self._parts)


def _height_of(row: Sequence[Panel], width: float) -> int:
    share = width / sum(panel.span for panel in row)
    letters = max(len(panel.title or "") / (share * panel.span) for panel in row)
    head = LEGEND_HEIGHT + TITLE_LINE * math.ceil(letters * TITLE_LETTER)
    return head + round(max(panel.height(share * panel.span) for panel in row))


def _figure(other: object, sign: str) -> Figure:
    if not isinstance(other, Figure):
        raise TypeError(f"{sign} joins a figure to a figure, not to a {type(other).__name__}.")
    return other
