"""Intervals that allow for the luck of learning.

Two lessons for one game make players with different habits, and more games by one of them never show that. So in a
comparison each version is learnt several times, each lesson plays a run of the deals, and a figure is only as sure as
the lessons agree.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from cardwright.interpreter.game import Game
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.measures import estimates
from cardwright.playtest.lab.measures.estimates import has_ended
from cardwright.playtest.lab.report import Fairness, PayoffGap, Tried
from cardwright.playtest.lab.stats import Estimate, Gap
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.tally import Result, Tally

FULL_LESSON_FROM = 100  # games; fewer are asked for by somebody in a hurry
_FEWEST_LESSONS, _MOST_LESSONS = 5, 12
_GAMES_A_SQUARE = 5  # the lessons grow as the root of the games, so that more games narrow both kinds of doubt


def is_short(games: int) -> bool:
    """Whether so few games get a short lesson."""
    return games < FULL_LESSON_FROM


@dataclass(frozen=True)
class Groups:
    """Which lesson plays each of a version's games. With none, there is nothing to allow for."""

    lessons: int = 0
    games: int = 0
    first: int = 0

    @staticmethod
    def of(order: Order) -> "Groups":
        wanted = min(max(math.isqrt(order.games // _GAMES_A_SQUARE), _FEWEST_LESSONS), _MOST_LESSONS, order.games)
        return Groups(wanted, order.games, order.first) if order.has_experts else NO_LESSONS

    def split(self, order: Order) -> list[Order]:
        """An order for each lesson. Their seeds of learning follow from that of the deals, and are no other's."""
        if not self.lessons:
            return [order]
        starts = [-(-lesson * self.games // self.lessons) for lesson in range(self.lessons + 1)]
        return [
            replace(
                order,
                first=self.first + starts[lesson],
                games=starts[lesson + 1] - starts[lesson],
                learning_seed=order.seed * _MOST_LESSONS + lesson,
                short_lesson=is_short(self.games),
            )
            for lesson in range(self.lessons)
        ]

    def gap(self, found: Gap, by_deal: Mapping[int, float], of_rates: bool = False) -> Gap:
        """`found` is the mean of the values. It keeps its own interval and test where those are the more careful."""
        if not self.lessons or not by_deal:
            return found
        groups: dict[int, list[float]] = {}
        for deal, value in by_deal.items():
            groups.setdefault((deal - self.first) * self.lessons // self.games, []).append(value)
        wide = stats.grouped(found, list(groups.values()))
        return replace(wide, estimate=_within(wide.estimate, -1)) if of_rates else wide

    def paired(self, before: Sequence[float], after: Sequence[float]) -> Gap:
        """The change in a figure that each of the games has."""
        changes = (new - old for old, new in zip(before, after, strict=True))
        return self.gap(stats.paired_means(before, after), dict(enumerate(changes, self.first)))

    def mean(self, found: Estimate, by_deal: Mapping[int, float]) -> Estimate:
        return self.gap(Gap(found, 0.0, 0.0), by_deal).estimate

    def rate(self, found: Estimate, by_deal: Mapping[int, float]) -> Estimate:
        return _within(self.mean(found, by_deal), 0)

    def length(self, tally: Tally, in_turns: bool = False) -> Estimate:
        lengths = _by_deal(tally, lambda each: (each.turns if in_turns else each.length) if has_ended(each) else None)
        return self.mean(stats.mean(tally.turns if in_turns else tally.length), lengths)

    def fairness(self, game: Game, tally: Tally) -> Fairness | None:
        return estimates.fairness(game, tally, lambda gap, read: self.gap(gap, _by_deal(tally, read), of_rates=True))

    def payoff_gap(self, game: Game, tally: Tally) -> PayoffGap | None:
        return estimates.payoff_gap(game, tally, lambda gap, read: self.gap(gap, _by_deal(tally, read)))

    def figures(self, tried: Tried, game: Game, tally: Tally) -> Tried:
        """A version's own figures, as sure as its lessons agree."""
        if not self.lessons:
            return tried

        def wins(seat: int, found: Estimate) -> Estimate:
            return self.rate(found, _by_deal(tally, lambda result: seat in result.winners))

        def payoff(seat: int, found: Estimate) -> Estimate:
            return self.mean(found, _by_deal(tally, lambda result: result.payoffs[seat] if result.payoffs else None))

        return replace(
            tried,
            game=replace(tried.game, lessons=self.lessons),
            win_rates=[wins(*each) for each in enumerate(tried.win_rates)],
            payoffs=[payoff(*each) for each in enumerate(tried.payoffs)],
            length=self.length(tally),
            fairness=self.fairness(game, tally),
            payoff_gap=self.payoff_gap(game, tally),
        )


NO_LESSONS = Groups()


def _by_deal(tally: Tally, read: Callable[[Result], float | None]) -> dict[int, float]:
    """A figure of each kept game that has it."""
    return {deal: value for deal, result in tally.results.items() if (value := read(result)) is not None}


def _within(found: Estimate, least: float) -> Estimate:
    if found.low is None or found.high is None:
        return found
    return replace(found, low=max(least, found.low), high=min(1.0, found.high))
