"""The rulebook as a person would set it out, with the line behind each of its parts."""

from dataclasses import dataclass, replace

from cardwright.dsl.cardlist.headings import holds_flavour
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.card_roles import has_own_cards
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import rulebook, sentences, traits

_ABILITIES = "What cards do"
_MOST_GATHERED = 3  # a part of the rules with more choices than this is a list of its own


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    place: Span
    details: tuple[str, ...] = ()  # of a card: its copies, its numbers and its words
    lead: str = ""  # of an item in a list: how its text starts, which is set in bold
    label: str = ""  # what was put before the rule's own sentences; all of a text that only names another chapter

    @property
    def said(self) -> str:
        return self.text.removeprefix(self.label).lstrip()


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
    facts = [_players(game), *said("time")]
    return Book(merged.title.text, " ".join(said("tagline")), facts, introduction, chapters_of(game), _cards(game))


def _players(game: Checked) -> str:
    players = game.merged.players
    if players.wording:
        return game.say(players.wording)
    counts = f"{players.fewest} to {players.most}" if players.most > players.fewest else str(players.most)
    return f"{counts} {'player' if counts == '1' else 'players'}"


def chapters_of(game: Checked) -> list[Chapter]:
    """The steps of the rules. A turn's choices are a list under the turn, and what kinds of card do is another."""
    spoken = [(step.title, [rule for rule in step.rules if sentences(game, rule)]) for step in rulebook(game)]
    abilities = [rule for _, rules in spoken for rule in rules if rule.ability]
    steps = [(title, [rule for rule in rules if not rule.ability]) for title, rules in spoken]
    turn = next((rule for _, rules in steps for rule in rules if rule.kind == "turn"), None)
    gathered, pointers = _of_a_turn(steps, turn) if turn else ([], [])
    chapters = []
    for title, rules in steps:
        # Who wins is told after how points are scored and when the game stops.
        kept = sorted((rule for rule in rules if rule not in gathered), key=lambda rule: rule.kind == "ending")
        as_list = len(_choices(kept)) > 1
        passages = []
        for rule in kept:
            passages.append(_item(game, rule) if as_list and _choices([rule]) else _prose(game, rule))
            if rule is turn:
                items = [_item(game, choice) for choice in gathered]
                going_on = sum(not _ends_turn(choice) for choice in gathered)
                passages += [*items[:going_on], *pointers, *items[going_on:]]
        chapters.append(Chapter(title, passages))
    chapters.append(Chapter(_ABILITIES, [_item(game, rule) for rule in abilities]))
    return [chapter for chapter in chapters if chapter.passages]


def _choices(rules: list[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.kind in ("action", "reaction")]


def _of_a_turn(steps: list[tuple[str, list[Rule]]], turn: Rule) -> tuple[list[Rule], list[Passage]]:
    """The choices to list under the turn, and a line for each longer list. Those of a phase stay with their phase."""
    gathered, pointers = list[Rule](), list[Passage]()
    for title, rules in steps:
        actions = [rule for rule in rules if rule.kind == "action"]
        if turn not in rules and any(rule.kind == "phase" for rule in rules):
            continue
        if turn in rules or len(actions) <= _MOST_GATHERED:
            gathered += actions
        else:
            text = f"{title}: {listed(dict.fromkeys(rule.title.text for rule in actions), 'or')}; see that heading."
            pointers.append(Passage(title, text, actions[0].span, lead=f"{title}:", label=text))
    return (sorted(gathered, key=_ends_turn), pointers) if gathered and len(gathered) + len(pointers) > 1 else ([], [])


def _ends_turn(rule: Rule) -> bool:
    return {line.form for line in rule.lines} <= {"says", "only_if", "end_turn"}


def _prose(game: Checked, rule: Rule) -> Passage:
    return Passage(rule.title.text, " ".join(sentences(game, rule)), rule.span)


def _item(game: Checked, rule: Rule) -> Passage:
    """It starts with its title, once: "Draw a card." needs no "Draw:" before it."""
    title, text = rule.title.text, " ".join(sentences(game, rule))
    start, rest = text[: len(title)], text[len(title) :]
    if not title.strip():
        return Passage(title, text, rule.span)
    if start.casefold() == title.casefold() and rest[:1] in (":", " ", ",", "."):
        return Passage(title, text, rule.span, lead=start + ":" * rest.startswith(":"))
    return Passage(title, f"{title}: {text}", rule.span, lead=f"{title}:", label=f"{title}:")


def _cards(game: Checked) -> list[Passage]:
    def details(card: Card) -> tuple[str, ...]:
        played_with = {name: value for name, value in card.attributes.items() if not holds_flavour(name)}
        return f"×{card.copies}", *traits(game, replace(card, attributes=played_with))

    return [
        Passage(card.name, card.text, game.deck.printed[key].span, details(card))
        for key, card in (game.without_dice.items() if has_own_cards(game) else ())
    ]
