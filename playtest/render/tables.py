"""A report laid out for reading. The terminal, the page and the spreadsheet each print this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cardwright.playtest.lab.stats import Estimate

# A rate is shown in per cent, points are a difference of rates, and a change is a difference of numbers.
Unit = Literal["rate", "points", "number", "change"]


@dataclass(frozen=True)
class Figure:
    estimate: Estimate
    unit: Unit

    @property
    def scale(self) -> int:
        return 100 if self.unit in ("rate", "points") else 1

    @property
    def value(self) -> str:
        value = self.estimate.value
        return "-" if value is None else self._number(value) + {"rate": "%", "points": " pts"}.get(self.unit, "")

    @property
    def interval(self) -> str:
        low, high = self.estimate.low, self.estimate.high
        return "" if low is None or high is None else f"{self._number(low)} to {self._number(high)}"

    def _number(self, number: float) -> str:
        size = abs(self.estimate.value or 0)
        places = 1 if self.scale > 1 else 3 if 0 < size < 0.05 else 2 if size < 10 else 1 if size < 1000 else 0
        return f"{number * self.scale:{'+' if self.unit in ('points', 'change') else ''}z,.{places}f}"

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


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
