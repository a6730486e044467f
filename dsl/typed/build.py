"""Building terms. Whatever is known before play is worked out here, so a constant is always one `Const`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import assert_never

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import ops
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.ops import BinaryOp, NowOp, Op, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import (
    Binary,
    Choice,
    Const,
    Either,
    Entry,
    Match,
    Measure,
    Now,
    Over,
    PartOf,
    Pile,
    Random,
    Read,
    Spread,
    Stored,
    Streak,
    Term,
    Unary,
    is_read,
    known,
)
from cardwright.dsl.typed.types import CONDITION, NUMBER, PLAYERS, Track, Type, Var, Zone


def const(value: int, type: Type) -> Term:
    # Piles that happen to be one must not turn into its cards.
    return Const(int(value), type=type.holding(one=value.bit_count() <= (type.one or not type.is_piles)))


def number(value: int) -> Term:
    return const(value, NUMBER)


TRUE, FALSE = const(1, CONDITION), const(0, CONDITION)


def read(var: Var) -> Term:
    return Read(var, type=var.type)


def now(op: NowOp) -> Term:
    return Now(op, type=op.value.result())


def streak(verb: str) -> Term:
    return Streak(verb, type=ops.STREAK.result())


def pile(zone: Zone, owners: Term | None = None) -> Pile:
    """Of a row, it is all of these owners' piles."""
    which = None
    if row := zone.row:
        type = Type("values", False, row.piles)
        rows = tuple((1 << row.size) - 1 << first for first in range(0, len(row.piles.labels), row.size))
        which = spread(rows + (0,) * limits.PLAYERS, owners, type) if owners else const(row.piles.present, type)
    return Pile(zone, owners, which, type=ops.PILE.result())


def some_piles(zone: Zone, which: Term) -> Pile:
    assert zone.row is not None
    seats = tuple(1 << at // zone.size for at in range(len(zone.row.piles.labels)))
    return Pile(zone, None if zone.owner == "shared" else spread(seats, which, PLAYERS), which, type=ops.PILE.result())


def stored(track: Track, owner: Term | None = None) -> Term:
    return Stored(track, owner, type=track.type)


def unary(op: UnaryOp, of: Term, span: Span | None = None) -> Term:
    return _folded(Unary(op, of, type=op.value.result(of.type), span=span))


def binary(op: BinaryOp, left: Term, right: Term, span: Span | None = None) -> Term:
    return _folded(Binary(op, left, right, type=op.value.result(left.type, right.type), span=span))


def part_of(op: PartOp, pile: Pile, amount: Term) -> Term:
    type = op.value.result(pile.type, amount.type)
    one = (type.one or known(amount) == 1) and (pile.among is None or pile.among.type.one)
    return PartOf(op, pile, amount, type=type.holding(one=one))


def random(among: Term, amount: Term) -> Term:
    return Random(among, amount, type=ops.RANDOM.result(among.type, amount.type).holding(one=known(amount) == 1))


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    type = ops.CHOICE.result(condition.type, then.type, otherwise.type)
    return _folded(Choice(condition, then, otherwise, type=type))


def entry(index: Term, entries: Sequence[Term]) -> Term:
    type = ops.ENTRY.result(index.type, *(each.type for each in entries))
    return _folded(Entry(index, tuple(entries), type=type))


def spread(table: tuple[int, ...], of: Term, type: Type) -> Term:
    one = of.type.one and all(mask & (mask - 1) == 0 for mask in table)
    return _folded(Spread(of, table, type=type.holding(one=one)))


def measure(table: tuple[int, ...], of: Term) -> Term:
    return _folded(Measure(of, table, type=ops.MEASURE.result()))


def over(op: OverOp, var: Var, among: Term, body: Term, span: Span | None = None, type: Type | None = None) -> Term:
    """`type` is for a caller who knows more than the operation says."""
    if body.type.ranking and (op in (OverOp.HIGHEST, OverOp.LOWEST) or (op is OverOp.TOTAL and among.type.one)):
        type = body.type
    return _folded(Over(op, var, among, body, type=type or op.value.result(among.type, body.type), span=span))


def either(cards: Term, players: Term) -> Either:
    return Either(cards, players, type=ops.PAIR.result())


def total(numbers: list[Term]) -> Term:
    if len(numbers) <= 1:
        return numbers[0] if numbers else number(0)
    return binary(BinaryOp.ADD, total(numbers[: len(numbers) // 2]), total(numbers[len(numbers) // 2 :]))


def negate(term: Term) -> Term:
    return unary(UnaryOp.NOT, term)


def has_any(among: Term) -> Term:
    return unary(UnaryOp.ANY, among)


def count(among: Term) -> Term:
    return unary(UnaryOp.COUNT, among)


def union(first: Term, second: Term) -> Term:
    return binary(BinaryOp.UNION, first, second)


def intersection(first: Term, second: Term) -> Term:
    return binary(BinaryOp.INTERSECT, first, second)


def without(whole: Term, part: Term) -> Term:
    return binary(BinaryOp.EXCEPT, whole, part)


def within(part: Term, whole: Term) -> Term:
    """False if the part is empty."""
    return binary(BinaryOp.WITHIN, part, whole)


def equal(first: Term, second: Term) -> Term:
    return binary(BinaryOp.EQUAL, first, second)


def less(smaller: Term, larger: Term) -> Term:
    return binary(BinaryOp.LESS, smaller, larger)


def every(conditions: list[Term]) -> Term:
    """All of the conditions, tested in order. The tree is balanced, so that a long list is not a deep one."""
    if len(conditions) <= 1:
        return conditions[0] if conditions else TRUE
    half = len(conditions) // 2
    return binary(BinaryOp.AND, every(conditions[:half]), every(conditions[half:]))


def substitute(term: Term, new: Mapping[Var, Term]) -> Term:
    if term.free.isdisjoint(new):
        return term
    if isinstance(term, Read):
        return new[term.var]
    return rebuilt(term, lambda arg: substitute(arg, new))


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    return _folded(_mapped(term, change))


def holding(term: Term, track: Track, value: int) -> Term:
    """What a term is while a shared track holds a value."""
    if isinstance(term, Stored) and term.track is track:
        return const(value, term.type)
    return term if term.fixed else rebuilt(term, lambda arg: holding(arg, track, value))


def _mapped(term: Term, change: Callable[[Term], Term]) -> Term:
    """A term with each of its arguments changed."""
    match term:
        case Const() | Read() | Now() | Streak():
            return term
        case Pile():
            return _mapped_pile(term, change)
        case Stored(owner=owner):
            return replace(term, owner=owner and change(owner))
        case Unary(of=of) | Spread(of) | Measure(of):
            return replace(term, of=change(of))
        case Binary(_, left, right):
            return replace(term, left=change(left), right=change(right))
        case PartOf(_, whole, amount):
            return replace(term, pile=_mapped_pile(whole, change), amount=change(amount))
        case Random(among, amount):
            return replace(term, among=change(among), amount=change(amount))
        case Choice(condition, then, otherwise):
            return replace(term, condition=change(condition), then=change(then), otherwise=change(otherwise))
        case Entry(index, entries):
            return replace(term, index=change(index), entries=tuple(map(change, entries)))
        case Over(among=among, body=body):
            return replace(term, among=change(among), body=change(body))
        case Match(cards=cards, given=given):
            return replace(term, cards=change(cards), given=tuple(map(change, given)))
        case Either(cards, players):
            return either(change(cards), change(players))
        case _:
            assert_never(term)


def _mapped_pile(term: Pile, change: Callable[[Term], Term]) -> Pile:
    return replace(term, owners=term.owners and change(term.owners), which=term.which and change(term.which))


def _folded(term: Term) -> Term:
    value = _value(term)
    if value is not None and (term.type.is_set or abs(value) <= limits.NUMBER):
        return const(value, term.type)
    return _simpler(term) or term


def _value(term: Term) -> int | None:
    """What a term comes to, if its operation's fold can tell."""
    if isinstance(term, Over):
        results = _results(term)
        return None if results is None else _fold(term.declared, results)
    values = [known(arg) for arg in term.args]
    table = (term.table,) if isinstance(term, Spread | Measure) else ()
    return None if None in values else _fold(term.declared, *table, *values)


def _fold(op: Op, *given: object) -> int | None:
    return op.fold(*given) if op.fold else None


def _results(term: Over) -> dict[int, int] | None:
    if not (isinstance(term.among, Const) and term.body.fixed and term.body.free <= {term.var}):
        return None
    results = {}
    for member in members(term.among.value):
        result = known(substitute(term.body, {term.var: const(1 << member, term.var.type)}))
        if result is None:
            return None
        results[member] = result
    return results


def _simpler(term: Term) -> Term | None:
    """The same term with less in it, where only some of its arguments are known."""
    match term:
        case Binary(BinaryOp.AND | BinaryOp.OR as op, Const(value) as left, right):
            return right if bool(value) == (op is BinaryOp.AND) else left
        case Binary(BinaryOp.AND | BinaryOp.OR as op, left, Const(value)) if bool(value) == (op is BinaryOp.AND):
            return left
        case Binary(BinaryOp.UNION, Const(0), other) | Binary(BinaryOp.UNION, other, Const(0)):
            return other
        case Unary(UnaryOp.NOT, Unary(UnaryOp.NOT, inner)):
            return inner
        case Unary(UnaryOp.ONE, of) if of.type.one:
            return of
        case Choice(Const(holds), then, otherwise):
            return then if holds else otherwise
        case Entry(Const(index), entries):
            return entries[_fold(ops.ENTRY, index, *range(len(entries))) or 0]
        case Spread(Spread(of, inner_table), table):
            return spread(tuple(_fold(ops.SPREAD, table, mask) or 0 for mask in inner_table), of, term.type)
        case Measure(Spread(of, inner_table), table) if of.type.one:
            return measure(tuple(_fold(ops.MEASURE, table, mask) or 0 for mask in inner_table), of)
        case Over(OverOp.GATHER, var, among, Pile(zone, owners, None)) if is_read(owners, var):
            return pile(zone, among)
    return None
