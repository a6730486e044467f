"""The statements that ask players something: `choose`, `take an action`, and either of them at once."""

from collections.abc import Callable

from cardwright.dsl.typed.nodes import (
    Act,
    Action,
    AtOnce,
    Body,
    Choose,
    Option,
)
from cardwright.dsl.typed.types import CONDITION, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.control import Control
from cardwright.interpreter.lower.options import Options, argument

Writer = Callable[[Body], None]


class Decisions:
    def __init__(self, control: Control, options: Options, body: Writer, lines: Writer) -> None:
        """`body` and `lines` are those of `Statements`, for what stands under a decision."""
        self.control, self.options, self.body, self.lines = control, options, body, lines
        self.frames, self.code, self.value, self.game = control.frames, control.code, control.value, control.game
        self._first_option: dict[Choose, int] = {}
        self._offers: dict[tuple[frozenset[str] | None, bool], list[int]] = {}

    def choose(self, choose: Choose) -> None:
        asked = self.frames.variable(Var("asked", CONDITION), self._prompt(choose))

        def ask() -> None:
            if not self.control.chain:  # what is set off together is over before anyone has won
                self.control.check_endings()
            self.control.wait()
            self.code.do("announce")

        self.control.fork(asked, ask)
        self._chosen(choose, asked)

    def _chosen(self, choose: Choose, asked: ir.Expr) -> None:
        for index, option in enumerate(choose.options, self._first_option[choose]):
            (pick,) = option.picks
            made = ir.select(asked, ir.op("eq", slot("work.option"), index), ir.ZERO) if choose.also else asked
            with self.code.binding({option.me: self.value(choose.who)}):
                self.frames.picked(pick, ir.select(made, argument(pick, 0), ir.Const(0, pick.var.type.is_set)), made)

    def act(self, act: Act) -> None:
        def ask() -> None:
            self.control.wait()
            self.code.do("announce")
            self._take_action(act)

        self.control.settle(act.span)
        self.control.check_endings()
        self.control.fork(
            ir.op("not", self.control.sits_out(act.who)), lambda: self._unless_stuck(self._able(act), ask, act)
        )

    def _able(self, act: Act) -> ir.Expr:
        """Put the question. Where play goes on without an answer, everyone sees that there was none."""
        if act.otherwise is None:
            return self._prompt(act)
        able = self.code.fresh(self._prompt(act))
        with self.code.when(ir.op("not", able)):
            self.options.had_none(act, [option for option, _, _ in self._offered(act)])
        return able

    def _unless_stuck(self, able: ir.Expr, then: Callable[[], None], act: Act) -> None:
        otherwise = act.otherwise
        if otherwise is not None:
            self.control.fork(able, then, lambda: self.body(otherwise))
            return
        with self.code.when(ir.op("not", able)):
            self.code.do("fail", codes.NO_MOVE, self.code.place(act.span))
        then()

    def _take_action(self, act: Act) -> None:
        if act.once_chosen:
            with self.frames.scope(False):
                self.frames.variable(act.chosen, self.options.played(self._actions(act)))
                self.lines(act.once_chosen)
        self.control.run_action(act.span)

    def at_once(self, together: AtOnce) -> None:
        code, decision, span = self.code, together.decision, together.span
        with code.when(slot("now.committed")):
            code.do("fail", codes.NESTED_AT_ONCE, code.place(span))
        self.control.check_endings()
        with self.frames.scope(True):
            group = self.frames.variable(Var("group", together.members.type), self.value(together.members))
            code.set(slot("now.sealed"), 1)
            with self.control.over(together.var, group, span, True):
                out = self.control.sits_out(decision.who) if isinstance(decision, Act) else ir.ZERO
                self.control.fork(ir.op("not", out), lambda: self._ask_unseen(decision))
            code.do("unseal")
            waits = isinstance(decision, Act) or any(map(self.control.waits, together.body))
            with self.control.over(together.var, group, span, waits):
                seat = code.hold(ir.op("highest", code.values[together.var]))
                asked = code.fresh(ir.op("has", slot("now.committed"), seat))
                code.do("release", seat)
                if isinstance(decision, Choose):
                    self._chosen(decision, asked)
                else:
                    self._take_chosen_action(decision, asked)
                self.lines(together.body)

    def _ask_unseen(self, decision: Choose | Act) -> None:
        able = self._prompt(decision)
        if isinstance(decision, Act) and decision.otherwise is None:
            self._unless_stuck(able, self._commit, decision)
        else:
            self.control.fork(able, self._commit)

    def _take_chosen_action(self, act: Act, asked: ir.Expr) -> None:
        """Moves chosen at once have all been made, so one takes effect even if an earlier one put its player out."""
        due = (
            ir.select(asked, ir.ONE, ir.op("not", self.control.sits_out(act.who)))
            if self.control.eliminates
            else ir.ONE
        )
        self.control.fork(due, lambda: self._unless_stuck(asked, lambda: self._take_action(act), act))

    def _commit(self) -> None:
        self.control.wait()
        self.code.do("commit")

    def _prompt(self, decision: Choose | Act) -> ir.Expr:
        """Put the question, and give whether there is any answer."""
        source: ir.Expr = ir.ZERO
        if isinstance(decision, Choose):
            options = [self.options.add(option, {}) for option in decision.options]
            self._first_option[decision] = options[0]
        else:
            options = self._actions(decision)
            if decision.source is not None:
                source = ir.op("add", self.options.expressions.the_zone(decision.source, decision.span), 1)
        seat = ir.op("highest", self.value(decision.who))
        return call("prompt", seat, self.options.prompt(options, decision.span), source)

    def _actions(self, act: Act) -> list[int]:
        key = (act.verbs, act.source is None)
        if key not in self._offers:
            self._offers[key] = self.options.of_actions(self._offered(act))
        return self._offers[key]

    def _offered(self, act: Act) -> list[tuple[Option, Action, int]]:
        return [
            (action.option, action, self.control.entries[action])
            for action in self.game.actions
            if action.answering is None
            and (act.verbs is None or action.option.verb in act.verbs)
            and (act.source is None or any(pick.source for pick in action.option.picks))
        ]
