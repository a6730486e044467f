"""Estimates with 95% intervals, and tests of differences."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

from cardwright.playtest.tally import Ratio, Sums

ALPHA = 0.05
SLIGHT = 0.02  # a gap in a rate that is too small to be worth looking for
_POWER = 0.8
_UNDERFLOW = 745  # e to the minus this is too small for a float; far beyond it, mpmath gives up
_NORMAL = NormalDist()
_LARGE = 100  # from here on, two terms of Fisher's series give Student's t within 0.02%, without loading mpmath


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, from `n` observations. What they are too few to give is null."""

    value: float | None
    low: float | None
    high: float | None
    n: int


NOTHING = Estimate(None, None, None, 0)


@dataclass(frozen=True)
class Gap:
    """A difference, with the chance of one at least as large if there is none in truth."""

    estimate: Estimate
    p_value: float
    spread: float  # the standard deviation of one observation


def _z(alpha: float = ALPHA) -> float:
    return _NORMAL.inv_cdf(1 - alpha / 2)


@cache
def _t(freedom: int) -> float:
    """The score beyond which ALPHA of Student's distribution lies, by Newton's method: it only ever falls short."""
    score = _z() + (_z() ** 3 + _z()) / (4 * freedom)
    if freedom >= _LARGE:
        return score
    peak = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    step = score
    while step > 1e-12:
        step = (_tails(score, freedom) - ALPHA) / (2 * peak * (1 + score**2 / freedom) ** (-(freedom + 1) / 2))
        score += step
    return score


def _tails(score: float, freedom: int | None = None) -> float:
    if freedom is None:
        return 2 * _NORMAL.cdf(-abs(score))
    if freedom / 2 * math.log1p(score**2 / freedom) > _UNDERFLOW:
        return 0.0
    import mpmath

    with mpmath.workdps(30):
        upto = freedom / (freedom + mpmath.mpf(score) ** 2)
        return float(mpmath.betainc(freedom / 2, 0.5, 0, upto, regularized=True))


def _wilson(share: float, trials: float) -> tuple[float, float]:
    pull = _z() ** 2 / trials
    centre, half = share + pull / 2, math.sqrt(pull * (share * (1 - share) + pull / 4))
    return (centre - half) / (1 + pull) if share > 0 else 0.0, (centre + half) / (1 + pull) if share < 1 else 1.0


def rate(count: int, trials: int) -> Estimate:
    """Wilson's interval, which holds near 0 and 1 too."""
    return Estimate(count / trials, *_wilson(count / trials, trials), trials) if trials else NOTHING


def _spread(n: int, total: float, squares: float) -> float:
    return math.sqrt(max(0, n * squares - total * total) / (n * (n - 1)))


def mean(sums: Sums, scale: int = 1) -> Estimate:
    """Student's interval."""
    return _mean(sums.count, sums.total, sums.squares, scale)


def _mean(n: int, total: float, squares: float, scale: int = 1) -> Estimate:
    if n < 2:
        return Estimate(total / scale, None, None, 1) if n else NOTHING
    half = _t(n - 1) * _spread(n, total, squares) / math.sqrt(n)
    return Estimate(total / n / scale, (total / n - half) / scale, (total / n + half) / scale, n)


def mean_of(values: Sequence[float]) -> Estimate:
    return _mean(len(values), math.fsum(values), math.fsum(value * value for value in values))


def negated(found: Estimate) -> Estimate:
    value, high, low = (None if each is None else -each for each in (found.value, found.low, found.high))
    return Estimate(value, low, high, found.n)


def deviation(average: Estimate) -> float:
    """The standard deviation of the values behind a mean."""
    if average.value is None or average.high is None:
        return 0.0
    return (average.high - average.value) * math.sqrt(average.n) / _t(average.n - 1)


def _variance(counts: Ratio) -> float:
    """Of top / bottom, by the delta method, in whole numbers until the last step."""
    return counts.scatter / counts.bottom**4


def ratio(counts: Ratio, games: int) -> Estimate:
    """One total over another, such as choices over turns, with each game as one observation."""
    if not counts.bottom:
        return NOTHING
    value = counts.top / counts.bottom
    if games < 2:
        return Estimate(value, None, None, games)
    half = _t(games - 1) * math.sqrt(_variance(counts) * games / (games - 1))
    return Estimate(value, value - half, value + half, games)


def share(counts: Ratio) -> Estimate:
    """A rate with several trials a game: Wilson's interval, for the independent trials that they are worth."""
    if not counts.bottom:
        return NOTHING
    value, variance = counts.top / counts.bottom, _variance(counts)
    # Games that all agree show no variance, and then each counts as one trial.
    worth = value * (1 - value) / variance if variance else counts.bottom**2 / counts.bottom_squares
    return Estimate(value, *_wilson(value, min(worth, counts.bottom)), counts.bottom)


def paired_counts(gained: int, lost: int, n: int) -> Gap:
    """The change in a rate, from the pairs in which only the one or the other happened: Agresti and Min's method."""
    if not n:
        return Gap(NOTHING, 1.0, 0.0)
    centre = (gained - lost) / (n + 2)
    spread = math.sqrt((gained + lost + 1) / (n + 2) - centre**2)
    error, change = spread / math.sqrt(n + 2), (gained - lost) / n
    low, high = max(-1.0, centre - _z() * error), min(1.0, centre + _z() * error)
    # McNemar's test, where it is the more careful: with a handful of pairs the interval is too sure of itself.
    score = min(abs(centre) / error, abs(gained - lost) / math.sqrt(gained + lost or 1))
    return Gap(Estimate(change, min(low, change), max(high, change), n), _tails(score), spread)


def paired_rates(before: Sequence[float], after: Sequence[float]) -> Gap:
    pairs = list(zip(before, after, strict=True))
    return paired_counts(sum(new > old for old, new in pairs), sum(new < old for old, new in pairs), len(pairs))


def paired_means(before: Sequence[float], after: Sequence[float]) -> Gap:
    """The change in an average, deal by deal: the paired t test."""
    changes = [new - old for old, new in zip(before, after, strict=True)]
    n, total = len(changes), math.fsum(changes)
    if n < 2:
        return Gap(mean_of(changes), 1.0, 0.0)
    spread = _spread(n, total, math.fsum(change * change for change in changes))
    p_value = _tails(total / math.sqrt(n) / spread, n - 1) if spread else _all_alike(total, n)
    return Gap(mean_of(changes), p_value, spread)


def unpaired(before: Estimate, after: Estimate) -> Gap:
    """The change between two estimates, from their intervals: Newcombe's method. For paired games it errs wide."""
    if before.value is None or before.low is None or before.high is None:
        return Gap(NOTHING, 1.0, 0.0)
    if after.value is None or after.low is None or after.high is None:
        return Gap(NOTHING, 1.0, 0.0)
    change, n = after.value - before.value, min(before.n, after.n)
    down = math.hypot(after.value - after.low, before.high - before.value)
    up = math.hypot(after.high - after.value, before.value - before.low)
    error = (down if change > 0 else up) / _z()
    p_value = _tails(change / error) if error else _all_alike(change, n)
    return Gap(Estimate(change, change - down, change + up, n), p_value, error * math.sqrt(n))


def apart(lower: Estimate, higher: Estimate) -> Gap:
    """The gap between two means of the same games, not knowing how they vary together.

    It assumes the worst, that what one gains the other loses. For two sides that pay each other, that is exact.
    """
    n, change = higher.n, (higher.value or 0) - (lower.value or 0)
    if n < 2:
        return Gap(Estimate(change, None, None, n), 1.0, 0.0)
    spread = deviation(lower) + deviation(higher)
    error = spread / math.sqrt(n)
    p_value = _tails(change / error, n - 1 if n <= _LARGE else None) if error else _all_alike(change, n)
    return Gap(Estimate(change, change - _t(n - 1) * error, change + _t(n - 1) * error, n), p_value, spread)


def grouped(found: Gap, groups: Sequence[Sequence[float]]) -> Gap:
    """For a mean whose values are alike within a group: Student's t on the groups, wherever that is more careful."""
    old, count, n = found.estimate, len(groups), sum(map(len, groups))
    if count < 2 or old.value is None or old.low is None or old.high is None:
        return Gap(Estimate(old.value, None, None, old.n), 1.0, found.spread)
    centre = math.fsum(map(math.fsum, groups)) / n
    error = math.hypot(*(math.fsum(each) - centre * len(each) for each in groups)) / n * math.sqrt(count / (count - 1))
    half = _t(count - 1) * error
    wide = Estimate(old.value, min(old.low, old.value - half), max(old.high, old.value + half), old.n)
    p_value = _tails(centre / error, count - 1) if error > 1e-12 else 0.0
    return Gap(wide, max(found.p_value, p_value), max(found.spread, half / _z() * math.sqrt(n)))


def from_at_most(found: Estimate, most: int) -> Estimate:
    """With the interval that it would have from at most so many observations."""
    if found.value is None or found.low is None or found.high is None or found.n <= most:
        return found
    half = (found.high - found.low) / 2 * math.sqrt(found.n / most)
    return Estimate(found.value, found.value - half, found.value + half, most)


def pooled(means: Sequence[Estimate]) -> Estimate:
    """The average of independent means, each counting for its observations."""
    n = sum(each.n for each in means)
    if not n:
        return NOTHING
    value = math.fsum((each.value or 0) * each.n for each in means) / n
    half = math.hypot(*(((each.high or 0) - (each.low or 0)) / 2 * each.n for each in means)) / n
    return Estimate(value, value - half, value + half, n)


def games_to_lead(edge: float, spread: float, chance: float) -> int:
    """The games after which margins with this mean and deviation add up to a lead, with that chance."""
    return math.ceil((_NORMAL.inv_cdf(chance) * spread / edge) ** 2)


def _all_alike(change: float, n: int) -> float:
    """Changes that are all the same leave the t test nothing to go on, so the sign test takes over."""
    return 0.5 ** (n - 1) if change else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted so that the chance of any false alarm among them all is at most ALPHA."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(p_values) - place) * p_values[index]))
    return adjusted


def more_needed(gap: Gap, slight: float, comparisons: int = 1) -> int:
    """How many more observations would, four times in five, show a gap of the size seen, or of `slight` if larger."""
    size, n = max(abs(gap.estimate.value or 0), slight), gap.estimate.n
    if not size:
        return 0 if n >= _LARGE else _LARGE
    needed = ((_z(ALPHA / comparisons) + _NORMAL.inv_cdf(_POWER)) * gap.spread / size) ** 2
    more = max(0, math.ceil(max(needed, _LARGE) - n))  # a gap in a handful of games is no guide to its size
    if not more and size > slight:  # the games would do, so it is their groups that are too few
        more = n
    step: int = 10 ** max(1, len(str(more)) - 2)  # a forecast deserves no more than two figures
    return math.ceil(more / step) * step
