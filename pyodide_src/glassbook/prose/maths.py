"""TeX between dollar signs becomes MathML at build time. Prices stay prose."""

import re
from pathlib import Path

from latex2mathml.converter import convert
from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor

from glassbook.pages import first_place, page_names
from glassbook.syntax import LessonError

# Markdown's stand-in for finished HTML, such as a live number. Any other \x02 is a code span.
_KEPT = r"\x02wzxhzdk:\d+\x03"
_TEX = rf"(?P<tex>(?:\\.|{_KEPT}|[^$\\\x02])+?)"
# Pandoc's rule: no space just inside either sign, and no number after the closing one.
PATTERNS = {
    "block": rf"(?<![\\$])\$\${_TEX}\$\$",
    "inline": rf"(?<![\\\w$])\$(?![\s$]){_TEX}(?<![\s(])(?<!\bUS)\$(?![\d$]|{_KEPT})",
}
_STAND_IN = "\ue000"
_WORDS = re.compile(r"<mtext\b[^>]*>(?!(?:&#x000A0;)*<)[^<]*</mtext>")


def mathml(tex: str, display: str) -> str:
    """Return the MathML, or raise ValueError with the cause."""
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}"):
        raise ValueError("its braces do not pair up")
    kept = iter(re.findall(_KEPT, tex))
    try:
        html = convert(re.sub(_KEPT, rf"\\text{{{_STAND_IN}}}", tex).strip(), display=display)
    except Exception as error:  # The converter's errors have no common base.
        raise ValueError(f"it is not complete TeX ({type(error).__name__})") from None
    if unknown := re.search(r"<mi>(\\[a-zA-Z]+)</mi>", html):
        raise ValueError(f"there is no command {unknown[1]}")
    # MathML takes words for mere space, and then leaves none around a lone sign between them.
    html = _WORDS.sub(r"<mrow>\g<0><mi></mi></mrow>", html)
    return re.sub(_STAND_IN, lambda _: next(kept), html)


class Maths(InlineProcessor):
    def __init__(self, md: Markdown, display: str, docs_dir: Path) -> None:
        super().__init__(PATTERNS[display], md)
        self._display, self._docs_dir = display, docs_dir

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        try:
            # Browsers never break a line inside one <math>.
            pieces = m["tex"].split(r"\allowbreak")
            html = "".join(mathml(piece, self._display) for piece in pieces)
        except ValueError as error:
            raise self._mistake(m[0], f"This maths cannot be drawn: {error}.") from None
        if self._display == "block":
            html = f'<span class="glass-maths-block">{html}</span>'
        return self.md.htmlStash.store(html), m.start(), m.end()

    def _mistake(self, written: str, cause: str) -> LessonError:
        pieces = (r"\s+".join(map(re.escape, piece.split())) for piece in re.split(_KEPT, written))
        if place := first_place(self._docs_dir, page_names(self._docs_dir), ".*?".join(pieces)):
            file, line = place
            return LessonError(line, cause, file)
        return LessonError(1, f"{cause} It reads {written}")


class MathsExtension(Extension):
    def __init__(self, docs_dir: str = "docs") -> None:
        self._docs_dir = Path(docs_dir)

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        # After code spans (190), and before backslash escapes (180).
        for display, priority in (("block", 186), ("inline", 185)):
            md.inlinePatterns.register(Maths(md, display, self._docs_dir), display, priority)


makeExtension = MathsExtension
