"""Learning a game by self-play, a slice at a time."""

import operator

from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.ir.nodes import WORD
from cardwright.interpreter.runtime.engines import Engine
from cardwright.interpreter.runtime.errors import RunError
from cardwright.playtest import lessons
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.pace import Pace, ctrl_c_held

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
        self._game, self._seed, self._work = game, operator.index(seed) & WORD, work
        self._cache, self._prefer = cache, prefer
        self._engine: Engine | None = None
        self._pace, self._faulted = Pace(), False
        self.lesson = lessons.recall(game, self._seed, work) if cache else None  # None until it is learnt
        self.progress = float(self.lesson is not None)  # from 0 to 1

    def advance(self) -> bool:
        """Learn for some hundredths of a second; the first call only compiles. False once there is a `lesson`."""
        if self._engine:
            with ctrl_c_held():
                self._practise(self._engine)
        elif self.lesson is None:
            engine = lessons.expert_engine(self._game, None, self._prefer)
            engine.call("begin_practice", self._seed, self._work)
            self._engine = engine
        return self.lesson is None

    def finish(self) -> Lesson:
        while self.advance():
            pass
        assert self.lesson is not None
        return self.lesson

    def _practise(self, engine: Engine) -> None:
        try:
            learnt, self._faulted = self._pace.call(engine, "practise", int(self._faulted)), False
        except RunError:
            learnt, self._faulted = False, True
        self.progress = 1 if learnt else min(engine.read("practice.spent")[0] / self._work, 1)
        if learnt:
            games, tried, helps = (engine.read(name)[0] for name in ("practice.played", "trial.games", "trial.helps"))
            rules, numbers = lessons.fingerprint(self._game), lessons.numbers_in(engine)
            self.lesson = Lesson(rules, self._seed, self._work, games, tried, bool(helps), numbers)
            self._engine = None
            if self._cache:
                lessons.keep(self.lesson)
