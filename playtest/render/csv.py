"""A report as CSV: one row for each figure, with the same columns whatever was measured."""

import csv
import io
import re
import unicodedata

from cardwright.dsl.diagnostics import printable
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.render.tables import Cell, Sheet, Table

COLUMNS = ("table", "row", "measure", "value", "low", "high", "n", "text")
_SEATS = "Labels count from 0: seat 0 is the first player, and team 0 the first team."
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each, quoted or not.
_CELL_START = re.compile(r"(?:^|(?<=[;；]))(?=[\s\"]*[-=+@−＝＋－＠])")


def as_csv(sheet: Sheet) -> str:
    sheet, out = sheet.for_programs or sheet, io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerow(("about", "title", "", *_cells(sheet.title)))
    writer.writerow(("about", "games", "", *_cells(sheet.subtitle)))
    writer.writerow(("about", "seats", "", *_cells(_SEATS)))
    writer.writerows(("findings", number, "", *_cells(text)) for number, text in enumerate(sheet.findings, 1))
    for table in sheet.tables:
        _, *measures = (table.labels.get((each, None), each) for each in table.columns)
        for row in table.rows:
            name, *cells = (_labelled(table, column, cell) for column, cell in zip(table.columns, row, strict=True))
            for measure, cell in zip(measures, cells, strict=True):
                if cell != "":
                    writer.writerow((table.key, _inert(str(name)), _inert(measure), *_cells(cell)))
    return out.getvalue()


def _labelled(table: Table, column: str, cell: Cell) -> Cell:
    return table.labels.get((column, cell), cell) if isinstance(cell, str) else cell


def _cells(cell: Cell) -> tuple[str | float, ...]:
    match cell:
        case Figure(found):
            return *("" if x is None else f"{x:z.6f}" for x in (found.value, found.low, found.high)), found.n, ""
        case int():
            return cell, "", "", "", ""
        case _:
            return "", "", "", "", _inert(cell)


def _inert(text: str) -> str:
    """An apostrophe goes before whatever a spreadsheet would take for a formula."""
    visible = printable(text)
    while visible and unicodedata.category(visible[0]) in ("Cf", "Zs"):
        visible = visible[1:]
    return _CELL_START.sub("'", visible)
