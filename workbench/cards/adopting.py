"""Giving the designer a CSV file of their own, in place of a list that cannot be changed."""

from itertools import count
from pathlib import PurePosixPath

from cardwright.dsl.cardlist.files import follow_list
from cardwright.dsl.cardlist.write import inert_copy
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.syntax.tokens import quote
from cardwright.workbench.cards.book import Book, key_of
from cardwright.workbench.cards.outcome import Outcome
from cardwright.workbench.cards.sections import Sections
from cardwright.workbench.cards.sheets import GONE, sheet_of
from cardwright.workbench.errors import Refusal


def adopt_list(book: Book, sheet: str) -> Outcome:
    """Carry on with a CSV of a workbook's sheet, or of a bundled game's list. Raises Refusal."""
    found, (source, lines), sections = sheet_of(book, sheet), book.list_lines, Sections(book)
    if found.kind == "workbook":
        listing = next(each for each in book.listings if each.id == sheet)
        path, tab = PurePosixPath(listing.line.text(0).text.replace("\\", "/")), listing.layout.sheet
        name = _free_file(book, source.name, path.with_name(f"{path.stem}-{key_of(tab.text) if tab else 'edited'}"))
        sections.patch.replace(listing.line.text(0).span, quote(name))
        for line in (line for line in listing.line.body if line.form == "sheet"):
            sections.patch.remove(line)
        texts = {_beside(source.name, name): inert_copy(listing.text)}
    elif found.borrows_list:
        texts = {}
        for line in lines:
            name = _free_file(book, "", PurePosixPath(f"{PurePosixPath(book.source.name).stem}-{line.text(0).text}"))
            texts[_beside(book.source.name, name)] = follow_list(source, line.text(0), None).text
            body = (book.step * depth + each.span.text for each, depth in every_line(line.body, 1))
            sections.add_lines([f"cards from {quote(name)}", *body])
    else:
        raise Refusal(GONE)
    return Outcome(book.changed(sections.patch, texts), "use a list of your own")


def _beside(file: str, name: str) -> str:
    return str(PurePosixPath(file).parent / name)


def _free_file(book: Book, near: str, wanted: PurePosixPath) -> str:
    stem = str(wanted).removesuffix(".csv")
    names = (f"{stem}-{number}.csv" if number > 1 else f"{stem}.csv" for number in count(1))
    return next(name for name in names if not book.own_name(_beside(near, name)))
