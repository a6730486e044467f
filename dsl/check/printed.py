"""Each card as it is printed, with its text filled in."""

import re

from cardwright.dsl.check import sentences
from cardwright.dsl.check.context import Context
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.typed.deck import Card, Printed, is_number

_BRACES = re.compile(r"\{\{([^{}]{1,200})\}\}|\{([^{}]{1,200})\}")


def cards(check: Expressions) -> dict[str, Card]:
    cx, quiet = check.cx, sentences.quiet(check)
    said: dict[str, list[str]] = {}
    for rule in cx.merged.rules:
        if (key := rule.card_key) is not None:
            said.setdefault(key, []).extend(sentences.fill(quiet, text, key) for text in rule.sentences)
    found = {}
    for key, printed in cx.deck.printed.items():
        attributes = {name: _plain(cx, printed, name) for name in printed.traits}
        text = " ".join(said.get(key, ())) if printed.text is None else _text(quiet, printed, key)
        picture = printed.picture.text if printed.picture else None
        found[key] = Card(printed.name, printed.word, printed.copies, text, attributes, picture)
    return found


def _plain(cx: Context, card: Printed, name: str) -> int | str | tuple[str, ...]:
    value = card.traits[name].value
    if not isinstance(value, tuple):
        return value
    if name == "tags" or not cx.deck.attributes[name].single:
        return value
    return int(value[0]) if is_number(value[0]) else value[0]


def _text(quiet: Expressions, card: Printed, key: str) -> str:
    """A cell is never rules: braces there are filled only where they hold the name of one of the card's attributes."""
    assert card.text is not None
    if not card.text_listed:
        return sentences.fill(quiet, card.text, key)

    def filled(hole: re.Match[str]) -> str:
        value = card.in_words(key_for(hole[1] or hole[2]))
        return hole[0] if value is None else hole[0][1:-1] if hole[1] else value

    return _BRACES.sub(filled, card.text.text)
