"""One result from the members of a set: `count of`, `total of`, `highest of`, `with highest` and `each … where`."""

from dataclasses import replace

from cardwright.dsl.check import coercions, formulas, miscounts
from cardwright.dsl.check.checker import Checker, PhraseCheckers
from cardwright.dsl.check.context import Scope
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Part, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import BinaryOp, OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARD, CARDS, CONDITION, NUMBER, Var

_OVER = {
    "total": OverOp.TOTAL,
    "highest": OverOp.HIGHEST,
    "lowest": OverOp.LOWEST,
    "with_highest": OverOp.WITH_HIGHEST,
    "with_lowest": OverOp.WITH_LOWEST,
}


def _count(check: Checker, node: Phrase, scope: Scope) -> Term:
    miscounts.all_opponents(check.cx, node.parts[0], "count of")
    counted = check.members(node.parts[0], scope, "count of")
    miscounts.count_of_a_sort(check.cx, node, counted)
    return build.count(counted)


def _summary(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`total of my hand's rank`, and `highest of` some ranks."""
    cx, over, user = check.cx, tree.expr(node.parts[0]), f"{node.form} of"
    if isinstance(over, Phrase) and over.form == "owned":
        written = check.any(over.parts[0], scope)
        owners = check.owners(written, over, user)
        var, body = check.names.over(owners, tree.name(over.parts[1]), scope)
        miscounts.over_their_cards(cx, node, written, var, body)
    else:
        owners = check.members(over, scope, user)
        var = Var("each", owners.type.holding(one=True), exact=True)
        body = build.read(var)
        miscounts.over_values(cx, node, owners)
    if body.type.kind in ("cards", "players"):
        cx.fail(over.span, "wrong-type", f"`{user}` needs to know of what", "add, say, `'s rank` after it")
    body = coercions.fit(cx, body, NUMBER, over.span, user)
    return build.over(_OVER[node.form], var, owners, body, node.span)


def _with_extreme(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`everyone with highest score`."""
    among, name = check.members(node.parts[0], scope, "with"), tree.name(node.parts[1])
    var, body = formulas.of_each(check, among, name, scope) or check.names.over(among, name, scope)
    body = coercions.level(check.cx, body, name.span, node.form.replace("_", " "))
    # A suit, say, stands as high or as low as any of its cards.
    if among.type.attribute and var.type == CARD:
        value = Var("each", among.type.holding(one=True), exact=True)
        cards = coercions.fit(check.cx, build.read(value), CARDS, node.span, "with")
        var, body = value, build.over(_OVER[node.form.removeprefix("with_")], var, cards, body)
    return build.over(_OVER[node.form], var, among, body)


def _naming(name: Part, among: Term, scope: Scope) -> tuple[Var, Scope]:
    """A variable for each member of a set, and a scope of its own in which that has a name."""
    var = Var(tree.name(name).key, among.type.holding(one=True), exact=True)
    return var, replace(scope.naming(var.name, build.read(var)), asked=set(), chance=False)


def _each_where(check: Checker, node: Phrase, scope: Scope) -> Term:
    name, members, condition = node.parts
    among = check.members(members, scope, "each")
    var, inner = _naming(name, among, scope)
    holds = check.typed(CONDITION, condition, inner, "where")
    scope.asked.update(inner.asked - {var.name})
    return build.over(OverOp.FILTER, var, among, holds)


def _for_each(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`total of worth * 2 for each card in my hand where …`."""
    what, name, members, condition = node.parts
    word = node.form.removesuffix("_for")
    among = check.members(members, scope, "for each")
    var, inner = _naming(name, among, scope)
    if condition is not None:
        among = build.over(OverOp.FILTER, var, among, check.typed(CONDITION, condition, inner, "where"))
        var = replace(var)
        inner = inner.naming(var.name, build.read(var))
    body = check.typed(NUMBER, what, inner, f"{word} of")
    scope.asked.update(inner.asked - {var.name})
    return build.over(_OVER[word], var, among, body, node.span)


def _of_two(check: Checker, node: Phrase, scope: Scope) -> Term:
    first, second = (check.typed(NUMBER, part, scope, f"{node.form} of") for part in node.parts)
    return build.binary(BinaryOp[node.form.upper()], first, second)


PHRASES: PhraseCheckers = {
    "count": _count,
    **dict.fromkeys(("total", "highest", "lowest"), _summary),
    **dict.fromkeys(("with_highest", "with_lowest"), _with_extreme),
    "each": _each_where,
    **dict.fromkeys(("total_for", "highest_for", "lowest_for"), _for_each),
    **dict.fromkeys(("lower", "higher"), _of_two),
}
