"""Fitting a term to the type that its place needs, or saying why it does not fit."""

from typing import NoReturn

from cardwright.dsl.advice import Advice
from cardwright.dsl.check import attributes, rows
from cardwright.dsl.check.context import Context, describe
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import OverOp, UnaryOp
from cardwright.dsl.typed.terms import Const, Either, Pile, Spread, Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, Type, Var

Sides = list[tuple[Term, Span]]  # terms that are taken together, each with its place
_FIXES = {
    ("cards", "number"): Advice.of("write `count of` before it to count the cards", "count of", "before"),
    ("players", "number"): Advice.of("write `count of` before it to count the players", "count of", "before"),
    ("cards", "condition"): Advice.of("write `any cards in` before it", "any cards in", "before"),
    ("number", "condition"): "compare it with something, as in `… is above 0`",
    ("number", "cards"): "a rank is written as a word, such as `Ten`; for so many cards, write `top 2 of deck`",
    ("players", "cards"): "name one of their zones, as in `opponent's hand`",
}


def mismatch(cx: Context, term: Term, span: Span, wanted: str, user: str, kind: str = "") -> NoReturn:
    problem = f"this is {describe(term.type, term)}, but `{user}` needs {wanted} here"
    cx.fail(span, "wrong-type", problem, _FIXES.get((term.type.kind, kind), ""))


def fit(cx: Context, term: Term, type: Type, span: Span, user: str) -> Term:
    if term.type.like(type):
        fitted = term
    elif isinstance(term, Either) and type.kind in ("cards", "players"):
        fitted = term.cards if type.kind == "cards" else term.players
    elif type.is_set and is_nothing(term):
        fitted = build.const(0, type)
    elif type.kind == "cards" and term.type.is_piles:
        fitted = rows.cards_in(cx, term)
    elif type.is_piles and isinstance(term, Pile) and term.which and term.which.type.like(type):
        fitted = term.which
    elif term.type.is_piles or type.is_piles:
        fix = "write `count of` before it for its cards, or `'s position` after it" * (type == NUMBER)
        problem = f"this is {describe(term.type, term)}, but `{user}` needs {describe(type)} here"
        cx.fail(span, "wrong-type", problem, fix)
    elif type.kind == "cards" and term.type.attribute:
        fitted = attributes.cards_with(cx, term)
    elif type.kind == "number" and term.type.attribute:
        fitted = build.measure(term.type.attribute.numbers, single(cx, term, span))
    elif type.attribute and term.type.kind == "number":
        value = Var("value", type.holding(one=True), exact=True)
        same = build.equal(fit(cx, build.read(value), NUMBER, span, user), term)
        fitted = build.over(OverOp.FILTER, value, build.const(type.attribute.present, type), same, type=value.type)
    else:
        mismatch(cx, term, span, describe(type), user, type.kind)
    return single(cx, fitted, span) if type.one else fitted


def single(cx: Context, term: Term, span: Span) -> Term:
    """At most one member. Where that cannot be known beforehand, it is checked in play."""
    if term.type.one:
        return term
    inner = term.of if isinstance(term, Spread) else term
    if isinstance(inner, Pile | Const):
        sort = f"{term.type.attribute.name}s" if term.type.attribute else term.type.kind
        fix = "make one number of them with `total of`, `highest of` or `lowest of`"
        if term.type.is_piles:
            sort = "piles"
        if not term.type.attribute or term.type.is_piles:
            fix = "name just one, or take them one at a time with `for each`"
        cx.fail(span, "wrong-type", f"this can be several {sort}, but only one will do here", fix)
    if isinstance(term, Spread) and term.type.kind == "players" and inner.type.one:
        problem = f"with {cx.players} players this can be more than one opponent or partner, and play stops if it is"
        cx.report.warn(span, "ambiguous-player", problem, "use `left`, or have the rule pick a player")
    return build.unary(UnaryOp.ONE, term, span)


def is_nothing(term: Term) -> bool:
    return term.type.kind == "cards" and terms.known(term) == 0


def common(cx: Context, given: Sides, user: str) -> tuple[Type, list[Term]]:
    """Several terms as one type: ranks and suits together are cards, and a rank beside a number is a number."""
    for term, span in (each for each in given if isinstance(each[0], Either) and len(given) > 1):
        mismatch(cx, term, span, "cards or players, and not both", user)
    types = [term.type for term, _ in given if not is_nothing(term)] or [CARDS]
    type = types[0].holding(one=False)
    if type.attribute and not all(other.like(type) for other in types):
        type = NUMBER if NUMBER in types else CARDS
    fitted = [fit(cx, term, type, span, user) for term, span in given]
    return type.holding(one=all(term.type.one for term in fitted)), fitted


def in_the_words_of(type: Type, term: Term) -> Term:
    """Two columns of a list may use the same words, so that one card's weakness can be another's element."""
    wanted, own = type.attribute, term.type.attribute
    if wanted is None or own is None or wanted is own or not (wanted.gathered and own.gathered):
        return term
    place = {fold(label): 1 << at for at, label in enumerate(wanted.labels)}
    table = tuple(place.get(fold(label), 0) for label in own.labels)
    # A word that the first column lacks has to stay unlike no word at all.
    return build.spread(tuple(mask or 1 << len(wanted.labels) for mask in table), term, type)


def refuse_pile_beside_card(cx: Context, given: Sides, user: str) -> None:
    """`card is above pile`, where counting the pile is not what was meant."""
    for (term, span), (other, _) in (given, given[::-1]):
        if isinstance(term, Pile) and other.type == CARD:
            measure = next(iter((*cx.deck.compared, *cx.deck.attributes, *cx.deck.numbers)), "rank")
            one = f"top of {span.text}" if term.zone.ordered else f"{span.text} with highest {measure}"
            problem = f"this is a pile of cards, and `{user}` compares a card with one card"
            cx.fail(span, "wrong-type", problem, f"say which, as in `{one}`")


def level(cx: Context, term: Term, span: Span, user: str) -> Term:
    """What `is above` and `highest` compare: a number, or a card's place under `compare by`."""
    if term.type.kind == "cards" and not isinstance(term, Pile):
        return attributes.strength(cx, single(cx, term, span))
    return fit(cx, term, NUMBER, span, user)
