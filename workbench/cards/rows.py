"""Changing cells, and adding, copying and removing cards, in a list or in the rules. All raise Refusal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax.tokens import quote
from cardwright.workbench.cards import mentions
from cardwright.workbench.cards.book import COPIES, NAME, Book, key_of
from cardwright.workbench.cards.csv_text import CsvText
from cardwright.workbench.cards.first_ability import start_ability
from cardwright.workbench.cards.listing import Listing
from cardwright.workbench.cards.outcome import Outcome, refuse_at, refuse_if_broken
from cardwright.workbench.cards.renaming import check_name, outside, rename_card
from cardwright.workbench.cards.sections import Sections, ability_lines
from cardwright.workbench.cards.sheets import GONE, Row, field_of, listing_of, overriding, sheet_of, sheets_of
from cardwright.workbench.errors import Refusal

Cells = Mapping[str, Mapping[str, str]]  # by the ids of the row and the column


def _rows(book: Book, sheet: str, wanted: Sequence[str]) -> dict[str, Row]:
    rows = {row.id: row for row in sheet_of(book, sheet).rows}
    if not rows.keys() >= set(wanted):
        raise Refusal(GONE)
    return rows


def _keys(book: Book) -> Counter[str]:
    return Counter(row.key for sheet in sheets_of(book) for row in sheet.rows if row.name)


def _copies_column(book: Book, sheet: str) -> str | None:
    return next((each.id for each in sheet_of(book, sheet).columns if each.role == "copies"), None)


def set_cells(book: Book, sheet: str, cells: Cells) -> Outcome:
    listing, rows = listing_of(book, sheet), _rows(book, sheet, list(cells))
    first = next((rows[row].name for row in cells), "")
    label = f"change {first}" if len(cells) == 1 and first else "change cards"
    sections, texts = Sections(book), {}
    if listing:
        draft = _set_in_list(sections, listing, cells)
        texts[listing.file] = str(draft)
        named = [int(row) for row in cells if any(str(column) in cells[row] for column in listing.having("name"))]
        names = {str(row): listing.name_in(draft, row) for row in named if row in listing.names}
    else:
        for key, values in cells.items():
            sections.set(key, {name: value for name, value in values.items() if name != NAME})
        names = {key: " ".join(values[NAME].split()) for key, values in cells.items() if NAME in values}
    names = {row: name for row, name in names.items() if name != rows[row].name}
    # The rules are read again before they follow a name, as both changes may fall on one line.
    valued = book.changed(sections.patch)
    renaming = Sections(valued)
    touches_rules = _rename(renaming, _keys(book), [(rows[row], name) for row, name in names.items()], bool(listing))
    after = valued.changed(renaming.patch, texts)
    if touches_rules and all(len(values) == 1 for values in cells.values()):
        refuse_if_broken(book, after, "This name")
    moved = {} if listing else {row: key_of(name) for row, name in names.items()}
    return Outcome(after, label, (*sections.notes, *renaming.notes), moved)


def _rename(sections: Sections, keys: Counter[str], names: list[tuple[Row, str]], is_listed: bool) -> bool:
    """Says whether any rule is changed. Rules keep an old name while another row still has it: `keys` counts those."""
    touches_rules = False
    for old, name in names:
        keys[old.key] -= 1
        if not keys[old.key]:
            del keys[old.key]
        check_name(sections.book, name, keys)
        if old.key not in keys:
            touches_rules |= rename_card(sections, old.name, name, is_listed)
        keys[key_of(name)] += 1
    return touches_rules


def _set_in_list(sections: Sections, listing: Listing, cells: Cells) -> CsvText:
    book, draft = sections.book, listing.draft()
    columns = {str(at): column for at, column in listing.columns.items()}
    for row, values in cells.items():
        if not values.keys() <= columns.keys():
            raise Refusal(GONE)
        key, in_sections = key_of(listing.names.get(int(row), "")), {}
        for column, value in ((columns[at], value) for at, value in values.items()):
            if not (entry := overriding(book, key, column)):
                draft.set(int(row), column.index, value)
            elif not value.strip() and not entry.must_exist and (line := book.own_line(entry)):
                sections.change(key, line, {field_of(column): None})
                draft.set(int(row), column.index, "")
            else:
                in_sections[field_of(column)] = value
        if in_sections:
            sections.set(key, in_sections)
    return draft


def _free_names(book: Book, stem: str) -> Iterator[str]:
    taken = _keys(book).keys() | book.cards.keys()
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return (name for name in names if key_of(name) not in taken)


def add_cards(book: Book, sheet: str, names: Sequence[str]) -> tuple[Outcome, list[str]]:
    """With the ids of their rows. An empty name is made up."""
    listing, free, taken = listing_of(book, sheet), _free_names(book, "New card"), set(_keys(book))
    names = [" ".join(name.split()) or next(free) for name in names]
    for name in names:
        check_name(book, name, taken)
        taken.add(key_of(name))
    if listing is None:
        sections = Sections(book)
        for name in names:
            sections.add(name, {COPIES: "1"})
        ids = [key_of(name) for name in names]
        return Outcome(book.changed(sections.patch), "add a card", row=ids[0], column=NAME), ids
    draft, width = listing.draft(), max(listing.width, 1)
    after = max(listing.names, default=max(listing.rows, default=listing.header))
    if not listing.width:
        draft.insert(0, ["Name"])
        after = 1
    name_column, *_ = listing.having("name") or [1]
    copies = listing.having("copies")
    for row, name in enumerate(names, after + 1):
        draft.insert(row - 1)
        draft.widen(row, width)
        draft.set(row, name_column, name)
        if width > 1:  # a name that stands alone might be a note
            draft.set(row, copies[0] if copies else name_column % width + 1, "1" if copies else "-")
    ids = [str(row) for row in range(after + 1, after + 1 + len(names))]
    changed = book.changed(texts={listing.file: str(draft)})
    return Outcome(changed, "add a card", (), _shifted(listing, after, len(names)), ids[0], str(name_column)), ids


def _shifted(listing: Listing, after: int, by: int) -> dict[str, str | None]:
    return {str(row): str(row + by) for row in listing.rows if row > after}


def copy_card(book: Book, sheet: str, row: str) -> Outcome:
    """The copy can do what the card does."""
    listing, old, sections = listing_of(book, sheet), _rows(book, sheet, [row])[row], Sections(book)
    name, label = next(_free_names(book, f"{old.name} copy")), f"copy {old.name or 'a row'}"
    if listing is None:
        sections.add_like(old.key, name)
        return Outcome(book.changed(sections.patch), label, row=key_of(name), column=NAME)
    draft, at, columns = listing.draft(), int(row), listing.having("name")
    draft.insert(at, draft.records[at - 1].cells)
    for column, value in enumerate(old.cells, 1):
        draft.set(at + 1, column, value)
    if old.name and columns:
        draft.set(at + 1, columns[-1], draft.value(at, columns[-1]) + name.removeprefix(old.name))
        if abilities := ability_lines(book, book.abilities(old.key)):
            sections.add(name, {}, abilities)
    changed = book.changed(sections.patch, {listing.file: str(draft)})
    return Outcome(changed, label, (), _shifted(listing, at, 1), str(at + 1), str((columns or [1])[-1]))


def remove_card(book: Book, sheet: str, row: str) -> Outcome:
    """With its abilities. A card that other rules name, or that another file gives, is left out instead."""
    listing, old, sections = listing_of(book, sheet), _rows(book, sheet, [row])[row], Sections(book)
    label, entries = f"remove {old.name or 'a row'}", book.entries.get(old.key, [])
    if not listing and (book.is_from_deck(old.key) or not all(book.can_change(each.name.span) for each in entries)):
        if book.cards[old.key].copies:
            sections.add_lines([f"without card {quote(old.name)}"])
        return Outcome(book.changed(sections.patch), f"leave out {old.name}")
    if old.name and _keys(book)[old.key] == 1:
        named = [each for each in mentions.of_card(book, old.key) if each.form != "section"]
        if uses := outside(named, book.abilities(old.key)):
            copies = _copies_column(book, sheet)
            kept = set_cells(book, sheet, {row: {copies: "0"}}) if copies else None
            if kept is None or kept.book is book:
                refuse_at(f"These rules name {old.name}. Change them before you remove it.", (u.span for u in uses))
            note = f"Other rules name {old.name}, so it stays in the list, with no copies."
            return replace(kept, label=f"leave out {old.name}", notes=(note,))
        for line in filter(None, map(book.own_line, entries)):
            sections.patch.remove(line)
    if listing is None:
        return Outcome(book.changed(sections.patch), label, moved={row: None})
    draft = listing.draft()
    draft.remove_row(int(row))
    moved = {row: None, **_shifted(listing, int(row), -1)}
    return Outcome(book.changed(sections.patch, {listing.file: str(draft)}), label, moved=moved)


def put_back(book: Book, sheet: str, row: str) -> Outcome:
    """A card that was left out gets the copies that it had, or else one."""
    old, sections = _rows(book, sheet, [row])[row], Sections(book)
    for entry in book.entries.get(old.key, ()):
        sections.put_back(entry)
    changed = book.changed(sections.patch)
    copies = _copies_column(book, sheet)
    if copies and not (old.key in changed.cards and changed.cards[old.key].copies):
        changed = set_cells(changed, sheet, {row: {copies: "1"}}).book
    return Outcome(changed, f"put back {old.name}")


def open_section(book: Book, sheet: str, row: str) -> tuple[Outcome, Span | None]:
    """A `card` section of the designer's own, in which to say what the card does, and its place."""
    return start_ability(book, _rows(book, sheet, [row])[row])
