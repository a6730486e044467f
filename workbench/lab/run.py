"""A playtest or a comparison that is played a little at a time, and can say how far it has got."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Literal

from cardwright.playtest.lab import estimates
from cardwright.playtest.lab.comparison import compare_pair
from cardwright.playtest.lab.ladder import ladder_orders
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.lab.report import Comparison, Failure, Playtest
from cardwright.playtest.runs.jobs import Local, Order, Played, Version, Watcher
from cardwright.playtest.slices import Sliced, finish

_PATIENCE_SECONDS = 3  # without a game ending, before its move is worth showing
_SETTLING_SECONDS = 0.5  # of play, before its pace says anything


@dataclass(frozen=True)
class Progress:
    stage: Literal["preparing", "games", "ladder"]
    played: int  # games, in this stage
    planned: int
    share: float  # of the whole work, from 0 to 1
    seconds_left: float | None
    move: int | None  # that a game has reached, if none has ended for a while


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

    def __init__(self, order: Order, earlier: tuple[tuple[str, str], Order] | None = None) -> None:
        """With `earlier`, which is the names of both versions and the first one's games, it is a comparison."""
        self.order = order
        self.report: Playtest | Comparison | None = None
        self._runner = _Noting(version=order.version)
        self._work: Sliced[Playtest | Comparison]
        self._ladder: list[Order] = []
        if earlier:
            self._orders = [earlier[1], order]
            self._work = compare_pair(*earlier, order, self._runner, self)
        else:
            self._orders = [order]
            self._ladder = ladder_orders(order, shared=False) if order.has_bots else []
            self._work = playtest(order, self._runner, self, with_ladder=order.has_bots, pilot=order.has_bots)
        self._expected = self._played = self._move = 0
        self._seconds = self._last_ending = 0.0
        self._began: float | None = None  # when the pilot and the compiling were over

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

    def progress(self) -> Progress:
        main = min(self._expected, sum(each.games for each in self._orders))
        share = self._share(main)
        spent = 0 if self._began is None else self._seconds - self._began
        left = spent * (1 - share) / share if share and spent > _SETTLING_SECONDS else None
        move = self._move if self._move and self._seconds - self._last_ending > _PATIENCE_SECONDS else None
        if self._began is None:
            return Progress("preparing", 0, self.order.games * len(self._orders), 0, None, move)
        if self._played >= main and self._expected > main:
            return Progress("ladder", self._played - main, self._expected - main, share, left, move)
        return Progress("games", self._played, main, share, left, move)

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


def _thought(order: Order) -> int:
    return sum(1 + seat.simulations for seat in order.seats)
