"""Lowering a whole game: setup, the round, the turn, each action with its answer window, and the endings."""

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Action, Checked, Option, TakeTurns, walk
from cardwright.dsl.typed.types import NUMBER, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import DEPTH, Code, bit
from cardwright.interpreter.lower.combinations import supply_sizes
from cardwright.interpreter.lower.control import Control
from cardwright.interpreter.lower.effects import Effects
from cardwright.interpreter.lower.endings import lower_endings
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.frames import Frames
from cardwright.interpreter.lower.layout import Layout
from cardwright.interpreter.lower.options import Options, answered, argument
from cardwright.interpreter.lower.secrets import lower_secrets
from cardwright.interpreter.lower.sifters import lower_sifters
from cardwright.interpreter.lower.statements import Statements
from cardwright.interpreter.lower.visibility import lower_sight

ME = slot("ME", DEPTH)


class Lowering:
    """The program of a game, and the means to add questions to it later (see `probes.py`)."""

    def __init__(self, game: Checked) -> None:
        self.game = game
        layout = Layout(game)
        self.program = layout.program
        self.code = Code(layout)
        self.expressions = Expressions(self.code)
        self.frames = Frames(self.expressions)
        self.options = Options(self.expressions)
        self._answers: dict[str, list[Action]] = {}  # by the verb that they answer
        for action in game.actions:
            for verb in action.answering.verbs if action.answering else ():
                self._answers.setdefault(verb, []).append(action)
        self._windows: dict[str, int] = {}  # by that verb: the prompt
        with limits.room_to_nest():
            main = self.frames.block()
            effects = Effects(self.expressions, lower_sight(self.expressions))
            self.control = Control(effects, self.frames)
            self.statements = Statements(effects, self.control, self.options)
            self._main(main)
            self._turn()
            for action in game.actions:
                with self.code.within(action.option.rule):
                    self._action(action)
            if game.settling:
                self.statements.write_settling()
            lower_endings(self.statements)
            self._payoff()
            if self.control.sitters:
                with self.code.function("sitting_out", mask=True):
                    self.code.give(self.expressions.value(game.sitting_out))
            lower_secrets(self.expressions, self.frames.secrets)
        names = [f"block{number}" for number in range(len(self.frames.blocks))]
        self.program.function_tables["BLOCKS"] = names
        for name, body in zip(names, self.frames.blocks, strict=True):
            self.program.generated[name] = ir.Function(name, (), body)
        self.options.finish()
        lower_sifters(self.expressions)
        supply_sizes(layout)
        layout.finish()
        self.tracks_read = frozenset(self.expressions.tracks_read)  # by play itself, and not by a later question

    def _main(self, main: int) -> None:
        """The setup, then round after round. A game without phases has one round, of turns."""
        code, game = self.code, self.game
        self.frames.start(main)
        self.statements.body(game.setup)
        span = game.merged.round.span if game.merged.round else game.merged.title.span
        round_start = self.frames.go_on()
        code.do("spend", code.place(span))
        code.set(slot("now.round_number"), ir.op("add", slot("now.round_number"), 1))
        code.set(slot("now.moves_before_round"), slot("now.moves"))
        if game.phases:
            code.emit(codes.ROUND, slot("now.round_number"))
        self.statements.body(game.before_round)
        if game.phases:
            self._phases(span)
            code.give(round_start)
        else:
            self._only_turns()

    def _phases(self, span: Span) -> None:
        code, control, game = self.code, self.control, self.game
        for index, phase in enumerate(game.phases):
            self.program.phase_blocks.append(self.frames.go_on())
            code.set(slot("now.phase"), index)
            code.emit(codes.PHASE, index)
            self.statements.body(phase.body)
            code.set(slot("now.resuming"), 0)
        self.statements.body(game.after_round)
        code.set(slot("now.phase"), -1)
        control.check_endings()
        if control.eliminates:
            with code.when(call("nobody_is_left")):
                control.end_in_a_tie(span)
        turns = [any(isinstance(each, TakeTurns) for each in walk(phase.body)) for phase in game.phases]
        asks = [any(map(control.waits, phase.body)) for phase in game.phases]
        first = turns.index(True) if any(turns) else asks.index(True) if any(asks) else 0
        self.program.turns_block = self.program.phase_blocks[first]

    def _only_turns(self) -> None:
        self.program.turns_block = self.frames.go_on()
        turn = next(rule for rule in self.game.merged.rules if rule.kind == "turn")
        with self.code.within(turn):
            self.control.take_turns(None, build.FALSE, turn.span)
            if self.control.sitters:  # all of them, and no round will bring them back
                self.control.check_endings()
                self.control.end_in_a_tie(turn.span)

    def _turn(self) -> None:
        self.frames.start(self.control.turn)
        self.code.do("begin_turn")
        self.code.values[self.game.turn_player] = bit(ME)
        self.statements.body(self.game.turn)
        self.code.give(call("leave"))

    def _action(self, action: Action) -> None:
        code, control, statements, option = self.code, self.control, self.statements, action.option
        answers = self._answers.get(option.verb)
        self.frames.start(control.entries[action])
        waits = bool(answers) or any(map(control.waits, action.whole))
        code.values[option.me] = bit(ME) if waits else code.hold(bit(ME))
        code.values |= answered(self.expressions, action, ir.op("sub", DEPTH, 1))
        with self.frames.scope(waits):
            for level, pick in enumerate(option.picks):
                self.frames.picked(pick, argument(pick, level))
            statements.lines(action.before)
            if answers:
                self._window(answers, option)
                cancelled = slot("CANCELLED", DEPTH)
                control.fork(
                    cancelled, lambda: code.emit(codes.CANCELLED_MOVE, DEPTH), lambda: statements.lines(action.effect)
                )
            else:
                statements.lines(action.effect)
            statements.lines(action.after)
        code.give(call("leave"))

    def _prompt_for(self, answers: list[Action]) -> int:
        offered = [(each.option, each, self.control.entries[each]) for each in answers]
        offered += [(each.answering.decline, each, 0) for each in answers if each.answering]
        with self.code.within(answers[0].option.rule):
            return self.options.prompt(self.options.of_actions(offered), answers[0].option.span, window=True)

    def _window(self, answers: list[Action], option: Option) -> None:
        """Ask round the table from the actor's left, until somebody answers."""
        code, control, players = self.code, self.control, self.game.players
        if option.verb not in self._windows:
            self._windows[option.verb] = self._prompt_for(answers)
        prompt = self._windows[option.verb]

        def ask() -> None:
            control.check_endings()
            control.wait()
            code.do("announce")
            control.fork(slot("ENTRY", slot("work.option")), answer)

        def answer() -> None:
            code.set(asked, players)
            control.run_action(option.span)

        with self.frames.scope(True):
            asked = self.frames.variable(Var("asked", NUMBER), ir.ZERO)
            with control.loop(lambda: ir.op("lt", asked, players), option.span, True):
                code.set(asked, ir.op("add", asked, 1))
                seat = code.fresh(ir.op("mod", ir.op("add", ME, asked), players))
                present = ir.op("has", call("playing") if control.sitters else slot("now.everyone"), seat)
                control.fork(ir.select(present, call("prompt", seat, prompt, 0), ir.ZERO), ask)

    def _payoff(self) -> None:
        seat, payoff = ir.Local("seat"), self.game.values.get("payoff")
        with self.code.function("payoff", seat):
            if payoff is not None:
                with self.code.binding({payoff.me: bit(seat)}):
                    self.code.give(self.expressions.value(payoff.term))
