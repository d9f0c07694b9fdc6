"""On a page with examples, the first use of each glossary term carries its definition.

A term is a `##` heading in glossary.md, and the paragraph below defines it. A later line
`Also: one, another.` gives its other forms. Plurals need no listing.
"""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from markdown import Markdown
from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor

GLOSSARY = "glossary.md"

# Inside these a term is no prose, or is part of something else that takes the focus.
_NOT_PROSE = re.compile(
    r"<(/?)(?:a|button|code|course-map|h[1-6]|label|live-\w+|math|noscript|pre|script|style"
    r"|summary|svg|th)[\s>]"
)
_ENTRY = re.compile(r"^## +(.+)\n+((?:[^#\n].*\n?)+)((?:\n|[^#\n].*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Term:
    name: str
    definition: str
    forms: tuple[str, ...]


def read_terms(text: str) -> list[Term]:
    terms = []
    for name, definition, rest in _ENTRY.findall(text):
        also = re.search(r"^Also: (.+?)\.?$", rest, re.MULTILINE)
        forms = (name.strip(), *(also[1].split(", ") if also else []))
        terms.append(Term(name.strip(), " ".join(definition.replace("`", "").split()), forms))
    return terms


def explain_terms(html: str, terms: list[Term]) -> str:
    by_form = {form.lower(): term for term in terms for form in term.forms}
    # The longest first, so that "decision tree" is not taken for "tree".
    forms = (re.escape(form).replace(r"\ ", r"\s+") for form in sorted(by_form, key=len)[::-1])
    pattern = re.compile(rf"(?<![\w&-])({'|'.join(forms)})(?:e?s)?(?![\w+-])", re.IGNORECASE)
    explained = set()

    def explain(found: re.Match[str]) -> str:
        term = by_form[" ".join(found[1].lower().split())]
        if term in explained:
            return found[0]
        explained.add(term)
        definition = f'data-definition="{escape(term.definition)}"'
        return f'<span class="glass-term" tabindex="0" {definition}>{found[0]}</span>'

    pieces = re.split(r"(<[^>]*>)", html)
    depth = 0
    for index, piece in enumerate(pieces):
        if tag := _NOT_PROSE.match(piece):
            depth += -1 if tag[1] else 1
        elif depth == 0 and not piece.startswith("<"):
            pieces[index] = pattern.sub(explain, piece)
    return "".join(pieces)


class Glossary(Postprocessor):
    def __init__(self, md: Markdown, file: Path) -> None:
        super().__init__(md)
        self._file = file

    def run(self, text: str) -> str:
        if "<live-example " not in text or not self._file.is_file():
            return text
        terms = read_terms(self._file.read_text(encoding="utf-8-sig"))
        return explain_terms(text, terms) if terms else text


class GlossaryExtension(Extension):
    def __init__(self, docs_dir: str = "docs") -> None:
        self._file = Path(docs_dir, GLOSSARY)

    def extendMarkdown(self, md: Markdown) -> None:
        # Last, when raw HTML is back in place and shows what each word is inside.
        md.postprocessors.register(Glossary(md, self._file), "glossary", 1)


makeExtension = GlossaryExtension
