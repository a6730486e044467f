"""An Excel workbook's sheets as CSV text. Nothing in it is run, and nothing but its cells is read."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NoReturn

from cardwright.dsl import limits
from cardwright.dsl.cardlist.cells import NO_STORED_VALUE
from cardwright.dsl.cardlist.grid import cell_span
from cardwright.dsl.diagnostics import RulesError, Span, refusal

_LAST_ROW = 1_048_576  # Excel's own
_MOST_CELLS = 5_000_000  # passed over, counting the empty ones
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
Cells = dict[int, dict[int, str]]  # by row and column, from 1


def read_sheets(data: bytes, at: Span) -> Iterator[tuple[str, bool, str]]:
    """Each sheet's name, whether it is hidden, and its text. Raises RulesError."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and drawings that the library leaves out
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
                _too_large(at, f"this workbook unpacks to more than {limits.WORKBOOK_BYTES // 1_000_000} MB")
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=stored, keep_links=False)
                for stored in (True, False)
            )
            room = iter(range(_MOST_CELLS // 1000))
            sheets = [
                (sheet.title, sheet.sheet_state != "visible", _cells(sheet, formulas[sheet.title], room, at))
                for sheet in values.worksheets
            ]
    except RulesError:
        raise
    except Exception:  # a damaged workbook can fail anywhere in the library, with any exception
        problem = "this is not an Excel workbook that can be read: it is damaged, has a password, or is something else"
        raise refusal(at, "card-list", problem, "save it again as .xlsx, or as .csv") from None
    return ((title, hidden, _text(cells, at)) for title, hidden, cells in sheets)


def _cells(sheet: Any, formulas: Any, room: Iterator[int], at: Span) -> Cells:
    from openpyxl.cell.read_only import EMPTY_CELL

    sheet.reset_dimensions()  # what a sheet says of its own size is often wrong, and may be vast
    formulas.reset_dimensions()
    found: Cells = {}
    passed = 0
    for number, (row, written) in enumerate(zip(sheet.iter_rows(), formulas.iter_rows(), strict=True), 1):
        thousands, passed = divmod(passed + len(row) + 1, 1000)
        if number > _LAST_ROW or any(next(room, None) is None for _ in range(thousands)):
            _too_large(at, f'the sheet "{sheet.title}" has millions of cells, counting the empty ones')
        for column, cell in enumerate(row, 1):
            if cell is EMPTY_CELL:
                continue
            if cell.value is not None:
                found.setdefault(number, {})[column] = _written(cell.value)
            elif written[column - 1].data_type == "f" and cell.data_type == "n":
                found.setdefault(number, {})[column] = NO_STORED_VALUE
    with sheet._get_source() as xml:  # the library tells of merged cells only where it would make every one of them
        _spread(found, _MERGED.findall(xml.read())[: limits.LIST_ROWS])
    return found


def _spread(cells: Cells, merges: list[bytes]) -> None:
    """A cell that is merged down some rows belongs to each. One that is merged across a row of its own is a note."""
    from openpyxl.worksheet.cell_range import CellRange

    for merged in (CellRange(each.decode()) for each in merges):
        top = cells.get(merged.min_row, {})
        value = top.get(merged.min_col)
        if value and len(top) == 1 and merged.max_col > merged.min_col:
            top[merged.min_col] = f"# {value}"
        elif value and merged.max_row - merged.min_row < limits.CARDS:
            for number in (number for number in range(merged.min_row, merged.max_row + 1) if number in cells):
                cells[number].setdefault(merged.min_col, value)


def _written(value: object) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            # Rounded as Excel shows it; and 1.125 gains a 0, or it could be taken for a thousand and more.
            return re.sub(r"(\.[0-9]{3})$", r"\g<1>0", f"{value:.12G}")
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")


def _text(cells: Cells, at: Span) -> str:
    width = max((max(row) for row in cells.values()), default=0)
    if width > limits.LIST_COLUMNS:
        row = next(number for number, row in cells.items() if width in row)
        _too_large(cell_span(at.file, row, width), f"a card list may have {limits.LIST_COLUMNS} columns at most")
    size = max(cells, default=0) + sum(width + sum(map(len, row.values())) for row in cells.values())
    if size > limits.FILE_BYTES:
        _too_large(at, "this workbook has a sheet of more than 1 MB, the most that a card list may be")
    text, last = io.StringIO(), 0
    writer = csv.writer(text, lineterminator="\n")
    for number in sorted(cells):
        text.write("\n" * (number - last - 1))
        writer.writerow(cells[number].get(column, "") for column in range(1, width + 1))
        last = number
    return f"sep=,\n{text.getvalue()}" if cells else ""


def _too_large(at: Span, problem: str) -> NoReturn:
    raise refusal(at, "too-large", problem, "copy the cards to a new sheet, or save them as .csv")
