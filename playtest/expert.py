"""A player that learns a game before it plays it."""

from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.state import State
from cardwright.playtest.bots import Bot
from cardwright.playtest.learning import Learning
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.seats import DEFAULT_SIMULATIONS


class Expert(Bot):
    """Its answers depend only on the deciding seat's view, `simulations`, `seed` and what it has learnt.

    It learns a game with `learning_seed` when it is first asked about it, which takes some seconds unless the cache has
    that lesson. Given a `lesson`, it plays by that, and raises ValueError for a game that it does not fit.
    """

    def __init__(
        self,
        simulations: int = DEFAULT_SIMULATIONS,
        seed: int | None = None,
        *,
        learning_seed: int = 0,
        lesson: Lesson | None = None,
    ) -> None:
        super().__init__(simulations, seed)
        self.learning_seed = learning_seed
        self._given = lesson

    def learn(self, game: CompiledGame) -> Lesson:
        """What it plays this game by."""
        return self._given.fitted(game) if self._given else Learning(game, self.learning_seed).finish()

    def _lesson(self, state: State) -> Lesson | None:
        lesson = self.learn(state.game)
        return lesson if lesson.helps else None
