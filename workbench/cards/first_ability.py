"""Giving a card an ability to start from, as comments that say what to do."""

from contextlib import suppress

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import RulesError, Span
from cardwright.dsl.load import load_rules
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.tools.rules_text import last_row
from cardwright.workbench.cards.book import Book
from cardwright.workbench.cards.outcome import Outcome
from cardwright.workbench.cards.patch import margin_under
from cardwright.workbench.cards.sections import Sections
from cardwright.workbench.cards.sheets import Row

_HOW = "# Remove the # and one space from the next two lines, and change the last to what the card does."
_OPENING = "after this is played"


def start_ability(book: Book, card: Row) -> tuple[Outcome, Span | None]:
    """In a `card` section of the designer's own, whose place is given too."""
    if not book.abilities(card.key) and not _is_started(book, card):
        book = _written(book, card, [_HOW, f"# {_OPENING}", f"# {book.step}{_effect(book, card)}"])
    section = _section(book, card)
    return Outcome(book, f"start rules for {card.name}"), section.span if section else None


def _section(book: Book, card: Row) -> Line | None:
    lines = (book.own_line(entry) for entry in book.entries.get(card.key, ()) if not entry.must_exist)
    return next(filter(None, lines), None)


def _is_started(book: Book, card: Row) -> bool:
    if not (section := _section(book, card)):
        return False
    source = next(each for each in book.own_sources if each.name == section.span.file)
    return any(line.strip() == _HOW for line in split_lines(source.text)[section.span.line : last_row(section) + 1])


def _effect(book: Book, card: Row) -> str:
    """One that works in this game, which may have no hand to draw to, and no score."""
    for effect in ("draw 1", "add 1 to my score"):
        with suppress(RulesError):
            load_rules(_written(book, card, [_OPENING, book.step + effect]).source)
            return effect
    return 'announce "It works."'


def _written(book: Book, card: Row, lines: list[str]) -> Book:
    sections = Sections(book)
    if section := _section(book, card):
        margin = margin_under(section, book.step)
        sections.patch.insert(section.span.file, last_row(section), [margin + line for line in lines])
    else:
        sections.add(card.name, {}, lines)
    return book.changed(sections.patch)
