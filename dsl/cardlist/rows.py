"""From a card list to an entry for each of its cards."""

import re
from dataclasses import replace

from cardwright.dsl import limits
from cardwright.dsl.cardlist import columns, headings
from cardwright.dsl.cardlist.cells import FAULTS, NO_STORED_VALUE, YES, Cell, amount, words
from cardwright.dsl.cardlist.entry import CardEntry, Trait
from cardwright.dsl.cardlist.grid import read_grid
from cardwright.dsl.cardlist.layout import Layout
from cardwright.dsl.cardlist.roles import Column, Sheet
from cardwright.dsl.cardlist.table import Record, Table
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tree import Text


def read_rows(source: Source, layout: Layout, report: Report) -> list[CardEntry]:
    """One entry for each row; `joined` adds up those of one card. Raises RulesError."""
    grid = read_grid(source.text, source.name, {told.key for told in layout.columns if isinstance(told.column, Text)})
    records = Table(Sheet(source.name, layout, report)).records(grid)
    for cell in (cell for record in records for cell in (record.name, *record.cells.values())):
        if cell.written == NO_STORED_VALUE:
            fix = "open the workbook in a spreadsheet program and save it, or type the value"
            report.error(cell.span, "card-list", "this formula has no stored value, and formulas are never run", fix)
        elif cell.written in FAULTS:
            report.error(cell.span, "card-list", f"this cell's formula has failed with {cell.written}", "mend it")
    traits = _traits(records, grid.separator == ";", report)
    return [_entry(record, own, report) for record, own in zip(records, traits, strict=True)]


def _traits(records: list[Record], decimal_comma: bool, report: Report) -> list[dict[str, Trait]]:
    found: list[dict[str, Trait]] = [{} for _ in records]
    tags: list[list[str]] = [[] for _ in records]
    by_key: dict[str, list[tuple[int, Column, Cell]]] = {}
    for at, record in enumerate(records):
        for column, cell in record.cells.items():
            if column.role in (None, "name") and column.key:
                by_key.setdefault(column.key, []).append((at, column, cell))
    for key, given in by_key.items():
        cells = [cell for _, _, cell in given]
        kind = given[0][1].kind or columns.kind_of(key, [cell.text for cell in cells if cell.text])
        if kind == "ticks":
            for at, column, cell in given:
                tags[at] += [key if column.told else column.heading] if fold(cell.text) in YES else []
        else:
            for (at, _, _), trait in zip(given, columns.traits(kind, cells, decimal_comma, report), strict=True):
                found[at][key] = trait
    has_sections = len({record.section for record in records}) > 1
    for record, own, more in zip(records, found, tags, strict=True):
        more += [record.section] if has_sections and record.section else []
        old = own.get("tags", Trait((), record.name.span))
        if more:
            own["tags"] = replace(
                old, value=(*(old.value if isinstance(old.value, tuple) else words(str(old.value))), *more)
            )
    return found


def _entry(record: Record, traits: dict[str, Trait], report: Report) -> CardEntry:
    given = {column.role: cell for column, cell in record.cells.items() if cell.text}
    text, picture = (
        Text(given[role].text, given[role].span) if role in given else None for role in ("text", "picture")
    )
    copies = _copies(given["copies"], report) if "copies" in given else 1
    return CardEntry(Text(" ".join(record.name.text.split()), record.name.span), copies, traits, text, picture, True)


def _copies(cell: Cell, report: Report) -> int:
    found = amount(re.sub(r"^[x×] ?|(?<=[0-9 ])[x×]$", "", cell.text, flags=re.IGNORECASE))
    if found is None or found.value is None or found.value < 0:
        fix = "write a whole number, 0 or more; an empty cell means 1"
        report.error(cell.span, "wrong-type", f'"{cell.text}" is no number of copies', fix)
        return 1
    if found.value > limits.CARDS:
        report.error(cell.span, "too-many-cards", f"a game may have {limits.CARDS:,} cards at most")
        report.stop_if_failed()
    return found.value


def joined(entries: list[CardEntry], report: Report) -> list[CardEntry]:
    """Rows that say the same of one card are copies of it. Rows that disagree are a mistake."""
    found: dict[str, CardEntry] = {}
    for entry in entries:
        first = found.setdefault(entry.key or entry.name.text, entry)
        if first is entry:
            continue
        there = f"{first.name.span.cell} of {first.name.span.file}"
        mine, theirs = _said(entry), _said(first)
        if first.name.key != entry.name.key:
            problem = f'"{entry.name.text}" and "{first.name.text}" ({there}) are one word in rules'
            report.error(entry.name.span, "duplicate", problem, "rename one")
        elif differs := next((key for key in mine | theirs if mine.get(key) != theirs.get(key)), None):
            span = entry.traits[differs].span if differs in entry.traits else entry.name.span
            problem = f'"{entry.name.text}" also stands at {there}, with another {differs}'
            fix = "rename one, or give a second column as part of the name with `column … is the name` lines"
            report.error(span, "duplicate", problem, fix)
        else:
            found[entry.key or entry.name.text] = replace(first, copies=(first.copies or 0) + (entry.copies or 0))
    return list(found.values())


def _said(entry: CardEntry) -> dict[str, object]:
    traits = {key: trait.value for key, trait in entry.traits.items() if headings.plain(key) not in headings.IDS}
    return {key: value for key, value in traits.items() if value not in ((), "")} | {
        "text": entry.text and entry.text.text
    }
