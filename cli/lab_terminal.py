"""A playtest report in the terminal. Colour and lines only where the terminal wants them."""

import os
import sys

from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from cardwright.dsl.diagnostics import printable
from cardwright.playtest.lab.sheet import Cell, Figure, Sheet, Table, shown

_BAR = 10
_WIDEST = 116
_ROOM_FOR_BARS = 72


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
            console.print(Padding.indent(_grid(table, block if console.width >= _ROOM_FOR_BARS else ""), 2))
        console.print(Text(f"\n{sheet.caveat}", "dim"))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _grid(table: Table, block: str) -> Grid:
    grid = Grid(box=None, pad_edge=False, header_style="italic")
    bars_after = table.plotted if block and table.figures() else None
    columns = []
    for index, cells in enumerate(zip(*table.rows, strict=True)):
        counts = all(isinstance(cell, int) or cell == "" for cell in cells)
        grid.add_column(Text(printable(table.columns[index])), justify="right" if counts else "left", overflow="fold")
        width = max((len(cell.value) for cell in cells if isinstance(cell, Figure)), default=0)
        columns.append([_cell(cell, width) for cell in cells])
        if index == bars_after:
            grid.add_column(no_wrap=True, min_width=_BAR)
            columns.append(_bars(cells, block))
    for row in zip(*columns, strict=True):
        grid.add_row(*row)
    return grid


def _cell(cell: Cell, width: int) -> Text:
    if isinstance(cell, Figure):
        return Text.assemble(cell.value.rjust(width), (f" ({cell.interval})" if cell.interval else "", "dim"))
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
