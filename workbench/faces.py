"""What is printed on each card, as plain data for whatever draws it. It comes from the rules alone."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import cycle
from operator import or_
from typing import Literal

from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.write import in_words
from cardwright.dsl.check.cards import RANKS, SUITS
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import capital, fold
from cardwright.dsl.syntax.card_words import pieces, word_for
from cardwright.dsl.typed import card_roles, queries, terms
from cardwright.dsl.typed.deck import Attribute, Card, members
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.terms import Term
from cardwright.workbench.card_numbers import Number

# Each colour has a shape, so that nothing is told by colour alone. Words that name none get them in this order.
_SHAPES = {
    "green": "leaf",
    "blue": "drop",
    "orange": "hexagon",
    "purple": "moon",
    "red": "circle",
    "teal": "square",
    "yellow": "star",
    "pink": "flower",
    "brown": "cross",
    "black": "triangle",
    "white": "ring",
    "grey": "lozenge",
}
_SPARE = tuple(_SHAPES)[:9]
_COLOUR_WORDS = {
    **{colour: colour for colour in _SHAPES},
    "gray": "grey",
    "silver": "grey",
    "gold": "yellow",
    "violet": "purple",
    "cyan": "teal",
    "turquoise": "teal",
    "hearts": "red",
    "diamonds": "red",
    "clubs": "black",
    "spades": "black",
}
_SORTING = ("colour", "color", "suit", "faction", "type", "class", "category", "tags")  # the likeliest first


@dataclass(frozen=True)
class Power:
    """A move that only a few of the cards can make."""

    title: str
    text: str


@dataclass(frozen=True)
class PrintedFace:
    design: Literal["standard", "joker", "numbered", "own", "die"]
    name: str  # as it is read out: "Seven of hearts"
    word: str  # as rules and moves write it
    copies: int
    index: str  # what stands in the corners of a standard or a numbered card
    colour: str
    symbol: str  # a suit, or the shape that goes with the colour
    corner: Number | None  # its price; in a game without prices, the number that every card has
    numbers: tuple[Number, ...]
    tags: tuple[str, ...]
    text: str
    powers: tuple[Power, ...]
    flavour: str
    picture: str  # its path as it is written, or nothing


@lru_cache(maxsize=8)
def printed_faces(rules: Checked) -> dict[str, PrintedFace]:
    """One for each different card, by its word, folded."""
    press = _Press(rules)
    return {key: press.face(key, place) for place, key in enumerate(rules.cards)}


class _Press:
    """What all the faces of one game have in common."""

    def __init__(self, rules: Checked) -> None:
        self.rules, deck = rules, rules.deck
        cards = rules.without_dice.values()
        shown = {key for card in cards for key in card.attributes if not rules.unlisted(key)}
        self.shown = {key for key in shown if headings.plain(key) not in headings.IDS}
        worded = {key: each for key, each in deck.attributes.items() if key in self.shown and _has_words(each)}
        self.worded = worded.keys()
        self.numbered = [key for key in (*deck.numbers, *deck.attributes) if key in self.shown and key not in worded]
        costs = [key for key in self.numbered if headings.plain(key) in headings.COSTS]
        self.prices = list(card_roles.priced_zones(rules)) or costs
        common = [key for key in self.numbered if all(key in card.attributes for card in cards)]
        self.cornered = self.prices or common * (len(common) == 1)
        self.sorting = min(worded.values(), key=_fitness, default=None)
        self.colours = _colours(self.sorting) if self.sorting else []
        self.powers = [(power, cards) for _, power, cards in powers_of(rules)]
        kinds = ((each.name, _cards_of(each.term)) for each in rules.values.values() if each.form == "kind")
        self.kinds = [(name.replace("-", " "), cards) for name, cards in kinds if cards and are_few(rules, cards)]

    def face(self, key: str, place: int) -> PrintedFace:
        card, copies = self.rules.cards[key], self.rules.deck.by_name[key]
        numbers = self._numbers(key)
        corner = next((each for each in numbers if each.name in self.cornered), None)
        words = [word for name in self.worded for word in self.rules.deck.printed[key].labels(name)]
        kinds = [
            name for name, cards in self.kinds if cards & copies and fold(name) not in map(fold, pieces(card.name))
        ]
        colour, symbol = self._colour(next(members(copies)), place)
        face = PrintedFace(
            design="own",
            name=card.name,
            word=card.word,
            copies=card.copies,
            index="",
            colour=colour,
            symbol=symbol,
            corner=corner,
            numbers=tuple(each for each in numbers if each is not corner),
            tags=(*words, *kinds),
            text=card.text,
            powers=() if card.text else tuple(dict.fromkeys(power for power, cards in self.powers if cards & copies)),
            flavour=next((in_words(value) for name, value in card.attributes.items() if self._is_flavour(name)), ""),
            picture=card.picture or "",
        )
        if copies & self.rules.deck.dice:
            return replace(face, design="die", index=card.name, corner=None, numbers=(), tags=(), powers=())
        return _as_standard(face, card) or _as_joker(face, key in self.rules.deck.yielding) or _as_numbered(face)

    def _numbers(self, key: str) -> list[Number]:
        """A number that is there to fill in the card's text is not printed a second time."""
        card, text = self.rules.cards[key], self.rules.deck.printed[key].text
        in_text = {fold(word_for(hole)) for hole in re.findall(r"\{([^{}]{1,200})\}", text.text if text else "")}
        kept = (name for name in self.numbered if name in self.cornered or name not in in_text)
        return [
            Number(name, in_words(card.attributes[name]), 0, name in self.prices)
            for name in kept
            if name in card.attributes
        ]

    def _colour(self, card: int, place: int) -> tuple[str, str]:
        if self.sorting is None:
            colour = _SPARE[place % len(_SPARE)]
            return colour, _SHAPES[colour]
        labels, having = self.sorting.labels, self.sorting.cards
        values = list(members(self.sorting.of_card[card]))
        if not values:
            return "grey", _SHAPES["grey"]
        # Of `Creature, Guard` the rarer word says more, as long as there are colours enough to go round.
        if len(labels) <= len(_SPARE):
            values.sort(key=lambda value: having[value].bit_count())
        value = min(values, key=lambda value: fold(labels[value]) not in _COLOUR_WORDS)
        word = fold(labels[value])
        return self.colours[value], word if word in SUITS else _SHAPES[self.colours[value]]

    def _is_flavour(self, key: str) -> bool:
        return key in self.shown and headings.holds_flavour(key)


def _has_words(attribute: Attribute) -> bool:
    return not all(label.removeprefix("-").isdigit() for label in attribute.labels)


def _fitness(attribute: Attribute) -> tuple[bool, int, int]:
    """The attribute that gives the cards their colours is the least by this."""
    coloured = Counter(fold(label) in _COLOUR_WORDS for label in attribute.labels)
    usual = _SORTING.index(attribute.name) if attribute.name in _SORTING else len(_SORTING)
    return coloured[True] <= coloured[False], usual, len(attribute.labels)


def _colours(attribute: Attribute) -> list[str]:
    named = [_COLOUR_WORDS.get(fold(label)) for label in attribute.labels]
    spare = cycle([colour for colour in _SPARE if colour not in named] or _SPARE)
    return [colour or next(spare) for colour in named]


def _cards_of(kind: Term) -> int:
    """A kind may be given as cards, or as values such as ranks."""
    found, attribute = terms.known(kind) or 0, kind.type.attribute
    return reduce(or_, (attribute.cards[value] for value in members(found)), 0) if attribute else found


def are_few(rules: Checked, cards: int) -> bool:
    return 2 * cards.bit_count() <= len(rules.deck.names)


def powers_of(rules: Checked) -> Iterator[tuple[Rule, Power, int]]:
    """Each with the cards that have it. What most cards can do belongs in the rulebook, and not on each of them."""
    for option in (action.option for action in rules.actions if not action.option.rule.ability):
        pools = (queries.at_most(pick.pool) for pick in option.picks if pick.source and pick.pool)
        if (cards := next(pools, None)) and are_few(rules, cards):
            title, text = option.rule.title.text, " ".join(map(rules.say, option.rule.sentences))
            said = text.removeprefix(f"{title}: ")
            # The card says already that it is an Ace, so a rule of that title goes by its verb.
            if fold(title) in rules.deck.by_label or any(fold(title) == fold(n) for n in rules.deck.named(cards)):
                title = option.verb.capitalize()
            yield option.rule, Power(title, said if said == text else capital(said)), cards


def _as_standard(face: PrintedFace, card: Card) -> PrintedFace | None:
    rank, suit = card.attributes.get("rank"), card.attributes.get("suit")
    if rank not in RANKS or suit not in SUITS or not re.fullmatch("(?:[2-9AJQK]|10)[CDHS]", card.name):
        return None
    return replace(
        face,
        design="standard",
        name=f"{rank} of {suit}",
        index=card.name[:-1],
        colour=_COLOUR_WORDS[str(suit)],
        symbol=str(suit),
        corner=None,
        numbers=(face.corner, *face.numbers) if face.corner else face.numbers,
        tags=tuple(tag for tag in face.tags if tag not in (rank, suit)),
    )


def _as_joker(face: PrintedFace, is_own: bool) -> PrintedFace | None:
    words = [fold(each) for each in pieces(face.name)]
    if "joker" not in words or face.corner or face.numbers or (is_own and face.text):
        return None
    colour = next((_COLOUR_WORDS[word] for word in words if word in _COLOUR_WORDS), "purple")
    return replace(face, design="joker", name=" ".join(pieces(face.name)), colour=colour, symbol="star")


def _as_numbered(face: PrintedFace) -> PrintedFace:
    """A card whose name says no more than its one number and its words do, such as Red-3."""
    numbers = [each for each in (face.corner, *face.numbers) if each]
    if face.text or len(numbers) > 1:
        return face
    if re.fullmatch(r"[+-]?[0-9]{1,3}", face.name) and all(each.words == face.name for each in numbers):
        return replace(face, design="numbered", index=face.name, corner=None, numbers=())
    if not numbers or len(numbers[0].words) > 3:
        return face
    words = pieces(face.name)
    said = {fold(word) for each in (*face.tags, numbers[0].name, numbers[0].words) for word in pieces(each)}
    if numbers[0].words not in words or not said.issuperset(map(fold, words)):
        return face
    return replace(face, design="numbered", name=" ".join(words), index=numbers[0].words, corner=None, numbers=())
