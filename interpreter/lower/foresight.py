"""What the shape of a term tells before play, so that less code is written for it."""

from itertools import islice

from cardwright.dsl import limits
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Choice, Const, Entry, Measure, Over, Read, Spread, Term, Unary
from cardwright.dsl.typed.types import Var
from cardwright.interpreter.lower.layout import Layout

_DEEPEST = 8  # a part of a number further down than this may be of any size


def magnitude(layout: Layout, term: Term, depth: int = 0) -> int:
    """How far from 0 a number can be, before its own check."""

    def size(part: Term) -> int:
        return min(limits.NUMBER, magnitude(layout, part, depth + 1))

    match term:
        case Const(value):
            return abs(value)
        case Unary(UnaryOp.COUNT, of):
            return layout.everything(of.type).bit_count()
        case Measure(table=table):
            return max(map(abs, table), default=0)
        case _ if depth > _DEEPEST:
            return limits.NUMBER
        case Binary(BinaryOp.ADD | BinaryOp.SUBTRACT, left, right):
            return size(left) + size(right)
        case Binary(BinaryOp.MULTIPLY, left, right):
            return size(left) * size(right)
        case Binary(BinaryOp.DIVIDE | BinaryOp.MOD, left, right) | Choice(_, left, right):
            return max(size(left), size(right))
        case Binary(BinaryOp.LOWER | BinaryOp.HIGHER, left, right):
            return max(size(left), size(right))
        case Over(OverOp.TOTAL, among=among, body=body):
            return size(body) * layout.everything(among.type).bit_count()
        case Over(OverOp.HIGHEST | OverOp.LOWEST, body=body):
            return size(body)
        case Entry(entries=entries):
            return max(map(size, entries))
    return limits.NUMBER


def wanted_set(var: Var, test: Term) -> Term | None:
    """The set that `var is in …` or `var is …` asks the variable to be in."""
    if not (isinstance(test, Binary) and test.op in (BinaryOp.WITHIN, BinaryOp.EQUAL) and var.type.is_set):
        return None
    within, sides = test.op is BinaryOp.WITHIN, (test.left, test.right)
    for mine, other in (sides,) if within else (sides, sides[::-1]):
        if var in other.free or not (within or other.type.one):
            continue
        attribute = mine.type.attribute
        match mine:
            case Read():
                return other
            case Spread(Read(), table) if attribute and table == attribute.of_card and all(table) and attribute.single:
                return build.spread(attribute.cards, other, var.type.holding(one=False))
    return None


def has_at_most(term: Term, parts: int) -> bool:
    """Written out in full. It looks no further than that, since a term can be huge."""
    return next(islice(terms.parts(term), parts, None), None) is None


def conjuncts(test: Term) -> list[Term]:
    if isinstance(test, Binary) and test.op is BinaryOp.AND:
        return conjuncts(test.left) + conjuncts(test.right)
    return [test]
