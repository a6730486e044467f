"""A report laid out for reading. The terminal, the page and the spreadsheet each print this."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.playtest.lab.figures import Figure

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

    def figures(self) -> list[tuple[str, Figure]]:
        """What there is to plot, with each row's name."""
        cells = [] if self.plotted is None else [(str(row[0]), row[self.plotted]) for row in self.rows]
        return [(name, cell) for name, cell in cells if isinstance(cell, Figure) and cell.estimate.value is not None]


@dataclass(frozen=True)
class Sheet:
    title: str
    subtitle: str
    findings: list[str]
    tables: list[Table]
    caveat: str


def shown(cell: Cell) -> str:
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
