"""`set`, `add` and `subtract`: changing a track, or a name made by `let`."""

from cardwright.dsl.check import players
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Line, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Assign, Store
from cardwright.dsl.typed.nodes import Body, ForEach, Group, Let
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Pile, Read, Stored, Term
from cardwright.dsl.typed.types import CONDITION, Var

_CHANGES = {  # by the line's form, and whether it changes a set
    ("add", False): BinaryOp.ADD,
    ("add", True): BinaryOp.UNION,
    ("subtract", False): BinaryOp.SUBTRACT,
    ("subtract", True): BinaryOp.EXCEPT,
}


def assign(check: Expressions, line: Line, scope: Scope) -> Body:
    cx, form, span = check.cx, line.form, line.span
    place, amount = line.parts if form == "set" else reversed(line.parts)
    node = tree.expr(place)
    if not (isinstance(node, Phrase) and node.form == "owned" and tree.name(node.parts[1]).key in cx.tracks):
        target = _changeable(cx, line, node, check.any(node, scope))
        return (_change(cx, line, target, check.typed(target.type, amount, scope, form)),)
    # `add 1 to opponent's score` works out the amount once, and changes the track of each owner.
    name = tree.name(node.parts[1])
    owners = check.owners(check.names.side(check.any(node.parts[0], scope), name), node, form)
    each, theirs = check.names.over(owners, name, scope)
    if cx.tracks[name.key].owner == "team":
        owners = players.team_of(cx, owners)  # once for a team, however many of its players are named
    target = _changeable(cx, line, node, theirs)
    given = check.typed(target.type, amount, scope, form)
    value = Var("amount", given.type)
    change = _change(cx, line, target, build.read(value))
    return (Group((Let(value, given, span), ForEach(each, owners, (change,), span)), span),)


def _changeable(cx: Context, line: Line, place: Expr, target: Term) -> Stored | Read:
    if isinstance(target, Stored) or (isinstance(target, Read) and target.var in cx.assignable):
        if line.form != "set" and (target.type == CONDITION or target.type.one):
            cx.fail(place.span, "wrong-type", f"this holds one thing, so use `set` and not `{line.form}`")
        return target
    fix = "use `move` for cards" if isinstance(target, Pile) else "only a `track` or a name made by `let` can"
    if (word := place.span.text.split()[-1]).casefold() in cx.deck.numbers:
        fix = (
            "that number is printed on the card: to alter it for good, `add` to a `track bonus: each card`, "
            f"and give a `rule` the line `change {word} of cards by bonus`"
        )
    cx.fail(place.span, "not-a-track", f"`{line.form}` cannot change this", fix)


def _change(cx: Context, line: Line, target: Stored | Read, amount: Term) -> Assign | Store:
    new = amount
    if line.form != "set":
        new = build.binary(_CHANGES[line.form, target.type.is_set], target, amount, line.span)
    if isinstance(target, Stored):
        return Store(target.track, target.owner, new, line.span)
    cx.meanings[target.var].append(new)
    return Assign(target.var, new, line.span)
