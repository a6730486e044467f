"""A playtest report in the terminal. Colour and lines only where the terminal wants them."""

import os
import sys
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from cardwright.dsl.diagnostics import printable
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.render.tables import Cell, Sheet, Table, shown

_BAR = 10
_WIDEST = 120


def show(sheet: Sheet) -> None:
    plain = bool(os.environ.get("NO_COLOR")) or not sys.stdout.isatty()
    console = Console(markup=False, emoji=False, highlight=False, color_system=None if plain else "auto")
    console.width = min(console.width, _WIDEST) if sys.stdout.isatty() else _WIDEST
    block = "█" if console.encoding.startswith("utf") else "#"
    with console.capture() as captured:
        console.print(Text(printable(sheet.title), "bold"))
        console.print(Text(printable(sheet.subtitle), "dim"), end="\n\n")
        findings = Grid.grid(padding=(0, 1))
        findings.add_column()
        findings.add_column(overflow="fold")
        for finding in sheet.findings:
            findings.add_row("*", Text(printable(finding)))
        console.print(findings)
        for table in sheet.tables:
            console.print(Text(f"\n{printable(table.title)}", "bold cyan"))
            if table.note:
                console.print(Text(printable(table.note), "dim"))
            console.print(Padding.indent(_grid(table, block, console.width - 2), 2))
        console.print(Text(f"\n{sheet.caveat}", "dim"))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _grid(table: Table, block: str, room: int) -> Grid:
    """The richest layout that fits. Words may wrap, but a figure is broken only before its interval."""
    for bar, gap, words in ((block, " ", 19), ("", " ", 19), (block, "\n", 19), ("", "\n", 10)):
        columns = _columns(table, bar, gap)
        needs = (min(column.needs, words) if column.wraps else column.needs for column in columns)
        if fits := sum(width + 2 for width in needs) - 2 <= room:
            break
    grid = Grid(box=None, pad_edge=False, header_style="italic")
    for column in columns:
        width = column.needs if fits and not column.wraps else None
        grid.add_column(
            Text(column.heading, no_wrap=False),
            justify=column.justify,
            width=width,
            no_wrap=bool(width),
            overflow="fold",
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        grid.add_row(*row)
    return grid


class _Column(NamedTuple):
    heading: str
    cells: list[Text]
    wraps: bool = False
    justify: Literal["left", "right"] = "left"

    @property
    def needs(self) -> int:
        lines = [line for cell in self.cells for line in cell.plain.split("\n")]
        return max(map(cell_len, [*lines, *self.heading.split()]))


def _columns(table: Table, block: str, gap: str) -> list[_Column]:
    columns = []
    for index, cells in enumerate(zip(*table.rows, strict=True)):
        width = max((len(cell.value) for cell in cells if isinstance(cell, Figure)), default=0)
        texts, heading = [_cell(cell, width, gap) for cell in cells], printable(table.columns[index])
        if any(text.plain for text in texts):
            first = next(cell for cell in cells if cell != "")
            columns.append(
                _Column(heading, texts, isinstance(first, str), "right" if isinstance(first, int) else "left")
            )
        if block and index == table.plotted and table.figures():
            columns.append(_Column("", _bars(cells, block)))
    return columns


def _cell(cell: Cell, width: int, gap: str) -> Text:
    if isinstance(cell, Figure):
        return Text.assemble(cell.value.rjust(width), (f"{gap}({cell.interval})" if cell.interval else "", "dim"))
    return Text(printable(shown(cell)))


def _bars(cells: tuple[Cell, ...], block: str) -> list[Text]:
    """Rates fill from 0 to 100%. Other figures share one scale, and grow to the left when below zero."""
    values = [cell.estimate.value or 0 if isinstance(cell, Figure) else 0 for cell in cells]
    rates = any(isinstance(cell, Figure) and cell.unit == "rate" for cell in cells)
    low, high = (0, 1) if rates else (min(0, *values), max(0, *values))
    step = (high - low) / _BAR or 1
    zero = round(-low / step)
    lengths = [round(value / step) for value in values]
    return [
        Text(" " * (zero + min(0, length)) + block * abs(length), "blue" if length > 0 else "yellow")
        for length in lengths
    ]
