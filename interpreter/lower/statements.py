"""Control flow: conditions, loops, decisions and turns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed.effects import Eliminate
from cardwright.dsl.typed.nodes import (
    Act,
    Action,
    AtOnce,
    Body,
    Choose,
    ForEach,
    Group,
    If,
    Let,
    Option,
    Repeat,
    Settle,
    Statement,
    TakeTurns,
    bodies,
    walk,
)
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CONDITION, NUMBER, PLAYERS, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import bit, truth
from cardwright.interpreter.lower.effects import Effects
from cardwright.interpreter.lower.frames import Frames
from cardwright.interpreter.lower.options import Options, argument
from cardwright.interpreter.lower.visibility import shows_order

ACTIVE = slot("now.active")


class Statements:
    def __init__(self, effects: Effects, frames: Frames, options: Options) -> None:
        self.effects = effects
        self.frames = frames
        self.options = options
        self.code = effects.code
        self.value = effects.expressions.value
        self.game = self.code.layout.game
        self.turn = frames.block()
        self.entries = {action: frames.block() for action in self.game.actions}
        self.settling = frames.block() if self.game.settling else 0
        self._chain: list[ir.Expr] = []  # while `settling` is being written: its links left, and the rules to name
        self._first_option: dict[Choose, int] = {}
        self.waits: Callable[[Statement], bool] = cache(self._waits)
        self._shared: dict[Group, int] = {}  # the block at which each starts
        self._offers: dict[tuple[frozenset[str] | None, bool], list[int]] = {}
        self.sitters = not self.game.sitting_out.fixed
        self.eliminates = self.sitters or any(isinstance(each, Eliminate) for each in self.game.statements)

    def _waits(self, statement: Statement) -> bool:
        if isinstance(statement, Group) and statement.shared:
            return True  # it leaves the block, as a decision does
        inner = (each for body in bodies(statement) for each in body)
        return isinstance(statement, Choose | Act | TakeTurns | Settle) or any(map(self.waits, inner))

    def body(self, body: Body) -> None:
        with self.frames.scope(any(map(self.waits, body))):
            self.lines(body)

    def lines(self, body: Body) -> None:
        code = self.code
        for statement in body:
            match statement:
                case Let():
                    self.frames.variable(statement.var, self.value(statement.term))
                case Settle():
                    self.settle(statement.span)
                case Group(shared=True):
                    self._go_through(statement)
                case Group():
                    self._link(statement)
                    with code.within(statement.rule), self.effects.firings.running(statement.rule):
                        self._group(statement)
                case If():
                    self._if(statement)
                case ForEach():
                    members = self.value(statement.members)
                    if shows_order(statement):
                        members = code.hold(members)
                        with code.when(slot("now.watching")):
                            code.do("hide_order", members)
                    with self.over(statement.var, members, statement.span, self.waits(statement), statement.first):
                        self.body(statement.body)
                case Repeat():
                    self._repeat(statement)
                case Choose():
                    self._choose(statement)
                case Act():
                    self._act(statement)
                case AtOnce():
                    self._at_once(statement)
                case TakeTurns():
                    self.effects.firings.change()
                    self.take_turns(statement.first, statement.until, statement.span)
                case _:
                    self.effects.lower(statement)

    def _group(self, group: Group) -> None:
        """The log says whose ability did something. One that is a move has been named by its player."""
        if group.this is None or group.rule is None or group.rule.kind in ("action", "reaction"):
            self.body(group.body)
            return
        card = ir.op("highest", self.code.values[group.this])
        self.code.emit(codes.ABILITY, self.effects.firings.numbers[group.rule], card, snapshot="KNOWN")
        self.body(group.body)
        self.code.emit(codes.ABILITY_DONE)

    def _go_through(self, group: Group) -> None:
        """Actions that share lines have the same variables, and so the same frame: only the way back differs."""
        code, frames = self.code, self.frames
        with frames.scope(True):
            back = frames.block()
            way_back = frames.variable(Var("back", NUMBER), ir.Const(back))
            if group in self._shared:
                code.give(self._shared[group])
            else:
                self._shared[group] = frames.go_on()
                self.body(group.body)
                code.give(way_back)
            frames.start(back)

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

    def _if(self, statement: If) -> None:
        code = self.code
        # The conditions of a rule stand outside its effect, yet a fault in them is that rule's.
        first = statement.body[0] if statement.body else None
        with code.within(first.rule if isinstance(first, Group) else None):
            condition = self.value(statement.condition)
        if self.waits(statement) or isinstance(condition, ir.Const):
            self.fork(condition, lambda: self.body(statement.body), lambda: self.body(statement.otherwise))
            return
        with code.aside() as then:
            self.body(statement.body)
        with code.aside() as otherwise:
            self.body(statement.otherwise)
        code.out.append(ir.If(condition, then, otherwise))

    def _repeat(self, statement: Repeat) -> None:
        waits = self.waits(statement)
        if statement.limit.type == CONDITION:
            self._repeat_until(statement, waits)
            return
        with self.frames.scope(waits):
            left = self.frames.variable(Var("left", NUMBER), self.value(statement.limit))
            with self.loop(lambda: ir.op("lt", 0, left), statement.span, waits):
                self.code.set(left, ir.op("sub", left, 1))
                self.body(statement.body)

    def _repeat_until(self, repeat: Repeat, waits: bool) -> None:
        """It also stops once it is only waiting for the actions of players who are out."""
        code, frames = self.code, self.frames
        inside = walk(repeat.body) if self.eliminates and waits else []
        actors = [each.who for each in inside if isinstance(each, Act)]
        if not actors:
            with self.loop(lambda: ir.op("not", self.value(repeat.limit)), repeat.span, waits):
                self.body(repeat.body)
            return
        speakers = {each.var for each in inside if isinstance(each, ForEach | AtOnce)}
        with frames.scope(True):
            # The player whose loop it is can be seen to be out. Of others, whom its lines pick, only the passes tell.
            own = all(who.free.isdisjoint(speakers) for who in actors)
            idle, missed = (frames.variable(Var(name, NUMBER), ir.ZERO) for name in ("idle", "missed"))
            moves = frames.clock()

            def going() -> ir.Expr:
                more = code.fresh(ir.op("not", self.value(repeat.limit)))
                with code.when(more), code.when(self._sits_out(actors[0]) if own else call("spins", idle)):
                    self.check_endings()
                    code.set(more, 0)
                return more

            with self.loop(going, repeat.span, True):
                code.set(moves, slot("now.moves"))
                code.set(missed, slot("now.missed"))
                self.body(repeat.body)
                code.set(idle, call("idle_passes", idle, moves, missed))

    def _sits_out(self, who: Term) -> ir.Expr:
        return call("sits_out", ir.op("highest", self.value(who))) if self.eliminates else ir.ZERO

    def settle(self, span: Span) -> None:
        if self.settling:
            back = self.frames.block()
            self.code.do("enter", ACTIVE, back, self.code.place(span))
            self.code.give(self.settling)
            self.frames.start(back)

    def write_settling(self) -> None:
        """It may ask players things, so it has a frame of its own, as an action does."""
        self.frames.start(self.settling)
        with self.frames.scope(True):
            self._chain = [
                self.frames.variable(Var("chain", NUMBER), ir.Const(start)) for start in (limits.TRIGGERS, 0)
            ]
            self.body(self.game.settling)
            self._chain = []
        self.code.give(call("leave"))

    def _link(self, group: Group) -> None:
        if self._chain and group.rule is not None:
            (left, named), number = self._chain, self.effects.firings.numbers[group.rule]
            self.code.set(left, ir.op("sub", left, 1))
            self.code.set(named, call("chain_on", named, left, number, self.code.layout.place(group.rule, group.span)))

    def check_endings(self) -> None:
        if self.game.endings:
            with self.code.when(ir.op("not", call("endings"))):
                self.code.give(0)

    def wait(self) -> None:
        self.effects.firings.change()
        resume = self.frames.block()
        self.code.give(call("wait", resume))
        self.frames.start(resume)

    def run_action(self, span: Span) -> None:
        """Carry out the move in `work` as an action."""
        back = self.frames.block()
        self.code.do("enter", slot("now.player"), back, self.code.place(span))
        self.code.give(slot("ENTRY", slot("work.option")))
        self.frames.start(back)

    def _prompt(self, decision: Choose | Act) -> ir.Expr:
        """Put the question, and give whether there is any answer."""
        source: ir.Expr = ir.ZERO
        if isinstance(decision, Choose):
            options = [self.options.add(option, {}) for option in decision.options]
            self._first_option[decision] = options[0]
        else:
            options = self._actions(decision)
            if decision.source is not None:
                source = ir.op("add", self.effects.expressions.the_zone(decision.source, decision.span), 1)
        seat = ir.op("highest", self.value(decision.who))
        return call("prompt", seat, self.options.prompt(options, decision.span), source)

    def _actions(self, act: Act) -> list[int]:
        key = (act.verbs, act.source is None)
        if key not in self._offers:
            self._offers[key] = self.options.of_actions(self._offered(act))
        return self._offers[key]

    def _offered(self, act: Act) -> list[tuple[Option, Action, int]]:
        return [
            (action.option, action, self.entries[action])
            for action in self.game.actions
            if action.answering is None
            and (act.verbs is None or action.option.verb in act.verbs)
            and (act.source is None or any(pick.source for pick in action.option.picks))
        ]

    def _choose(self, choose: Choose) -> None:
        asked = self.frames.variable(Var("asked", CONDITION), self._prompt(choose))

        def ask() -> None:
            if not self._chain:  # what is set off together is over before anyone has won
                self.check_endings()
            self.wait()
            self.code.do("announce")

        self.fork(asked, ask)
        self._chosen(choose, asked)

    def _chosen(self, choose: Choose, asked: ir.Expr) -> None:
        for index, option in enumerate(choose.options, self._first_option[choose]):
            (pick,) = option.picks
            made = ir.select(asked, ir.op("eq", slot("work.option"), index), ir.ZERO) if choose.also else asked
            with self.code.binding({option.me: self.value(choose.who)}):
                self.frames.picked(pick, ir.select(made, argument(pick, 0), ir.Const(0, pick.var.type.is_set)), made)

    def _act(self, act: Act) -> None:
        def ask() -> None:
            self.wait()
            self.code.do("announce")
            self._take_action(act)

        self.settle(act.span)
        self.check_endings()
        self.fork(ir.op("not", self._sits_out(act.who)), lambda: self._unless_stuck(self._able(act), ask, act))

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
            self.fork(able, then, lambda: self.body(otherwise))
            return
        with self.code.when(ir.op("not", able)):
            self.code.do("fail", codes.NO_MOVE, self.code.place(act.span))
        then()

    def _take_action(self, act: Act) -> None:
        if act.once_chosen:
            with self.frames.scope(False):
                self.frames.variable(act.chosen, self.options.played(self._actions(act)))
                self.lines(act.once_chosen)
        self.run_action(act.span)

    def _at_once(self, together: AtOnce) -> None:
        code, decision, span = self.code, together.decision, together.span
        with code.when(slot("now.committed")):
            code.do("fail", codes.NESTED_AT_ONCE, code.place(span))
        self.check_endings()
        with self.frames.scope(True):
            group = self.frames.variable(Var("group", together.members.type), self.value(together.members))
            code.set(slot("now.sealed"), 1)
            with self.over(together.var, group, span, True):
                out = self._sits_out(decision.who) if isinstance(decision, Act) else ir.ZERO
                self.fork(ir.op("not", out), lambda: self._ask_unseen(decision))
            code.do("unseal")
            waits = isinstance(decision, Act) or any(map(self.waits, together.body))
            with self.over(together.var, group, span, waits):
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
            self.fork(able, self._commit)

    def _take_chosen_action(self, act: Act, asked: ir.Expr) -> None:
        """Moves chosen at once have all been made, so one takes effect even if an earlier one put its player out."""
        due = ir.select(asked, ir.ONE, ir.op("not", self._sits_out(act.who))) if self.eliminates else ir.ONE
        self.fork(due, lambda: self._unless_stuck(asked, lambda: self._take_action(act), act))

    def _commit(self) -> None:
        self.wait()
        self.code.do("commit")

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
                code.give(call("finish", ir.EMPTY, ir.EMPTY, code.place(span)))
            back = self.frames.block()
            code.do("enter", ACTIVE, back, code.place(span))
            code.give(self.turn)
            self.frames.start(back)
            # Endings are checked before each decision; a turn that asks nothing counts as one.
            with code.when(ir.op("eq", slot("now.moves_before_turn"), slot("now.moves"))):
                self.check_endings()
            code.do("pass_turn")
