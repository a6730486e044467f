"""The use of a procedure, whose lines are written out in its place."""

from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from cardwright.dsl.check import everyday, lets, targets
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Body, Group, Let
from cardwright.dsl.typed.terms import Const, Either, Pile, Term
from cardwright.dsl.typed.types import Var

# What to say of a verb that people expect to be built in.
_OR_OWN = ", or make it a procedure with a `to` line"
_IDIOMS = {
    "make": "write, say, `make a Wolf in my board`",
    "deal": "write `as each player`, and under it `move top 5 of deck to my hand`",
    "swap": "write, say, `swap my hand with opponent's hand`",
    "end": "write `end the turn`",
    "pass": "write, say, `pass hand to the left`",
    "announce": 'write, say, `announce "{me} finds a coin."`',
    "you": 'write, say, `you may "Draw a card"`, and indent what it does under that',
    **dict.fromkeys(("create", "summon"), "write, say, `make a Wolf in my board`"),
    **dict.fromkeys(("gain", "heal", "earn"), f"write, say, `add 2 to my coins`{_OR_OWN}"),
    **dict.fromkeys(("lose", "pay", "spend"), f"write, say, `subtract 2 from my coins`{_OR_OWN}"),
    **dict.fromkeys(
        ("destroy", "discard", "return", "kill", "trash", "sacrifice", "put"),
        f"write `move`, the cards, `to` and a zone{_OR_OWN}",
    ),
}


def call(check: Expressions, line: Line, scope: Scope, under: Callable[[Line, Scope], Body]) -> Body:
    """`under` checks the lines under a line."""
    name, cx = line.name(0), check.cx
    if cx.merged.form_of(name.key) != "procedure":
        if name.key not in everyday.PROCEDURES:
            _refuse_unknown(cx, name)
        return everyday.PROCEDURES[name.key](check, line, scope)
    procedure = cx.merged.definitions[name.key].line
    if _shape(line) != _shape(procedure):
        usage = procedure.span.text.split(None, 1)[1]
        cx.fail(line.span, "wrong-arguments", f'this does not match how "{name.text}" is used', f"write `{usage}`")
    arguments: list[Let] = []
    names: dict[str, Term | None] = {}
    for declared, given in zip(filter(None, procedure.parts[1::2]), filter(None, line.parts[1::2]), strict=True):
        parameter, term = tree.names(declared)[0], check.any(given, scope)
        if tree.phrase(declared).form == "either_parameter":
            term = targets.either(cx, term, tree.expr(given).span, name.text)
        names[parameter.key] = argument(parameter, term, arguments)
    cx.meanings |= {each.var: [each.term] for each in arguments}
    with cx.inside(name):
        inner = replace(scope, names=names, use=None if scope.me else scope.use or name)
        return (Group((*arguments, *under(procedure, inner)), line.span),)


def _refuse_unknown(cx: Context, name: Name) -> NoReturn:
    known = cx.merged.names_of("procedure")
    if name.key not in _IDIOMS:
        known = [*GRAMMAR.starters("step"), *everyday.PROCEDURES, *known]
    fix = did_you_mean(name.text, known, _IDIOMS.get(name.key, f"to make it one, add `to {name.text}` to the table"))
    cx.fail(name.span, "unknown-effect", f'"{name.text}" is not something that a rule can do', fix)


def _shape(line: Line) -> list[str]:
    """The joining words of a procedure or of a use of it, after a mark for whether anything comes before them."""
    return ["" if line.parts[1] is None else "_", *(tree.names(joint)[0].key for joint in line.parts[2::2])]


def argument(parameter: Name, term: Term, arguments: list[Let]) -> Term:
    """A procedure gets a zone itself, and anything else as it is at that moment, which `arguments` keep."""
    if isinstance(term, Pile) and term.which and term.which.type.one:
        return build.some_piles(term.zone, _kept(parameter, term.which, arguments))
    if isinstance(term, Pile):
        return build.pile(term.zone, term.owners and argument(parameter, term.owners, arguments))
    if isinstance(term, Either):
        return build.either(_kept(parameter, term.cards, arguments), _kept(parameter, term.players, arguments))
    return _kept(parameter, term, arguments)


def _kept(parameter: Name, term: Term, arguments: list[Let]) -> Term:
    if isinstance(term, Const) or (term.fixed and terms.exact(term)):
        return term
    var = Var(parameter.key, term.type, exact=terms.exact(term) if term.type.is_set else False, grown=lets.grown(term))
    arguments.append(Let(var, term, parameter.span))
    return build.read(var)
