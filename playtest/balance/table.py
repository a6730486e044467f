"""How fair a version's seats are and how long it lasts, set against the aims."""

import math
from dataclasses import dataclass, replace
from typing import Self

from cardwright.interpreter.game import Game
from cardwright.playtest.balance.aims import Aims, Length
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.measures import estimates
from cardwright.playtest.lab.measures.lesson_groups import NO_LESSONS, Groups
from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.tally import Tally

FAIR = 0.05  # the widest gap between two sides' wins that counts as fair: 52.5% against 47.5%
_NEAR = 0.05  # missing a length by this share of it weighs as much as the widest fair gap
_INTERVAL_WIDTH = 2 * 1.96  # in standard errors


@dataclass(frozen=True)
class Table:
    """What the games of one version show of the whole table."""

    gap: Estimate  # between the best side and the worst: in payoffs if there are any, and else in wins
    paid: bool
    fair: float  # the widest gap that is fair, in the same unit
    clear: bool  # the gap is more than luck
    standings: tuple[float, ...]  # each side's share of the wins, or its payoff, in units of `fair`; none if undecided
    length: Estimate

    @staticmethod
    def of(game: Game, tally: Tally, aims: Aims, groups: Groups = NO_LESSONS) -> "Table":
        """With `groups`, the tally has kept its games, and the figures are only as sure as the lessons agree."""
        length = groups.length(tally, in_turns=bool(aims.length and aims.length.unit == "turns"))
        if paid := groups.payoff_gap(game, tally):
            means = [stats.mean(sums) for sums in tally.payoffs]
            # A side's win has a deviation of a half, so two of them add up to the 1 that FAIR is a share of.
            fair = FAIR * (stats.deviation(means[paid.best]) + stats.deviation(means[paid.worst]) or 1)
            standings = tuple((each.value or 0) / fair for each in means)
            return Table(paid.gap, True, fair, paid.clear, standings, length)
        wins = groups.fairness(game, tally)
        if wins is None or not estimates.is_decided(tally):
            return Table(wins.gap if wins else stats.NOTHING, False, FAIR, False, (), length)
        fair = FAIR * tally.won / tally.games  # or a version would look fairer just for having more ties
        standings = tuple(count / tally.games / fair for count in tally.wins[: game.rules.sides])
        return Table(wins.gap, False, fair, wins.clear, standings, length)

    def towards(self, other: Self, share: float) -> Self:
        """A guess at a version that lies so far along the way to another, or beyond it."""

        def mixed(ours: float | None, theirs: float | None) -> float:
            return (ours or 0) + share * ((theirs or 0) - (ours or 0))

        length = replace(self.length, value=mixed(self.length.value, other.length.value))
        return replace(self, standings=tuple(map(mixed, self.standings, other.standings)), length=length)

    @property
    def unfairness(self) -> float:
        """1 for the widest gap that is fair."""
        return max(self.standings) - min(self.standings) if self.standings else math.inf

    def outside(self, wanted: Length) -> float:
        """By how many moves or turns the length is missed."""
        return max(0, wanted.low - (self.length.value or 0), (self.length.value or 0) - wanted.high)

    def meets(self, aims: Aims) -> bool:
        """Or may: a gap that could be luck is not chased."""
        unfair = aims.seats and (not self.standings or (self.clear and self.unfairness > 1))
        return not unfair and not (aims.length and self.outside(aims.length))

    def miss(self, aims: Aims) -> float:
        """What the search makes small. A length is safer a little inside its range, since it is measured by chance."""
        total = self.unfairness if aims.seats else 0.0
        if wanted := aims.length:
            margin = min(2 * error(self.length), (wanted.high - wanted.low) / 2)
            total += self.outside(replace(wanted, low=wanted.low + margin, high=wanted.high - margin)) / _unit(wanted)
        return total

    def doubt(self, aims: Aims) -> float:
        """The standard error of `miss`."""
        length = error(self.length) / _unit(aims.length) if aims.length else 0
        return math.hypot(error(self.gap) / self.fair if aims.seats else 0, length)


def error(estimate: Estimate) -> float:
    return ((estimate.high or 0) - (estimate.low or 0)) / _INTERVAL_WIDTH


def _unit(wanted: Length) -> float:
    return _NEAR * max(1, wanted.low, min(wanted.high, 2 * wanted.low))
