"""Counting the times that each rule mattered."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardwright.dsl.merge.merged import Rule
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import Code

_MATTER_BY_RUNNING = ("action", "reaction", "turn", "ending")  # to make a move, give a turn or end the game is a change


class Firings:
    """A run of any other rule counts once, when it first changes something or asks somebody."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.numbers = {rule: number for number, rule in enumerate(code.layout.game.merged.rules)}
        self._open: int | None = None  # the rule whose lines are being lowered, if it has to change something

    @contextmanager
    def running(self, rule: Rule | None) -> Iterator[None]:
        """With None, the lines are part of the rule around them."""
        if rule is None:
            yield
            return
        number, outer = self.numbers[rule], self._open
        if rule.kind in _MATTER_BY_RUNNING:
            self._open = None
            self._count(number, ir.ONE)
            yield
        else:
            self._open = number
            self.code.set(slot("UNCOUNTED", number), 1)
            yield
            self.code.set(slot("UNCOUNTED", number), 0)
        self._open = outer

    def change(self, condition: ir.Expr = ir.ONE) -> None:
        """What comes next changes something, if the condition holds."""
        if self._open is not None:
            with self.code.when(condition):
                self._count(self._open, slot("UNCOUNTED", self._open))
                self.code.set(slot("UNCOUNTED", self._open), 0)

    def _count(self, number: int, times: ir.Expr) -> None:
        self.code.emit(codes.FIRED, number)
        self.code.set(slot("FIRINGS", number), ir.op("add", slot("FIRINGS", number), times))
