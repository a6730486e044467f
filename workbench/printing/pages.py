"""The words that go with the cards: the rulebook and the playtest sheet."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from cardwright.dsl.spelling import capital
from cardwright.dsl.tools.book import Book, Passage
from cardwright.dsl.typed.nodes import Checked

_MOST_LISTED = 60  # cards; a longer list would be no rulebook of a page or two
_GAMES_NOTED = 4
# Millimetres of a playtest sheet: all but its talking points, a line of a question, and a line to write on.
_FIXED, _ASKED, _RULED = 195, 5, 7
_LETTERS_IN_LINE = 90


@dataclass(frozen=True)
class Part:
    form: Literal["heading", "prose", "item", "entry", "question", "blanks", "table"]
    text: str = ""
    lead: str = ""  # stands before the text, in bold. Of a heading, its number
    cells: tuple[str, ...] = ()  # what blanks and a table's columns are called
    lines: int = 0  # to write on


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    facts: str
    introduction: str
    parts: list[Part]
    in_columns: bool = False


def _said(rules: Checked, label: str) -> list[str]:
    return [rules.say(text) for text in rules.merged.card.get(label, ())]


def part_of(passage: Passage) -> Part:
    return Part("item" if passage.lead else "prose", passage.text.removeprefix(passage.lead), passage.lead)


def rulebook_page(rules: Checked, book: Book, notes: list[str], cramped: Collection[str]) -> Page:
    """`cramped` names the cards whose words are too small to read on them, which are listed however many there are."""
    parts = []
    if needs := _said(rules, "you need"):
        parts += [Part("heading", "You need"), *(Part("item", capital(need)) for need in needs)]
    for number, chapter in enumerate(book.chapters, 1):
        parts += [Part("heading", chapter.title, str(number)), *map(part_of, chapter.passages)]
    cards = [card for card in book.cards if len(book.cards) <= _MOST_LISTED or card.title in cramped]
    if cards:
        parts.append(Part("heading", "The cards" if len(cards) == len(book.cards) else "Cards with long texts"))
    for card in cards:
        copies, *traits = card.details
        parts.append(Part("entry", card.text, f"{card.title} {copies}", (f"({', '.join(traits)})" if traits else "",)))
    introduction = book.introduction.text if book.introduction else ""
    return Page(book.title, book.tagline, " · ".join([*book.facts, *notes]), introduction, parts, in_columns=True)


def playtest_page(rules: Checked, book: Book, height: float) -> Page:
    """The talking points share the room that is left on paper of that height."""
    points = _said(rules, "talk about") or ["What was the best moment?", "When were you waiting, or bored?"]
    room = height - _FIXED - sum(_ASKED * (2 + len(point) // _LETTERS_IN_LINE) for point in points)
    lines = max(1, min(3, int(room / len(points) / _RULED)))
    parts = [
        Part("blanks", cells=("Date", "Version", "Notes by")),
        Part("blanks", cells=("Who played",)),
        Part("heading", "The games"),
        Part("table", cells=("Who started", "Who won", "Scores", "Minutes", "How it ended"), lines=_GAMES_NOTED),
        Part("heading", "While they play"),
        Part("question", "Which rules did somebody ask about, forget or get wrong?", lines=2),
        Part("heading", "Afterwards, talk about"),
        *(Part("question", point, lines=lines) for point in points),
        Part("heading", "Next time"),
        Part("question", "What is the one thing to change before the next test?", lines=2),
    ]
    return Page(book.title, "Playtest sheet", "", "", parts)
