"""Expressions that name piles and cards by their places, and turning cards face up and down."""

from collections.abc import Callable

from cardwright.dsl.check import coercions, rows
from cardwright.dsl.check.checker import Checker, PhraseCheckers
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.effects import TurnOver
from cardwright.dsl.typed.nodes import Body
from cardwright.dsl.typed.ops import OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, TURNED, Var


def declare(cx: Context) -> None:
    """For a game that turns cards."""
    cx.add_hidden_track(TURNED, "shared", CARDS, cx.merged.title.span)


def turn_over(check: Checker, line: Line, scope: Scope) -> Body:
    cards = check.typed(CARDS, line.parts[0], scope, "turn")
    return (TurnOver(cards, line.names(1)[0].key == "up", line.span),)


def _piles(check: Checker, node: Phrase, scope: Scope, user: str = "piles of") -> Term:
    part = tree.expr(node.parts[-1])
    return rows.piles_in(check.cx, check.any(part, scope), part.span, user)


def _those(piles: Term, test: Callable[[Term], Term]) -> Term:
    var = Var("pile", piles.type.holding(one=True), exact=True)
    return build.over(OverOp.FILTER, var, piles, test(build.read(var)))


def _empty_piles(check: Checker, node: Phrase, scope: Scope) -> Term:
    piles = _piles(check, node, scope, "empty piles of")
    return _those(piles, lambda pile: build.negate(build.has_any(rows.cards_in(check.cx, pile))))


def _pile_at(check: Checker, node: Phrase, scope: Scope) -> Term:
    whole, span = check.any(node.parts[1], scope), tree.expr(node.parts[1]).span
    piles, number = rows.piles_in(check.cx, whole, span, "pile"), check.typed(NUMBER, node.parts[0], scope, "pile")
    zone = rows.zone_of(check.cx, piles.type)
    assert zone.row is not None
    positions = zone.row.piles.numbers
    if (at := terms.known(number)) is not None and not 1 <= at <= zone.row.size:
        check.cx.fail(node.span, "row-size", f'the piles of "{zone.name}" are 1 to {zone.row.size}')
    found = _those(piles, lambda pile: build.equal(build.measure(positions, pile), number))
    one_row = zone.owner == "shared" or (isinstance(whole, Pile) and whole.owners and whole.owners.type.one)
    return build.unary(UnaryOp.FIRST, found) if one_row else found


def _card_at(check: Checker, node: Phrase, scope: Scope) -> Term:
    pile = check.zone(node.parts[1], scope, "card", ordered=True)
    return build.part_of(PartOp.AT, pile, check.typed(NUMBER, node.parts[0], scope, "card"))


def _neighbour(check: Checker, node: Phrase, scope: Scope) -> Term:
    way = tree.names(node.parts[0])[0].key
    card = check.typed(CARD, node.parts[1], scope, f"card {way}")
    return build.unary(UnaryOp.ABOVE if way == "above" else UnaryOp.BELOW, card)


def _and_those(check: Checker, node: Phrase, scope: Scope) -> Term:
    way, span = tree.names(node.parts[1])[0].key, tree.expr(node.parts[0]).span
    card = coercions.fit(check.cx, check.any(node.parts[0], scope), CARD, span, f"plus those {way} it")
    return build.unary(UnaryOp.AND_ABOVE if way == "above" else UnaryOp.AND_BELOW, card)


PHRASES: PhraseCheckers = {
    "piles_of": _piles,
    "empty_piles": _empty_piles,
    "pile_at": _pile_at,
    "card_at": _card_at,
    "neighbour": _neighbour,
    "and_those": _and_those,
}
