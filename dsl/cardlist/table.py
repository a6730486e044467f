"""Sorting a list's rows into headings, cards and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.cells import NO, TOTAL, Cell, amount, is_plain_number
from cardwright.dsl.cardlist.grid import Grid, Row, has_numbers, keys
from cardwright.dsl.cardlist.roles import Column, Sheet, read_columns, refuse
from cardwright.dsl.diagnostics import refusal
from cardwright.dsl.records import record
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax.card_words import word_for

_FOOT = 10  # rows below the last card, among which a row of totals is looked for
_MARKED = re.compile(r"#(?![0-9])|//|```|[-=*_~—]{2}|\[.*\]$|.*:$", re.DOTALL)  # a row that is plainly no card


@record
class Record:
    """A card's row."""

    name: Cell
    cells: dict[Column, Cell]  # for every column in use
    section: str


@dataclass
class Table:
    sheet: Sheet
    counted: int = 0  # rows of cards

    def records(self, grid: Grid) -> list[Record]:
        """Raises RulesError if there is no telling which rows are cards."""
        rows, start = grid.rows, self._guess_header(grid.rows) if grid.header is None else grid.header
        starts = [start, *(at for at in range(start + 1, len(rows)) if _repeats(rows[at], rows[start]))]
        found: list[Record] = []
        for at, end in zip(starts, [*starts[1:], len(rows)], strict=True):
            body = rows[at + 1 : end - (end < len(rows) and _is_title(rows, end, start))]
            title = next(iter(rows[at - 1].cells.values())) if len(starts) > 1 and _is_title(rows, at, start) else ""
            found += self._part(rows[at], body, _section(title))
        for told in (told for told in self.sheet.layout.columns if told not in self.sheet.used):
            known = list(rows[start].cells.values())
            fix = did_you_mean(told.column.text, known, f"its columns are {listed(known)}")
            self.sheet.report.error(
                told.column.span, "unknown-column", f'the list has no column "{told.column.text}"', fix
            )
        if not found and not self.sheet.report.failed:
            refuse(self.sheet.span(rows[start].number), "there are no cards under these headings", "give each a row")
        return found

    def _guess_header(self, rows: list[Row]) -> int:
        if not rows:
            refuse(self.sheet.span(1), "this list is empty", "start it with headings such as Name, Copies and Cost")
        start = next((at for at, row in enumerate(rows) if len(row.cells) > 1), 0)
        span, fix = self.sheet.span(rows[start].number), "put headings such as Name, Copies and Cost above the cards"
        if has_numbers(rows[start]):
            refuse(span, "this list has no row of headings", fix)
        if not self.sheet.layout.columns:
            fix = f"if it is a card, {fix}; if not, head a column Name"
            self.sheet.report.warn(span, "card-list", "this row is read as the headings", fix)
        return start

    def _part(self, header: Row, body: list[Row], section: str) -> Iterator[Record]:
        """The cards under one row of headings."""
        full = [row for row in body if len(row.cells) > 1 and not _is_comment(row)] or body
        columns = read_columns(self.sheet, header, body, full)
        names = [column for column in columns if column.role == "name"]
        if not names:
            return
        self._count(full, names, [column for column in columns if column.role == "copies"])
        others = [column for column in columns if column.role != "name" or column.is_attribute]
        is_wide = sum(len(row.cells) > 2 for row in body) * 2 > len(body)
        last = max((row.number for row in full if self.sheet.cell(row, names[0]).text), default=0)
        for before, row in zip([header, *body], body, strict=False):
            cells = {column: self.sheet.cell(row, column) for column in columns}
            name, first = " ".join(" ".join(cells[each].text for each in names).split()), next(iter(row.cells.values()))
            given = [cells[each] for each in others if _says_something(each, cells[each])]
            is_lone, is_apart = len(row.cells) == 1, row.number > before.number + 1
            if _is_comment(row):
                section = _section(first) or section
            elif last <= row.number < last + _FOOT and (not name or TOTAL.fullmatch(first)) and _is_total(row, body):
                continue
            elif not name:
                self._nameless(cells[names[0]], given, row.number > last or min(row.cells) < names[0].index)
            elif is_lone and row.number > last and (is_apart or is_wide) and _is_remark(name, is_apart):
                continue
            else:
                if (is_lone and is_wide) or (TOTAL.fullmatch(first) and row.number == last):
                    fix = "if it is not one, put # and a space before it; if it is, put "
                    fix += "- in another cell of its row" if is_lone else "an apostrophe before it"
                    problem = f'"{name}" may be a heading or a note, but is read as a card'
                    self.sheet.report.warn(cells[names[0]].span, "card-list", problem, fix)
                self._check_width(row, header)
                whole = cells[names[0]] if len(names) == 1 else Cell(name, cells[names[0]].span)
                yield Record(whole, {each: cells[each] for each in others}, section)

    def _count(self, rows: list[Row], names: list[Column], copies: list[Column]) -> None:
        """Refuses far too many cards before their cells are read. The deck itself is counted exactly, later."""
        for row in rows:
            is_out = any(row.cells.get(each.index) == "0" for each in copies)
            self.counted += bool(self.sheet.cell(row, names[0]).text) and not is_out
            if self.counted > limits.CARDS + _FOOT:
                span, problem = self.sheet.span(row.number), f"a game may have {limits.CARDS:,} cards at most"
                raise refusal(span, "too-many-cards", problem)

    def _nameless(self, name: Cell, given: list[Cell], may_be_note: bool) -> None:
        if len(given) > 1 and not (may_be_note and all(is_plain_number(cell.text) for cell in given)):
            self.sheet.report.error(name.span, "card-name", "this card has no name", "give it one, or empty the row")
        elif given and (len(given) > 1 or not may_be_note):
            self.sheet.report.warn(name.span, "card-list", "this row has no name, so it is left out", "give it one")

    def _check_width(self, row: Row, header: Row) -> None:
        if max(row.cells) > header.width:
            fix = "a cell that holds a comma or a semicolon needs quotation marks round it"
            problem = f"this row has more cells than row {header.number} has headings"
            self.sheet.report.error(self.sheet.span(row.number, max(row.cells)), "card-list", problem, fix)


def _repeats(row: Row, header: Row) -> bool:
    """Whether a row is the headings of another deck, whose columns may differ."""
    if len(row.cells) == 1 or has_numbers(row):
        return row.cells == header.cells
    own = keys(row)
    shared = set(own).intersection(keys(header)) - {""}
    named = any(headings.role_of(key) == "name" for key in shared)
    return shared == set(own) or named


def _is_title(rows: list[Row], header: int, first: int) -> bool:
    """Whether the row above some headings names their deck, and is not the last card of the deck before."""
    if header == 0 or len(rows[header - 1].cells) > 1 or len(rows[header].cells) == 1:
        return False
    above = rows[header - 1]
    return (
        header == first
        or _is_comment(above)
        or above.number > rows[header - 2].number + 1
        or (first > 0 and len(rows[first - 1].cells) == 1 and len(rows[header - 2].cells) > 2)
    )


def _section(title: str) -> str:
    """The tag that a heading among the rows gives to the cards below it; none for a longer note."""
    name = title.strip("#/-=*_~—[]: ")
    return name if len(name.split()) <= 3 and len(name) <= 40 and word_for(name) else ""


def _says_something(column: Column, cell: Cell) -> bool:
    """A sheet's spare rows are often numbered already, with empty tick boxes and sums of nothing."""
    return fold(cell.text) not in ("", "0", *NO) and headings.plain(column.key) not in headings.IDS


def _is_comment(row: Row) -> bool:
    first = next(iter(row.cells.values()))
    return first.startswith(("# ", "// ")) or (len(row.cells) == 1 and bool(_MARKED.match(first)))


def _is_remark(text: str, is_apart: bool) -> bool:
    return (is_apart and len(text.split()) > 4) or bool(re.search(r"^\*|: | .*\.$", text[:500]))


def _is_total(row: Row, body: list[Row]) -> bool:
    """A card may be called Total, but then it has the words that other cards have, or numbers that are no sums."""
    given = {at: text for at, text in row.cells.items() if not TOTAL.fullmatch(text)}
    if not all(map(is_plain_number, given.values())):
        return False
    above = [each.cells for each in body if each.number < row.number]

    def is_sum(at: int) -> bool:
        return _whole(given[at]) == sum(_whole(cells.get(at, "")) for cells in above)

    return not given or (len(above) > 1 and any(map(is_sum, given)))


def _whole(text: str) -> int:
    found = amount(text)
    return (found and found.value) or 0
