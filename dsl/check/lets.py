"""Names made by `let` that start with one member and are later given more.

Such a name moves to a variable for several just above the first line that changes it, or above the loop or `if` that
holds that line. `is` reads one and several differently, so a name that is only ever `set` keeps the reading that it
began with for as long as it holds no more than one.
"""

from collections.abc import Iterator, Sequence

from cardwright.dsl.check import coercions
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Let
from cardwright.dsl.typed.terms import PartOf, Pile, Read, Spread, Term
from cardwright.dsl.typed.types import Var


def let(cx: Context, name: str, term: Term, scope: Scope, span: Span) -> Let:
    type = term.type.holding(one=term.type.one and not coercions.is_nothing(term))
    return _bind(cx, Var(name, type, grown=grown(term)), term, scope, span)


def _bind(cx: Context, var: Var, term: Term, scope: Scope, span: Span) -> Let:
    cx.assignable.add(var)
    cx.meanings[var] = [term]
    scope.names[var.name] = build.read(var)
    return Let(var, term, span)


def make_room(cx: Context, lines: Sequence[Line], own: set[Var], scope: Scope) -> list[Let]:
    """What goes above these lines, for those of their body's `own` variables that they change."""
    changes = dict.fromkeys(_changes(lines)) if own else {}
    found = []
    for name, _ in changes:
        term, several = scope.names.get(name), (name, True) in changes
        if isinstance(term, Read) and term.var in own and (term.type.one or (several and term.var.grown)):
            var = Var(name, term.type.holding(one=False), grown=not several)
            found.append(_bind(cx, var, term, scope, lines[0].span))
    return found


def _changes(lines: Sequence[Line]) -> Iterator[tuple[str, bool]]:
    """The names from above that the lines change, each with whether it is added to or subtracted from."""
    hidden = set()
    for line in lines:
        if line.form == "let":
            hidden.add(line.name(0).key)
        elif line.form in ("set", "add", "subtract"):
            place = line.parts[0 if line.form == "set" else 1]
            if isinstance(place, Name) and place.key not in hidden:
                yield place.key, line.form != "set"
        yield from (change for change in _changes(line.body) if change[0] not in hidden)


def grown(term: Term) -> bool:
    """Whether a set can have several members only because a name in it has been `set`."""
    if term.type.one or not term.type.is_set or not any(var.grown for var in term.free):
        return False
    match term:
        case Read():
            return True
        case Spread(of, table):
            return grown(of) and all(mask.bit_count() <= 1 for mask in table)
        case PartOf(_, Pile(_, owners), amount):
            return terms.known(amount) == 1 and owners is not None and grown(owners)
    narrow = (arg.type.holding(one=arg.type.one or grown(arg)) for arg in term.args)
    return term.declared.gives is not None and term.declared.result(*narrow).one


def still_one(term: Term) -> Term:
    """The condition that every name which has been `set` in a term holds one member at most."""
    names = dict.fromkeys(part.var for part in terms.parts(term) if isinstance(part, Read) and part.var.grown)
    counts = (build.count(build.read(var)) for var in names)
    return build.every([build.less(count, build.number(2)) for count in counts])
