"""Values with parts, such as `value worth of (pile) = …`, and what else reads as `name of thing`."""

from dataclasses import replace
from itertools import islice
from typing import NoReturn

from cardwright.dsl import limits
from cardwright.dsl.advice import Advice, suggest
from cardwright.dsl.check import rows
from cardwright.dsl.check.builtin_names import OF_CARD, OF_PLAYER
from cardwright.dsl.check.checker import Checker
from cardwright.dsl.check.context import Context, Scope, carry_on
from cardwright.dsl.merge.merged import Definition
from cardwright.dsl.spelling import nearest
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Name, Part, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import Var

_BEFORE_OF = ("count", "total", "highest", "lowest", "top", "bottom", "random", "lower", "higher")
_HABITS = {"number": "count", "sum": "total", "size": "count", "length": "count"}
_OF_TWO = {
    **dict.fromkeys(("min", "minimum", "smaller", "lesser", "least"), "lower"),
    **dict.fromkeys(("max", "maximum", "larger", "greater", "bigger", "most"), "higher"),
}


def applied(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`soft-total of my hand`. The value is written out here, so a part stands for just what was given."""
    cx, name = check.cx, tree.name(node.parts[0])
    definition = cx.merged.definitions.get(name.key)
    if definition is None and name.key == "first" and len(node.parts) == 2:
        piles = rows.piles_in(cx, check.any(node.parts[1], scope), tree.expr(node.parts[1]).span, "first of")
        return build.unary(UnaryOp.FIRST, piles)
    if definition is None or definition.form != "value_of":
        _has_no_parts(cx, node, scope)
    if _joints(node.parts) != _joints(definition.line.parts[:-1]):
        problem = f'this does not match how "{name.text}" is used'
        cx.fail(node.span, "wrong-arguments", problem, f"write `{definition.usage}`")
    given = [check.any(part, replace(scope, chance=False)) for part in node.parts[1::2]]
    return _written_out(check, name, definition, given, scope)


def of_each(check: Checker, among: Term, name: Name, scope: Scope) -> tuple[Var, Term] | None:
    """For `suits with highest length`, where that is a value with one part: a variable, and its length."""
    definition = check.cx.merged.definitions.get(name.key)
    if definition is None or definition.form != "value_of" or len(definition.parameters) > 1:
        return None
    var = Var("each", among.type.holding(one=True), exact=True)
    return var, _written_out(check, name, definition, [build.read(var)], scope)


def check_alone(check: Checker, definition: Definition, scope: Scope) -> None:
    """What can be checked of a value without knowing its parts."""
    names = definition.parameters
    for at, name in enumerate(names):
        if name.key in ("me", "my", *(earlier.key for earlier in names[:at])):
            check.cx.report.error(name.span, "duplicate", f'"{name.text}" is taken', "give each part its own name")
    with carry_on():
        check.names.entries(definition.name, scope, dict.fromkeys(name.key for name in names))


def _written_out(check: Checker, name: Name, definition: Definition, given: list[Term], scope: Scope) -> Term:
    parts: dict[str, Term | None] = {part.key: term for part, term in zip(definition.parameters, given, strict=True)}
    term = check.names.entries(name, scope, parts)[0][0]
    # A part that is named twice is worked out twice.
    check.cx.pieces += sum(1 for _ in islice(terms.parts(term), limits.EXPANSION))
    with check.cx.deeper(name.span):
        return term


def _joints(parts: tuple[Part, ...]) -> list[str]:
    return [tree.names(joint)[0].key for joint in parts[2::2]]


def _has_no_parts(cx: Context, node: Phrase, scope: Scope) -> NoReturn:
    name, other = tree.name(node.parts[0]), tree.expr(node.parts[1])
    if name.key in ("lower", "higher", *_OF_TWO):
        fix = f"write `{_OF_TWO.get(name.key, name.key)} of A and B`; for a set, `lowest of` or `highest of`"
        cx.fail(name.span, "other-wording", "this needs two numbers, joined by `and`", fix)
    known = name.key in (*cx.merged.definitions, *scope.names, *cx.deck.attributes, *cx.deck.numbers)
    if not known and name.key in _HABITS:
        problem = f"the rules language does not say `{name.text} of` here"
        cx.fail(name.span, "other-wording", problem, Advice.of(f"write `{_HABITS[name.key]} of`", _HABITS[name.key]))
    if not known and name.key not in (*OF_CARD, *OF_PLAYER):
        own = cx.merged.names_of("value_of")
        if near := nearest(name.text, (*own, *_BEFORE_OF)):
            cx.fail(name.span, "misspelled", f'"{name.text}" does not fit here', suggest(near))
    owned = f"`{other.text}'s {name.text}`" if isinstance(other, Name) else f"the owner, `'s` and then `{name.text}`"
    fix = f"for what belongs to something write {owned}; for so many cards write `top {name.text} of`"
    if not known:
        fix += f"; for a value of your own, add `value {name.text} of (thing) = …`"
    cx.fail(name.span, "other-wording", f'"of" cannot follow "{name.text}"', fix)
