"""A search that is played a little at a time, and can say what it is doing."""

from dataclasses import dataclass

from cardwright.dsl.spelling import sentence
from cardwright.playtest.balance.dials import CannotBalance
from cardwright.playtest.balance.report import Balance
from cardwright.playtest.balance.search import Task, balance
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import Timed
from cardwright.workbench.errors import Refusal


@dataclass(frozen=True)
class Progress:
    """A search cannot know how long it will be, so this is of its present stage."""

    doing: str
    learning: bool
    share: float  # of the learning, or else of the stage's games
    played: int  # in all stages


class Run(Watcher):
    """The very games and report of the command. To cancel it, stop asking it to proceed."""

    def __init__(self, task: Task) -> None:
        self._work = Timed(balance(task, Local(), self))
        self._doing = "Getting the game ready"
        self._learnt: float | None = None
        self._expected = self._played = self._earlier = 0

    @property
    def report(self) -> Balance | None:
        return self._work.result

    def proceed(self, seconds: float) -> None:
        """Play for about so long, or to the end, which sets `report`. Raises Refusal."""
        try:
            self._work.proceed(seconds)
        except CannotBalance as error:
            raise Refusal(sentence(str(error))) from None

    def progress(self) -> Progress:
        share = self._played / (self._expected or 1) if self._learnt is None else self._learnt
        return Progress(self._doing, self._learnt is not None, share, self._earlier + self._played)

    def stage(self, doing: str) -> None:
        self._earlier += self._played
        self._doing, self._expected, self._played = doing, 0, 0

    def expect(self, games: int) -> None:
        self._expected += games

    def advance(self, games: int) -> None:
        self._played += games

    def learning(self, share: float) -> None:
        self._learnt = share

    def learnt(self, lesson: Lesson) -> None:
        self._learnt = None
