"""The terms that go through the members of a set: with masks and tables where they allow, else one by one."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager

from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import BinaryOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Over, Term, Unary
from cardwright.dsl.typed.types import Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.lower.code import Code, bit
from cardwright.interpreter.lower.foresight import conjuncts, wanted_set
from cardwright.interpreter.lower.pools import shape

_NESTED = 32  # the most conditions that are written as one `if` inside another


class Loops:
    def __init__(self, code: Code, value: Callable[[Term], ir.Expr]) -> None:
        self.code, self.layout, self.value = code, code.layout, value
        self.depth = 0  # of the loops that are being written
        self._tables: dict[Hashable, tuple[int, ...] | None] = {}

    def any_seat(self, among: Over) -> ir.Expr:
        """Ask seat by seat, and stop at the first. This is written out for each seat, so it counts as a loop."""
        seats, test, code = among.among, among.body, self.code
        present = code.hold(self.value(seats))

        def holds(seat: int) -> ir.Expr:
            with code.binding({among.var: bit(seat)}):
                return self.value(test)

        def from_seat(seat: int) -> ir.Expr:
            if seat == self.layout.game.players:
                return ir.ZERO
            here = code.choose(ir.op("has", present, seat), lambda: holds(seat), lambda: ir.ZERO)
            return code.choose(here, lambda: ir.ONE, lambda: from_seat(seat + 1))

        self.depth += 1
        found = code.hold(from_seat(0))
        self.depth -= 1
        return found

    @contextmanager
    def _over(self, among: ir.Expr, var: Var, at_most_one: bool, base: ir.Expr | None = None) -> Iterator[ir.Expr]:
        looping = not at_most_one and ir.member(among) is None
        self.depth += looping
        with self.code.each(among, at_most_one=at_most_one) as member:
            if self.depth > 2:
                self.code.do("spend", self.code.place(None))
            with self.code.binding({var: bit(member) if base is None else ir.op("add", base, member)}):
                yield member
        self.depth -= looping

    def _tabled(self, var: Var, body: Term) -> tuple[int, ...] | None:
        """What a term gives for each member, if it depends on nothing else."""
        if not (var.type.is_set and body.fixed and body.free <= {var}):
            return None
        key = (var.type, body.type, shape(body, var))  # each of a thousand cards' moves may ask the same
        if key not in self._tables:
            size = self.layout.everything(var.type).bit_length()
            found = [terms.known(build.substitute(body, {var: build.const(1 << at, var.type)})) for at in range(size)]
            self._tables[key] = None if None in found else tuple(each or 0 for each in found)
        return self._tables[key]

    @contextmanager
    def _results(self, term: Over, among: ir.Expr) -> Iterator[tuple[ir.Expr, ir.Expr]]:
        """Loop over a set, giving each member and the body's result for it."""
        table, body = self._tabled(term.var, term.body), term.body
        with self._over(among, term.var, term.among.type.one) as member:
            yield (
                member,
                self.value(body) if table is None else self.layout.lookup(table, member, mask=body.type.is_set),
            )

    def sum(self, term: Over, op: str) -> ir.Expr:
        among, found = self.value(term.among), self.code.fresh(ir.Const(0, term.type.is_set))
        with self._results(term, among) as (_, each):
            self.code.set(found, ir.op(op, found, each))
        return found

    def best(self, term: Over, *, highest: bool) -> ir.Expr:
        """The best result; or, where the term is a set, the members that have it."""
        code, among = self.code, self.value(term.among)
        found, first = code.fresh(ir.Const(0, term.type.is_set)), code.fresh(ir.ONE)
        best = code.fresh(ir.ZERO) if term.type.is_set else found
        with self._results(term, among) as (member, result):
            each = code.hold(result)
            with code.when(ir.select(first, ir.ONE, ir.op("lt", *((best, each) if highest else (each, best))))):
                code.set(first, 0)
                code.set(best, each)
                if best is not found:
                    code.set(found, ir.EMPTY)
            if best is not found:
                with code.when(ir.op("eq", each, best)):
                    code.set(found, ir.op("or", found, bit(member)))
        return found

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
        negated = test.of if isinstance(test, Unary) and test.op is UnaryOp.NOT else None
        if isinstance(named := wanted_set(var, negated or test), Const):
            return ir.op("andnot" if negated else "and", among, ir.Const(named.value, True))
        if (table := self._tabled(var, test)) is not None:
            return ir.op("and", among, ir.Const(sum(1 << at for at, holds in enumerate(table) if holds), True))
        if (wanted := wanted_set(var, test)) is not None:
            return ir.op("and", among, self.value(wanted))
        among = code.hold(among)
        if 1 < len(parts := conjuncts(negated or test)) <= _NESTED:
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
            return code.hold(ir.op("xor", among, inner(among, negated)))
        if isinstance(test, Binary) and test.op is BinaryOp.OR:
            first, other = code.hold(inner(among, test.left)), test.right
            left = code.hold(ir.op("xor", among, first))
            return ir.op("or", first, code.hold(code.choose(left, lambda: inner(left, other), lambda: ir.EMPTY)))
        found = code.fresh(ir.EMPTY)
        with self._over(among, var, at_most_one, base) as member, code.when(self.value(test)):
            code.set(found, ir.op("or", found, bit(member)))
        return found
