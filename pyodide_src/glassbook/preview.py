"""Serving a course on this machine, and building it again whenever a file is saved."""

import logging
import signal
import socket
import tempfile
from html import escape
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from glassbook.course import Course, CourseError
from glassbook.editing import WorkingSite, times_saved
from glassbook.syntax import LessonError

log = logging.getLogger("mkdocs.glassml")


class Preview:
    """The last site that built, and the mistake that has stopped a newer one."""

    def __init__(self, course: Course, site_dir: Path) -> None:
        self._site = WorkingSite(course, site_dir)
        self._mistake = ""

    def rebuild(self) -> None:
        self._mistake = ""
        try:
            self._site.update()
        except (LessonError, CourseError, OSError) as error:
            self._mistake = str(error)
            log.error("%s\nMend that and save: the site is then built again.", error)

    def error_page(self, status: int) -> bytes:
        text = escape(self._mistake or f"Error {status}: there is no such page.")
        return f'<!doctype html><meta charset="utf-8"><body><pre>{text}</pre></body>'.encode()


def serve(course: Course, host: str, port: int) -> None:
    _check_free(host, port)
    signal.signal(signal.SIGTERM, _end_as_on_interrupt)
    with tempfile.TemporaryDirectory(prefix="glassml-") as site_dir:
        preview = Preview(course, Path(site_dir))
        server = LiveReloadServer(preview.rebuild, host, port, site_dir, polling_interval=0.2)
        server.error_handler = preview.error_page
        for path in (course.docs_dir, course.overrides_dir, course.config_file):
            if path.exists():
                server.watch(str(path))
        # Watching begins with serving, and a file may be saved during the long first build.
        built = None
        while (saved := times_saved(course)) != built:
            preview.rebuild()
            built = saved
        try:
            server.serve()  # type: ignore[no-untyped-call]
        finally:
            server.shutdown()


def _end_as_on_interrupt(*_: object) -> None:
    # make passes the signal on a second time, which would cut the tidying up short.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        raise CourseError(f"Cannot serve there: {error.strerror}. Try another --port.") from None
