"""The lines of a rule, one after another. Effects and decisions are handed on to modules of their own."""

from cardwright.dsl import limits
from cardwright.dsl.typed.nodes import (
    Act,
    AtOnce,
    Body,
    Choose,
    ForEach,
    Group,
    If,
    Let,
    Repeat,
    Settle,
    TakeTurns,
    walk,
)
from cardwright.dsl.typed.types import CONDITION, NUMBER, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.control import Control
from cardwright.interpreter.lower.decisions import Decisions
from cardwright.interpreter.lower.effects import Effects
from cardwright.interpreter.lower.options import Options
from cardwright.interpreter.lower.visibility import shows_order


class Statements:
    def __init__(self, effects: Effects, control: Control, options: Options) -> None:
        self.effects, self.control = effects, control
        self.frames, self.code, self.value, self.game = control.frames, control.code, control.value, control.game
        self.decisions = Decisions(control, options, self.body, self.lines)
        self._shared: dict[Group, int] = {}  # the block at which each starts

    def body(self, body: Body) -> None:
        with self.frames.scope(any(map(self.control.waits, body))):
            self.lines(body)

    def lines(self, body: Body) -> None:
        code = self.code
        for statement in body:
            match statement:
                case Let():
                    self.frames.variable(statement.var, self.value(statement.term))
                case Settle():
                    self.control.settle(statement.span)
                case Group(shared=True):
                    self._go_through(statement)
                case Group():
                    self._link(statement)
                    with code.within(statement.rule), self.effects.firings.running(statement.rule):
                        self._group(statement)
                case If():
                    self._if(statement)
                case ForEach():
                    self._for_each(statement)
                case Repeat():
                    self._repeat(statement)
                case Choose():
                    self.decisions.choose(statement)
                case Act():
                    self.decisions.act(statement)
                case AtOnce():
                    self.decisions.at_once(statement)
                case TakeTurns():
                    self.effects.firings.change()
                    self.control.take_turns(statement.first, statement.until, statement.span)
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

    def _if(self, statement: If) -> None:
        code = self.code
        # The conditions of a rule stand outside its effect, yet a fault in them is that rule's.
        first = statement.body[0] if statement.body else None
        with code.within(first.rule if isinstance(first, Group) else None):
            condition = self.value(statement.condition)
        if self.control.waits(statement) or isinstance(condition, ir.Const):
            self.control.fork(condition, lambda: self.body(statement.body), lambda: self.body(statement.otherwise))
            return
        with code.aside() as then:
            self.body(statement.body)
        with code.aside() as otherwise:
            self.body(statement.otherwise)
        code.out.append(ir.If(condition, then, otherwise))

    def _for_each(self, loop: ForEach) -> None:
        code, members = self.code, self.value(loop.members)
        if shows_order(loop):
            members = code.hold(members)
            with code.when(slot("now.watching")):
                code.do("hide_order", members)
        with self.control.over(loop.var, members, loop.span, self.control.waits(loop), loop.first):
            self.body(loop.body)

    def _repeat(self, statement: Repeat) -> None:
        waits = self.control.waits(statement)
        if statement.limit.type == CONDITION:
            self._repeat_until(statement, waits)
            return
        with self.frames.scope(waits):
            left = self.frames.variable(Var("left", NUMBER), self.value(statement.limit))
            with self.control.loop(lambda: ir.op("lt", 0, left), statement.span, waits):
                self.code.set(left, ir.op("sub", left, 1))
                self.body(statement.body)

    def _repeat_until(self, repeat: Repeat, waits: bool) -> None:
        """It also stops once it is only waiting for the actions of players who are out."""
        code, frames = self.code, self.frames
        inside = walk(repeat.body) if self.control.eliminates and waits else []
        actors = [each.who for each in inside if isinstance(each, Act)]
        if not actors:
            with self.control.loop(lambda: ir.op("not", self.value(repeat.limit)), repeat.span, waits):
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
                with code.when(more), code.when(self.control.sits_out(actors[0]) if own else call("spins", idle)):
                    self.control.check_endings()
                    code.set(more, 0)
                return more

            with self.control.loop(going, repeat.span, True):
                code.set(moves, slot("now.moves"))
                code.set(missed, slot("now.missed"))
                self.body(repeat.body)
                code.set(idle, call("idle_passes", idle, moves, missed))

    def write_settling(self) -> None:
        """It may ask players things, so it has a frame of its own, as an action does."""
        self.frames.start(self.control.settling)
        with self.frames.scope(True):
            self.control.chain = [
                self.frames.variable(Var("chain", NUMBER), ir.Const(start)) for start in (limits.TRIGGERS, 0)
            ]
            self.body(self.game.settling)
            self.control.chain = []
        self.code.give(call("leave"))

    def _link(self, group: Group) -> None:
        """While settling, each rule that is set off counts towards a chain that is too long."""
        if self.control.chain and group.rule is not None:
            (left, named), number = self.control.chain, self.effects.firings.numbers[group.rule]
            self.code.set(left, ir.op("sub", left, 1))
            self.code.set(named, call("chain_on", named, left, number, self.code.layout.place(group.rule, group.span)))
