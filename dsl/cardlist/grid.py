"""From a card list's text to its rows, numbered as a spreadsheet numbers them, and finding the row of headings."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from statistics import median_low

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.cells import is_plain_number
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import RulesError, Span, refusal
from cardwright.dsl.records import record

_LOOKED_AT = 40  # rows, for the headings
_BLANK = " \t\n\xa0\u3000\u200b\ufeff"


@record
class Row:
    number: int
    cells: dict[int, str]  # those that are not empty, by column from 1
    width: int


@record
class Grid:
    rows: list[Row]  # those that are not empty
    header: int | None  # an index into them
    separator: str


def letters(column: int) -> str:
    """1 is A, and 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


def cell_span(file: str, row: int, column: int | None = None, heading: str = "", sheet: str = "") -> Span:
    place = [f'sheet "{sheet}"'] if sheet else []
    place += [f"row {row}"]
    place += [f"column {letters(column)}" + (f" ({heading[:40]})" if heading else "")] if column else []
    return Span(file, row, column or 1, (column or 1) + 1, cell=", ".join(place))


def read_grid(text: str, file: str, expected: Collection[str] = ()) -> Grid:
    """`expected` are headings that the rules file names. Raises RulesError."""
    separator, start = find_separator(text, expected)
    text = "\n".join(split_lines(text[start:]))
    rows = list(islice(_rows(text, separator, file), limits.LIST_ROWS + 1))
    if len(rows) > limits.LIST_ROWS:
        problem = (
            f"this list has more than {limits.LIST_ROWS:,} rows, and a game may have {limits.CARDS:,} cards at most"
        )
        raise refusal(cell_span(file, rows[-1].number), "too-many-cards", problem)
    return Grid(rows, _header(rows[:_LOOKED_AT], expected), separator)


def find_separator(text: str, expected: Collection[str] = ()) -> tuple[str, int]:
    """With the length of a first line that only names it, as `sep=;` does."""
    if told := re.match(r'"?sep=([^\r\n])"?[,;\t]*(?:\r\r\n|\r\n|\r|\n)', text, re.IGNORECASE):
        return told[1] if told[1] not in '" ' else ",", told.end()
    plain = "\n".join(split_lines(text))
    return max("\t,;|", key=lambda each: _fit(plain, each, expected)), 0


def _rows(text: str, separator: str, file: str) -> Iterator[Row]:
    number = 0
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            if not any(cells):
                continue
            filled = {at: kept for at, cell in enumerate(cells, 1) if cell and (kept := cell.strip(_BLANK))}
            if len(filled) > limits.LIST_COLUMNS:
                problem = f"a card list may have {limits.LIST_COLUMNS} columns at most"
                raise refusal(cell_span(file, number), "too-large", problem)
            if filled:
                yield Row(number, filled, len(cells))
    except csv.Error as error:
        problem = "a cell here opens a quotation mark, and does not end with the one that closes it"
        fix = 'put the whole cell in quotation marks, and write each one inside it twice: "a ""big"" cat"'
        if "field limit" in str(error):
            problem, fix = "a cell here is far too long", "look for a quotation mark that is never closed"
        raise refusal(cell_span(file, number + 1), "card-list", problem, fix) from None


def _fit(text: str, separator: str, expected: Collection[str]) -> tuple[int, int]:
    """The right separator is the one that gives the best row of headings."""
    rows: list[Row] = []
    with suppress(RulesError):
        rows.extend(islice(_rows(text, separator, ""), _LOOKED_AT))
    at = _header(rows, expected)
    if at is None:
        return -1, sum(row.width > 1 for row in rows)
    return sum(headings.is_known(key) or key in expected for key in keys(rows[at])), rows[at].width


def keys(row: Row) -> list[str]:
    return [headings.read_heading(cell)[0] for cell in row.cells.values()]


def has_numbers(row: Row) -> bool:
    return any(map(is_plain_number, row.cells.values()))


def _header(rows: list[Row], expected: Collection[str]) -> int | None:
    """The first row that has usual headings; failing that, the first full row, if it is unlike those below it."""
    if not rows:
        return None
    usual = median_low(len(row.cells) for row in rows[len(rows) // 2 :])
    for at, row in enumerate(rows):
        found = keys(row)
        known = sum(headings.is_known(key) or key in expected for key in found)
        named = any(headings.role_of(key) == "name" or key in expected for key in found)
        if len(found) >= usual and (named or (known and not has_numbers(row))):
            return at
        if known > 1 and not has_numbers(row):
            return at
        if len(found) >= max(2, usual) and not has_numbers(row) and any(map(has_numbers, rows[at + 1 : at + 2])):
            return at
    # Only the names have a heading. That comes last, since a title such as "Cards" looks the same.
    first = rows[0]
    return 0 if first.width >= usual and [headings.role_of(key) for key in keys(first)] == ["name"] else None
