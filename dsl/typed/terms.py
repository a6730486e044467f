"""Building terms. Whatever is known before play is worked out here, so a constant is always one `const` term.

Sets of cards, players and attribute values are masks. The operations, with their arguments and [data]:

    const [int]    var [Var]    state [name]    streak [verb]    source(usual zones)
    zone(owners?) [Zone]    track(owner?) [Track]    card_at(zone, position)    holder(cards)    host(cards)
    add subtract multiply divide mod equal less (a, b)    and or (a, b)    not(a)
    choice(condition, a, b)    by(index, entries…)
    union intersect except within (a, b)    any count one (set)    neighbour(player) [1, -1, or 0 for by direction]
    spread(set) [a mask for each member]    measure(one member) [a number for each member]
    top bottom (zone, how many)    random(set, how many)
    filter gather total highest lowest with_highest with_lowest (set, body) [the Var that runs over the set]
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import CONDITION, NUMBER, Term, Type, Var

BINDERS = frozenset(("filter", "gather", "total", "highest", "lowest", "with_highest", "with_lowest"))
_READERS = frozenset(
    ("state", "streak", "source", "zone", "track", "card_at", "holder", "host", "neighbour", "top", "bottom", "random")
)
_FOLDS: dict[str, Callable[..., int | None]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda a, b: a // b if b else None,
    "mod": lambda a, b: a % b if b else None,
    "equal": operator.eq,
    "less": operator.lt,
    "not": operator.not_,
    "union": operator.or_,
    "intersect": operator.and_,
    "except": lambda a, b: a & ~b,
    "within": lambda a, b: a != 0 and a & ~b == 0,
    "any": bool,
    "count": int.bit_count,
    "one": lambda a: a if a.bit_count() <= 1 else None,
}


def const(value: int, type: Type) -> Term:
    return Term("const", type.holding(one=value.bit_count() <= 1), (), int(value), frozenset(), True)


def number(value: int) -> Term:
    return const(value, NUMBER)


TRUE, FALSE = const(1, CONDITION), const(0, CONDITION)


def read(var: Var) -> Term:
    return Term("var", var.type, (), var, frozenset((var,)), True)


def known(term: Term) -> int | None:
    return term.data if term.op == "const" else None


def make(op: str, type: Type, *args: Term, data: Any = None, span: Span | None = None) -> Term:
    simpler = _fold(op, type, args, data)
    if simpler is not None:
        return simpler
    free = frozenset[Var]().union(*(arg.free for arg in args))
    fixed = op not in _READERS and all(arg.fixed for arg in args)
    return Term(op, type, args, data, free - {data} if op in BINDERS else free, fixed, span)


def _fold(op: str, type: Type, args: tuple[Term, ...], data: Any) -> Term | None:
    values = [known(arg) for arg in args]
    first = values[0] if args else None
    if op in _FOLDS and None not in values:
        result = _FOLDS[op](*values)
        fits = result is not None and (type.is_set or abs(result) <= limits.NUMBER)
        return const(result, type) if result is not None and fits else None
    match op:
        case "and" | "or" if first is not None:
            return args[1] if bool(first) == (op == "and") else args[0]
        case "and" | "or" if values[1] is not None and bool(values[1]) == (op == "and"):
            return args[0]
        case "not" if args[0].op == "not":
            return args[0].args[0]
        case "choice" if first is not None:
            return args[1] if first else args[2]
        case "by" if first is not None:
            return args[1 + max(0, min(first, len(args) - 2))]
        case "one" if args[0].type.one:
            return args[0]
        case "union" if 0 in values:
            return args[1] if first == 0 else args[0]
        case "spread" if first is not None:
            return const(_spread(data, first), type)
        case "spread" if args[0].op == "spread":
            return spread(tuple(_spread(data, mask) for mask in args[0].data), args[0].args[0], type)
        case "measure" if first is not None:
            return number(data[first.bit_length() - 1] if first else 0)
        case "measure" if args[0].op == "spread" and args[0].args[0].type.one:
            table = tuple(data[mask.bit_length() - 1] if mask else 0 for mask in args[0].data)
            return make("measure", NUMBER, args[0].args[0], data=table)
        case "gather" if args[1].op == "zone" and args[1].args and args[1].args[0].data is data:
            return make("zone", type, args[0], data=args[1].data)
        case _ if op in BINDERS and first is not None and args[1].fixed and args[1].free <= {data}:
            return _fold_binder(op, type, first, data, args[1])
    return None


def _fold_binder(op: str, type: Type, over: int, var: Var, body: Term) -> Term | None:
    results = {}
    for member in members(over):
        result = known(substitute(body, {var: const(1 << member, var.type)}))
        if result is None:
            return None
        results[member] = result
    if op == "filter":
        return const(sum(1 << member for member, result in results.items() if result), type)
    if op == "gather":
        return const(_spread(results, over), type)
    if op == "total":
        return number(sum(results.values())) if abs(sum(results.values())) <= limits.NUMBER else None
    best = (max if op.endswith("highest") else min)(results.values(), default=0)
    if op.startswith("with"):
        return const(sum(1 << member for member, result in results.items() if result == best), type)
    return number(best)


def _spread(table: Any, mask: int) -> int:
    result = 0
    for member in members(mask):
        result |= table[member]
    return result


def spread(table: tuple[int, ...], over: Term, type: Type) -> Term:
    one = over.type.one and all(mask & (mask - 1) == 0 for mask in table)
    return make("spread", type.holding(one=one), over, data=table)


def negate(term: Term) -> Term:
    return make("not", CONDITION, term)


def every(conditions: list[Term]) -> Term:
    """All of the conditions, tested in order. The tree is balanced, so that a long list is not a deep one."""
    if len(conditions) <= 1:
        return conditions[0] if conditions else TRUE
    half = len(conditions) // 2
    return make("and", CONDITION, every(conditions[:half]), every(conditions[half:]))


def exact(term: Term) -> bool:
    """Whether a set always has exactly one member."""
    match term.op:
        case "const":
            return bool(term.data.bit_count() == 1)
        case "var":
            return bool(term.data.exact)
        case "spread":
            return exact(term.args[0]) and all(mask.bit_count() == 1 for mask in term.data)
        case "neighbour":
            return exact(term.args[0])
    return term.op == "state" and term.data == "active-player"


def substitute(term: Term, new: Mapping[Var, Term]) -> Term:
    if term.free.isdisjoint(new):
        return term
    if term.op == "var":
        return new[term.data]
    return make(term.op, term.type, *(substitute(arg, new) for arg in term.args), data=term.data, span=term.span)


def parts(term: Term) -> Iterator[Term]:
    """A term and everything in it."""
    waiting = [term]
    while waiting:
        yield (current := waiting.pop())
        waiting += current.args
