"""Decides what each column holds, and turns its cells into floats or text."""

import re
from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from glasslab.tables.cells import GAPS, NUMBER, TO_PLAIN, UNITS, is_gap, tidy
from glasslab.tables.layout import Grid
from glasslab.tables.packed import Packed
from glasslab.tables.unclear import Unclear, quoted

# Digits that a float would lose: a leading zero, more than fifteen, a telephone number's plus.
CODE = re.compile(r"0[0-9]+|[0-9]{16,}|\+[0-9]{10,}")
MOST_CATEGORIES_COMPARED = 1000
MARKS = {"the decimal mark is a point": ".", "the decimal mark is a comma": ","}


class Survey(NamedTuple):
    """The shapes of a column's cells, gaps aside."""

    words: set[str]
    numbers: dict[str, set[str]]
    """For each shape of number, the decimal marks with which it can be read."""

    @property
    def marks(self) -> set[str]:
        """The decimal marks with which all its numbers can be read."""
        return set(NUMBER).intersection(*self.numbers.values())


def read(
    grid: Grid,
    delimiter: str | None,
    decimal: str | None,
    mixed: str | None,
    text: frozenset[str],
    notes: list[str],
) -> dict[str, np.ndarray]:
    """Return each column as an array. `delimiter` is None for a workbook."""
    columns = {name: _Column(name, cells, grid.row_numbers) for name, cells in grid.columns.items()}
    numeric = [
        name for name in columns if name not in text and columns[name].holds_numbers(mixed, notes)
    ]
    marks = {name: columns[name].survey.marks for name in numeric}
    proven = {mark for each in marks.values() if len(each) == 1 for mark in each}
    return {
        name: column.numbers(column.decimal_mark(decimal, proven, delimiter), notes)
        if name in marks
        else column.text(notes)
        for name, column in columns.items()
    }


class _Column:
    def __init__(self, name: str, packed: Packed, row_numbers: list[int]) -> None:
        self.name, self.packed, self.row_numbers = name, packed, row_numbers
        counts = Counter(packed.shapes())
        self.survey = Survey(set(), {})
        for shape in counts:
            if is_gap(shape):
                continue
            if marks := {mark for mark, pattern in NUMBER.items() if pattern.fullmatch(shape)}:
                self.survey.numbers[shape] = marks
            else:
                self.survey.words.add(shape)
        self.n_words, self.n_numbers = (sum(map(counts.__getitem__, each)) for each in self.survey)

    def _first(self, shapes: set[str]) -> str:
        """Say where the first cell of one of these shapes is."""
        rows = zip(self.row_numbers, self.packed.cells(), self.packed.shapes(), strict=True)
        row, cell = next((row, cell) for row, cell, shape in rows if shape in shapes)
        return f"Row {row} has {quoted(cell)} under {quoted(self.name)}"

    def holds_numbers(self, mixed: str | None, notes: list[str]) -> bool:
        words = self.survey.words
        whole = all(shape.lstrip("+").isdigit() for shape in self.survey.numbers)
        if whole and any(map(CODE.fullmatch, self.survey.numbers)):
            return False
        if not words:
            return self.n_numbers > 0 or GAPS.issuperset(self.packed.cells())
        if 4 * self.n_numbers < self.n_words:
            return False
        where = f"{self._first(words)}, where other rows have numbers."
        stray = len(words) <= 3 or self.n_words <= 0.05 * self.n_numbers
        stray &= self.n_words < self.n_numbers
        if stray and mixed is None:
            answers = {"keep such a column as text": "text", "make such cells gaps": "gaps"}
            raise Unclear(where, "mixed", answers)
        if stray and mixed == "gaps":
            notes.append(f"{where} Cells like it became gaps: {self.n_words:,} in all.")
            return True
        notes.append(f"{where} The column is read as text.")
        return False

    def decimal_mark(self, given: str | None, proven: set[str], delimiter: str | None) -> str:
        """Return the column's decimal mark. `proven` holds those that other columns must have."""
        numbers, marks = self.survey.numbers, self.survey.marks
        if not marks:
            point, comma = ({s for s in numbers if numbers[s] == {mark}} for mark in ".,")
            raise ValueError(
                f"{self._first(point)}, with a decimal point. "
                f"{self._first(comma)}, with a decimal comma. Use one of them throughout."
            )
        if len(marks) == 1:
            return marks.pop()
        doubtful = {shape for shape in numbers if "." in shape or "," in shape}
        if given or not doubtful:
            return given or "."
        has_comma = any("," in shape for shape in doubtful)
        has_point = any("." in shape for shape in doubtful)
        if not has_comma and "," not in proven and (delimiter != ";" or proven):
            return "."
        # Between commas, decimal commas in one column say little about a point in another.
        if len(proven) == 1 and not (has_point and (has_comma or delimiter == ",")):
            return next(iter(proven))
        cause = f"{self._first(doubtful)}. That mark could start decimals or separate thousands."
        raise Unclear(cause, "decimal", MARKS)

    def numbers(self, mark: str, notes: list[str]) -> np.ndarray:
        shapes, n_rows = self.survey.numbers, len(self.row_numbers)
        plain = self.packed.respelled(TO_PLAIN[mark])
        if self.n_numbers < n_rows:
            pairs = zip(self.packed.shapes(), plain, strict=True)
            plain = (text if shape in shapes else "nan" for shape, text in pairs)
        values = np.fromiter(map(float, plain), np.float64, n_rows)
        if np.isinf(values).any():
            row = self.row_numbers[np.isinf(values).argmax()]
            raise ValueError(f"Row {row} has a number too large to hold under {quoted(self.name)}.")
        if self._unit() == "%":
            notes.append(f"The percentages under {quoted(self.name)} are read as shares of 1.")
            return values / 100
        return values

    def _unit(self) -> str:
        """Return the currency or percent sign on the column's numbers, which must agree."""
        by_unit: dict[str, set[str]] = {}
        for shape in self.survey.numbers:
            by_unit.setdefault(next((u for u in UNITS if u in shape), ""), set()).add(shape)
        if len(by_unit) > 1 and "%" not in by_unit:
            by_unit.pop("", None)
        if len(by_unit) > 1:
            one, other, *_ = (self._first(by_unit[unit]) for unit in sorted(by_unit))
            raise ValueError(f"{one}. {other}. Give the whole column one unit.")
        return next(iter(by_unit), "")

    def text(self, notes: list[str]) -> np.ndarray:
        distinct = set(self.packed.cells())
        values = distinct - GAPS
        # Among codes such as EU and AS, NA is North America or Namibia.
        codes = len(values) > 1 and all(re.fullmatch("[A-Z]{2}", value) for value in values)
        gaps = GAPS - {"NA"} if codes else GAPS
        if "+" in values:
            gaps = gaps - {"-", "–"}  # Beside a plus, a dash is a minus.
        texts = {cell: "" if cell in gaps else tidy(cell) for cell in distinct}
        if len(texts) <= MOST_CATEGORIES_COMPARED and (twins := _twins(set(texts.values()))):
            notes.append(
                f"Under {quoted(self.name)}, {' and '.join(map(quoted, twins))} count as different "
                "values. If they mean the same, spell them alike."
            )
        return np.array(list(map(texts.__getitem__, self.packed.cells())), dtype=object)


def _twins(values: set[str]) -> tuple[str, ...]:
    """Return two values that differ only in capitals, letter width or a full stop, if any do."""
    seen: dict[str, str] = {}
    for value in sorted(values):
        twin = seen.setdefault(normalize("NFKC", value).casefold().removesuffix("."), value)
        if twin and twin != value:
            return twin, value
    return ()
