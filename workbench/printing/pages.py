"""The words that go with the cards: the rulebook, the reference card and the playtest sheet."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from cardwright.dsl.spelling import capital
from cardwright.dsl.tools.book import Book, Passage
from cardwright.dsl.typed.nodes import Checked
from cardwright.workbench.faces import powers_of

_MOST_LISTED = 60  # cards; a longer list would be no rulebook of a page or two
_MOST_COUNTED = 12  # on a reference card: with so few, players count what has been played
_GAMES_NOTED = 4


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


def _part(passage: Passage) -> Part:
    return Part("item" if passage.lead else "prose", passage.text.removeprefix(passage.lead), passage.lead)


def rulebook_page(rules: Checked, book: Book, notes: list[str], cramped: Collection[str]) -> Page:
    """`cramped` names the cards whose words are too small to read on them, which are listed however many there are."""
    parts = []
    if needs := _said(rules, "you need"):
        parts += [Part("heading", "You need"), *(Part("item", capital(need)) for need in needs)]
    for number, chapter in enumerate(book.chapters, 1):
        parts += [Part("heading", chapter.title, str(number)), *map(_part, chapter.passages)]
    cards = [card for card in book.cards if len(book.cards) <= _MOST_LISTED or card.title in cramped]
    if cards:
        parts.append(Part("heading", "The cards" if len(cards) == len(book.cards) else "Cards with long texts"))
    for card in cards:
        copies, *traits = card.details
        parts.append(Part("entry", card.text, f"{card.title} {copies}", (f"({', '.join(traits)})" if traits else "",)))
    introduction = book.introduction.text if book.introduction else ""
    return Page(book.title, book.tagline, " · ".join([*book.facts, *notes]), introduction, parts, in_columns=True)


def playtest_page(rules: Checked, book: Book) -> Page:
    points = _said(rules, "talk about") or ["What was the best moment?", "When were you waiting, or bored?"]
    lines = 3 if len(points) <= 3 else 2 if len(points) <= 5 else 1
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


def references(rules: Checked, book: Book) -> Iterator[list[Part]]:
    """What a reference card could say of a turn and of winning, from the fullest wording to the shortest."""
    kinds = {rule.span: rule.kind for rule in rules.merged.rules if not rule.ability}
    passages = [passage for chapter in book.chapters for passage in chapter.passages]
    home = next(
        (each.passages for each in book.chapters if any(kinds.get(x.place) == "turn" for x in each.passages)), []
    )
    pointed = {each.title for each in home if not each.said}
    turn = [each for each in home if kinds.get(each.place) != "phase"]
    turn += [
        each
        for chapter in book.chapters
        for each in chapter.passages
        if each not in home and chapter.title not in pointed and kinds.get(each.place) in ("action", "reaction")
    ]
    powers = {rule.span for rule, _, _ in powers_of(rules)}
    stages = [each for each in passages if kinds.get(each.place) == "phase"]
    endings = [each for each in passages if kinds.get(each.place) == "ending"]

    def whole(passage: Passage) -> Part:
        if passage.said:
            return _part(passage)
        return Part("item", " as a card says." if passage.place in powers else " see the rulebook.", passage.lead)

    def begun(passage: Passage) -> Part:
        part = whole(passage)
        if kinds.get(passage.place) == "turn":  # its first sentence often says only who starts
            return part
        return Part(part.form, re.split(r"(?<=[.!?।])\s|(?<=。)", part.text)[0], part.lead)

    def named(listed: list[Passage]) -> list[Part]:
        titles = dict.fromkeys(each.title for each in listed)
        return [Part("prose", lead=" · ".join(titles))] if titles else []

    def card(*sections: list[Part]) -> list[Part]:
        headed = zip(("A round", "Your turn", "The end", "The cards"), sections, strict=False)
        return [part for title, parts in headed if parts for part in (Part("heading", title), *parts)]

    order = [Part("prose", " › ".join(each.title for each in stages))] * (len(stages) > 1)
    choices = [each for each in turn if kinds.get(each.place) in ("action", "reaction")]
    opening = [begun(each) for each in turn if kinds.get(each.place) == "turn"]
    counts = [Part("prose", " · ".join(f"{each.title}\u00a0{each.details[0]}" for each in book.cards))]
    if 1 < len(book.cards) <= _MOST_COUNTED:
        yield card([*map(whole, stages)], [*map(whole, turn)], [*map(whole, endings)], counts)
    yield card([*map(whole, stages)], [*map(whole, turn)], [*map(whole, endings)])
    yield card(order, [*map(whole, turn)], [*map(whole, endings)])
    yield card(order, [*map(begun, turn)], [*map(begun, endings)])
    yield card(order, [*opening, *named(choices)], [*map(begun, endings)])
    yield card([], named(choices), [*map(begun, endings[:1])])
    yield card([], named(choices), [])
