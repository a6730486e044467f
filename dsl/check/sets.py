"""Making sets: `plus`, `except`, `in`, `through`, and the `top`, `bottom` or `random` so many."""

from cardwright.dsl.advice import Advice
from cardwright.dsl.check import coercions, dice, miscounts, numerals, targets
from cardwright.dsl.check.checker import Checker, PhraseCheckers
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Name, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import BinaryOp, PartOp
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import CARDS, NUMBER

_JOINS = {"plus": BinaryOp.UNION, "except": BinaryOp.EXCEPT, "in": BinaryOp.INTERSECT}


def _join(check: Checker, node: Phrase, scope: Scope) -> Term:
    cx, form = check.cx, node.form
    given = dice.beside_cards(cx, check.sides(node.parts, scope), form)
    numerals.refuse_for_cards(cx, given)
    given = given if form == "plus" else numerals.among_dice(cx, given)
    if targets.mixed(given, joins=form == "plus"):
        return targets.combined(cx, _JOINS[form], given, form)
    type, (first, second) = coercions.common(cx, given, form)
    if not type.is_set:
        coercions.mismatch(cx, first, tree.expr(node.parts[0]).span, "cards or players", form)
    if form == "in":
        if isinstance(second, Pile) and dice.means_all(cx, node.parts[0], scope):
            first = build.const(cx.deck.dice, CARDS)  # and not every pile, some of which may be hidden
        if _narrows_nothing(cx, first):
            return second
    return build.binary(_JOINS[form], first, second)


def _narrows_nothing(cx: Context, term: Term) -> bool:
    """As in `cards in my hand`. Dice count too: everyone sees how much lies in a zone, but not how much is dice."""
    if term.type.kind == "cards":
        return terms.known(term) in (cx.deck.all, (cx.deck.all & ~cx.deck.dice) or cx.deck.all)
    return term.type.kind == "players" and terms.known(term) == (1 << cx.players) - 1


def _through(check: Checker, node: Phrase, scope: Scope) -> Term:
    cx = check.cx
    with cx.before_play():
        type, ends = coercions.common(cx, check.sides(node.parts, scope), "through")
    if type.attribute is None or not type.one:
        cx.fail(node.span, "wrong-type", "`through` goes from one rank to another, as in `Two through Five`")
    low, high = (check.constant(end, part) for end, part in zip(ends, node.parts, strict=True))
    if not 0 < low <= high:
        order = ", ".join(type.attribute.labels)
        cx.fail(node.span, "backwards", "`through` goes from lower to higher", f"the order is {order}")
    return build.const(high * 2 - low, type)


def _take(check: Checker, node: Phrase, scope: Scope) -> Term:
    amount, source = node.parts
    if isinstance(amount, Name) and amount.key in ("card", "cards") and not _is_a_number(scope.names.get(amount.key)):
        problem = f"`{node.form}` is followed by how many cards"
        check.cx.fail(amount.span, "wrong-type", problem, Advice.of(f"write `{node.form} 1 of`", "1"))
    count = build.number(1) if amount is None else check.typed(NUMBER, amount, scope, node.form)
    if node.form != "random":
        zone = check.zone(source, scope, node.form, ordered=True)
        return build.part_of(PartOp.TOP if node.form == "top" else PartOp.BOTTOM, zone, count)
    if not scope.chance:
        fix = "draw it in an effect, as in `let drawn = random of deck`"
        check.cx.fail(node.span, "random-condition", "`random` cannot be part of a condition, a pick or a value", fix)
    miscounts.all_opponents(check.cx, source, "random")
    among = check.members(source, scope, "random")
    return build.random(among, count)


def _is_a_number(term: Term | None) -> bool:
    return term is not None and (term.type == NUMBER or term.type.attribute is not None)


PHRASES: PhraseCheckers = {
    **dict.fromkeys(_JOINS, _join),
    "through": _through,
    **dict.fromkeys(("top", "bottom", "random"), _take),
}
