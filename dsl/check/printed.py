"""Each card as it is printed, with its text filled in."""

from cardwright.dsl.check import sentences
from cardwright.dsl.check.context import Context
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.typed.deck import Card, Printed, is_number


def cards(check: Expressions) -> dict[str, Card]:
    cx, plain = check.cx, sentences.unchanged(check)
    said: dict[str, list[str]] = {}
    for rule in cx.merged.rules:
        if (key := rule.card_key) is not None:
            said.setdefault(key, []).extend(sentences.fill(plain, text, key) for text in rule.sentences)
    found = {}
    for key, printed in cx.deck.printed.items():
        attributes = {name: _plain(cx, printed, name) for name in printed.traits}
        if printed.text is None:
            text = " ".join(said.get(key, ()))
        elif printed.text_listed:  # a cell is never rules
            text = printed.filled(printed.text.text)
        else:
            text = sentences.fill(plain, printed.text, key)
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
