"""A report laid out for reading. The terminal, the page and the spreadsheet each print this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardwright.playtest.lab.findings.remarks import Subject
from cardwright.playtest.lab.wording.figures import Figure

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
    compared: int | None = None  # the column to set another kind of player's figures beside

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
    for_programs: "Sheet | None" = None  # what CSV has, where that is laid out otherwise


def worth_showing(tables: Iterable[Table]) -> list[Table]:
    """Those with rows; and with a chart only where there are bars of different lengths to compare."""
    kept = []
    for table in tables:
        values = [figure.estimate.value for figure in table.plotted_rows().values()]
        telling = len(set(values)) > 1 and sum(map(bool, values)) > 1
        if table.rows:
            kept.append(table if telling else replace(table, plotted=None))
    return kept


def side_by_side(ours: Table, theirs: Table, kinds: tuple[str, str]) -> Table:
    """Our table, with their figures in a column beside ours, and with any rows that only they have."""
    at = ours.compared
    if at is None or not (ours.rows and theirs.rows):
        return ours if ours.rows else replace(theirs, note=f"Of the {kinds[1]}' games. {theirs.note}".rstrip())
    figures, named = {row[0]: row[at] for row in theirs.rows}, {row[0] for row in ours.rows}
    only = [place for place, row in enumerate(theirs.rows) if row[0] not in named]
    rows = [*ours.rows, *((theirs.rows[place][0], *[""] * (len(ours.columns) - 1)) for place in only)]
    headings = (f"{ours.columns[at]} with {kinds[0]}", f"With {kinds[1]}")
    return replace(
        ours,
        columns=(*ours.columns[:at], *headings, *ours.columns[at + 1 :]),
        rows=[(*row[: at + 1], figures.get(row[0], ""), *row[at + 1 :]) for row in rows],
        subjects=[*ours.subjects, *(theirs.subjects[place] for place in only if theirs.subjects)],
    )


def shown(cell: Cell) -> str:
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
