"""The integer program: what the lowering pass writes and a back end prints.

There are two types. An integer has 64 bits. A mask is a set of small integers, as many 64-bit words wide as the game
needs. An integer that stands where a mask is wanted is never negative and is widened with zeros. Any value serves as a
condition. The operations:

    add sub mul div mod      signed, and never overflowing; div and mod floor, and the divisor is never 0
    wrapadd wrapmul shr      unsigned, modulo 2**64
    and or xor andnot        of integers or of masks
    eq ne lt le not          give 0 or 1; lt and le take integers only
    bit(i) below(n)          the mask of i alone, and of 0 to n - 1
    has(m, i) count(m) highest(m) lowest(m) rest(m)    highest and lowest of nothing are -1; rest drops the lowest
"""

import operator
from collections.abc import Callable
from typing import Any

from cardwright.dsl.records import record

WORD = (1 << 64) - 1


@record
class Const:
    value: int
    mask: bool = False


@record
class Local:
    name: str
    mask: bool = False


@record
class Load:
    array: str
    index: "Expr"
    mask: bool = False


@record
class Op:
    op: str
    args: tuple["Expr", ...]
    mask: bool = False


@record
class Select:
    """Only the side that is chosen is worked out."""

    condition: "Expr"
    then: "Expr"
    otherwise: "Expr"
    mask: bool = False


@record
class Call:
    function: str
    args: tuple["Expr", ...] = ()
    mask: bool = False


@record
class Dispatch:
    """A call of the function at an index of a table of functions, none of which takes arguments."""

    table: str
    index: "Expr"
    mask: bool = False


Expr = Const | Local | Load | Op | Select | Call | Dispatch


@record
class Set:
    local: Local
    value: Expr


@record
class Store:
    place: Load
    value: Expr


@record
class If:
    condition: Expr
    body: list["Statement"]
    otherwise: list["Statement"]


@record
class While:
    condition: Expr
    body: list["Statement"]


@record
class For:
    """From `start` up to but not including `stop`, which is worked out once. The body leaves `local` alone."""

    local: Local
    start: Expr
    stop: Expr
    body: list["Statement"]


@record
class Break:
    pass


@record
class Return:
    value: Expr


@record
class Do:
    call: Expr


@record
class Emit:
    """An event for the log, its kind first, with a copy of the array `snapshot` last. A back end may drop it."""

    args: tuple[Expr, ...]
    snapshot: str | None = None


WHOLE_STATE = "STILL"  # as a snapshot; it is also the name of the host's function that takes one
Statement = Set | Store | If | While | For | Break | Return | Do | Emit


@record
class Function:
    """A function that runs off its end gives 0."""

    name: str
    parameters: tuple[Local, ...]
    body: list[Statement]
    mask: bool = False


ZERO, ONE, EMPTY = Const(0), Const(1), Const(0, True)

FOLDS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "wrapadd": lambda a, b: (a + b) & WORD,
    "wrapmul": lambda a, b: (a * b) & WORD,
    "shr": operator.rshift,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "andnot": lambda a, b: a & ~b,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "not": operator.not_,
    "bit": lambda i: 1 << i,
    "below": lambda n: (1 << n) - 1,
    "has": lambda m, i: m >> i & 1,
    "count": int.bit_count,
    "highest": lambda m: m.bit_length() - 1,
    "lowest": lambda m: (m & -m).bit_length() - 1,
    "rest": lambda m: m & (m - 1),
}
_BITWISE = ("and", "or", "xor", "andnot")


def op(name: str, *given: Expr | int) -> Expr:
    """An operation, simplified where its arguments allow."""
    args = tuple([Const(arg) if isinstance(arg, int) else arg for arg in given])
    first, last = args[0], args[-1]
    mask = name in ("bit", "below", "rest") or (name in _BITWISE and (first.mask or last.mask))
    if isinstance(first, Const) and isinstance(last, Const) and (last.value or name not in ("div", "mod")):
        return Const(int(FOLDS[name](*(first.value, last.value)[: len(args)])), mask)
    return _simpler(name, args, mask) or Op(name, args, mask)


def _simpler(name: str, args: tuple[Expr, ...], mask: bool) -> Expr | None:
    if not isinstance(args[0], (Const, Op)) and not isinstance(args[-1], (Const, Op)):
        return None
    match name, args:
        case ("add" | "sub" | "or" | "xor" | "andnot", (a, Const(0))) | ("add" | "or" | "xor", (Const(0), a)):
            return a if a.mask == mask else None
        case ("mul" | "div", (a, Const(1))) | ("mul", (Const(1), a)):
            return a
        case ("and", (_, Const(0))) | ("and" | "andnot", (Const(0), _)):
            return Const(0, mask)
        case "sub", (a, Const(value)):
            return op("add", a, -value)
        case "and", (Op("and", (a, Const() as first)), Const() as second):
            return op("and", a, op("and", first, second))
        case "xor", (Local() as a, Op("and", (b, Const() as taken))) if a == b:
            return op("andnot", a, taken)
        case "add", (Const() as a, b):
            return op("add", b, a)
        case "add", (Op("add", (a, Const(first))), Const(second)):
            return op("add", a, first + second)
        case "highest" | "lowest", (Op("bit", (index,)),):
            return index
        case "count", (Op("bit"),):
            return ONE
        case "eq" | "ne", (a, b) if (i := member(a)) is not None and (j := member(b)) is not None and a.mask and b.mask:
            return op(name, i, j)
        case "ne", (Op("bit"), Const(0)):
            return ONE
        case "ne", (Op("and", (m, Op("bit", (index,))) | (Op("bit", (index,)), m)), Const(0)):
            return op("has", m, index)
        case "has", (Op("bit", (i,)), j):
            return op("eq", i, j)
        case "not", (Op("eq" | "ne" as test, sides),):
            return Op("ne" if test == "eq" else "eq", sides)
        case "not", (Op("lt" | "le" as test, (a, b)),):
            return Op("le" if test == "lt" else "lt", (b, a))
    return None


def signed(word: int) -> int:
    """The low 64 bits, read as a signed number."""
    return ((word + (1 << 63)) & WORD) - (1 << 63)


def member(mask: Expr) -> Expr | None:
    """The one member of a mask that is certain to have exactly one."""
    if isinstance(mask, Op) and mask.op == "bit":
        return mask.args[0]
    if isinstance(mask, Const) and mask.value > 0 and mask.value.bit_count() == 1:
        return Const(mask.value.bit_length() - 1)
    return None


def select(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return Select(condition, then, otherwise, then.mask or otherwise.mask)


def branch(condition: Expr, body: list[Statement], otherwise: list[Statement]) -> list[Statement]:
    if isinstance(condition, Const):
        return body if condition.value else otherwise
    return [If(condition, body, otherwise)]


_OPERANDS: dict[type, Callable[[Any], tuple[Expr, ...]]] = {
    **dict.fromkeys((Const, Local, Break), lambda node: ()),
    **dict.fromkeys((Op, Call, Emit), operator.attrgetter("args")),
    **dict.fromkeys((Load, Dispatch), lambda node: (node.index,)),
    **dict.fromkeys((Set, Return), lambda node: (node.value,)),
    **dict.fromkeys((If, While), lambda node: (node.condition,)),
    Select: operator.attrgetter("condition", "then", "otherwise"),
    Store: operator.attrgetter("place", "value"),
    For: operator.attrgetter("start", "stop"),
    Do: lambda node: (node.call,),
}


def operands(node: Expr | Statement) -> tuple[Expr, ...]:
    """The expressions directly inside an expression or a statement."""
    return _OPERANDS[type(node)](node)


def statements(body: list[Statement]) -> list[Statement]:
    """Every statement of a body, however deep."""
    found = list(body)
    for statement in found:
        if isinstance(statement, If):
            found += statement.body
            found += statement.otherwise
        elif isinstance(statement, (While, For)):
            found += statement.body
    return found


def expressions(body: list[Statement]) -> list[Expr]:
    """Every expression of a body, however deep."""
    found = [operand for statement in statements(body) for operand in _OPERANDS[type(statement)](statement)]
    for expression in found:
        if (kind := type(expression)) is not Const and kind is not Local:
            found += _OPERANDS[kind](expression)
    return found
