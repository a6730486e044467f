"""One engine playing its share of a batch, a short call at a time."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from cardwright.interpreter.game import Game
from cardwright.interpreter.ir.nodes import WORD
from cardwright.interpreter.kernel.batch import rows
from cardwright.interpreter.lower.playtests.worth import lower_for_worth
from cardwright.interpreter.runtime.engines import Engine, open_engine
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.state import State
from cardwright.playtest.bots import picks_in
from cardwright.playtest.choosers import Choose, ask
from cardwright.playtest.lessons import Lesson, expert_engine
from cardwright.playtest.pace import Pace, ctrl_c_held
from cardwright.playtest.scales import Scales, Weighing

_ENTRIES = ("open_batch", "assign_games", "run_games", "seed_game", "draw_move", "simulations_now", "search_seed")

Enter = Callable[[list[int], list[int], list[int], RunError | None], None]  # as `Ledger.enter`


@dataclass(frozen=True)
class Plan:
    """All that the games of a batch depend on, and what to count."""

    game: Game
    simulations: tuple[int, ...]  # by seat; 0 unless it is a bot's or an expert's
    choosers: Mapping[int, Choose]  # by seat
    seed: int
    detail: bool = False
    swings: bool = False
    prefer: str = "wasm"
    experts: frozenset[int] = frozenset()  # seats
    lesson: Lesson | None = None  # theirs; None if they play as bots
    weighing: Weighing | None = None

    def engine(self) -> Engine:
        game = self.game
        if self.lesson:
            engine = expert_engine(game, self.lesson, self.prefer)
            engine.write("EXPERTS", [int(seat in self.experts) for seat in range(game.players)])
        else:
            with game.machine.lock:
                lower_for_worth(game.machine.lowering)
            engine = open_engine(game.machine, (*_ENTRIES, "open_scales", "weigh_games"), self.prefer)
        engine.write("SIMULATIONS", self.simulations)
        engine.write("ASKED", [int(seat in self.choosers) for seat in range(game.players)])
        engine.call("open_batch", self.seed & WORD, int(self.detail), int(self.swings))
        return engine


class Dealer:
    """The kernel plays and counts every game. For a chooser's sake, a State follows it move by move."""

    def __init__(self, plan: Plan, enter: Enter) -> None:
        self._plan, self._enter = plan, enter
        self._engine, self._pace = plan.engine(), Pace()
        self.scales = Scales(plan.game, self._engine, plan.weighing) if plan.weighing else None
        self.moves = 0  # of the game in play, with the one under way; 0 after a call in which a game ended
        self._followed, self._deal = -1, 0  # the number and the seed of the game that the next two are of
        self._state: State | None = None
        self._unplayed: list[tuple[int, tuple[int, ...]]] = []  # each move's option and picks

    def play(self, games: range) -> Iterator[None]:
        """Yields after each call, when the games that it finished have been entered."""
        with ctrl_c_held():
            self._engine.call("assign_games", games.start, games.stop)
            if self.scales:
                self.scales.assign(games)
        status, fault = rows.OUT_OF_FUEL, None
        while status != rows.ALL_PLAYED:
            with ctrl_c_held():
                status, fault = self._call(fault)
                if status in (rows.MOVE_MADE, rows.MOVE_WANTED):
                    self._follow(status)
            if status == rows.MOVE_WANTED:
                fault = self._answer()
            yield

    def _call(self, earlier: RunError | None) -> tuple[int, RunError | None]:
        engine, status, fault = self._engine, rows.OUT_OF_FUEL, None
        try:
            entry = ("weigh" if self.scales else "run") + ("_expert_games" if self._plan.lesson else "_games")
            status = self._pace.call(engine, entry, int(earlier is not None))
        except RunError as error:
            fault = error
        filled = zip(("RESULTS", "DETAILS", "SWINGS"), engine.read("FILLED"), strict=True)
        results, details, swings = (engine.read(name, 0, count) if count else [] for name, count in filled)
        self.moves = 0 if results else engine.read("batch.moves")[0] + 1
        if self.scales and results:
            self.scales.collect()
        self._enter(results, details, swings, earlier)
        return status, fault

    def _follow(self, status: int) -> None:
        (index,) = self._engine.read("batch.index")
        if index != self._followed:
            self._followed, self._state, self._unplayed = index, None, []
            (self._deal,) = self._engine.read("batch.deal")
        if status == rows.MOVE_MADE:
            self._unplayed.append(picks_in(self._engine, self._plan.game))

    def _answer(self) -> RunError | None:
        """Put the chooser's move in `work`. A rule that fails on the way is given, to end that game."""
        game, engine = self._plan.game, self._engine
        try:
            state = self._state = self._state or game.start(self._deal)
            while self._unplayed:
                state.play(game.referee.move(state.slots, *self._unplayed.pop(0)))
            assert state.player is not None
            move = ask(self._plan.choosers[state.player], state, self._followed)
        except RunError as fault:
            return fault
        with ctrl_c_held():
            engine.write("work.option", [move.option])
            for level, pick in enumerate(game.machine.program.options[move.option].picks):
                array, at = ("work.picked", 0) if pick.form == "some" else ("ARGS", level)
                engine.write(array, [move.picks[level]], at)
        return None
