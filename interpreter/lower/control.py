"""Branches, loops and turns that may stop for a decision, and so are written as blocks (see `frames.py`)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed.effects import Eliminate
from cardwright.dsl.typed.nodes import (
    Act,
    Choose,
    Group,
    Settle,
    Statement,
    TakeTurns,
    bodies,
)
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import PLAYERS, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import bit, truth
from cardwright.interpreter.lower.effects import Effects
from cardwright.interpreter.lower.frames import Frames

ACTIVE = slot("now.active")


class Control:
    def __init__(self, effects: Effects, frames: Frames) -> None:
        self.frames = frames
        self.firings = effects.firings
        self.code = effects.code
        self.value = effects.expressions.value
        self.game = self.code.layout.game
        # The blocks at which a turn, each action and the settling start.
        self.turn = frames.block()
        self.entries = {action: frames.block() for action in self.game.actions}
        self.settling = frames.block() if self.game.settling else 0
        self.chain: list[ir.Expr] = []  # while `settling` is being written: its links left, and the rules to name
        self.waits: Callable[[Statement], bool] = cache(self._waits)
        self.sitters = not self.game.sitting_out.fixed
        self.eliminates = self.sitters or any(isinstance(each, Eliminate) for each in self.game.statements)

    def _waits(self, statement: Statement) -> bool:
        if isinstance(statement, Group) and statement.shared:
            return True  # it leaves the block, as a decision does
        inner = (each for body in bodies(statement) for each in body)
        return isinstance(statement, Choose | Act | TakeTurns | Settle) or any(map(self.waits, inner))

    def fork(self, condition: ir.Expr, then: Callable[[], None], otherwise: Callable[[], None] = lambda: None) -> None:
        """An `if` whose sides may wait."""
        code, frames = self.code, self.frames
        if isinstance(condition, ir.Const):
            return then() if condition.value else otherwise()
        end = frames.block()
        with code.when(condition):
            then()
            code.give(end)
        otherwise()
        frames.go_on(end)
        return None

    @contextmanager
    def loop(self, condition: Callable[[], ir.Expr], span: Span, waits: bool) -> Iterator[None]:
        code, frames = self.code, self.frames
        if not waits:
            with code.loop(ir.ONE):
                with code.when(ir.op("not", truth(condition()))):
                    code.out.append(ir.Break())
                code.do("spend", code.place(span))
                yield
            return
        head, end = frames.go_on(), frames.block()
        with code.when(ir.op("not", truth(condition()))):
            code.give(end)
        code.do("spend", code.place(span))
        yield
        code.give(head)
        frames.start(end)

    @contextmanager
    def over(
        self, var: Var, among: Term | ir.Expr, span: Span, waits: bool, start: Term | None = None
    ) -> Iterator[None]:
        """Loop over a snapshot of a set: cards top first, players round from `start`, anything else lowest first."""
        code, frames = self.code, self.frames
        members = self.value(among) if isinstance(among, Term) else among
        with frames.scope(waits):
            if ir.member(members) is not None:
                frames.variable(var, members)
                yield
                return
            left = frames.variable(Var("left", var.type.holding(one=False)), members)
            due = frames.variable(Var("due", PLAYERS), self.value(start)) if start else None
            with self.loop(lambda: left, span, waits), frames.scope(waits):
                if due:
                    with code.when(ir.op("eq", ir.op("and", due, left), 0)):
                        code.set(due, call("next_among", left, due))
                first = code.fresh(
                    call("first_card", left) if var.type.kind == "cards" else ir.op("lowest", due or left)
                )
                code.set(left, ir.op("xor", left, bit(first)))
                frames.variable(var, bit(first))
                yield

    def wait(self) -> None:
        self.firings.change()
        resume = self.frames.block()
        self.code.give(call("wait", resume))
        self.frames.start(resume)

    def enter(self, seat: ir.Expr, block: ir.Expr | int, span: Span) -> None:
        """Run a block in a frame of its own, with `seat` as `me`, and go on here once it leaves."""
        back = self.frames.block()
        self.code.do("enter", seat, back, self.code.place(span))
        self.code.give(block)
        self.frames.start(back)

    def run_action(self, span: Span) -> None:
        """Carry out the move in `work` as an action."""
        self.enter(slot("now.player"), slot("ENTRY", slot("work.option")), span)

    def settle(self, span: Span) -> None:
        if self.settling:
            self.enter(ACTIVE, self.settling, span)

    def check_endings(self) -> None:
        if self.game.endings:
            with self.code.when(ir.op("not", call("endings"))):
                self.code.give(0)

    def end_in_a_tie(self, span: Span) -> None:
        self.code.give(call("finish", ir.EMPTY, ir.EMPTY, self.code.place(span)))

    def sits_out(self, who: Term) -> ir.Expr:
        """Whether the action that is due from a player is missed."""
        return call("sits_out", ir.op("highest", self.value(who))) if self.eliminates else ir.ZERO

    def take_turns(self, first: Term | None, until: Term, span: Span) -> None:
        code = self.code
        if first is not None:
            fresh = ir.op("not", slot("now.resuming"))
            with code.when(fresh), code.each(self.value(first), at_most_one=True) as seat:
                code.set(slot("now.next_turn"), ir.op("add", seat, 1))
        code.set(slot("now.resuming"), 0)

        def going() -> ir.Expr:
            code.do("settle_turn")
            if self.sitters:
                return code.choose(call("playing"), lambda: ir.op("not", self.value(until)), lambda: ir.ZERO)
            return ir.op("not", self.value(until))

        with self.loop(going, span, True):
            with code.when(ir.op("eq", slot("now.everyone"), 0)):
                self.end_in_a_tie(span)
            self.enter(ACTIVE, self.turn, span)
            # Endings are checked before each decision; a turn that asks nothing counts as one.
            with code.when(ir.op("eq", slot("now.moves_before_turn"), slot("now.moves"))):
                self.check_endings()
            code.do("pass_turn")
