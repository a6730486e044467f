"""Adding, renaming and removing a column. All raise Refusal."""

import re
from collections.abc import Iterator

from cardwright.dsl.cardlist import headings, roles
from cardwright.dsl.cardlist.grid import letters
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Line, Name, Text
from cardwright.dsl.tools.rules_text import last_row
from cardwright.workbench.cards.book import Book, key_of
from cardwright.workbench.cards.csv_text import CsvText
from cardwright.workbench.cards.listing import Listing
from cardwright.workbench.cards.outcome import Outcome, refuse_if_broken
from cardwright.workbench.cards.patch import Patch, margin_under
from cardwright.workbench.cards.renaming import rename_attribute
from cardwright.workbench.cards.sections import Sections
from cardwright.workbench.cards.sheets import GONE, Column, listing_of, sheet_of
from cardwright.workbench.errors import Refusal

_LONGEST_HEADING = 60
_HOLE = re.compile(r"(?<!\{)\{([^{}]{1,200})\}")


def _key(book: Book, sheet: str, heading: str, but: str = "") -> str:
    key = headings.read_heading(heading)[0]
    if not any(map(str.isalpha, heading)) or len(heading) > _LONGEST_HEADING:
        raise Refusal(f"A column needs a heading with a letter in it, of {_LONGEST_HEADING} characters at most.")
    if any(headings.read_heading(each.heading)[0] == key and each.id != but for each in sheet_of(book, sheet).columns):
        raise Refusal(f'There is a column "{heading}" already.')
    return key


def _column(book: Book, sheet: str, column: str) -> Column:
    found = next((each for each in sheet_of(book, sheet).columns if each.id == column), None)
    if found is None:
        raise Refusal(GONE)
    return found


def add_column(book: Book, sheet: str, heading: str) -> Outcome:
    """In the rules a column is nothing but its cells, so the text changes only when one of them is filled in."""
    listing, heading = listing_of(book, sheet), " ".join(heading.split())
    key, label = _key(book, sheet, heading), f"add the column {heading}"
    if listing is None:
        return Outcome(book, label, column="@picture" if key == "picture" else key)
    draft, at = listing.draft(), listing.width + 1
    for row in listing.names:
        draft.widen(row, at)
    moved = _set_heading(listing, draft, at, heading)
    return Outcome(book.changed(texts={listing.file: str(draft)}), label, moved=moved, column=str(at))


def _set_heading(listing: Listing, draft: CsvText, column: int, heading: str) -> dict[str, str | None]:
    """Also where the headings stand again, above another deck. Gives the rows that have moved."""
    if not listing.header:
        draft.insert(0)
        for at in range(1, max(listing.width, column) + 1):
            draft.set(1, at, heading if at == column else f"Column {letters(at)}")
        return {str(row): str(row + 1) for row in listing.rows}
    cells = {row.number: row.cells for row in listing.grid.rows}
    for row in (row for row, own in cells.items() if own == cells[listing.header]):
        draft.set(row, column, heading)
    return {}


def rename_column(book: Book, sheet: str, column: str, heading: str) -> Outcome:
    """The rules and the cards' texts follow."""
    listing, old, heading = listing_of(book, sheet), _column(book, sheet, column), " ".join(heading.split())
    key, patch, label = _key(book, sheet, heading, but=column), Patch(), f"rename the column {old.heading}"
    drafts = {each: each.draft() for each in book.listings if not each.is_workbook}
    moved: dict[str, str | None] = {}
    if listing:
        moved = _set_heading(listing, drafts[listing], int(column), heading)
        attribute = _keep_meaning(book, patch, listing, listing.columns[int(column)], heading)
    else:
        _check_is_own(book, old)
        attribute = column
    if attribute and attribute != key:
        rename_attribute(book, patch, attribute, key if headings.read_heading(heading)[1] else heading)
        for each, draft in drafts.items():
            _follow_attribute(each, draft, attribute, key, heading)
    after = book.changed(patch, {each.file: str(draft) for each, draft in drafts.items()})
    refuse_if_broken(book, after, "This heading")
    return Outcome(after, label, moved=moved, column=column if listing else key)


def _keep_meaning(book: Book, patch: Patch, listing: Listing, column: roles.Column, heading: str) -> str:
    """Keeps the `column` lines true of a new heading. Gives the attribute that goes by the heading, if one does."""
    for line in _lines_about(listing, column):
        told = line.parts[0]
        if isinstance(told, Name | Text) and key_of(told.text) == key_of(column.heading):
            patch.replace(told.span, quote(heading))
    is_told = any(line.form == "column_is" for line in _lines_about(listing, column))
    is_by_heading = column.role is not None and column.role == headings.role_of(column.key)
    if is_by_heading and not is_told and headings.role_of(key_of(heading)) != column.role:
        telling = f"{margin_under(listing.line, book.step)}column {quote(heading)} is the {column.role}"
        patch.insert(listing.line.span.file, last_row(listing.line), [telling])
    return "" if is_told or (column.role and not column.is_attribute) else column.key


def _lines_about(listing: Listing, column: roles.Column) -> Iterator[Line]:
    spans = {
        told.column.span
        for told in listing.layout.columns
        if told.key == key_of(column.heading) or told.has_letters(column.index)
    }
    return (line for line in listing.line.body if line.parts and line.parts[0] and line.parts[0].span in spans)


def _follow_attribute(listing: Listing, draft: CsvText, old: str, key: str, heading: str) -> None:
    if not listing.header:
        return
    for at, column in listing.columns.items():
        if column.key == old and not column.told:
            _set_heading(listing, draft, at, heading)
    for row, at in _texts_with(listing, old):
        draft.set(
            row, at, _HOLE.sub(lambda hole: f"{{{key}}}" if key_of(hole[1]) == old else hole[0], draft.value(row, at))
        )


def _texts_with(listing: Listing, attribute: str) -> Iterator[tuple[int, int]]:
    """The cells in which an attribute is filled in."""
    for row, at in ((row, at) for at in listing.having("text") for row in listing.names):
        if attribute in map(key_of, _HOLE.findall(listing.cells.value(row, at))):
            yield row, at


def _check_is_own(book: Book, column: Column) -> None:
    if column.role:
        raise Refusal(f"Every card in the rules has room for its {column.heading.lower()}, so that column stays.")
    traits = (card.traits[column.id] for card in book.cards.values() if column.id in card.traits)
    given = [entry.traits[column.id] for key in book.entries for entry in book.givers(key, column.id)]
    spans = {trait.span for trait in given}
    if not all(map(book.can_change, spans)) or any(trait.span not in spans for trait in traits):
        raise Refusal(f"The column {column.heading} comes with the deck or with the game that you remix, so it stays.")


def remove_column(book: Book, sheet: str, column: str) -> Outcome:
    listing, old, sections = listing_of(book, sheet), _column(book, sheet, column), Sections(book)
    texts = {}
    if listing:
        texts[listing.file] = str(_without_column(listing, sections.patch, int(column)))
    else:
        _check_is_own(book, old)
        for key in book.entries:
            for line in filter(None, map(book.own_line, book.givers(key, column))):
                sections.change(key, line, {column: None})
    after = book.changed(sections.patch, texts)
    refuse_if_broken(book, after, f"Removing {old.heading}")
    return Outcome(after, f"remove the column {old.heading}")


def _without_column(listing: Listing, patch: Patch, at: int) -> CsvText:
    column, draft = listing.columns[at], listing.draft()
    if listing.having("name") == [at]:
        raise Refusal("The cards need their names, so this column stays.")
    if not column.role and (filled := next(_texts_with(listing, column.key), None)):
        raise Refusal(f"The text of {listing.names[filled[0]]} says {{{column.key}}}. Change that text first.")
    for row in listing.grid.rows:
        is_note = row.number != listing.header and row.number not in listing.names and len(row.cells) == 1
        if row.number >= listing.header and not (is_note and at == 1):
            draft.remove_column(row.number, at)
    for line in _lines_about(listing, column):
        patch.remove(line)
    for later in range(at + 1, listing.width + 1):
        for told in (told for told in listing.layout.columns if told.has_letters(later)):
            if told.key != key_of(listing.heading(later)):
                patch.replace(told.column.span, letters(later - 1))
    return draft
