"""What one cell may spell: a gap, or a number with either decimal mark."""

import re
from unicodedata import normalize

from glasslab.tables.write import unguarded

# A row's number in the file, counted from 1, and its cells without spaces round them.
Row = tuple[int, list[str]]


class Exact(str):
    """A cell that a workbook stores as a number, so no decimal mark is in doubt."""

    __slots__ = ()


class Sentence(list[str]):
    """The cells of a line with a space after each comma, as a typed title has."""


ERROR_VALUES = {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
GAPS = {"", "NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NULL", "null", "\\N"}
GAPS |= {"?", "-", "–", "—", *ERROR_VALUES}
# "None" and "Na" may be real categories. Among numbers, in any case, they are gaps.
GAPS_AMONG_NUMBERS = {gap.lower() for gap in GAPS} | {"none", "nil", "missing", ".", "..", "--"}

UNITS = "$€£¥₹%"
SPACERS = " \u00a0\u202f\u2009'’"


def _number(decimal: str, thousands: str) -> str:
    # India groups by two above the thousands: 12,34,567.
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{SPACERS}][0-9]{{3}})+"
    indian = rf"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    whole = rf"(?:[0-9]+|{grouped}|{indian})" if thousands == "," else rf"(?:[0-9]+|{grouped})"
    digits = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    unit, sign = rf"[{UNITS}]", "[-+−–]"
    amount = rf"(?:{digits}(?:[{SPACERS}]?{unit})?|{unit}[{SPACERS}]?{digits})"
    return rf"{sign}?{amount}|{unit}[{SPACERS}]?{sign}{digits}|\({amount}\)"


NUMBER = {".": re.compile(_number(".", ",")), ",": re.compile(_number(",", "."))}

_SPELLING = dict.fromkeys(UNITS + SPACERS + ")") | dict.fromkeys("−–(", "-")
# Each turns a cell that NUMBER matches into what `float` reads.
TO_PLAIN = {
    ".": str.maketrans(_SPELLING | {",": None}),
    ",": str.maketrans(_SPELLING | {".": None, ",": "."}),
}


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def is_gap(cell: str) -> bool:
    return cell.lower() in GAPS_AMONG_NUMBERS


def tidy(cell: str) -> str:
    """Return text in one spelling, so that cells that look the same are the same category."""
    return unguarded(normalize("NFC", str(cell).replace("\u00a0", " ")))
