"""Learning a game by self-play, a slice at a time."""

import operator

from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.ir.nodes import WORD
from cardwright.interpreter.runtime.errors import RunError
from cardwright.playtest import lessons
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.pace import Pace, ctrl_c_held
from cardwright.playtest.slices import Sliced

MOST_WORK = 10**12


class Learning:
    """What the expert does before it plays. To cancel it, stop advancing.

    `seed` is that of learning alone. `work` is about how many moves to imagine, by default `lessons.WORK`. Without
    `cache`, no lesson is looked for or kept.
    """

    def __init__(
        self, game: CompiledGame, seed: int = 0, work: int | None = None, *, cache: bool = True, prefer: str = "wasm"
    ) -> None:
        work = lessons.WORK if work is None else work
        if not isinstance(work, int) or not 1 <= work <= MOST_WORK:
            raise ValueError(f"the work of learning is a whole number from 1 to {MOST_WORK:,}, not {work!r}")
        seed = operator.index(seed) & WORD
        self.lesson: Lesson | None = lessons.recall(game, seed, work) if cache else None  # None until it is learnt
        self.progress = float(self.lesson is not None)  # from 0 to 1
        self._slices = self._learn(game, seed, work, cache, prefer)

    def advance(self) -> bool:
        """Learn for some hundredths of a second; the first call also compiles. False once there is a `lesson`."""
        if self.lesson is None:
            next(self._slices, None)
        return self.lesson is None

    def finish(self) -> Lesson:
        while self.advance():
            pass
        assert self.lesson is not None
        return self.lesson

    def _learn(self, game: CompiledGame, seed: int, work: int, cache: bool, prefer: str) -> Sliced[None]:
        engine, pace = lessons.expert_engine(game, None, prefer), Pace()
        engine.call("begin_practice", seed, work)
        learnt = faulted = False
        while not learnt:
            yield
            with ctrl_c_held():
                try:
                    learnt, faulted = bool(pace.call(engine, "practise", int(faulted))), False
                except RunError:
                    faulted = True
                self.progress = min(engine.read("practice.spent")[0] / work, 1)
        games, trial_games, helps = (engine.read(name)[0] for name in ("practice.played", "trial.games", "trial.helps"))
        rules = lessons.fingerprint(game)
        lesson = Lesson(rules, seed, work, games, trial_games, bool(helps), lessons.numbers_in(engine))
        if cache:
            lessons.keep(lesson)
        self.lesson, self.progress = lesson, 1
