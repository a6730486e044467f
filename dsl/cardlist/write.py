"""Writing cards for a spreadsheet, so that they read back the same and no cell runs as a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from cardwright.dsl.cardlist import columns, headings
from cardwright.dsl.cardlist.cells import as_text, could_run, value_of
from cardwright.dsl.cardlist.grid import read_grid

Value = int | str | tuple[str, ...]


def attribute_heading(key: str, kind: headings.Kind, values: Iterable[Value]) -> str:
    """It says what the column holds only where that would be guessed wrongly."""
    heading = key.replace("-", " ").title()
    heading = heading if headings.read_heading(heading)[0] == key else key
    is_clear = headings.role_of(key) is None and key not in headings.MAYBE_COPIES
    return heading if is_clear and columns.kind_of(key, list(map(in_words, values))) == kind else f"{heading} ({kind})"


def in_words(value: Value) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def write_list(rows: Sequence[Mapping[str, Value]], heads: Sequence[str], separator: str = ",") -> str:
    def cell(value: Value) -> str:
        return str(value) if isinstance(value, int) else as_text(in_words(value))

    return _written([heads, *([cell(row.get(head, "")) for head in heads] for row in rows)], separator)


def inert_copy(text: str) -> str:
    """A list that came from elsewhere, row for row, with nothing in it that a spreadsheet would run."""
    grid = read_grid(text, "")

    def cell(written: str) -> str:
        return as_text(value_of(written)) if could_run(written) else written

    rows: list[list[str]] = []
    for row in grid.rows:
        rows += [[]] * (row.number - len(rows) - 1)
        rows.append([cell(row.cells.get(at, "")) for at in range(1, row.width + 1)])
    return _written(rows, grid.separator)


def _written(rows: Iterable[Sequence[str]], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    text = out.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # without the mark, Excel takes it for an older encoding
