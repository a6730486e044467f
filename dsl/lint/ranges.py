"""Telling that conditions can never all hold. Where it cannot tell, it says that they can."""

from collections.abc import Iterator

from cardwright.dsl import limits
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked, Term

_ANY = (-limits.NUMBER, limits.NUMBER)


def never(game: Checked, conditions: list[Term]) -> bool:
    facts = [fact for condition in conditions for fact in _facts(condition, True)]
    claimed = {(_shape(term), holds) for term, holds in facts}
    if any((shape, not holds) in claimed for shape, holds in claimed):
        return True
    return _no_number_fits(game, facts) or _no_pick_fits(facts) or any(_settled(t) == (not holds) for t, holds in facts)


def _facts(term: Term, holds: bool) -> Iterator[tuple[Term, bool]]:
    if term.op == "not":
        yield from _facts(term.args[0], not holds)
    elif term.op == ("and" if holds else "or"):
        for side in term.args:
            yield from _facts(side, holds)
    else:
        yield term, holds


def _shape(term: Term) -> tuple[object, ...]:
    """Equal for terms that were written alike. A loop's own variable is new each time, so only its type counts."""
    data = term.data.type if term.op in terms.BINDERS or (term.op == "var" and term.data.name == "each") else term.data
    return (term.op, data, *map(_shape, term.args))


def _settled(term: Term) -> bool | None:
    if term.op == "any" and term.args[0].op == "intersect" and 0 in map(terms.known, term.args[0].args):
        return False
    return bool(term.data) if term.op == "const" else None


def _no_number_fits(game: Checked, facts: list[tuple[Term, bool]]) -> bool:
    left: dict[tuple[object, ...], tuple[int, int]] = {}
    for term, holds in facts:
        if not (term.op == "less" or (term.op == "equal" and holds)) or term.args[0].type.kind != "number":
            continue
        for at, (side, other) in enumerate((term.args, term.args[::-1])):
            low, high = left.get(_shape(side)) or _range(game, side)
            least, most = _range(game, other)
            if term.op == "equal":
                low, high = max(low, least), min(high, most)
            elif (at == 0) == holds:
                high = min(high, most - holds)
            else:
                low = max(low, least + holds)
            if low > high:
                return True
            left[_shape(side)] = (low, high)
    return False


def _range(game: Checked, term: Term) -> tuple[int, int]:
    match term.op:
        case "const":
            return term.data, term.data
        case "measure":
            return min(0, *term.data, 0), max(0, *term.data, 0)
        case "count":
            return 0, _most(game, term.args[0])
        case "total":
            (low, high), many = _range(game, term.args[1]), _most(game, term.args[0])
            return min(0, low * many), max(0, high * many)
    return _ANY


def _most(game: Checked, among: Term) -> int:
    if among.op == "intersect":
        return min(_most(game, side) for side in among.args)
    if among.op == "const":
        return int(among.data.bit_count())
    if among.type.attribute:
        return len(among.type.attribute.labels)
    return game.players if among.type.kind == "players" else len(game.deck.names)


def _no_pick_fits(facts: list[tuple[Term, bool]]) -> bool:
    for term, holds in facts:
        if holds and term.op == "within" and term.args[0].op == "var" and term.args[1].op == "const":
            var = term.args[0].data
            about = [(fact, wanted) for fact, wanted in facts if fact.fixed and fact.free == {var}]
            trials = ({var: terms.const(1 << member, var.type)} for member in members(term.args[1].data))
            if var.exact and all(any(_settled(terms.substitute(f, t)) == (not w) for f, w in about) for t in trials):
                return True
    return False
