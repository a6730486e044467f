"""Which column of a list is the name, the copies, the text or the picture, and which are attributes."""

from dataclasses import dataclass, field
from typing import NoReturn

from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.cells import Cell, is_plain_number, value_of
from cardwright.dsl.cardlist.grid import Row, cell_span, keys, letters
from cardwright.dsl.cardlist.layout import Layout, Told
from cardwright.dsl.diagnostics import Report, Span, refusal
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import quote

_ROW_NUMBER = 0  # the index of the column that names the cards of a list which has no names
_MOST_JOINED = 3  # columns, in a name that is guessed


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    span: Span
    key: str
    kind: headings.Kind | None = None
    role: str | None = None  # one of headings.ROLES, or `ignored`; None for an attribute
    told: bool = False  # its meaning is not a guess
    is_attribute: bool = False  # as well as the name, or a part of it

    @property
    def written(self) -> str:
        """As a `column` line names it."""
        return quote(self.heading) if self.heading else letters(self.index)


Values = dict[Column, list[str]]  # the cells that have a value


@dataclass
class Sheet:
    file: str
    layout: Layout
    report: Report
    used: set[Told] = field(default_factory=set)  # the `column` lines that have found their column

    def cell(self, row: Row, column: Column) -> Cell:
        written = f"Card {row.number}" if column.index == _ROW_NUMBER else row.cells.get(column.index, "")
        return Cell(written, self.span(row.number, column.index, column.heading))

    def span(self, row: int, column: int | None = None, heading: str = "") -> Span:
        return cell_span(self.file, row, column, heading, self.layout.sheet.text if self.layout.sheet else "")


def read_columns(sheet: Sheet, header: Row, body: list[Row], full: list[Row]) -> list[Column]:
    """Those that are in use. `full` are the rows that are surely cards. Raises RulesError."""
    filled = sorted({at for row in body for at in row.cells if at <= header.width} | set(header.cells))
    known = set(keys(header))
    columns = [_column(sheet, header, at, known) for at in filled]
    values = {each: [text for row in full if (text := value_of(row.cells.get(each.index, "")))] for each in columns}
    columns = [each for each in columns if each.role != "ignored" and (values[each] or each.role or each.key == "name")]
    for role in headings.ROLES:
        _give(role, columns, values)
    if full and not any(column.role == "name" for column in columns):
        _guess_name(sheet, header, columns, values, full)
    names = [column for column in columns if column.role == "name"]
    for column in names if len(names) > 1 else ():
        column.is_attribute = True
    for column in (each for each in columns if not (each.key or each.role)):
        if not (column.index == 1 and all(map(is_plain_number, values[column]))):
            fix = f"give it one, or write `column {letters(column.index)} is ignored` under `cards from`"
            sheet.report.warn(column.span, "card-list", "this column has no heading, so it is left out", fix)
    columns = [column for column in columns if column.key or column.role]
    _refuse_twins(columns)
    if not any(column.role == "copies" for column in columns):
        _doubt_copies([each for each in columns if not (each.role or each.told or each.kind)], values, sheet.report)
    return columns


def _column(sheet: Sheet, header: Row, index: int, known: set[str]) -> Column:
    heading = " ".join(value_of(header.cells.get(index, "")).split())
    key, kind = headings.read_heading(heading)
    column = Column(index, heading, sheet.span(header.number, index, heading), key, kind)
    for told in sheet.layout.columns:
        if told.key == key if told.key and told.key in known else told.has_letters(index):
            sheet.used.add(told)
            column.kind = told.kind or column.kind
            if told.meaning in (*headings.ROLES, "ignored"):
                column.role, column.told = told.meaning, True
            elif told.meaning:
                column.key, column.told = told.meaning, True
    return column


def _give(role: str, columns: list[Column], values: Values) -> None:
    """Of `Text` and `Description`, the second is an attribute; but nothing tells `Qty` from `Count`."""
    if any(column.role == role for column in columns):
        return
    fitting = [each for each in columns if not (each.told or each.kind) and headings.role_of(each.key) == role]
    if role != "copies":
        fitting = [each for each in fitting if each.key == role or not all(map(is_plain_number, values[each]))]
    best = min(fitting, key=lambda each: headings.ROLES[role].index(headings.plain(each.key)), default=None)
    for column in fitting:
        if best and (column.key == best.key or (role == "copies" and best.key != "copies")):
            column.role = role


def _guess_name(sheet: Sheet, header: Row, columns: list[Column], values: Values, rows: list[Row]) -> None:
    """A column in which each card has words of its own; else the first few together, as in `Red 5`; else the row."""
    free = [each for each in columns if each.role in (None, "text") and not each.told]
    worded = [each for each in free if not all(map(is_plain_number, values[each]))]
    most = max(map(len, values.values()), default=0)
    own = [each for each in worded if len(set(map(fold, values[each]))) == most]
    if best := min(own, key=lambda each: (bool(each.role), headings.is_known(each.key)), default=None):
        best.is_attribute = not best.role and headings.is_known(best.key)
        best.role = "name"
        return

    def different(some: list[Column]) -> int:
        return len({tuple(fold(row.cells.get(each.index, "")) for each in some) for row in rows})

    free = [each for each in free if not each.role]
    is_price = bool(free) and free[0] not in worded and headings.plain(free[0].key) in headings.COSTS
    starts = (free[:size] for size in range(1, 0 if is_price else min(len(free), _MOST_JOINED) + 1))
    joined = next((some for some in starts if different(some) == different(columns)), [])
    for column in joined:
        column.role, column.told, column.is_attribute = "name", True, True
    if not joined:
        columns.insert(0, Column(_ROW_NUMBER, "", sheet.span(header.number), "", role="name"))
    called = " and ".join(each.heading or letters(each.index) for each in joined) or "row"
    fix = "head a column Name, or write `column … is the name` under `cards from`, for one column or several"
    problem = f"no column is headed Name, so each card is called after its {called}"
    sheet.report.warn(sheet.span(header.number), "card-list", problem, fix)


def _refuse_twins(columns: list[Column]) -> None:
    seen: dict[str, Column] = {}
    for column in columns:
        what = f"the cards' {column.role}" if column.role else f'"{column.key}"'
        first = seen.setdefault(what, column)
        if first is not column and not (column.role == "name" and column.told):
            fix = f"rename one, or write `column {letters(column.index)} is ignored` under `cards from`"
            fix += ". A second deck goes below the first, not beside it" if column.role == "name" else ""
            refuse(column.span, f"this column and column {letters(first.index)} both give {what}", fix)


def _doubt_copies(columns: list[Column], values: Values, report: Report) -> None:
    for column in (each for each in columns if each.key in headings.MAYBE_COPIES and each.heading.lower() != "id"):
        given = values[column]
        is_serial = len(set(given)) == len(given) and column.key not in ("amount", "amt")
        if not is_serial and all(map(is_plain_number, given)):
            problem = "this may say how many there are of each card, but is read as a number on the card"
            lines = f"`column {column.written} is the copies` or `column {column.written} holds numbers`"
            report.warn(column.span, "card-list", problem, f"write {lines} under `cards from`")


def refuse(span: Span, problem: str, fix: str) -> NoReturn:
    raise refusal(span, "card-list", problem, fix)
