"""Controls and buttons that do nothing yet, and hold the room of those that the script makes.

They share the live ones' style sheet, so the browser wraps them alike at any width.
"""

import math
from collections.abc import Callable, Iterable
from decimal import Decimal
from html import escape

from glasslab.wire import Event

# As in web/controls/basic.ts: a choice with more options or letters than this is a menu.
MOST_RADIOS, LONGEST_RADIO_ROW = 4, 40


def controls(events: list[Event]) -> str:
    """Return an example's panel. A control that is dragged on a figure has no place in it."""
    shown = (each for each in events if each["type"] == "control" and each["kind"] in _WIDGETS)
    inside = "".join(_WIDGETS[control["kind"]](control) for control in shown)
    with_pad = " live-with-pad" * ('class="live-pad"' in inside)
    return f'<div class="live-controls{with_pad}" data-search-exclude>{inside}</div>'


def toolbar(names: Iterable[str], link: str = "") -> str:
    jump = _button(link, "live-button live-jump") if link else ""
    status = '<span class="live-status"></span>'
    return f'<div class="live-toolbar">{"".join(map(_button, names))}{status}{jump}</div>'


def answers(asks_number: bool) -> str:
    box = '<fieldset><label>Your number<input type="text" disabled></label></fieldset>'
    inside = box * asks_number + _button("Check")
    return f'<div class="live-answers" data-search-exclude>{inside}</div>'


def _button(name: str, classes: str = "live-button") -> str:
    return f'<span class="{classes}" aria-hidden="true" data-name="{escape(name)}"></span>'


def _labelled(control: Event, inside: str) -> str:
    name = f'<span class="live-label">{escape(control["label"])}</span>'
    return f'<label class="live-control live-{control["kind"]}">{name}{inside}</label>'


def _slider(control: Event) -> str:
    place = math.log10 if control["log"] else float
    low, high, value = (place(control[name]) for name in ("low", "high", "value"))
    track = f'<input type="range" min="{low}" max="{high}" step="any" value="{value}" disabled>'
    rounded = Decimal(f"{control['value']:.8g}")
    written = f"{rounded:,f}".replace("-", "\N{MINUS SIGN}")
    return _labelled(control, f'<span class="live-readout">{written}</span>{track}')


def _number(control: Event) -> str:
    return _labelled(control, f'<input type="number" value="{control["value"]:.15g}" disabled>')


def _text(control: Event) -> str:
    value, lines = escape(control["value"]), int(control["lines"])
    if lines > 1:
        return _labelled(control, f'<textarea rows="{lines}" disabled>{value}</textarea>')
    return _labelled(control, f'<input type="text" value="{value}" disabled>')


def _toggle(control: Event) -> str:
    return _labelled(control, f'<input type="checkbox" {"checked" * control["value"]} disabled>')


def _seed(control: Event) -> str:
    readout = f'<span class="live-readout">seed {control["value"]}</span>'
    return f'<div class="live-control live-seed">{_button(control["label"])}{readout}</div>'


def _choice(control: Event) -> str:
    options = {escape(name): name == control["value"] for name in control["options"]}
    if len(options) > MOST_RADIOS or len("".join(control["options"])) > LONGEST_RADIO_ROW:
        items = (f"<option {'selected' * on}>{name}</option>" for name, on in options.items())
        return _labelled(control, f"<select disabled>{''.join(items)}</select>")
    radios = "".join(
        f'<label><input type="radio" {"checked" * on} disabled><span>{name}</span></label>'
        for name, on in options.items()
    )
    legend = f'<legend class="live-label">{escape(control["label"])}</legend>'
    group = f'<fieldset>{legend}<div class="live-segments">{radios}</div></fieldset>'
    return f'<div class="live-control live-choice">{group}</div>'


def _counts(control: Event) -> str:
    def row(name: str, counts: list[float], cell: str) -> str:
        cells = "".join(f"<td>{cell.format(int(count))}</td>" for count in counts)
        return f'<tr><th scope="row">{escape(name)}</th>{cells}<td>{sum(counts):,.0f}</td></tr>'

    box = '<input type="number" value="{}" aria-label="Count" disabled>'
    table = control["value"]
    head = "".join(f"<th>{escape(name)}</th>" for name in [*control["columns"], "total"])
    body = "".join(row(*each, box) for each in zip(control["rows"], table, strict=True))
    foot = row("total", [sum(column) for column in zip(*table, strict=True)], "{:,}")
    return (
        '<div class="live-counts"><table class="live-counts-table">'
        f"<caption>{escape(control['label'])}</caption><thead><tr><td></td>{head}</tr></thead>"
        f"<tbody>{body}</tbody><tfoot>{foot}</tfoot></table></div>"
    )


def _pad(_: Event) -> str:
    return '<div class="live-pad"><div class="live-pad-paper"></div></div>'


_WIDGETS: dict[str, Callable[[Event], str]] = {
    "choice": _choice,
    "counts": _counts,
    "number": _number,
    "pad": _pad,
    "seed": _seed,
    "slider": _slider,
    "text": _text,
    "toggle": _toggle,
}
