"""The conditions of a kind of move. A long run of them that many kinds share is written once, as functions."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Condition
from cardwright.dsl.typed.types import Var, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.code import truth
from cardwright.interpreter.lower.expressions import Expressions

FEW = 8  # conditions in a row that are written where they are tested
Run = tuple[Condition, ...]
_POOL, _BASE = ir.Local("pool", True), ir.Local("base")


class Conditions:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.code = expressions.code
        self._functions: dict[tuple[Run, Var | None], str] = {}

    def require(self, conditions: Sequence[Condition], otherwise: ir.Expr) -> None:
        """Give `otherwise` unless all of them hold."""
        for part in _parts(conditions):
            self._require(part, otherwise)

    def _require(self, run: Run, otherwise: ir.Expr) -> None:
        code = self.code
        with code.within(run[0].rule):
            fails = ir.op("not", self.hold(run)) if run[1:] else self.expressions.value(build.negate(run[0].term))
            with code.when(fails):
                code.give(otherwise)

    def hold(self, run: Run) -> ir.Expr:
        """Whether all of them hold."""
        if (run, None) not in self._functions:
            name = self._functions[run, None] = f"conditions{len(self._functions)}"
            with self.code.function(name):
                self._unless_in_force(run, ir.ONE)
                for part in _halves(run):
                    self._require(part, ir.ZERO)
                self.code.give(1)
        return ir.Call(self._functions[run, None], (), False)

    def narrow(self, pool: ir.Expr, var: Var, conditions: Sequence[Condition], base: ir.Expr | None) -> ir.Expr:
        """The members of a pool for which all of them hold."""
        for part in _parts(conditions):
            pool = self._narrow(pool, var, part, base)
        return pool

    def _narrow(self, pool: ir.Expr, var: Var, run: Run, base: ir.Expr | None) -> ir.Expr:
        code = self.code
        if len(run) == 1:
            with code.within(run[0].rule):
                return code.hold(self.expressions.loops.narrow(code.hold(pool), var, run[0].term, base=base))
        if (run, var) not in self._functions:
            name = self._functions[run, var] = f"conditions{len(self._functions)}"
            with code.function(name, _POOL, _BASE, mask=True):
                self._unless_in_force(run, _POOL)
                left: ir.Expr = _POOL
                for part in _halves(run):
                    left = self._narrow(left, var, part, base and _BASE)
                code.give(left)
        return code.fresh(ir.Call(self._functions[run, var], (pool, base or ir.ZERO), True))

    def _unless_in_force(self, run: Run, result: ir.Expr) -> None:
        """Give a result at once if these are all cards' abilities, and none of the cards is where it has to be."""
        program, needed = self.expressions.program, dict[Zone, int]()
        for each in run:
            if each.only_while is None or each.only_while[0].owner == "card":
                return
            zone, cards = each.only_while
            needed[zone] = needed.get(zone, 0) | cards
        there: ir.Expr = ir.ZERO
        for zone, cards in needed.items():
            for owner in range(program.piles(zone)):
                lying = ir.op("and", slot("HOLDS", program.first_zone[zone] + owner), ir.Const(cards, True))
                there = self.code.hold(ir.select(there, ir.ONE, truth(lying)))
        with self.code.when(ir.op("not", there)):
            self.code.give(result)


def _parts(conditions: Sequence[Condition]) -> Iterator[Run]:
    """Each condition by itself, but for long runs of those that standing rules or earlier rivals add."""
    for (shared, _), same in groupby(conditions, lambda each: (each.forbids, each.rule.kind == "rule")):
        run = tuple(same)
        yield from [run] if shared and len(run) > FEW else zip(run, strict=True)


def _halves(run: Run) -> list[Run]:
    """The cut is at a power of two, so that a run has most of its parts in common with any that it is the start of."""
    if len(run) <= FEW:
        return list(zip(run, strict=True))
    cut = 1 << (len(run) - 1).bit_length() - 1
    return [run[:cut], run[cut:]]
