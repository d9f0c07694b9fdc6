"""Making the browser's Stop end a reader's code. The worker keeps signalling until it has."""

import signal
import sys
import time
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, NoReturn

from glasslab.runner.scripts import name_in

# The browser's Python has this. The oldest that the types are checked against does not.
_monitoring: Any = vars(sys).get("monitoring")
# One of its ids that no kind of tool has a claim on.
_TOOL = 4


def install() -> None:
    signal.signal(signal.SIGINT, _interrupt_reader)
    time.sleep = _sleep  # type: ignore[assignment]
    _monitoring.use_tool_id(_TOOL, "Stop")
    _monitoring.register_callback(_TOOL, _monitoring.events.LINE, _interrupt)


def code_on_stack(frame: FrameType | None) -> Iterator[CodeType]:
    """Yield the code of a frame and of its callers."""
    while frame:
        yield frame.f_code
        frame = frame.f_back


def _interrupt_reader(number: int, frame: FrameType | None) -> None:
    """Stop the reader's code, but never an import or our tidying up."""
    readers = []
    for code in code_on_stack(frame):
        if name_in(code.co_filename):
            readers.append(code)
        elif code.co_filename.startswith("<frozen importlib") and not readers:
            return
    # Each further line of theirs raises too, so that no `except` can carry on.
    for code in readers:
        _monitoring.set_local_events(_TOOL, code, _monitoring.events.LINE)
    if readers:
        _interrupt()


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def _sleep(seconds: float, /) -> None:
    """Wait for a number of seconds."""
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    # A worker can only wait by spinning. Spinning in Python lets Stop through.
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
