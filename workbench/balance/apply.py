"""Making a search's changes in the game itself, each by the least edit, as the designer would under Cards and Remix."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.tools.rules_text import RulesText
from cardwright.playtest.balance import dials
from cardwright.workbench.cards import rows
from cardwright.workbench.cards.book import COPIES, Book, key_of
from cardwright.workbench.cards.sections import Sections
from cardwright.workbench.cards.sheets import field_of
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix.change import Change, Edit, try_change
from cardwright.workbench.remix.settings import set_setting
from cardwright.workbench.remix.subject import Subject

Opener = Callable[[dict[str, str]], Source]


@dataclass(frozen=True)
class Applied:
    files: dict[str, str]  # those that are changed
    change: Change  # what trying the result showed


def apply(files: Mapping[str, str], main: str, opener: Opener, values: Mapping[str, str]) -> Applied:
    """`values` are as `--set` takes them. Raises Refusal and RulesError."""

    def subject(game: Mapping[str, str], beside: Mapping[str, str]) -> Subject:
        rules = load_rules(opener(dict(game)))
        return Subject(rules, RulesText(game[main]), game[main], lambda text: opener({**beside, main: text}))

    book = Book(files, opener)
    now = _on_cards(book, {name: value for name, value in values.items() if "." in name}).files
    for name in (name for name in values if "." not in name):
        now = {**now, main: set_setting(subject(now, now), name, values[name].split(",")).text.text}
    edit = Edit(RulesText(now[main]), "balance the numbers", "The game as it is now does not allow these numbers.")
    change = try_change(subject(files, now), edit)
    return Applied({name: text for name, text in {**now, main: change.text}.items() if text != files[name]}, change)


def _on_cards(book: Book, values: Mapping[str, str]) -> Book:
    in_lists: dict[str, dict[str, dict[str, str]]] = {}
    in_rules: dict[str, dict[str, str]] = {}
    for name, value in values.items():
        called, _, attribute = name.rpartition(".")
        key, field = key_of(called), COPIES if attribute == dials.COPIES else attribute
        if key not in book.cards:
            raise Refusal(f'The game no longer has the card "{called}". Search again.')
        match _cells(book, key, field):
            case [(sheet, row, column)]:
                in_lists.setdefault(sheet, {}).setdefault(row, {})[column] = value
            case _:
                in_rules.setdefault(key, {})[field] = value
    for sheet, cells in in_lists.items():
        book = rows.set_cells(book, sheet, cells).book
    sections = Sections(book)
    for key, fields in in_rules.items():
        sections.set(key, fields)
    return book.changed(sections.patch)


def _cells(book: Book, key: str, field: str) -> list[tuple[str, str, str]]:
    """Where a card's number stands in the designer's own lists. A workbook cannot be changed."""
    return [
        (listing.id, str(row), str(at))
        for listing in book.listings
        if not listing.is_workbook
        for row, name in listing.names.items()
        if key_of(name) == key
        for at, column in listing.columns.items()
        if field_of(column) == field
    ]
