"""Sorting a list's rows into headings, cards and notes, and its columns into roles and attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn

from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.cells import NO, Cell, is_plain_number
from cardwright.dsl.cardlist.grid import Grid, Row, cell_span, has_numbers, keys, letters
from cardwright.dsl.cardlist.layout import Layout, Told
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.tokens import quote

_MARKED = re.compile(r"#(?![0-9])|//|[-=*_~—]{2}|\[.*\]$|.*:$", re.DOTALL)  # a row that is plainly no card
_TOTAL = re.compile(r"((sub|grand) ?)?totals?( cards)?:?|sum:?", re.IGNORECASE)


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    span: Span
    key: str
    kind: headings.Kind | None = None
    role: str | None = None  # one of headings.ROLES, or `ignored`; None for an attribute
    told: bool = False  # its meaning is not a guess

    @property
    def written(self) -> str:
        """As a `column` line names it."""
        return quote(self.heading) if self.heading and "\n" not in self.heading else letters(self.index)


@dataclass(frozen=True)
class Record:
    """A card's row."""

    name: Cell
    cells: dict[Column, Cell]  # for every column in use
    section: str


@dataclass
class Table:
    file: str
    layout: Layout
    report: Report
    used: set[Told] = field(default_factory=set)

    def records(self, grid: Grid) -> list[Record]:
        """Raises RulesError if there is no telling which rows are cards."""
        start = grid.header
        if start is None and grid.rows and self.layout.columns:
            start = next((at for at, row in enumerate(grid.rows) if len(row.cells) > 1), 0)
        if start is None:
            problem = "this list has no row of headings" if grid.rows else "this list is empty"
            fix = "put headings such as Name, Copies and Cost above the cards"
            fix += ", or write `column A is the name` under `cards from`" if grid.rows else ""
            self._fail(self._span(grid.rows[0].number if grid.rows else 1), problem, fix)
        rows = grid.rows
        starts = [start, *(at for at in range(start + 1, len(rows)) if _repeats(rows[at], rows[start]))]
        found: list[Record] = []
        for at, end in zip(starts, [*starts[1:], len(rows)], strict=True):
            body = rows[at + 1 : end - (end < len(rows) and _is_title(rows, end))]
            title = next(iter(rows[at - 1].cells.values())) if len(starts) > 1 and _is_title(rows, at) else ""
            found += self._part(rows[at], body, _section(title))
        for told in (told for told in self.layout.columns if told not in self.used):
            known = list(rows[start].cells.values())
            fix = did_you_mean(told.column.text, known, f"its columns are {listed(known)}")
            self.report.error(told.column.span, "unknown-column", f'the list has no column "{told.column.text}"', fix)
        if not found and not self.report.failed:
            self._fail(self._span(rows[start].number), "there are no cards under these headings", "give each a row")
        return found

    def _part(self, header: Row, body: list[Row], section: str) -> Iterator[Record]:
        """The cards under one row of headings."""
        full = [row for row in body if len(row.cells) > 1] or body
        columns = self._columns(header, body, full)
        names = [column for column in columns if column.role == "name"]
        if not names:
            return
        others = [column for column in columns if column.role != "name"]
        is_wide = sum(len(row.cells) > 2 for row in body) * 2 > len(body)
        last = max((row.number for row in full if names[0].index in row.cells), default=0)
        for before, row in zip([header, *body], body, strict=False):
            cells = {column: self._cell(row, column) for column in columns}
            name, first = " ".join(" ".join(cells[each].text for each in names).split()), next(iter(row.cells.values()))
            given = [cells[each] for each in others if _says_something(each, cells[each])]
            is_lone, is_apart = len(row.cells) == 1, row.number > before.number + 1
            if is_lone and _MARKED.match(first) or re.match(r"(#|//) ", first):
                section = _section(first) or section
            elif _TOTAL.fullmatch(first) and (row.number >= last or not name) and _adds_up(row, body):
                continue
            elif not name:
                self._nameless(cells[names[0]], given, row.number > last or min(row.cells) < names[0].index)
            elif is_lone and row.number > last and (is_apart or is_wide) and _is_remark(name):
                continue
            else:
                if is_lone and is_wide:
                    problem = f'"{name}" stands alone in its row, and is read as a card'
                    fix = "if it is a heading or a note, put # before it; if it is a card, put - in another cell"
                    self.report.warn(cells[names[0]].span, "card-list", problem, fix)
                self._check_width(row, header)
                whole = cells[names[0]] if len(names) == 1 else Cell(name, cells[names[0]].span)
                yield Record(whole, {each: cells[each] for each in (others if len(names) == 1 else columns)}, section)

    def _nameless(self, name: Cell, given: list[Cell], may_be_note: bool) -> None:
        if len(given) > 1 and not (may_be_note and all(is_plain_number(cell.text) for cell in given)):
            self.report.error(name.span, "card-name", "this card has no name", "give it one, or empty the row")
        elif given and (len(given) > 1 or not may_be_note):
            self.report.warn(name.span, "card-list", "this row has no name, so it is left out", "give it one")

    def _check_width(self, row: Row, header: Row) -> None:
        if max(row.cells) > header.width:
            fix = "a cell that holds a comma or a semicolon needs quotation marks round it"
            problem = f"this row has more cells than row {header.number} has headings"
            self.report.error(self._span(row.number, max(row.cells)), "card-list", problem, fix)

    def _columns(self, header: Row, body: list[Row], full: list[Row]) -> list[Column]:
        """Those that are in use."""
        filled = sorted({at for row in body for at in row.cells if at <= header.width} | set(header.cells))
        columns = [self._column(header, at) for at in filled]
        values = {each: [text for row in full if (text := self._cell(row, each).text)] for each in columns}
        columns = [each for each in columns if each.role != "ignored" and (values[each] or each.role)]
        for role in headings.ROLES:
            self._give(role, columns, values)
        if full and not any(column.role == "name" for column in columns):
            self._guess_name(header, columns, values)
        for column in (each for each in columns if not (each.key or each.role)):
            if not (column.index == 1 and all(map(is_plain_number, values[column]))):
                fix = f"give it one, or write `column {letters(column.index)} is ignored` under `cards from`"
                self.report.warn(column.span, "card-list", "this column has no heading, so it is left out", fix)
        columns = [column for column in columns if column.key or column.role]
        seen: dict[str, Column] = {}
        for column in columns:
            first = seen.setdefault(f"the {column.role}" if column.role else column.key, column)
            if first is not column and not (column.role == "name" and column.told):
                what = f"the cards' {column.role}" if column.role else f'"{column.key}"'
                fix = f"rename one, or write `column {letters(column.index)} is ignored` under `cards from`"
                fix += ". Put a second deck below the first, not beside it" if column.role == "name" else ""
                self._fail(column.span, f"this column and column {letters(first.index)} both give {what}", fix)
        self._doubt_copies(columns, values)
        return columns

    def _column(self, header: Row, index: int) -> Column:
        heading = Cell(header.cells.get(index, ""), self._span(header.number)).text
        span = self._span(header.number, index, heading)
        column = Column(index, heading, span, *headings.read_heading(heading))
        for told in self.layout.columns:
            by_heading = told.key in keys(header)
            if (
                column.heading and told.key == headings.read_heading(heading)[0]
                if by_heading
                else told.has_letters(index)
            ):
                self.used.add(told)
                column.kind = told.kind or column.kind
                if told.meaning in (*headings.ROLES, "ignored"):
                    column.role, column.told = told.meaning, True
                elif told.meaning:
                    column.key, column.told = told.meaning, True
        return column

    def _give(self, role: str, columns: list[Column], values: dict[Column, list[str]]) -> None:
        """Of `Text` and `Description`, the second is an attribute; but nothing tells `Qty` from `Count`."""
        if any(column.role == role for column in columns):
            return
        fitting = [each for each in columns if not (each.told or each.kind) and headings.role_of(each.key) == role]
        if role != "copies":
            fitting = [each for each in fitting if each.key == role or not all(map(is_plain_number, values[each]))]
        best = min(fitting, key=lambda each: headings.ROLES[role].index(headings.plain(each.key)), default=None)
        for column in fitting:
            if best and (column.key == best.key or role == "copies" != best.key):
                column.role = role

    def _guess_name(self, header: Row, columns: list[Column], values: dict[Column, list[str]]) -> None:
        """With no such heading, it is the first column in which every card has words of its own, or else a number."""
        most = max(map(len, values.values()), default=0)
        own = [each for each in columns if len(set(map(fold, values[each]))) == most and each.role != "copies"]

        def doubt(column: Column) -> tuple[bool, bool, bool]:
            return all(map(is_plain_number, values[column])), column.role is not None, headings.is_known(column.key)

        best = min((each for each in own if not each.told), key=doubt, default=None)
        if best is None or (doubt(best)[0] and headings.plain(best.key) in headings.NUMBERS and len(columns) > 1):
            example = next((each.written for each in columns if each.role is None), "A")
            fix = (
                f"head one Name, or write `column {example} is the name` under `cards from`, for one column or several"
            )
            self._fail(self._span(header.number), "no column gives each card a name", fix)
        best.role = "name"

    def _doubt_copies(self, columns: list[Column], values: dict[Column, list[str]]) -> None:
        for column in () if any(each.role == "copies" for each in columns) else columns:
            given = values[column]
            unsure = column.key in headings.MAYBE_COPIES and column.heading.lower() != "id"
            is_serial = len(set(given)) == len(given) and column.key not in ("amount", "amt")
            if unsure and not (is_serial or column.told or column.kind) and all(map(is_plain_number, given)):
                problem = "this may say how many there are of each card, but is read as a number on the card"
                lines = f"`column {column.written} is the copies` or `column {column.written} holds numbers`"
                self.report.warn(column.span, "card-list", problem, f"write {lines} under `cards from`")

    def _cell(self, row: Row, column: Column) -> Cell:
        return Cell(row.cells.get(column.index, ""), self._span(row.number, column.index, column.heading))

    def _span(self, row: int, column: int | None = None, heading: str = "") -> Span:
        return cell_span(self.file, row, column, heading, self.layout.sheet.text if self.layout.sheet else "")

    def _fail(self, span: Span, problem: str, fix: str) -> NoReturn:
        raise RulesError([Diagnostic(span, "card-list", problem, fix)])


def _repeats(row: Row, header: Row) -> bool:
    """Whether a row is the headings of another deck, whose columns may differ."""
    if len(row.cells) == 1 or has_numbers(row):
        return row.cells == header.cells
    own = keys(row)
    shared = set(own).intersection(keys(header)) - {""}
    named = any(headings.role_of(key) == "name" for key in shared)
    return shared == set(own) or (named and (len(shared) > 1 or sum(map(headings.is_known, own)) > 1))


def _is_title(rows: list[Row], header: int) -> bool:
    """Whether the row above some headings names their deck."""
    return header > 0 and len(rows[header - 1].cells) == 1 and len(rows[header].cells) > 1


def _section(title: str) -> str:
    """The tag that a heading among the rows gives to the cards below it; none for a longer note."""
    name = title.strip("#/-=*_~—[]: ")
    return name if len(name.split()) <= 3 and len(name) <= 40 and word_for(name) else ""


def _says_something(column: Column, cell: Cell) -> bool:
    """A sheet's spare rows are often numbered already, with empty tick boxes and sums of nothing."""
    return fold(cell.text) not in ("", "0", *NO) and headings.plain(column.key) not in headings.IDS


def _is_remark(text: str) -> bool:
    return len(text.split()) > 4 or bool(re.search(r"^\*|: | .*\.$", text))


def _adds_up(total: Row, body: list[Row]) -> bool:
    """A card may be called Total, but then it has the words that other cards have, or numbers that are no sums."""
    _, *rest = total.cells.items()
    if not all(is_plain_number(text) for _, text in rest):
        return False
    above = [row.cells for row in body if row.number < total.number]
    small = [(at, int(text)) for at, text in rest if text.isascii() and text.isdigit() and len(text) < 12]
    sums = {
        at: sum(int(row[at]) for row in above if re.fullmatch(r"-?[0-9]{1,12}", row.get(at, ""))) for at, _ in small
    }
    return not small or (len(above) > 1 and any(value >= sums[at] for at, value in small))
