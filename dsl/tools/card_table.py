"""A game's cards as a card list, and how rules write each of them."""

import re

from cardwright.dsl.cardlist.headings import Kind
from cardwright.dsl.cardlist.write import Value, attribute_heading, write_list
from cardwright.dsl.check import builtin_names
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked

BUILT_IN = frozenset({*builtin_names.RESERVED, *builtin_names.ALL})


def in_rules(game: Checked, card: Card) -> str:
    """Its word, unless that means something else there."""
    key, deck = fold(card.word), game.deck
    is_taken = key in game.merged.definitions or key in deck.attributes or key in deck.numbers
    return f"card {quote(card.name)}" if is_taken or (key in BUILT_IN and key in deck.yielding) else card.word


def as_list(game: Checked, separator: str = ",") -> str:
    cards = list(game.without_dice.values())
    heads = {}
    for key in dict.fromkeys(key for card in cards for key in card.attributes):
        values = [card.attributes[key] for card in cards if key in card.attributes]
        heads[key] = attribute_heading(key, _kind(game, key, values), values)
    rows: list[dict[str, Value]] = [
        {
            "Name": card.name,
            "Copies": card.copies,
            "Text": _unfilled(card),
            "Picture": card.picture or "",
            **{heads[key]: value for key, value in card.attributes.items()},
        }
        for card in cards
    ]
    last = [head for head in ("Text", "Picture") if any(row[head] for row in rows)]
    return write_list(rows, ["Name", "Copies", *heads.values(), *last], separator)


def _kind(game: Checked, key: str, values: list[Value]) -> Kind:
    if key in game.deck.numbers or all(isinstance(value, int) for value in values):
        return "numbers"
    return "words" if key in game.deck.attributes else "text"


def _unfilled(card: Card) -> str:
    """Its text, with the braces doubled that a list would fill in."""
    return re.sub(
        r"\{([^{}]{1,200})\}",
        lambda hole: f"{{{hole[0]}}}" if key_for(hole[1]) in card.attributes else hole[0],
        card.text,
    )
