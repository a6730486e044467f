"""The cards' suits, ranks and numbers as they count in play. Without a `count … as` line, they are as printed."""

from functools import reduce
from itertools import groupby
from operator import or_

from cardwright.dsl.check.context import Context, Counting
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import Attribute
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Const, Stored, Term, parts
from cardwright.dsl.typed.types import CARD, CARDS, Type, Var

PRINTED = "printed-"  # as in `card's printed-suit`


def _lines(cx: Context, key: str) -> tuple[Counting, ...]:
    found = cx.counted_as.get(key, ())
    cx.pieces += sum(line.size for line in found)
    return found


def several(cx: Context, attribute: Attribute) -> bool:
    """Whether a card can have several of its values. Counting as a tag adds it, even if no card has two printed."""
    return not attribute.single or (attribute.name == "tags" and attribute.name in cx.counted_as)


def printed(cx: Context, key: str, cards: Term) -> Term:
    if (attribute := cx.deck.attributes.get(key)) is None:
        return build.measure(cx.deck.numbers[key], cards)
    return build.spread(attribute.of_card, cards, Type("values", False, attribute))


def values_of(cx: Context, attribute: Attribute, cards: Term) -> Term:
    """`card's suit`. A later line overrules an earlier one; but where cards have several tags, each line adds one."""
    if attribute.name in cx.counted_as and not cards.type.one:
        each = Var("each", CARD, exact=True)
        return build.over(OverOp.GATHER, each, cards, values_of(cx, attribute, build.read(each)))
    found = printed(cx, attribute.name, cards)
    for line in _lines(cx, attribute.name):
        applies, value = build.within(cards, line.cards), line.value_for(cards)
        if several(cx, attribute):
            found = build.union(found, build.choice(applies, value, build.const(0, value.type)))
        else:
            found = build.choice(applies, value, found)
    return found


def cards_with(cx: Context, values: Term) -> Term:
    """`hearts`, where cards are wanted."""
    attribute = values.type.attribute
    assert attribute is not None
    found = build.spread(attribute.cards, values, CARDS)
    for line in _lines(cx, attribute.name) if cx.deck.attributes.get(attribute.name) is attribute else ():
        wanted = build.intersection(line.value, values)
        if line.card in wanted.free:
            added = build.over(OverOp.FILTER, line.card, line.cards, build.has_any(wanted))
        else:
            added = only_if_any(cx, line.cards, wanted)
        found = build.union(found if several(cx, attribute) else build.without(found, line.cards), added)
    return found


def possible(cx: Context, attribute: Attribute) -> int:
    """The values that some card has, or can count as."""
    named = (part for line in cx.counted_as.get(attribute.name, ()) for part in parts(line.value))
    own = [part for part in named if part.type.attribute is attribute]
    if any(isinstance(part, Stored) for part in own):
        return (1 << len(attribute.labels)) - 1
    return reduce(or_, (part.value for part in own if isinstance(part, Const)), attribute.present)


def only_if_any(cx: Context, cards: Term, values: Term) -> Term:
    """A table and not a choice, so that cards which are named by what they are stay so."""
    assert values.type.attribute is not None
    if isinstance(values, Const):
        return cards if values.value else build.const(0, CARDS)
    return build.intersection(cards, build.spread((cx.deck.all,) * len(values.type.attribute.labels), values, CARDS))


def number_of(cx: Context, key: str, numbers: tuple[int, ...], card: Term) -> Term:
    if key in cx.counted_as and (attribute := cx.deck.attributes.get(key)):
        return build.measure(attribute.numbers, build.unary(UnaryOp.FIRST, values_of(cx, attribute, card)))
    found = build.measure(numbers, card)
    for line in _lines(cx, key):
        found = build.choice(build.within(card, line.cards), line.value, found)
    return found


def strength(cx: Context, card: Term) -> Term:
    """What `is above` compares. Each thing under `compare by` that can count as another is a digit of its own."""
    deck = cx.deck
    shifting = {key for key in cx.counted_as if key in deck.numbers or not several(cx, deck.attributes[key])}
    if shifting.isdisjoint(deck.compared):
        return build.measure(deck.strength, card)
    found: Term | None = None
    for key, run in groupby(deck.compared, lambda each: each if each in shifting else None):
        digit, base = _digit(cx, key, card) if key else _printed_digit(cx, list(run), card)
        shifted = found and build.binary(BinaryOp.MULTIPLY, found, build.number(base))
        found = build.binary(BinaryOp.ADD, shifted, digit) if shifted else digit
    assert found is not None
    return found


def _digit(cx: Context, key: str, card: Term) -> tuple[Term, int]:
    if attribute := cx.deck.attributes.get(key):
        base = len(attribute.labels) + 1
        return build.measure(tuple(range(1, base)), values_of(cx, attribute, card)), base
    numbers, lines = cx.deck.numbers[key], _lines(cx, key)
    given = [line.value.value for line in lines if isinstance(line.value, Const)]
    place = {number: at for at, number in enumerate(sorted({*numbers, *given}), 1)}
    found = build.measure(tuple(place[number] for number in numbers), card)
    for line, number in zip(lines, given, strict=True):
        found = build.choice(build.within(card, line.cards), build.number(place[number]), found)
    return found, len(place) + 1


def _printed_digit(cx: Context, keys: list[str], card: Term) -> tuple[Term, int]:
    columns = (cx.deck.numbers.get(key) or cx.deck.attributes[key].of_card for key in keys)
    rows = list(zip(*columns, strict=True))
    place = {row: at for at, row in enumerate(sorted(set(rows)), 1)}
    return build.measure(tuple(place[row] for row in rows), card), len(place) + 1
