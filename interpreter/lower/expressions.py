"""From terms to expressions of the integer program."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import assert_never

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, PartOp, UnaryOp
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
)
from cardwright.dsl.typed.types import Track
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import DEPTH, Code, bit, truth
from cardwright.interpreter.lower.combinations import Combinations
from cardwright.interpreter.lower.foresight import magnitude
from cardwright.interpreter.lower.loops import Loops
from cardwright.interpreter.lower.piles import by_place, facing
from cardwright.interpreter.lower.pools import one_pile, piles_of

_ARITHMETIC = {
    BinaryOp.ADD: "add",
    BinaryOp.SUBTRACT: "sub",
    BinaryOp.MULTIPLY: "mul",
    BinaryOp.DIVIDE: "div",
    BinaryOp.MOD: "mod",
}
_SPILL = 8  # a part of a term this far down goes into a local, so that no printed expression is deep


class Expressions:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.layout = code.layout
        self.tracks_read: set[Track] = set()
        self.program = code.layout.program
        self.combinations = Combinations(code, self.value, self.the_zone)
        self._depth = 0
        self.loops = Loops(code, self.value)

    def value(self, term: Term) -> ir.Expr:
        self._depth += 1
        try:
            result = self._value(term)
        finally:
            self._depth -= 1
        return self.code.hold(result) if self._depth % _SPILL == _SPILL - 1 else result

    def _value(self, term: Term) -> ir.Expr:
        code, value = self.code, self.value
        match term:
            case Const():
                return ir.Const(term.value, term.type.is_set)
            case Read():
                return code.values[term.var]
            case Now(NowOp.FACE_UP | NowOp.FACE_DOWN as op):
                return facing(self.program, up=op is NowOp.FACE_UP)
            case Now():
                return _now(term.op)
            case Streak():
                same = ir.op("eq", slot("now.last_verb"), self.layout.verb(term.verb))
                return ir.select(same, slot("now.streak"), ir.ZERO)
            case Pile():
                return self._piles(term, None)
            case PartOf():
                return self._piles(term.pile, (_taker(term.op), code.hold(value(term.amount))))
            case Stored():
                self.tracks_read.add(term.track)
                return self.track(term.track, value(term.owner) if term.owner else None)
            case Random():
                drawn = self.draw(term)
                with code.when(slot("now.watching")):
                    self.pick_unseen(drawn, piles_of(term), self.layout.all_seats)
                return drawn
            case Choice(condition, then, otherwise):
                return code.choose(value(condition), lambda: value(then), lambda: value(otherwise))
            case Entry():
                return self._entry(term)
            case Measure():
                return self._measure(term.table, value(term.of))
            case Spread():
                return self._spread(term)
            case Unary():
                return self._unary(term)
            case Binary():
                return self._binary(term)
            case Over():
                return self._each(term)
            case Match():
                return self.combinations.answer(term)
            case Either():
                raise AssertionError("the checker takes one side or the other")
            case _:
                assert_never(term)

    def _unary(self, term: Unary) -> ir.Expr:
        code, value, of = self.code, self.value, term.of
        match term.op:
            case UnaryOp.NOT:
                return ir.op("not", value(of))
            case UnaryOp.ANY:
                if (
                    isinstance(of, Over)
                    and of.op is OverOp.FILTER
                    and of.type.kind == "players"
                    and not self.loops.depth
                ):
                    return self.loops.any_seat(of)
                return truth(value(of))
            case UnaryOp.COUNT:
                return ir.op("count", value(of))
            case UnaryOp.ONE:
                return call("at_most_one", value(of), code.place(term.span))
            case UnaryOp.FIRST:
                whole = code.hold(value(of))
                return ir.op("xor", whole, ir.op("rest", whole))
            case UnaryOp.LEFT:
                return self._neighbours(of, 1)
            case UnaryOp.RIGHT:
                return self._neighbours(of, -1)
            case UnaryOp.NEXT_PLAYER:
                return self._neighbours(of, 0)
            case UnaryOp.HOLDER:
                return call("holder", value(of))
            case UnaryOp.HOST:
                return call("host", value(of))
            case UnaryOp.POSITION | UnaryOp.ABOVE | UnaryOp.BELOW | UnaryOp.AND_ABOVE | UnaryOp.AND_BELOW:
                return by_place(term.op, value(of))
            case UnaryOp.SOURCE:
                elsewhere = slot("HOLDS", ir.op("sub", slot("now.source"), 1))
                given = slot("now.source") if self.layout.plays_elsewhere else ir.ZERO
                return code.choose(given, lambda: elsewhere, lambda: value(of))
            case _:
                assert_never(term.op)

    def _binary(self, term: Binary) -> ir.Expr:
        code, value, left, right = self.code, self.value, term.left, term.right
        match term.op:
            case BinaryOp.ADD | BinaryOp.SUBTRACT | BinaryOp.MULTIPLY | BinaryOp.DIVIDE | BinaryOp.MOD:
                return self._arithmetic(term)
            case BinaryOp.LOWER | BinaryOp.HIGHER:
                return call("smaller" if term.op is BinaryOp.LOWER else "larger", value(left), value(right))
            case BinaryOp.EQUAL:
                return ir.op("eq", value(left), value(right))
            case BinaryOp.LESS:
                return ir.op("lt", value(left), value(right))
            case BinaryOp.AND:
                return code.choose(value(left), lambda: value(right), lambda: ir.ZERO)
            case BinaryOp.OR:
                return code.choose(value(left), lambda: ir.ONE, lambda: value(right))
            case BinaryOp.UNION:
                return ir.op("or", value(left), value(right))
            case BinaryOp.INTERSECT:
                return ir.op("and", value(left), value(right))
            case BinaryOp.EXCEPT:
                return ir.op("andnot", value(left), value(right))
            case BinaryOp.NEXT_AMONG:
                return call("next_among", value(left), value(right))
            case BinaryOp.WITHIN:
                return self._within(left, right)
            case _:
                assert_never(term.op)

    def _each(self, term: Over) -> ir.Expr:
        match term.op:
            case OverOp.FILTER:
                return self.loops.narrow(self.value(term.among), term.var, term.body, at_most_one=term.among.type.one)
            case OverOp.GATHER:
                return self.loops.sum(term, "or")
            case OverOp.TOTAL:
                return self._checked(term, self.loops.sum(term, "add"))
            case OverOp.HIGHEST | OverOp.WITH_HIGHEST:
                return self.loops.best(term, highest=True)
            case OverOp.LOWEST | OverOp.WITH_LOWEST:
                return self.loops.best(term, highest=False)
            case _:
                assert_never(term.op)

    def track(self, track: Track, owner: ir.Expr | None) -> ir.Load:
        index = ir.ZERO if owner is None else ir.op("highest", owner)
        return slot("SETS" if track.type.is_set else "NUMBERS", ir.op("add", index, self.program.first_slot[track]))

    def draw(self, term: Random) -> ir.Expr:
        """A `random` term, without a word to anyone's knowledge."""
        return self.code.fresh(
            call("draw", self.layout.type(term.type), self.value(term.among), self.value(term.amount))
        )

    def cards_in(self, piles: list[Term]) -> ir.Expr:
        found: ir.Expr = ir.EMPTY
        for pile in piles:
            found = self.code.hold(ir.op("or", found, self.value(pile)))
        return found

    def pick_unseen(self, cards: ir.Expr, piles: list[Term] | None, seats: ir.Expr) -> None:
        """Some seats did not see which cards were picked out of these piles."""
        if piles is None or one_pile(piles):
            self.code.do("pick_unseen", cards, seats)
        else:
            self.code.do("pick_among", self.cards_in(piles), cards, seats)

    def the_zone(self, pile: Pile, span: Span | None = None) -> ir.Expr:
        """The number of a zone that has at most one owner. Having none is a fault."""
        first = self.program.first_zone[pile.zone]
        if not pile.among:
            return ir.Const(first)
        owner = self.value(pile.among)
        if ir.member(owner) is None:
            owner = call("at_least_one", owner, self.code.place(span))
        return self.code.hold(ir.op("add", ir.op("highest", owner), first))

    @contextmanager
    def each_zone(self, pile: Pile) -> Iterator[ir.Expr]:
        first = self.program.first_zone[pile.zone]
        owners = self.value(pile.among) if pile.among else bit(0)
        with self.code.each(owners, at_most_one=not pile.among or pile.among.type.one) as owner:
            yield ir.op("add", owner, first)

    def _piles(self, pile: Pile, part: tuple[str, ir.Expr] | None) -> ir.Expr:
        """All of each owner's pile, or the part of each that a kernel function takes."""

        def cards(index: ir.Expr) -> ir.Expr:
            return slot("HOLDS", index) if part is None else call(part[0], index, part[1])

        if not pile.among or terms.exact(pile.among):
            return cards(self.the_zone(pile))
        owners = terms.known(pile.among)
        found: ir.Expr = ir.EMPTY
        if owners is not None and owners.bit_count() <= limits.PLAYERS:
            for owner in members(owners):
                found = ir.op("or", found, cards(ir.Const(self.program.first_zone[pile.zone] + owner)))
            return found
        found = self.code.fresh(ir.EMPTY)
        with self.each_zone(pile) as index:
            self.code.set(found, ir.op("or", found, cards(index)))
        return found

    def _within(self, part: Term, whole: Term) -> ir.Expr:
        inner, outer = self.value(part), self.value(whole)
        if (only := ir.member(inner)) is not None:
            return ir.op("has", outer, only)
        if part.type.one:
            return truth(ir.op("and", inner, outer))
        inner = self.code.hold(inner)
        return ir.select(truth(inner), ir.op("eq", ir.op("andnot", inner, outer), 0), ir.ZERO)

    def _measure(self, table: tuple[int, ...], of: ir.Expr, *, mask: bool = False) -> ir.Expr:
        if (only := ir.member(of)) is not None:
            return self.layout.lookup(table, only, mask=mask)
        return self.layout.lookup((0, *table), ir.op("add", ir.op("highest", of), 1), mask=mask)

    def _neighbours(self, seats: Term, step: int) -> ir.Expr:
        return self._image(self.value(seats), seats.type.one, lambda seat: bit(call("neighbour", seat, step)))

    def _spread(self, term: Spread) -> ir.Expr:
        among, table = self.value(term.of), term.table

        def image(member: ir.Expr) -> ir.Expr:
            if all(mask.bit_count() == 1 for mask in table):
                return bit(self.layout.lookup(tuple(mask.bit_length() - 1 for mask in table), member))
            return self.layout.lookup(table, member, mask=True)

        if term.of.type.one and ir.member(among) is None:
            return self._measure(table, among, mask=True)
        return self._image(among, term.of.type.one, image)

    def _image(self, among: ir.Expr, at_most_one: bool, image: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
        """The union of what each member maps to."""
        if (only := ir.member(among)) is not None:
            return image(only)
        found = self.code.fresh(ir.EMPTY)
        with self.code.each(among, at_most_one=at_most_one) as member:
            self.code.set(found, ir.op("or", found, image(member)))
        return found

    def _entry(self, term: Entry) -> ir.Expr:
        index, entries = term.index, term.entries
        at = self.code.fresh(call("larger", 0, call("smaller", self.value(index), len(entries) - 1)))
        table = tuple(entry.value for entry in entries if isinstance(entry, Const))
        if len(table) == len(entries):
            return self.layout.lookup(table, at, mask=term.type.is_set)
        found = self.code.fresh(ir.Const(0, term.type.is_set))
        for position, entry in enumerate(entries):
            with self.code.when(ir.op("eq", at, position)):
                self.code.set(found, self.value(entry))
        return found

    def _arithmetic(self, term: Binary) -> ir.Expr:
        first, second = self.value(term.left), self.value(term.right)
        if term.op in (BinaryOp.DIVIDE, BinaryOp.MOD) and not (isinstance(second, ir.Const) and second.value):
            second = call("divisor", second, self.code.place(term.span))
        return self._checked(term, ir.op(_ARITHMETIC[term.op], first, second))

    def _checked(self, term: Term, result: ir.Expr) -> ir.Expr:
        safe = magnitude(self.layout, term) <= limits.NUMBER
        return result if safe else call("in_range", result, self.code.place(term.span))


def _now(op: NowOp) -> ir.Expr:
    match op:
        case NowOp.ACTIVE_PLAYER:
            return bit(slot("now.active"))
        case NowOp.TURN_NUMBER:
            return slot("now.turn_number")
        case NowOp.ROUND_NUMBER:
            return slot("now.round_number")
        case NowOp.EVERYONE:
            return slot("now.everyone")
        case NowOp.PHASE:
            return slot("now.phase")
        case NowOp.CANCELLED:
            return slot("CANCELLED", DEPTH)
        case NowOp.WINNERS:
            return slot("now.winners")
        case NowOp.LOSERS:
            return slot("now.losers")
        case NowOp.DECIDER:
            return ir.select(slot("now.ending"), ir.EMPTY, bit(slot("now.player")))
        case NowOp.GAME_OVER:
            return ir.op("ne", slot("now.ending"), 0)
        case NowOp.FACE_UP | NowOp.FACE_DOWN:
            raise AssertionError("which cards those are depends on the game's zones")
        case _:
            assert_never(op)


def _taker(op: PartOp) -> str:
    """The kernel's function for a part of a pile."""
    match op:
        case PartOp.TOP:
            return "top"
        case PartOp.BOTTOM:
            return "bottom"
        case PartOp.AT:
            return "card_at"
        case _:
            assert_never(op)
