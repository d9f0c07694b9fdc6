"""Splits CSV and TSV text into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from glasslab.reporting import counted
from glasslab.tables.cells import Row, Sentence, is_number
from glasslab.tables.limits import (
    HEAD_ROWS,
    MOST_BYTES,
    MOST_EMPTY_ROWS,
    MOST_ROWS,
    QUICK_ROWS,
    too_many,
)
from glasslab.tables.unclear import Unclear, quoted

# In order of preference. Commas also turn up in numbers and sentences, so they lose a tie.
DELIMITERS = "\t;,|"
# Never in the text, so it makes each line one cell.
NO_DELIMITER = "\0"

ENCODINGS = {"Windows, Western": "cp1252", "Unicode text": "utf-16", "Mac, Western": "mac-roman"}


def rows(data: bytes, encoding: str) -> tuple[str, Iterator[Row]]:
    """Return the file's delimiter and its rows, each with the line on which it starts."""
    text = _decoded(data, encoding).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    # Invisible, and left behind by copying from a web page or joining two files.
    text = text.replace("\u200b", "").replace("\ufeff", "")
    if "\0" in text:
        raise ValueError("This is not a text file or an xlsx workbook. Save it as CSV UTF-8.")
    if re.match(r'\s*(<[!?]|<html|<table|%PDF|(\[\s*)?\{\s*"|\[\s*\[)', text, re.IGNORECASE):
        raise ValueError("This is a document or JSON, not a table. Save it as CSV or xlsx.")
    _refuse_too_many_lines(text)
    csv.field_size_limit(MOST_BYTES)
    if stated := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = max((NO_DELIMITER, *DELIMITERS), key=lambda each: _fit(text, each))
    if delimiter == NO_DELIMITER:
        _refuse_spaced_columns(text)
    split, n_lines = _split(text, delimiter), text.count("\n")
    if delimiter == ",":
        split = chain(_with_sentences(islice(split, HEAD_ROWS), text), split)
    return delimiter, counted(split, "Reading rows", n_lines) if n_lines > QUICK_ROWS else split


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise ValueError(f"There is no encoding called {encoding!r}.") from None
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        cause = f"Row {row} is not {error.encoding.upper()} text. Saving as CSV UTF-8 cures that."
        raise Unclear(cause, "encoding", ENCODINGS) from None


def _refuse_too_many_lines(text: str) -> None:
    """Where no cell is quoted each line is a row, and counting them is far quicker than reading."""
    spare = text.count("\n") - MOST_ROWS - HEAD_ROWS
    if spare > 0 and '"' not in text:
        empty_lines = re.finditer(r"\n[ \t,;|]*+(?=\n)", text)
        if next(islice(empty_lines, min(spare, MOST_EMPTY_ROWS), None), None) is None:
            raise too_many("rows", MOST_ROWS)


def _refuse_spaced_columns(text: str) -> None:
    """Read as one column, the two numbers 70 175 would become 70,175."""
    lines = islice(re.finditer(r"\S.*", text), HEAD_ROWS)
    names, *below = [re.split(" +", line[0].strip()) for line in lines] or [[]]
    fit = all(len(cells) == len(names) and all(map(is_number, cells)) for cells in below)
    if below and len(names) > 1 and fit:
        raise ValueError(
            f"Spaces seem to separate the columns, as in {quoted(' '.join(below[0]))}. Put commas "
            "or tabs between them. If it is one column, give it a name of one word."
        )


def _lines(text: str) -> Iterator[str]:
    return map(itemgetter(0), re.finditer(r".*\n|.+", text))


def _with_sentences(head: Iterator[Row], text: str) -> Iterator[Row]:
    lines = enumerate(islice(_lines(text), HEAD_ROWS), start=1)
    spaced = {number for number, line in lines if 0 < line.count(", ") == line.count(",")}
    return ((number, Sentence(cells) if number in spaced else cells) for number, cells in head)


def _split(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Row {line} has a quotation mark that is never closed, or text after a closing one. "
            'Inside a quoted cell, write each " as "".'
        ) from None


def _fit(text: str, delimiter: str) -> float:
    """Return how many of the first rows this delimiter cuts into one and the same width."""
    if delimiter == NO_DELIMITER or delimiter not in text:
        return 0
    head: list[list[str]] = []
    filled = (cells for _, cells in _split(text, delimiter) if any(cells))
    broken = False
    try:
        head.extend(islice(filled, HEAD_ROWS))
    except ValueError:
        broken = True
    wide = [index for index, cells in enumerate(head) if len(cells) > 1]
    if not wide:
        return 0
    if wide[0] > 0 and not broken:
        # Below a first line without it, the delimiter may only be part of one column's values.
        seldom = len(wide) < 2 or 2 * len(wide) <= len(head) - wide[0]
        if seldom or (delimiter == "," and all(is_number(",".join(head[at])) for at in wide)):
            return 0
    return max(Counter(len(head[index]) for index in wide).values())
