"""A report laid out for reading. The terminal, the page and the spreadsheet each print this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.remarks import Subject

Cell = str | int | Figure
Labels = Mapping[tuple[str, str | None], str]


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
    # Programs look for CSV's labels, so those never change. They are here, by the column and the words that
    # people are shown; with None for the words, that of the column itself.
    labels: Labels = field(default_factory=dict)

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


def worth_showing(tables: Iterable[Table]) -> list[Table]:
    """Those with rows; and with a chart only where there are bars of different lengths to compare."""
    kept = []
    for table in tables:
        values = [figure.estimate.value for figure in table.plotted_rows().values()]
        telling = len(set(values)) > 1 and sum(map(bool, values)) > 1
        if table.rows:
            kept.append(table if telling else replace(table, plotted=None))
    return kept


def shown(cell: Cell) -> str:
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
