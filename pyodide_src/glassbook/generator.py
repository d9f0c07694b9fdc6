"""Running MkDocs, over all of a course's pages or only some."""

import logging
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.commands.build import build
from mkdocs.config.base import LegacyConfig, load_config
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.utils.templates import TemplateContext

from glassbook.course import CourseError
from glassbook.pages import first_place

_BAD_LINK = re.compile(r"Doc file '(?P<page>.+?)' contains (?P<cause>.*?link '(?P<link>.+?)'.*)")


def write_pages(
    settings: dict[str, Any], config_file: Path, cache_dir: Path, only: Collection[str] | None
) -> None:
    config_file.write_text(yaml.safe_dump(settings, sort_keys=False), encoding="utf-8")
    link_log, placing = logging.getLogger("mkdocs.structure.pages"), _Placing(settings["docs_dir"])
    link_log.addFilter(placing)
    try:
        config = load_config(str(config_file), strict=True)
        config.plugins["compiled-templates"] = _CompiledTemplates(cache_dir)
        if only is not None:
            config.plugins["some-pages"] = _SomePages(only)
        build(config)
    except MkDocsException as error:
        raise CourseError(error.message.strip()) from None
    finally:
        link_log.removeFilter(placing)


class _Placing(logging.Filter):
    """Gives MkDocs' warning about a link the line, as every other mistake in a lesson has."""

    def __init__(self, docs_dir: str) -> None:
        self._docs_dir = Path(docs_dir)

    def filter(self, record: logging.LogRecord) -> bool:
        found = _BAD_LINK.match(record.getMessage())
        if found and (
            place := first_place(self._docs_dir, [found["page"]], re.escape(found["link"]))
        ):
            record.msg, record.args = "%s:%d: This has %s", (*place, found["cause"])
        return True


class _CacheByName(FileSystemBytecodeCache):
    """Each build has its theme in a new folder. Jinja itself notices a changed template."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return super().get_cache_key(name)


class _CompiledTemplates(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._cache = _CacheByName(str(folder))

    def on_env(self, env: Environment, /, **_: Any) -> None:
        env.bytecode_cache = self._cache


class _SomePages(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Leaves the other pages unwritten, but in the menu and within reach of links."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._all: list[File] = []

    def on_nav(self, nav: Navigation, /, *, files: Files, **_: Any) -> None:
        self._all = list(files.documentation_pages())
        for file in self._all:
            if file.src_uri not in self._names:
                file.inclusion = InclusionLevel.EXCLUDED

    def on_page_context(self, context: TemplateContext, /, **_: Any) -> None:
        context["pages"] = self._all
