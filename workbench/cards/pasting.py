"""Pasting a block of cells from a spreadsheet."""

from collections.abc import Sequence

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.workbench.cards.book import Book, key_of
from cardwright.workbench.cards.columns import add_column
from cardwright.workbench.cards.csv_text import pasted_cells
from cardwright.workbench.cards.outcome import Outcome
from cardwright.workbench.cards.rows import add_cards, set_cells
from cardwright.workbench.cards.sheets import listing_of, sheet_of
from cardwright.workbench.errors import Refusal


def paste(book: Book, sheet: str, text: str, rows: Sequence[str], columns: Sequence[str]) -> Outcome:
    """Into these rows and columns, with new cards for any more rows. Raises Refusal.

    A block that has headings, or the names of other cards, is laid on the cards by those: put by position, each
    card's abilities would end up under another's name.
    """
    listing_of(book, sheet)
    block = pasted_cells(text) if len(text) <= limits.FILE_BYTES else []
    if not block or len(block) > limits.CARDS + 1 or max(map(len, block)) > limits.LIST_COLUMNS:
        raise Refusal(f"Up to {limits.CARDS:,} cards with {limits.LIST_COLUMNS} columns can be pasted at once.")
    places: list[str | None] = list(columns)
    notes = []
    has_headings = len(block) > 1 and any(headings.role_of(key_of(cell)) == "name" for cell in block[0])
    if has_headings:
        book, places = _by_headings(book, sheet, block.pop(0))
    if any(cell.strip() for line in block for cell in line[len(places) :]):
        notes.append("Some cells fell beyond the last column, and were left out.")
    lines = [{place: cell for place, cell in zip(places, line, strict=False) if place} for line in block]
    found = sheet_of(book, sheet)
    naming = [each.id for each in found.columns if each.role == "name"]
    names = [" ".join(line.get(each, "") for each in naming) if line.keys() >= set(naming) else "" for line in lines]
    by_key = {row.key: row.id for row in found.rows if row.name}
    targets: list[str | None] = [*rows[: len(lines)], *[None] * (len(lines) - len(rows))]
    if has_headings or any(by_key.get(key_of(name), row) != row for name, row in zip(names, targets, strict=True)):
        targets = [by_key.get(key_of(name)) for name in names]
        notes.append("Each row went to the card of its name, or made a new card.")
    new = [at for at, line in enumerate(lines) if targets[at] is None and any(map(str.strip, line.values()))]
    moved: dict[str, str | None] = {}
    if new:
        added, ids = add_cards(book, sheet, [names[at] for at in new])
        book, moved = added.book, dict(added.moved)
        targets = [moved.get(row, row) if row else None for row in targets]
        for at, row in zip(new, ids, strict=True):
            targets[at] = row
    cells = {
        row: {column: cell for column, cell in line.items() if cell.strip() or column not in naming}
        for row, line in zip(targets, lines, strict=True)
        if row
    }
    done = set_cells(book, sheet, cells)
    return Outcome(done.book, "paste cells", (*notes, *dict.fromkeys(done.notes)), {**moved, **done.moved})


def _by_headings(book: Book, sheet: str, pasted: list[str]) -> tuple[Book, list[str | None]]:
    """The column for each heading. Those that the sheet lacks are added."""
    columns, places = sheet_of(book, sheet).columns, list[str | None]()
    by_key = {headings.read_heading(each.heading)[0]: each.id for each in columns}
    by_role = {each.role: each.id for each in columns if each.role}
    for heading in pasted:
        key = headings.read_heading(heading.strip())[0]
        place = by_key.get(key) or by_role.pop(headings.role_of(key) or "", None)
        if key and not place:
            added = add_column(book, sheet, heading)
            book, place = added.book, added.column
        places.append(place if key and place not in places else None)
    return book, places
