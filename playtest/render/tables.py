"""A report laid out for reading. The terminal, the page and the spreadsheet each print this."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.remarks import Subject

Cell = str | int | Figure


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its name."""

    key: str  # names the table in CSV, so it never changes
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    note: str = ""
    plotted: int | None = None  # the column that is drawn as bars
    mark: float | None = None  # a value to draw a line at, such as an even chance
    subjects: Sequence[Subject] = ()  # what each row is about, where that is something in the rules

    def figures(self) -> list[tuple[str, Figure]]:
        """What there is to plot, with each row's name."""
        return [(str(self.rows[at][0]), figure) for at, figure in self.plotted_rows().items()]

    def plotted_rows(self) -> dict[int, Figure]:
        cells = enumerate([] if self.plotted is None else [row[self.plotted] for row in self.rows])
        return {at: cell for at, cell in cells if isinstance(cell, Figure) and cell.estimate.value is not None}

    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers."""
        return [any(not isinstance(cell, str) for cell in column) for column in zip(*self.rows, strict=True)]


@dataclass(frozen=True)
class Sheet:
    title: str
    subtitle: str
    findings: list[str]
    tables: list[Table]
    caveat: str


def shown(cell: Cell) -> str:
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
