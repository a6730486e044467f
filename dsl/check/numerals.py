"""Numbers that are values of different attributes, as a card's size, a rank and a die's face are: a 4 is a 4."""

from cardwright.dsl.check import coercions
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Context
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import FACE, Attribute, is_number
from cardwright.dsl.typed.terms import Const, Pile, Term
from cardwright.dsl.typed.types import CARDS, NUMBER, Type


def _in_figures(attribute: Attribute) -> bool:
    return any(map(is_number, attribute.labels)) if attribute.name == FACE else attribute.in_figures


def _counts(attribute: Attribute | None) -> bool:
    return attribute is not None and not attribute.of_piles and (attribute.name == "rank" or _in_figures(attribute))


def _as_values_of(wanted: Attribute, term: Term, lacking: int) -> Term:
    """The values of another attribute that are the same numbers. A number that it does not have becomes `lacking`."""
    own = term.type.attribute
    assert own is not None

    def numbered(attribute: Attribute) -> dict[int, int]:
        values = enumerate(zip(attribute.labels, attribute.numbers, strict=True))
        return {at: number for at, (label, number) in values if attribute.name == "rank" or is_number(label)}

    place, numbers = {number: 1 << at for at, number in numbered(wanted).items()}, numbered(own)
    table = tuple(place.get(numbers[at], lacking) if at in numbers else lacking for at in range(len(own.labels)))
    return build.spread(table, term, Type("values", term.type.one, wanted))


def compared(given: Sides) -> Sides:
    """The sides of `is` or `is in`, such as `card's attack is target's health`, as values of one attribute."""
    (first, at), (second, span) = given
    wanted, own = first.type.attribute, second.type.attribute
    if not (wanted and own and wanted is not own and _counts(wanted) and _counts(own)):
        return given
    # A number that the first lacks has to stay unlike no number at all.
    return [(first, at), (_as_values_of(wanted, second, 1 << len(wanted.labels)), span)]


def among_dice(cx: Context, given: Sides) -> Sides:
    """In `card's size in tray`, the size stands also for the dice that show it, unless the zone is one for cards.

    A rank that is written out, such as `Six`, names only cards.
    """
    face = cx.deck.attributes.get(FACE) if cx.deck.dice else None
    if face is None or not _counts(face):
        return given
    if any(term.type.attribute is face for term, _ in given):
        return compared(given)

    def widened(term: Term, span: Span, other: Term) -> Term:
        written = isinstance(term, Const) and term.type.attribute is cx.deck.attributes.get("rank")
        if written or not _counts(term.type.attribute) or not _may_be_dice(cx, other):
            return term
        sorts = (term, _as_values_of(face, term, 0))
        cards, dice = (coercions.fit(cx, each, CARDS, span, "in") for each in sorts)
        return build.union(cards, dice)

    (first, at), (second, span) = given
    return [(widened(first, at, second), at), (widened(second, span, first), span)]


def _may_be_dice(cx: Context, term: Term) -> bool:
    if isinstance(term, Pile):
        starts = term.zone.at_first
        return bool(starts & cx.deck.dice) or not (starts or term.zone.played_from)
    return term.type.kind == "cards"


def refuse_for_cards(cx: Context, given: Sides) -> None:
    """`10 in table`, where no dice show numbers."""
    for (term, span), (other, _) in (given, given[::-1]):
        if term.type == NUMBER and other.type.kind == "cards":
            attributes = cx.deck.attributes
            numbered = [*(key for key in attributes if _in_figures(attributes[key])), *cx.deck.numbers]
            fix = f"write `(each one in cards where one's {(numbered or ['rank'])[0]} is {span.text})`"
            if "rank" in attributes and not numbered and is_number(span.text):
                fix = "a rank is written as a word, such as `Ten`"
            cx.fail(span, "wrong-type", "this is a number, which does not name cards", fix)
