"""Telling that conditions can never all hold. Where it cannot tell, it says that they can."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from cardwright.dsl import limits
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Measure, Over, Read, Stored, Term, Unary
from cardwright.dsl.typed.types import Track, Var

_ANY = (-limits.NUMBER, limits.NUMBER)


def never(game: Checked, conditions: list[Term], ceilings: Mapping[Track, int] | None = None) -> bool:
    facts = [fact for condition in conditions for fact in _facts(condition, True)]
    claimed = {(shape(term), holds) for term, holds in facts}
    if any((alike, not holds) in claimed for alike, holds in claimed):
        return True
    return (
        _no_number_fits(game, facts, ceilings or {})
        or _no_pick_fits(facts)
        or any(_settled(t) == (not holds) for t, holds in facts)
    )


def _facts(term: Term, holds: bool) -> Iterator[tuple[Term, bool]]:
    match term:
        case Unary(UnaryOp.NOT, inner):
            yield from _facts(inner, not holds)
        case Binary(op, left, right) if op is (BinaryOp.AND if holds else BinaryOp.OR):
            yield from _facts(left, holds)
            yield from _facts(right, holds)
        case _:
            yield term, holds


@lru_cache(maxsize=4096)  # moves under one verb share their forbids
def shape(term: Term) -> tuple[object, ...]:
    """Equal for terms that were written alike. A loop's own variable is new each time, so only its type counts."""
    looping = isinstance(term, Over) or (isinstance(term, Read) and term.var.name == "each")
    detail = terms.detail(term)
    return (term.declared, detail.type if looping and isinstance(detail, Var) else detail, *map(shape, term.args))


def _settled(term: Term) -> bool | None:
    match term:
        case Unary(UnaryOp.ANY, Binary(BinaryOp.INTERSECT, Const(0), _) | Binary(BinaryOp.INTERSECT, _, Const(0))):
            return False
        case Const(value):
            return bool(value)
    return None


def _no_number_fits(game: Checked, facts: list[tuple[Term, bool]], ceilings: Mapping[Track, int]) -> bool:
    def ends(term: Term) -> tuple[int, int]:
        low, high = range_of(game, term)
        return low, ceilings.get(term.track, high) if isinstance(term, Stored) else high

    left: dict[tuple[object, ...], tuple[int, int]] = {}
    for term, holds in facts:
        if not isinstance(term, Binary) or term.left.type.kind != "number":
            continue
        if not (term.op is BinaryOp.LESS or (term.op is BinaryOp.EQUAL and holds)):
            continue
        for at, (side, other) in enumerate(((term.left, term.right), (term.right, term.left))):
            low, high = left.get(shape(side)) or ends(side)
            least, most = ends(other)
            if term.op is BinaryOp.EQUAL:
                low, high = max(low, least), min(high, most)
            elif (at == 0) == holds:
                high = min(high, most - holds)
            else:
                low = max(low, least + holds)
            if low > high:
                return True
            left[shape(side)] = (low, high)
    return False


def range_of(game: Checked, term: Term) -> tuple[int, int]:
    match term:
        case Const(value):
            return value, value
        case Measure(table=table):
            return min((0, *table)), max((0, *table))
        case Unary(UnaryOp.COUNT, of):
            return 0, _most(game, of)
        case Over(OverOp.TOTAL, among=among, body=body):
            (low, high), many = range_of(game, body), _most(game, among)
            return min(0, low * many), max(0, high * many)
    return _ANY


def _most(game: Checked, among: Term) -> int:
    match among:
        case Binary(BinaryOp.INTERSECT, left, right):
            return min(_most(game, left), _most(game, right))
        case Const(mask):
            return mask.bit_count()
    if among.type.attribute:
        return len(among.type.attribute.labels)
    return game.players if among.type.kind == "players" else len(game.deck.names)


def _no_pick_fits(facts: list[tuple[Term, bool]]) -> bool:
    for term, holds in facts:
        match term:
            case Binary(BinaryOp.WITHIN, Read(var), Const(pool)) if holds and var.exact:
                about = [(fact, wanted) for fact, wanted in facts if fact.fixed and fact.free == {var}]
                trials = ({var: build.const(1 << member, var.type)} for member in members(pool))
                if all(any(_settled(build.substitute(f, t)) == (not w) for f, w in about) for t in trials):
                    return True
    return False
