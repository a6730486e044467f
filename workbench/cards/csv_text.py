"""A card list's text as cells that can be changed one at a time. Whatever is not changed stays, byte for byte."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cardwright.dsl.cardlist.cells import as_text, value_of
from cardwright.dsl.cardlist.grid import find_separator

_LINE_END = r"\r\r\n|\r\n|\r|\n"
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)"')


@dataclass
class Record:
    cells: list[str]  # as they are written, with their quotation marks
    end: str


class CsvText:
    """Rows and columns count from 1, as they do in messages. A cell whose quotation marks are amiss is plain text."""

    def __init__(self, text: str, expected: Collection[str] = ()) -> None:
        body = text.removeprefix("\ufeff").rstrip("\x1a")
        self.separator, skipped = find_separator(body, expected)
        start = text.startswith("\ufeff") + skipped
        body = body[skipped:]
        self._before, self._after = text[:start], text[start + len(body) :]
        self.records = _records(body, self.separator)
        self._line_end = next((record.end for record in self.records if record.end), "\n")
        first = [cell for record in self.records[:2] for cell in record.cells]
        self._quotes_all = bool(first) and all(map(_QUOTED.fullmatch, first))

    def __str__(self) -> str:
        return self._before + "".join(self.separator.join(each.cells) + each.end for each in self.records) + self._after

    def mended(self) -> str:
        """A text of the same cells that can be read."""
        rows = (self.separator.join(_quoted(_content(cell)) for cell in each.cells) for each in self.records)
        return "\n".join([f"sep={self.separator}", *rows, ""])

    def value(self, row: int, column: int) -> str:
        cells = self.records[row - 1].cells
        written = _content(cells[column - 1]).strip() if column <= len(cells) else ""
        return value_of(written) or written

    def set(self, row: int, column: int, value: str) -> None:
        cells = self.records[row - 1].cells
        old = cells[column - 1] if column <= len(cells) else ""
        is_amiss = old.lstrip(" ").startswith('"') and not _QUOTED.fullmatch(old)
        if value.strip() != self.value(row, column) or is_amiss:
            self.widen(row, column)
            spaces = old[: len(old) - len(old.lstrip(" "))]
            cells[column - 1] = spaces + self._written(value, keeps_quotes=bool(_QUOTED.fullmatch(old)))

    def widen(self, row: int, width: int) -> None:
        cells = self.records[row - 1].cells
        cells += [self._written("")] * (width - len(cells))

    def insert(self, after: int, cells: Sequence[str] = ()) -> None:
        """A row with these cells, as they are written."""
        end = self._line_end
        if after and not self.records[after - 1].end:
            self.records[after - 1].end, end = end, ""
        self.records.insert(after, Record(list(cells) or [self._written("")], end))

    def remove_row(self, row: int) -> None:
        gone = self.records.pop(row - 1)
        if self.records and not gone.end:
            self.records[-1].end = ""

    def remove_column(self, row: int, column: int) -> None:
        del self.records[row - 1].cells[column - 1 : column]

    def _written(self, value: str, keeps_quotes: bool = False) -> str:
        text = value.strip() if re.fullmatch(r"[+-][0-9.,]+|-+", value.strip()) else as_text(value)
        needs_quotes = any(letter in text for letter in ('"', "\n", self.separator))
        return _quoted(text) if needs_quotes or keeps_quotes or self._quotes_all else text


def pasted_cells(text: str) -> list[list[str]]:
    """What a spreadsheet puts on the clipboard. It adds quotation marks only to a cell that cannot do without them."""
    rows = (record.cells for record in _records(text, "\t"))
    return [[_content(cell) if re.search('[\t\r\n]|""', cell) else cell for cell in row] for row in rows]


def _records(text: str, separator: str) -> list[Record]:
    between = re.escape(separator)
    cell = re.compile(rf'( *"(?:[^"]|"")*+"|[^{between}\r\n]*+)({between}|{_LINE_END}|\Z)')
    records, cells = [], list[str]()
    for found in cell.finditer(text):
        if found[0] or cells:
            cells.append(found[1])
        if cells and found[2] != separator:
            records.append(Record(cells, found[2]))
            cells = []
    return records


def _content(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return re.sub(_LINE_END, "\n", quoted[1].replace('""', '"')) if quoted else cell


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
