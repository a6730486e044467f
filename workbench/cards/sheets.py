"""A game's cards as sheets: one for each of its own lists, and one for the cards that the rules give."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from cardwright.dsl.cardlist import roles
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.cardlist.grid import letters
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed.deck import Printed
from cardwright.workbench.cards import braces
from cardwright.workbench.cards.book import COPIES, NAME, PICTURE, TEXT, Book, given, key_of
from cardwright.workbench.cards.listing import Listing
from cardwright.workbench.errors import Refusal

RULES = "rules"  # the id of the sheet that is no list
GONE = "The cards have changed meanwhile. Please try that again."
_ROLES = {NAME: "name", COPIES: "copies", TEXT: "text", PICTURE: "picture"}


@dataclass(frozen=True)
class Column:
    id: str  # in a list, its number; else a field of the cards
    heading: str
    role: str | None


@dataclass(frozen=True)
class Row:
    id: str  # in a list, its number; else the card's key
    name: str  # empty for a row that is no card
    key: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    id: str
    title: str
    kind: Literal["list", "workbook", "rules"]
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    borrows_list: bool = False  # its cards come from the list of a bundled game


@dataclass(frozen=True)
class Cell:
    sheet: str
    row: str | None  # None for the headings
    column: str | None


@lru_cache(maxsize=4)
def sheets_of(book: Book) -> list[Sheet]:
    found = [_of_list(book, listing) for listing in book.listings]
    rules = _of_rules(book)
    return [*found, rules] if book.merged and (rules.rows or not found) else found


def sheet_of(book: Book, sheet: str) -> Sheet:
    found = next((each for each in sheets_of(book) if each.id == sheet), None)
    if found is None:
        raise Refusal(GONE)
    return found


def listing_of(book: Book, sheet: str) -> Listing | None:
    """None for the cards in the rules."""
    if sheet_of(book, sheet).kind == "workbook":
        raise Refusal("A workbook cannot be changed here. Carry on with a copy of it as CSV.")
    return next((each for each in book.listings if each.id == sheet), None)


def field_of(column: roles.Column) -> str:
    return f"@{column.role}" if column.role else column.key


def overriding(book: Book, key: str, column: roles.Column) -> CardEntry | None:
    """The section that says otherwise than a list's cell, which then shows and changes what the section says."""
    last = book.givers(key, field_of(column))[-1:] if len(book.entries.get(key, ())) > 1 else []
    return next((entry for entry in last if not entry.listed), None)


def _of_list(book: Book, listing: Listing) -> Sheet:
    def value(key: str, row: int, column: roles.Column) -> str:
        entry = overriding(book, key, column)
        return shown(book, entry, field_of(column)) if entry else listing.cells.value(row, column.index)

    def row(number: int) -> Row:
        key = key_of(name := listing.names.get(number, ""))
        return Row(str(number), name, key, tuple(value(key, number, each) for each in listing.columns.values()))

    columns = (
        Column(str(at), listing.heading(at) or f"Column {letters(at)}", each.role)
        for at, each in listing.columns.items()
    )
    kind: Literal["list", "workbook"] = "workbook" if listing.is_workbook else "list"
    title = Path(listing.file).name + listing.id.removeprefix(listing.file)
    return Sheet(listing.id, title, kind, tuple(columns), tuple(map(row, listing.rows)))


def _of_rules(book: Book) -> Sheet:
    source, lines = book.list_lines
    borrows = bool(lines) and not book.own_name(source.name)
    # Where a remix has a list of its own, the cards of its base's list live on as names, with no copies.
    cards = {key: card for key, card in book.cards.items() if borrows or not card.listed}
    listed = {key_of(name) for listing in book.listings for name in listing.names.values()}
    cards = {key: card for key, card in cards.items() if key not in listed}
    attributes = dict.fromkeys(key for card in cards.values() for key in card.traits)
    fields = [NAME, COPIES, *attributes, TEXT, *[PICTURE] * any(card.picture for card in cards.values())]
    columns = (Column(each, heading_of(each), _ROLES.get(each)) for each in fields)
    rows = (
        Row(key, card.name, key, (card.name, *(shown(book, card, each) for each in fields[1:])))
        for key, card in cards.items()
    )
    return Sheet(RULES, "In the rules", "rules", tuple(columns), tuple(rows), borrows)


def heading_of(field: str) -> str:
    return _ROLES.get(field, field).replace("-", " ").capitalize()


def shown(book: Book, card: CardEntry | Printed, field: str) -> str:
    value = given(card, field) or ""
    is_listed = card.text_listed if isinstance(card, Printed) else card.listed
    return braces.for_cell(book, value) if field == TEXT and not is_listed else value


def cell_at(book: Book, place: Span) -> Cell | None:
    """The cell that a message's place stands for."""
    for listing in (each for each in book.listings if each.file == place.file):
        sheet = listing.layout.sheet
        if not (sheet and place.cell) or place.cell.startswith(f'sheet "{sheet.text}"'):
            row = str(place.line) if place.line in listing.rows else None
            return Cell(listing.id, row, str(place.column) if place.column in listing.columns else None)
    for key, entries in book.entries.items():
        for field, span in (each for entry in entries for each in _places(entry)):
            if (span.file, span.line) == (place.file, place.line) and span.column <= place.column < span.end:
                return _cell_of(book, key, field)
    return None


def _places(entry: CardEntry) -> Iterator[tuple[str, Span]]:
    yield NAME, entry.name.span
    yield from ((key, trait.span) for key, trait in entry.traits.items())
    yield from ((field, text.span) for field, text in ((TEXT, entry.text), (PICTURE, entry.picture)) if text)


def _cell_of(book: Book, key: str, field: str) -> Cell:
    for listing in book.listings:
        if row := next((number for number, name in listing.names.items() if key_of(name) == key), None):
            column = next((str(at) for at, each in listing.columns.items() if field_of(each) == field), None)
            return Cell(listing.id, str(row), column)
    return Cell(RULES, key, field)
