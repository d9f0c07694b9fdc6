"""Figures in a notebook: each is a small page of its own that holds the course's renderer."""

import sys
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from glasslab.wire import Event, Wire


def shell() -> Any:
    """Return the running IPython shell, or None."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def publish(formats: dict[str, str]) -> None:
    shell().display_pub.publish(formats)


def formats_of(events: Iterable[Event]) -> dict[str, str]:
    """Return one figure or player as Jupyter takes it: by media type."""
    lines: list[str] = []
    wire, description = Wire(lines.append), ""
    for event in events:
        wire.send(event)
        description = event.get("description", description)
    data = ",".join(lines).replace("<", "\\u003c")
    page = (
        f'<!doctype html><meta charset="utf-8"><style>{_built("notebook.css")}</style><body>'
        f'<script type="application/json" id="events">[{data}]</script>'
        f"<script>{_built('notebook.js')}</script>"
    )
    # Only these two signs need escaping in a quoted attribute, and the page is large.
    document = page.replace("&", "&amp;").replace("'", "&#39;")
    style = "width: 100%; max-width: 900px; height: 480px; border: 0"
    frame = f'<iframe title="{escape(description)}" style="{style}" srcdoc=\'{document}\'></iframe>'
    return {"text/html": frame, "text/plain": f"Figure: {description}"}


def formats_of_table(table: Event) -> dict[str, str]:
    text = "\n".join([*map("\t".join, [table["columns"], *table["rows"]]), table["note"]])
    return {"text/html": table_html(table), "text/plain": text}


def table_html(table: Event) -> str:
    """Return a table's event as HTML, for a notebook or a baked page."""

    def row(cells: list[str], tag: str = "td") -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    caption = f"<caption>{escape(table['note'])}</caption>" if table["note"] else ""
    rows = row(table["columns"], "th") + "".join(map(row, table["rows"]))
    return f'<table class="live-grid">{caption}{rows}</table>'


def formats_of_file(name: str, content: bytes) -> dict[str, str]:
    address = f"data:text/csv;base64,{b64encode(content).decode()}"
    link = f'<a download="{escape(name)}" href="{address}">Download {escape(name)}</a>'
    return {"text/html": link, "text/plain": f"A link to download {name}"}


@cache
def _built(name: str) -> str:
    return (files(__package__) / "built" / name).read_text(encoding="utf-8")
