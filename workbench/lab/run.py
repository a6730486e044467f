"""A playtest or a comparison that is played a little at a time, and can say how far it has got."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Literal

from cardwright.playtest.lab import estimates
from cardwright.playtest.lab.comparison import compare_pair, compare_sweep
from cardwright.playtest.lab.ladder import ladder_orders
from cardwright.playtest.lab.lesson_groups import Groups
from cardwright.playtest.lab.playtest import Invited, playtest, will_join
from cardwright.playtest.lab.report import Comparison, Failure, Finding, Playtest
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.jobs import Local, Order, Played, Version, Watcher
from cardwright.playtest.slices import Sliced, finish
from cardwright.playtest.worth.measure import is_long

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


@dataclass
class _Noting(Local):
    """Keeps the rules that failed in one version, of which a comparison's report has only a sentence."""

    version: Version | None = None
    failures: dict[tuple[str, int], Failure] = field(default_factory=dict)

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        for played in super().play(orders, watcher):
            if played and orders[played[0]].version == self.version:
                self.failures |= {(each.file, each.line): each for each in estimates.failures(played[1])}
            yield played


class Run(Watcher):
    """The very games and report of the commands. Time counts only while it is being advanced."""

    def __init__(
        self,
        order: Order,
        earlier: tuple[tuple[str, str], Order] | None = None,
        experts: Invited = "never",
        sweep: Mapping[str, list[str]] | None = None,
    ) -> None:
        """With `earlier`, which is the names of both versions and the first one's games, it is a comparison.

        So it is with a `sweep` of one card's price.
        """
        self.order = order
        self.report: Playtest | Comparison | None = None
        self._runner = _Noting(version=order.version)
        self._work: Sliced[Playtest | Comparison]
        self._ladder: list[Order] = []
        if earlier:
            self._orders = [earlier[1], order]
            self._work = compare_pair(*earlier, order, self._runner, self)
        elif sweep:
            self._orders = [order] * (1 + sum(map(len, sweep.values())))
            self._work = compare_sweep(order, sweep, self._runner, self)
        else:
            self._orders = [order]
            self._ladder = ladder_orders(order, shared=False) if order.has_bots else []
            self._work = playtest(
                order, self._runner, self, with_ladder=order.has_bots, pilot=order.has_bots, experts=experts
            )
        self._expected = self._played = self._move = 0
        self._seconds = self._last_ending = 0.0
        self._began: float | None = None  # this step; the first, when the pilot and the compiling were over
        self.first: FirstResults | None = None
        self._joining, self._step, self._by_bots = will_join(order, experts), _BOTS, 0
        self._learning: float | None = None  # the share of the lesson under way
        self._steps = (_EXPERTS if self._joining else _BOTS) + (not earlier and is_long(order))
        self._weighing: float | None = None  # its share, in the last step
        self._lessons: set[str] = set()

    @property
    def failures(self) -> list[Failure]:
        return list(self._runner.failures.values())

    def proceed(self, seconds: float) -> None:
        """Play for about so long, or to the end, which sets `report`."""
        until = self._seconds + seconds
        while self.report is None:
            start = perf_counter()
            try:
                next(self._work)
            except StopIteration as end:
                self.report = end.value
            self._seconds += perf_counter() - start
            if self._seconds >= until:
                break

    def stop(self) -> None:
        """Set `report` from the games that are finished. It says that it was interrupted, unless none was left."""
        self._runner.stop.set()
        self.report = self.report or finish(self._work)

    @property
    def has_results(self) -> bool:
        return self._played > 0

    def progress(self) -> Progress:
        step, steps = self._step, self._steps
        stage, played, planned, share = self._stage()
        spent = 0 if self._began is None else self._seconds - self._began
        left = spent * (1 - share) / share if share and spent > _SETTLING_SECONDS else None
        move = self._move if self._move and self._seconds - self._last_ending > _PATIENCE_SECONDS else None
        return Progress(stage, played, planned, share, left, move, step, steps)

    def _stage(self) -> tuple[Stage, int, int, float]:
        if self._began is None:
            return "preparing", 0, self.order.games * len(self._orders), 0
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
        parts = [(main, _thought(self.order))]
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
            self._began = self._seconds
        self._played += games

    def playing(self, finished: int, moves: int) -> None:
        self._move = moves
        if finished:
            self._last_ending = self._seconds

    def first_results(self, findings: Sequence[tuple[str, str]], games: int) -> None:
        self.first = FirstResults(games, [Finding(*each) for each in findings])

    def learning(self, share: float) -> None:
        self._learning, self._last_ending = share, self._seconds
        self._reach(_LEARNING)

    def learnt(self, lesson: Lesson) -> None:
        self._learning = None
        self._lessons.add(lesson.key)
        self._reach(_EXPERTS)

    def weighing(self, share: float) -> None:
        if self._weighing is None:
            self._step, self._began = self._steps, self._seconds
        self._weighing = share

    def _reach(self, step: int) -> None:
        if self._joining and self._step < step:
            self._step, self._began, self._by_bots = step, self._seconds, self._played
        elif self._began is None:
            self._began = self._seconds


def _thought(order: Order) -> int:
    return sum(1 + seat.simulations for seat in order.seats)
