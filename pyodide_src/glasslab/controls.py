"""Parameters for an example. Each call shows a control and returns its current value."""

import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar, overload

from glasslab import stage

Option = TypeVar("Option")

LONGEST_TEXT = 20_000


def slider(
    label: str,
    low: float,
    high: float,
    start: float | None = None,
    *,
    step: float | None = None,
    log: bool = False,
) -> Any:
    """Show a slider from `low` to `high` and return where it stands.

    With whole numbers for `low`, `high`, `start` and `step` it gives an int, otherwise a float.
    `log=True` gives each power of ten the same room, which suits a learning rate.

    Example: `k = slider("Stations", 1, 8, start=3)`
    """
    start = low if start is None else start
    check_range("slider", low, high, start, step)
    whole = all(isinstance(value, Integral) for value in (low, high, start, step or 1))
    if log and low <= 0:
        raise ValueError("A slider with log=True must start above zero.")
    if step is None:
        step = 1 if whole else 10.0 ** math.floor(math.log10((high - low) / 100))

    def accept(value: Any) -> float:
        clamped = min(max(_finite(value, "A slider's value"), low), high)
        return round(clamped) if whole else float(clamped)

    spec = {"low": float(low), "high": float(high), "step": float(step), "log": bool(log)}
    return stage.current.control("slider", label, accept(start), accept, whole=whole, **spec)


def number(
    label: str, start: float = 0.0, *, low: float | None = None, high: float | None = None
) -> float:
    """Show a box for a number and return what it holds, as a float within `low` and `high`."""
    least = -math.inf if low is None else _finite(low, "A number's low")
    most = math.inf if high is None else _finite(high, "A number's high")
    if not least <= _finite(start, "A number's start") <= most:
        raise ValueError(f"The number starts at {start}, outside its range of {least} to {most}.")

    def accept(value: Any) -> float:
        return min(max(_finite(value, "A number"), least), most)

    return stage.current.control("number", label, float(start), accept, low=low, high=high)


@overload
def choice(label: str, options: Mapping[Any, Option], start: object = None) -> Option: ...
@overload
def choice(label: str, options: Iterable[Option], start: object = None) -> Option: ...
def choice(label: str, options: Any, start: object = None) -> Any:
    """Show a choice and return the option picked: the first, unless `start` names another.

    Given a dictionary, it shows the keys and returns the value of the one picked.

    Example: `linkage = choice("Linkage", ["ward", "single"])`
    """
    if isinstance(options, str):
        raise TypeError('A choice takes a list of options: choice("Colour", ["red", "blue"]).')
    pairs = options.items() if isinstance(options, Mapping) else ((each, each) for each in options)
    by_name = {str(name): option for name, option in pairs}
    names = list(by_name)
    if not names:
        raise ValueError("A choice needs at least one option.")

    def accept(name: Any) -> str:
        if name not in by_name:
            raise ValueError(f"The choice starts at {name!r}, which is not one of {names}.")
        return str(name)

    default = names[0] if start is None else str(start)
    return by_name[stage.current.control("choice", label, default, accept, options=names)]


def toggle(label: str, start: bool = False) -> bool:
    """Show a tick box and return whether it is ticked."""
    return stage.current.control("toggle", label, bool(start), bool)


def text(label: str, start: str = "", *, lines: int = 1) -> str:
    """Show a box for text, `lines` high, and return what it holds: 20,000 characters at most."""

    def accept(value: Any) -> str:
        if not isinstance(value, str):
            raise TypeError("A text box starts with text, in quotes.")
        if len(value) > LONGEST_TEXT:
            raise ValueError(f"A text box holds at most {LONGEST_TEXT:,} characters.")
        return value

    return stage.current.control("text", label, start, accept, lines=lines, longest=LONGEST_TEXT)


def seed(label: str = "Try another", start: int = 0) -> int:
    """Show a button that draws a new seed, and return the seed, for use as a `random_state`."""

    def accept(value: Any) -> int:
        if not isinstance(value, Integral) or not 0 <= int(value) < 2**31:
            raise ValueError(f"A seed is a whole number from 0 to {2**31 - 1}, not {value!r}.")
        return int(value)

    return stage.current.control("seed", label, accept(start), accept)


def check_range(kind: str, low: float, high: float, start: float, step: float | None) -> None:
    """Refuse settings that leave a slider or a threshold nowhere to move."""
    for name, value in {"low": low, "high": high, "start": start}.items():
        _finite(value, f"A {kind}'s {name}")
    if not low < high:
        raise ValueError(f"A {kind} runs from low to high, but {low:g} is not below {high:g}.")
    if not low <= start <= high:
        raise ValueError(
            f"The {kind} starts at {start:g}, outside its range of {low:g} to {high:g}."
        )
    if step is not None and _finite(step, f"A {kind}'s step") <= 0:
        raise ValueError(f"A {kind}'s step must be above zero, not {step}.")


def _finite(value: Any, what: str) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{what} must be a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{what} must be a finite number, not {value}.")
    return float(value)
