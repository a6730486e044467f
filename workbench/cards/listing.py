"""One card list as its designer sees it: every row and column, however many mistakes it has."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.grid import Grid, has_numbers, read_grid
from cardwright.dsl.cardlist.layout import read_layout
from cardwright.dsl.cardlist.roles import Column, Sheet, read_columns
from cardwright.dsl.cardlist.table import Table
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.syntax.tree import Line, Text
from cardwright.workbench.cards.csv_text import CsvText


@dataclass(eq=False)
class Listing:
    line: Line  # its `cards from`
    file: str
    text: str  # a workbook's sheet as CSV

    def __post_init__(self) -> None:
        self.layout = read_layout(self.line.body, Report())
        self._expected = {told.key for told in self.layout.columns if isinstance(told.column, Text)}
        self.cells = self.draft()

    def draft(self) -> CsvText:
        """Its cells, to be changed."""
        return CsvText(self.text, self._expected)

    @property
    def is_workbook(self) -> bool:
        return self.file.lower().endswith(".xlsx")

    @property
    def id(self) -> str:
        return f"{self.file}, {self.layout.sheet.text}" if self.layout.sheet else self.file

    @cached_property
    def grid(self) -> Grid:
        """Raises RulesError for a list that is too large."""
        return read_grid(self.cells.mended(), self.file, self._expected)

    @cached_property
    def header(self) -> int:
        """The number of the row of headings; 0 if there is none."""
        rows = self.grid.rows
        if self.grid.header is not None:
            return rows[self.grid.header].number
        first = next((row for row in rows if len(row.cells) > 1), rows[0] if rows else None)
        return 0 if first is None or has_numbers(first) else first.number

    @cached_property
    def rows(self) -> list[int]:
        return [row.number for row in self.grid.rows if row.number > self.header]

    @cached_property
    def width(self) -> int:
        return max((max(row.cells) for row in self.grid.rows if row.number >= self.header), default=0)

    def heading(self, column: int) -> str:
        return self.cells.value(self.header, column) if self.header else ""

    @cached_property
    def columns(self) -> dict[int, Column]:
        """Each with what the game makes of it; failing that, with what its heading says."""
        sheet, found = Sheet(self.file, self.layout, Report()), {}
        for at in range(1, self.width + 1):
            key, kind = headings.read_heading(self.heading(at))
            found[at] = Column(at, self.heading(at), sheet.span(self.header, at), key, kind, headings.role_of(key))
        header = next((row for row in self.grid.rows if row.number == self.header), None)
        body = [row for row in self.grid.rows if row.number > self.header]
        with suppress(RulesError):
            if header:
                read = read_columns(sheet, header, body, [row for row in body if len(row.cells) > 1] or body)
                found |= {column.index: column for column in read if column.index in found}
        return found

    def having(self, role: str) -> list[int]:
        return [at for at, column in self.columns.items() if column.role == role]

    @cached_property
    def names(self) -> dict[int, str]:
        """By row, for the rows that are cards."""
        if not self.header:
            return {}
        try:
            records = Table(Sheet(self.file, self.layout, Report())).records(self.grid)
        except RulesError:
            return {row: name for row in self.rows if (name := self.name_in(self.cells, row))}
        return {record.name.span.line: " ".join(record.name.text.split()) for record in records}

    def name_in(self, cells: CsvText, row: int) -> str:
        return " ".join(" ".join(cells.value(row, column) for column in self.having("name")).split())
