"""From terms to expressions of the integer program."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Term, Track, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import DEPTH, Code, bit, truth

_DIRECT = {"union": "or", "intersect": "and", "except": "andnot", "equal": "eq", "less": "lt", "count": "count"}
_ARITHMETIC = {"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "mod": "mod"}
_STATE: dict[str, ir.Expr] = {
    "active-player": bit(slot("now.active")),
    "turn-number": slot("now.turn_number"),
    "round-number": slot("now.round_number"),
    "phase": slot("now.phase"),
    "everyone": slot("now.everyone"),
    "cancelled": slot("CANCELLED", DEPTH),
    "winner": slot("now.winners"),
    "loser": slot("now.losers"),
    "game-over": ir.op("ne", slot("now.ending"), 0),
    "decider": ir.select(slot("now.ending"), ir.EMPTY, bit(slot("now.player"))),
}
_SPILL = 8  # a part of a term this far down goes into a local, so that no printed expression is deep
_NESTED = 32  # the most conditions that are written as one `if` inside another


class Expressions:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.layout = code.layout
        self.program = code.layout.program
        self.plays_elsewhere = False  # some action is taken `playing from` a zone
        self._depth = 0
        self._loops = 0

    def value(self, term: Term) -> ir.Expr:
        self._depth += 1
        try:
            result = self._value(term)
        finally:
            self._depth -= 1
        return self.code.hold(result) if self._depth % _SPILL == _SPILL - 1 else result

    def _value(self, term: Term) -> ir.Expr:
        code, op, args, value = self.code, term.op, term.args, self.value
        match op:
            case "const":
                return ir.Const(term.data, term.type.is_set)
            case "var":
                return code.values[term.data]
            case "state":
                return _STATE[term.data]
            case "streak":
                same = ir.op("eq", slot("now.last_verb"), self.layout.verb(term.data))
                return ir.select(same, slot("now.streak"), ir.ZERO)
            case "source" if self.plays_elsewhere:
                elsewhere = slot("HOLDS", ir.op("sub", slot("now.source"), 1))
                return code.choose(slot("now.source"), lambda: elsewhere, lambda: value(args[0]))
            case "source":
                return value(args[0])
            case "zone":
                return self._piles(term, None)
            case "top" | "bottom" | "card_at":
                return self._piles(args[0], (op, code.hold(value(args[1]))))
            case "track":
                return self.track(term.data, value(args[0]) if args else None)
            case "holder" | "host":
                return call(op, value(args[0]))
            case "random":
                drawn = self.draw(term)
                with code.when(slot("now.watching")):
                    code.do("pick_unseen", drawn, ir.Const((1 << self.layout.game.players) - 1, True))
                return drawn
            case "and":
                return code.choose(value(args[0]), lambda: value(args[1]), lambda: ir.ZERO)
            case "or":
                return code.choose(value(args[0]), lambda: ir.ONE, lambda: value(args[1]))
            case "not":
                return ir.op("not", value(args[0]))
            case "choice":
                return code.choose(value(args[0]), lambda: value(args[1]), lambda: value(args[2]))
            case "by":
                return self._entry(term)
            case "any" if args[0].op == "filter" and args[0].type.kind == "players" and not self._loops:
                return self._any_seat(args[0])
            case "any":
                return truth(value(args[0]))
            case "within":
                return self._within(*args)
            case "one":
                return call("at_most_one", value(args[0]), code.place(term.span))
            case "measure":
                return self._measure(term.data, value(args[0]))
            case "spread" | "neighbour":
                return self._image(term)
            case "filter":
                among = value(args[0])
                return self.narrow(among, term.data, args[1], at_most_one=args[0].type.one)
            case _ if op in terms.BINDERS:
                return self._summary(term)
            case _ if op in _ARITHMETIC:
                return self._arithmetic(term)
        return ir.op(_DIRECT[op], *map(value, args))

    def track(self, track: Track, owner: ir.Expr | None) -> ir.Load:
        index = ir.ZERO if owner is None else ir.op("highest", owner)
        return slot("SETS" if track.type.is_set else "NUMBERS", ir.op("add", index, self.program.first_slot[track]))

    def draw(self, term: Term) -> ir.Expr:
        """A `random` term, without a word to anyone's knowledge."""
        return self.code.fresh(call("draw", self.layout.type(term.type), *map(self.value, term.args)))

    def the_zone(self, zone: Term, span: Span | None = None) -> ir.Expr:
        """The number of a zone that has at most one owner. Having none is a fault."""
        first = self.program.first_zone[zone.data]
        if not zone.args:
            return ir.Const(first)
        owner = self.value(zone.args[0])
        if ir.member(owner) is None:
            owner = call("at_least_one", owner, self.code.place(span))
        return self.code.hold(ir.op("add", ir.op("highest", owner), first))

    @contextmanager
    def each_zone(self, zone: Term) -> Iterator[ir.Expr]:
        first = self.program.first_zone[zone.data]
        owners = self.value(zone.args[0]) if zone.args else bit(0)
        with self.code.each(owners, at_most_one=all(owner.type.one for owner in zone.args)) as owner:
            yield ir.op("add", owner, first)

    def _piles(self, zone: Term, part: tuple[str, ir.Expr] | None) -> ir.Expr:
        """All of each owner's pile, or the part of each that a kernel function takes."""

        def cards(index: ir.Expr) -> ir.Expr:
            return slot("HOLDS", index) if part is None else call(part[0], index, part[1])

        if not zone.args or terms.exact(zone.args[0]):
            return cards(self.the_zone(zone))
        owners = terms.known(zone.args[0])
        found: ir.Expr = ir.EMPTY
        if owners is not None and owners.bit_count() <= limits.PLAYERS:
            for owner in members(owners):
                found = ir.op("or", found, cards(ir.Const(self.program.first_zone[zone.data] + owner)))
            return found
        found = self.code.fresh(ir.EMPTY)
        with self.each_zone(zone) as index:
            self.code.set(found, ir.op("or", found, cards(index)))
        return found

    def _any_seat(self, among: Term) -> ir.Expr:
        """Ask seat by seat, and stop at the first. This is written out for each seat, so it counts as a loop."""
        (seats, test), code = among.args, self.code
        present = code.hold(self.value(seats))

        def holds(seat: int) -> ir.Expr:
            with code.binding({among.data: bit(seat)}):
                return self.value(test)

        def from_seat(seat: int) -> ir.Expr:
            if seat == self.layout.game.players:
                return ir.ZERO
            here = code.choose(ir.op("has", present, seat), lambda: holds(seat), lambda: ir.ZERO)
            return code.choose(here, lambda: ir.ONE, lambda: from_seat(seat + 1))

        self._loops += 1
        found = code.hold(from_seat(0))
        self._loops -= 1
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

    def _image(self, term: Term) -> ir.Expr:
        """The union of what each member maps to."""
        code, among = self.code, self.value(term.args[0])

        def image(member: ir.Expr) -> ir.Expr:
            if term.op == "neighbour":
                return bit(call("neighbour", member, term.data))
            if all(mask.bit_count() == 1 for mask in term.data):
                return bit(self.layout.lookup(tuple(mask.bit_length() - 1 for mask in term.data), member))
            return self.layout.lookup(term.data, member, mask=True)

        if (only := ir.member(among)) is not None:
            return image(only)
        if term.op == "spread" and term.args[0].type.one:
            return self._measure(term.data, among, mask=True)
        found = code.fresh(ir.EMPTY)
        with code.each(among, at_most_one=term.args[0].type.one) as member:
            code.set(found, ir.op("or", found, image(member)))
        return found

    def _entry(self, term: Term) -> ir.Expr:
        index, *entries = term.args
        at = self.code.fresh(call("larger", 0, call("smaller", self.value(index), len(entries) - 1)))
        if all(entry.op == "const" for entry in entries):
            return self.layout.lookup(tuple(entry.data for entry in entries), at, mask=term.type.is_set)
        found = self.code.fresh(ir.Const(0, term.type.is_set))
        for position, entry in enumerate(entries):
            with self.code.when(ir.op("eq", at, position)):
                self.code.set(found, self.value(entry))
        return found

    def _arithmetic(self, term: Term) -> ir.Expr:
        first, second = map(self.value, term.args)
        if term.op in ("divide", "mod") and not (isinstance(second, ir.Const) and second.value):
            second = call("divisor", second, self.code.place(term.span))
        return self._checked(term, ir.op(_ARITHMETIC[term.op], first, second))

    def _checked(self, term: Term, result: ir.Expr) -> ir.Expr:
        safe = self.magnitude(term) <= limits.NUMBER
        return result if safe else call("in_range", result, self.code.place(term.span))

    def magnitude(self, term: Term, depth: int = 0) -> int:
        """How far from 0 a number can be, before its own check."""
        if term.op == "const":
            return abs(int(term.data))
        if term.op == "count":
            return self.layout.everything(term.args[0].type).bit_count()
        if term.op == "measure":
            return int(max(map(abs, term.data), default=0))
        if depth > _SPILL or term.op not in (*_ARITHMETIC, "total", "highest", "lowest", "choice", "by"):
            return limits.NUMBER
        parts = term.args if term.op in _ARITHMETIC else term.args[1:]
        sizes = [min(limits.NUMBER, self.magnitude(part, depth + 1)) for part in parts]
        match term.op:
            case "add" | "subtract":
                return sum(sizes)
            case "multiply":
                return sizes[0] * sizes[1]
            case "total":
                return sizes[0] * self.layout.everything(term.args[0].type).bit_count()
        return max(sizes)

    @contextmanager
    def _over(self, among: ir.Expr, var: Var, at_most_one: bool, base: ir.Expr | None = None) -> Iterator[ir.Expr]:
        looping = not at_most_one and ir.member(among) is None
        self._loops += looping
        with self.code.each(among, at_most_one=at_most_one) as member:
            if self._loops > 2:
                self.code.do("spend", self.code.place(None))
            with self.code.binding({var: bit(member) if base is None else ir.op("add", base, member)}):
                yield member
        self._loops -= looping

    def _tabled(self, var: Var, body: Term) -> tuple[int, ...] | None:
        """What a term gives for each member, if it depends on nothing else."""
        if not (var.type.is_set and body.fixed and body.free <= {var}):
            return None
        size = self.layout.everything(var.type).bit_length()
        found = [terms.known(terms.substitute(body, {var: terms.const(1 << at, var.type)})) for at in range(size)]
        return None if None in found else tuple(each or 0 for each in found)

    def _summary(self, term: Term) -> ir.Expr:
        code, (over, body), var = self.code, term.args, term.data
        among, table = self.value(over), self._tabled(var, body)
        found = code.fresh(ir.Const(0, term.type.is_set))
        ranked = term.op not in ("gather", "total")
        first = code.fresh(ir.ONE) if ranked else ir.ONE
        best = code.fresh(ir.ZERO) if term.op.startswith("with") else found
        with self._over(among, var, over.type.one) as member:
            each = self.value(body) if table is None else self.layout.lookup(table, member, mask=body.type.is_set)
            if not ranked:
                code.set(found, ir.op("or" if term.op == "gather" else "add", found, each))
            else:
                each = code.hold(each)
                better = ir.op("lt", *((best, each) if term.op.endswith("highest") else (each, best)))
                with code.when(ir.select(first, ir.ONE, better)):
                    code.set(first, 0)
                    code.set(best, each)
                    if best is not found:
                        code.set(found, ir.EMPTY)
                if best is not found:
                    with code.when(ir.op("eq", each, best)):
                        code.set(found, ir.op("or", found, bit(member)))
        return self._checked(term, found) if term.op == "total" else found

    def narrow(
        self, among: ir.Expr, var: Var, test: Term, *, at_most_one: bool = False, base: ir.Expr | None = None
    ) -> ir.Expr:
        """The members for which a condition holds, found with masks where it allows and one by one otherwise.

        With `base`, the variable is a number: base plus the member.
        """
        code = self.code

        def inner(part: ir.Expr, condition: Term) -> ir.Expr:
            return self.narrow(part, var, condition, at_most_one=at_most_one, base=base)

        if var not in test.free:
            return code.choose(self.value(test), lambda: among, lambda: ir.EMPTY)
        if (table := self._tabled(var, test)) is not None:
            return ir.op("and", among, ir.Const(sum(1 << at for at, holds in enumerate(table) if holds), True))
        if (wanted := self._wanted(var, test)) is not None:
            return ir.op("and", among, self.value(wanted))
        among = code.hold(among)
        negated = test.op == "not"
        if 1 < len(parts := _conjuncts(test.args[0] if negated else test)) <= _NESTED:
            found = code.fresh(among if negated else ir.EMPTY, mask=True)
            with ExitStack() as tests:
                tests.enter_context(code.when(among))
                for part in parts:
                    if var in part.free:
                        among = code.hold(inner(among, part))
                    tests.enter_context(code.when(among if var in part.free else self.value(part)))
                code.set(found, ir.op("xor", found, among))
            return found
        if negated:
            return code.hold(ir.op("xor", among, inner(among, test.args[0])))
        if test.op == "or":
            first = code.hold(inner(among, test.args[0]))
            left = code.hold(ir.op("xor", among, first))
            return ir.op("or", first, code.hold(code.choose(left, lambda: inner(left, test.args[1]), lambda: ir.EMPTY)))
        found = code.fresh(ir.EMPTY)
        with self._over(among, var, at_most_one, base) as member, code.when(self.value(test)):
            code.set(found, ir.op("or", found, bit(member)))
        return found

    def _wanted(self, var: Var, test: Term) -> Term | None:
        """The set that `var is in …` or `var is …` asks the variable to be in."""
        if test.op not in ("within", "equal") or not var.type.is_set:
            return None
        for mine, other in (test.args, test.args[::-1]) if test.op == "equal" else (test.args,):
            if var in other.free or not (test.op == "within" or other.type.one):
                continue
            if mine.op == "var":
                return other
            attribute = mine.type.attribute
            plain = attribute and mine.data == attribute.of_card and all(attribute.of_card)
            if attribute and mine.op == "spread" and mine.args[0].op == "var" and plain:
                return terms.spread(attribute.cards, other, var.type.holding(one=False))
        return None


def _conjuncts(test: Term) -> list[Term]:
    return [part for side in test.args for part in _conjuncts(side)] if test.op == "and" else [test]
