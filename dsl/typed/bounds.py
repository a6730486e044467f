"""What a term may come to for a seat that cannot see all that it reads, as two more terms: its least and its most.

For a set these are the members that it must have and those that it may have; for a condition, whether it must hold
and whether it may. The seat can place the cards KNOWN, and supposes that the cards SUPPOSED lie in the pile THERE.
Whatever is not understood here may come to anything, so a bound is never wrong, and none can fail in play.
"""

from collections.abc import Callable, Iterable
from functools import partial

from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import (
    Binary,
    Choice,
    Const,
    Entry,
    Measure,
    Now,
    Over,
    PartOf,
    Pile,
    Read,
    Spread,
    Stored,
    Term,
    Unary,
)
from cardwright.dsl.typed.types import CARDS, CONDITION, NUMBER, PLAYERS, Var

KNOWN, THERE, SUPPOSED = (Var(name, CARDS) for name in ("known", "there", "supposed"))
Range = tuple[Term, Term]  # twice the same term, where the seat can work it out
_NESTED = 2  # loops any deeper than this spend a budget that can run out


def _and(first: Term, second: Term) -> Term:
    return build.binary(BinaryOp.AND, first, second)


def _or(first: Term, second: Term) -> Term:
    return build.binary(BinaryOp.OR, first, second)


def _inside(part: Term, whole: Term) -> Term:
    return build.negate(build.has_any(build.without(part, whole)))


def _nothing(like: Term) -> Term:
    return build.const(0, like.type)


class Bounds:
    """`public` are the variables whose values every seat has heard."""

    def __init__(self, game: Checked, public: Iterable[Var]) -> None:
        self.game, self.public = game, set(public)
        self.piles: list[Term] = []  # those of which something may be supposed
        self._heard = frozenset(self.public)
        self._loops = 0

    def may_hold(self, condition: Term) -> Term:
        return self._range(condition)[1]

    def _range(self, term: Term) -> Range:
        """Of a set or a condition."""
        found = self._found(term)
        if found or term.type == CONDITION:
            return found or (build.FALSE, build.TRUE)
        attribute, kind = term.type.attribute, term.type.kind
        size = (
            len(attribute.labels) if attribute else len(self.game.deck.names) if kind == "cards" else self.game.players
        )
        return _nothing(term), build.const((1 << size) - 1, term.type)

    def _exact(self, term: Term) -> Term | None:
        found = self._found(term)
        return found[0] if found and found[0] is found[1] else None

    def _found(self, term: Term) -> Range | None:
        match term:
            case Const() | Now():
                return term, term
            case Read(var):
                return (term, term) if var in self.public else None
            case Pile():
                return self._pile(term)
            case Stored(track):
                hidden = track.secret or track.owner == "card" or track.type.kind == "cards"
                return None if hidden else self._same(term, [self._found(arg) for arg in term.args])
            case Unary():
                return self._unary(term)
            case Binary():
                return self._binary(term)
            case Over() if self._loops < _NESTED:
                return self._over(term)
            case Choice():
                return self._choice(term)
            case Spread(of, table):
                ends = self._range(of)
                return self._same(term, [ends]) or _each(ends, lambda end: build.spread(table, end, term.type))
            case PartOf(pile=pile):
                seen = pile.zone.face_up and all(self._exact(arg) is arg for arg in term.args)
                return (term, term) if seen else None
            case Measure() | Entry():
                return self._same(term, [self._found(arg) for arg in term.args])
        return None

    def _same(self, term: Term, parts: list[Range | None]) -> Range | None:
        """The term itself, if the seat can work out each of its arguments."""
        if any(part is None or part[0] is not part[1] for part in parts):
            return None
        exact = {arg: part[0] for arg, part in zip(term.args, parts, strict=True) if part}
        same = term if all(arg is new for arg, new in exact.items()) else build.rebuilt(term, exact.__getitem__)
        return same, same

    def _whole_pile(self, pile: Pile) -> Term | None:
        """The pile, if the seat can tell which it is. It then sees how many cards are in it."""
        same = self._same(pile, [self._found(arg) for arg in pile.args]) if pile.zone.owner != "card" else None
        return same and same[0]

    def _pile(self, term: Pile) -> Range | None:
        pile = self._whole_pile(term)
        if pile is None or term.zone.face_up:
            return None if pile is None else (pile, pile)
        count = {"player": self.game.players, "team": self.game.sides}.get(term.zone.owner)
        owners = build.const((1 << count) - 1, PLAYERS) if count else None
        # In a loop it may be any pile of its zone.
        self.piles.append(pile if pile.free <= self._heard else build.pile(term.zone, owners))
        known, nothing = build.read(KNOWN), _nothing(pile)
        supposed = build.choice(
            build.has_any(build.intersection(pile, build.read(THERE))), build.read(SUPPOSED), nothing
        )
        unknown = build.choice(
            build.has_any(build.without(pile, known)),
            build.without(build.const(self.game.deck.all, CARDS), known),
            nothing,
        )
        return _each((supposed, unknown), lambda more: build.union(build.intersection(pile, known), more))

    def _unary(self, term: Unary) -> Range | None:
        op, of = term.op, term.of
        if op in (UnaryOp.ANY, UnaryOp.COUNT):
            match of:
                case Binary(BinaryOp.INTERSECT, Const(self.game.deck.all), Pile() as pile) | (Pile() as pile):
                    if whole := self._whole_pile(pile):
                        return (size := build.unary(op, whole)), size
        if op.value.hides and op is not UnaryOp.SOURCE:
            return None
        low, high = self._range(of)
        if op is UnaryOp.SOURCE:
            return low, high
        if op is UnaryOp.ONE:  # it matters only where the rules got this far, and then there was no more than one
            return ((first := build.unary(UnaryOp.FIRST, low)), first) if low is high else (low, high)
        if low is high:
            return self._same(term, [(low, high)])
        if op is UnaryOp.NOT:
            return build.negate(high), build.negate(low)
        return _each((low, high), lambda end: build.unary(op, end)) if op in (UnaryOp.ANY, UnaryOp.COUNT) else None

    def _binary(self, term: Binary) -> Range | None:
        op, numbers = term.op, term.left.type == NUMBER
        if op in (BinaryOp.DIVIDE, BinaryOp.MOD) and not terms.known(term.right):
            return None
        if op is BinaryOp.MULTIPLY and not any(isinstance(arg, Const) for arg in term.args):
            return None
        left, right = map(self._found if numbers else self._range, (term.left, term.right))
        if left is None or right is None:
            return None
        if same := self._same(term, [left, right]):
            return same
        (low, high), (other_low, other_high), apply = left, right, partial(build.binary, op)
        match op:
            case BinaryOp.AND | BinaryOp.OR | BinaryOp.UNION | BinaryOp.INTERSECT | BinaryOp.ADD:
                return apply(low, other_low), apply(high, other_high)
            case BinaryOp.EXCEPT | BinaryOp.SUBTRACT:
                return apply(low, other_high), apply(high, other_low)
            case BinaryOp.LESS:
                return build.less(high, other_low), build.less(low, other_high)
            case BinaryOp.WITHIN:
                may = _and(build.has_any(build.intersection(high, other_high)), _inside(low, other_high))
                return _and(build.has_any(low), _inside(high, other_low)), may
            case BinaryOp.EQUAL if numbers:
                must = build.negate(_or(build.less(low, other_high), build.less(other_low, high)))
                return must, build.negate(_or(build.less(high, other_low), build.less(other_high, low)))
            case BinaryOp.EQUAL if term.left.type.is_set:
                must = _and(_inside(high, other_low), _inside(other_high, low))
                return must, _and(_inside(low, other_high), _inside(other_low, high))
        return None

    def _choice(self, term: Choice) -> Range | None:
        must, may = self._range(term.condition)
        then, other = map(self._found if term.type == NUMBER else self._range, (term.then, term.otherwise))
        if then is None or other is None:
            return None
        if must is may:
            ends = [build.choice(must, *sides) for sides in zip(then, other, strict=True)]
            return self._same(term, [(must, may), then, other]) or (ends[0], ends[1])
        if term.type == NUMBER:
            return None
        meet, join = (_and, _or) if term.type == CONDITION else (build.intersection, build.union)
        low, high = (
            build.choice(must, then[end], build.choice(may, either(then[end], other[end]), other[end]))
            for end, either in enumerate((meet, join))
        )
        return low, high

    def _over(self, term: Over) -> Range | None:
        op, var, among = term.op, term.var, self._range(term.among)
        outer, self.public = self.public, self.public | {var}
        self._loops += 1
        body = self._found(term.body) if term.body.type == NUMBER else self._range(term.body)
        self._loops -= 1
        self.public = outer
        if body is None or (same := self._same(term, [among, body])):
            return body and same
        if op in (OverOp.FILTER, OverOp.GATHER):
            return build.over(op, var, among[0], body[0]), build.over(op, var, among[1], body[1])
        measure = body[0]
        if measure is not body[1]:
            return None
        sure = build.has_any(among[0])
        highest, lowest = (
            [build.over(best, var, end, measure) for end in among] for best in (OverOp.HIGHEST, OverOp.LOWEST)
        )
        if op in (OverOp.WITH_HIGHEST, OverOp.WITH_LOWEST):
            beaten = build.less(measure, highest[0]) if op is OverOp.WITH_HIGHEST else build.less(lowest[0], measure)
            return _nothing(term), build.over(OverOp.FILTER, var, among[1], build.negate(_and(sure, beaten)))
        if not (isinstance(measure, Measure) and min(measure.table) >= 0):
            return None
        if op is OverOp.LOWEST:  # that of nothing is 0
            return build.choice(sure, lowest[1], build.number(0)), build.choice(sure, lowest[0], highest[1])
        return _each(among, lambda end: build.over(op, var, end, measure))


def _each(ends: Range, change: Callable[[Term], Term]) -> Range:
    return change(ends[0]), change(ends[1])
