"""A course's pages as their front matter describes them, and the menu that follows from it."""

import math
import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from glassbook.pages import page_names, page_text, place_of
from glassbook.syntax import LessonError

LESSONS = "lessons/"

Nav = list[Any]

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^# +(.+)$", re.MULTILINE)
_TEXT, _NUMBER = ("text", (str,)), ("a number", (int, float))
_KEYS = {
    "title": _TEXT,
    "part": _TEXT,
    "summary": _TEXT,
    "order": _NUMBER,
    "minutes": _NUMBER,
    "menu": ("true or false", (bool,)),
}
_MEANT_AS_FRONT_MATTER = re.compile(rf"\s*(?:-+\s*)?(?:{'|'.join(_KEYS)}):")


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    part: str = ""
    summary: str = ""
    order: float = math.inf
    minutes: float = 0
    menu: bool = True

    @property
    def slug(self) -> str:
        return PurePosixPath(self.name).stem


def read_outline(docs_dir: Path) -> list[Entry]:
    """Return every page, sorted by `order` and then by file name."""
    entries = (_read_entry(docs_dir, name) for name in page_names(docs_dir))
    return sorted(entries, key=lambda entry: (entry.order, entry.name))


def parts_of(outline: list[Entry], folder: str = LESSONS) -> dict[str, list[Entry]]:
    """Return a folder's pages by part. A part stands where its first page does."""
    parts: dict[str, list[Entry]] = {}
    for entry in outline:
        if entry.menu and entry.name.startswith(folder):
            parts.setdefault(entry.part, []).append(entry)
    return parts


def lesson_numbers(outline: list[Entry]) -> dict[str, int]:
    lessons = (entry for part in parts_of(outline).values() for entry in part)
    return {entry.name: number for number, entry in enumerate(lessons, 1)}


def navigation(wanted: Nav, outline: list[Entry]) -> Nav:
    """Return `wanted` with its folders filled in, missing pages dropped and unlisted ones added."""
    numbers = lesson_numbers(outline)
    names = {entry.name for entry in outline}
    listed = set()

    def link(entry: Entry) -> dict[str, str]:
        listed.add(entry.name)
        number = f"{numbers[entry.name]}. " if entry.name in numbers else ""
        return {number + entry.title: entry.name}

    def expand(item: Any) -> Nav:
        if isinstance(item, list):
            return [each for child in item for each in expand(child)]
        title, target = next(iter(item.items())) if isinstance(item, dict) else (None, item)
        if isinstance(target, str) and "://" in target:
            return [item]
        if isinstance(target, str) and not target.endswith("/"):
            listed.add(target)
            return [item] if target in names else []
        if title is not None:
            return [{title: children}] if (children := expand(target or [])) else []
        items: Nav = []
        for part, entries in parts_of(outline, target).items():
            links = [link(entry) for entry in entries]
            items += [{part: links}] if part else links
        return items

    menu = expand(wanted)
    return menu + [link(entry) for entry in outline if entry.menu and entry.name not in listed]


def _read_entry(docs_dir: Path, name: str) -> Entry:
    text = page_text(docs_dir, name)
    found = FRONT_MATTER.match(text)
    if not found and _MEANT_AS_FRONT_MATTER.match(text):
        cause = "Front matter starts with --- on the file's first line, and ends with another ---."
        raise LessonError(1, cause, place_of(docs_dir, name))
    settings = _settings(found[1], place_of(docs_dir, name)) if found else {}
    heading = _HEADING.search(text, found.end() if found else 0)
    return Entry(name, **{"title": heading[1] if heading else Path(name).stem, **settings})


def _settings(front_matter: str, file: str) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(front_matter) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 2 if error.problem_mark else 1
        cause = f"The front matter is not YAML: {error.problem}. Quote any text with a colon in it."
        raise LessonError(line, cause, file) from None
    if not isinstance(settings, dict):
        raise LessonError(2, "Front matter is lines of `name: value`.", file)
    for key, value in settings.items():
        if cause := _fault(str(key), value):
            line = front_matter.count("\n", 0, f"\n{front_matter}".find(f"\n{key}") + 1) + 2
            raise LessonError(line, cause, file)
    return {key: settings[key] for key in _KEYS if key in settings}


def _fault(key: str, value: object) -> str:
    if key in _KEYS:
        kind, types = _KEYS[key]
        return "" if type(value) in types else f"{key}: takes {kind}, not {value!r}."
    # The theme has names of its own, so only one that is nearly ours is a mistake.
    meant = get_close_matches(key.lower(), _KEYS, cutoff=0.8)
    return f"Front matter has no {key!r}. Did you mean {meant[0]}?" if meant else ""
