"""The rulebook as a page shows it, with the line behind each of its parts."""

from dataclasses import dataclass

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed.card_roles import has_own_cards
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import Step, rulebook, sentences, traits


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    place: Span
    details: tuple[str, ...] = ()  # of a card: its copies, its numbers and its words


@dataclass(frozen=True)
class Chapter:
    title: str
    passages: list[Passage]


@dataclass(frozen=True)
class Book:
    title: str
    tagline: str
    facts: list[str]  # how many play, and for how long
    introduction: Passage | None
    chapters: list[Chapter]
    cards: list[Passage]  # none for a deck whose cards are nothing but their names


def book_of(game: Checked) -> Book:
    merged = game.merged

    def said(label: str) -> list[str]:
        return [game.say(text) for text in merged.card.get(label, ())]

    opening = merged.card.get("introduction")
    introduction = Passage("", " ".join(said("introduction")), opening[0].span) if opening else None
    chapters = [_chapter(game, step) for step in rulebook(game)]
    facts = [_players(game), *said("time")]
    return Book(merged.title.text, " ".join(said("tagline")), facts, introduction, chapters, _cards(game))


def _players(game: Checked) -> str:
    players = game.merged.players
    if players.wording:
        return game.say(players.wording)
    counts = f"{players.fewest} to {players.most}" if players.most > players.fewest else str(players.most)
    return f"{counts} {'player' if counts == '1' else 'players'}"


def _chapter(game: Checked, step: Step) -> Chapter:
    spoken = ((rule, " ".join(sentences(game, rule))) for rule in step.rules)
    return Chapter(step.title, [Passage(rule.title.text, text, rule.span) for rule, text in spoken if text])


def _cards(game: Checked) -> list[Passage]:
    return [
        Passage(card.name, card.text, game.deck.printed[key].span, (f"×{card.copies}", *traits(game, card)))
        for key, card in (game.cards.items() if has_own_cards(game) else ())
    ]
