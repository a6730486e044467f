"""How far a playtest or a comparison has got, and how long its present step will take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from cardwright.playtest.lab.measures.lesson_groups import Groups
from cardwright.playtest.lab.report import Finding
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.runs.watcher import Watcher

_PATIENCE_SECONDS = 3  # without a game ending, before its move is worth showing
_SETTLING_SECONDS = 0.5  # of play, before its pace says anything
_LEARNING_SHARE = 0.85  # of a comparison between experts, roughly
_BOTS, _LEARNING, _EXPERTS = 1, 2, 3  # the steps of a playtest; how long one takes says little of the next

Stage = Literal["preparing", "games", "ladder", "learning", "experts", "cards"]


@dataclass(frozen=True)
class Progress:
    stage: Stage
    played: int  # games or lessons, in this stage
    planned: int
    share: float  # of this step, from 0 to 1
    seconds_left: float | None  # in this step
    move: int | None  # that a game has reached, if none has ended for a while
    step: int
    steps: int


@dataclass(frozen=True)
class FirstResults:
    games: int
    findings: list[Finding]


class Tracker(Watcher):
    """Works out the progress of one run from what it hears of it."""

    def __init__(
        self,
        orders: Sequence[Order],
        clock: Callable[[], float],
        *,
        ladder: Sequence[Order] = (),
        experts_join: bool = False,
        weighs_cards: bool = False,
    ) -> None:
        """`orders` has the main games of each version, with the present one last. `clock` gives the time played."""
        self._orders, self._clock, self._ladder, self._joining = orders, clock, ladder, experts_join
        self._step, self._steps = _BOTS, (_EXPERTS if experts_join else _BOTS) + weighs_cards
        self._expected = self._played = self._by_bots = self._move = 0
        self._last_ending = 0.0
        self._began: float | None = None  # this step; the first, when the pilot and the compiling were over
        self._learning: float | None = None  # the share of the lesson under way
        self._weighing: float | None = None  # its share, in the last step
        self._lessons: set[str] = set()
        self.first: FirstResults | None = None

    @property
    def has_results(self) -> bool:
        return self._played > 0

    def progress(self) -> Progress:
        step, steps = self._step, self._steps
        stage, played, planned, share = self._stage()
        spent = 0 if self._began is None else self._clock() - self._began
        left = spent * (1 - share) / share if share and spent > _SETTLING_SECONDS else None
        move = self._move if self._move and self._clock() - self._last_ending > _PATIENCE_SECONDS else None
        return Progress(stage, played, planned, share, left, move, step, steps)

    def _stage(self) -> tuple[Stage, int, int, float]:
        if self._began is None:
            return "preparing", 0, self._orders[-1].games * len(self._orders), 0
        if self._weighing is not None:
            return "cards", 0, 1, self._weighing
        if self._step == _LEARNING:
            return "learning", 0, 1, self._learning or 0
        if self._step == _EXPERTS:
            played, planned = self._played - self._by_bots, self._expected - self._by_bots
            return "experts", played, planned, played / (planned or 1)
        main = min(self._expected, sum(each.games for each in self._orders))
        share = self._share(main)
        if lessons := sum(Groups.of(each).lessons for each in self._orders if len(self._orders) > 1):
            learnt = len(self._lessons) + (self._learning or 0)
            share = max(share, _LEARNING_SHARE * learnt / lessons + (1 - _LEARNING_SHARE) * share)
            if self._learning is not None:
                return "learning", len(self._lessons), lessons, share
        if self._played >= main and self._expected > main:
            return "ladder", self._played - main, self._expected - main, share
        return "games", self._played, main, share

    def _share(self, main: int) -> float:
        """A game costs about as much as its players think, so most of the ladder's are cheap."""
        parts = [(main, _thought(self._orders[-1]))]
        if foreseen := sum(each.games for each in self._ladder):
            scale = (self._expected - main) / foreseen
            parts += [(round(each.games * scale), _thought(each)) for each in self._ladder]
        left, done = self._played, 0
        for games, cost in parts:
            done += min(left, games) * cost
            left -= min(left, games)
        return done / (sum(games * cost for games, cost in parts) or 1)

    def expect(self, games: int) -> None:
        self._expected += games

    def advance(self, games: int) -> None:
        if self._began is None:
            self._began = self._clock()
        self._played += games

    def playing(self, finished: int, moves: int) -> None:
        self._move = moves
        if finished:
            self._last_ending = self._clock()

    def first_results(self, findings: Sequence[tuple[str, str]], games: int) -> None:
        self.first = FirstResults(games, [Finding(*each) for each in findings])

    def learning(self, share: float) -> None:
        self._learning, self._last_ending = share, self._clock()
        self._reach(_LEARNING)

    def learnt(self, lesson: Lesson) -> None:
        self._learning = None
        self._lessons.add(lesson.key)
        self._reach(_EXPERTS)

    def weighing(self, share: float) -> None:
        if self._weighing is None:
            self._step, self._began = self._steps, self._clock()
        self._weighing = share

    def _reach(self, step: int) -> None:
        if self._joining and self._step < step:
            self._step, self._began, self._by_bots = step, self._clock(), self._played
        elif self._began is None:
            self._began = self._clock()


def _thought(order: Order) -> int:
    return sum(1 + seat.simulations for seat in order.seats)
