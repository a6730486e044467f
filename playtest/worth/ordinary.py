"""What an ordinary card is worth, by a fit that a few cards far from the rest do not move."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import median

_TO_DEVIATION = 1.4826  # from the median distance
_REACH = 4.685  # deviations, beyond which a card counts for nothing: Tukey's constant
_ROUNDS = 12
_MOST_PAIRED = 200  # cards


@dataclass(frozen=True)
class Point:
    """What one card does to its player's chance, with the standard error of that."""

    gain: float
    error: float
    weight: float
    price: int = 0


@dataclass(frozen=True)
class Line:
    """An ordinary card's gain: `level` at the price `pivot`, and `slope` more for each step of price."""

    level: float = 0.0
    level_error: float = 0.0
    slope: float = 0.0
    slope_error: float = 0.0
    pivot: float = 0.0

    def at(self, price: int) -> tuple[float, float]:
        """With its standard error."""
        steps = price - self.pivot
        return self.level + self.slope * steps, math.hypot(self.level_error, self.slope_error * steps)


def flat(points: Sequence[Point]) -> Line:
    """Tukey's biweight, starting from the median."""
    weights = [each.weight for each in points]
    centre = _median([each.gain for each in points], weights)
    spread = _TO_DEVIATION * _median([abs(each.gain - centre) for each in points], weights)
    for _ in range(_ROUNDS):
        distances = ((each.gain - centre) / (_REACH * max(spread, each.error)) for each in points)
        weights = [each.weight * max(1 - far * far, 0) ** 2 for each, far in zip(points, distances, strict=True)]
        centre = math.fsum(each.gain * weight for each, weight in zip(points, weights, strict=True)) / sum(weights)
    errors = (each.error * weight for each, weight in zip(points, weights, strict=True))
    return Line(centre, math.hypot(*errors) / sum(weights))


def in_proportion(points: Sequence[Point]) -> Line:
    """An ordinary card gives the usual gain for each coin, so for no coins it is as good as no card."""
    priced = [each for each in points if each.price > 0]
    if len(priced) < 2:
        return flat(points)
    rate = flat([Point(each.gain / each.price, each.error / each.price, each.weight) for each in priced])
    return Line(slope=rate.level, slope_error=rate.level_error)


def sloping(points: Sequence[Point]) -> Line:
    """Siegel's line of repeated medians. A dearer card is never expected to do less."""
    some = points[:: len(points) // _MOST_PAIRED + 1]
    if len({each.price for each in some}) < 3:
        return flat(points)
    slopes = (
        [(far.gain - near.gain) / (far.price - near.price) for far in some if far.price != near.price] for near in some
    )
    slope = max(median(map(median, slopes)), 0)
    pivot = median(each.price for each in points)
    level = flat([replace(each, gain=each.gain - slope * (each.price - pivot)) for each in points])
    leverage = math.hypot(*((each.price - pivot) / each.error for each in points))
    return replace(level, slope=slope, slope_error=_TO_DEVIATION / leverage, pivot=pivot)


def _median(values: Sequence[float], weights: Sequence[float]) -> float:
    ranked = sorted(zip(values, weights, strict=True))
    below = list(accumulate(weight for _, weight in ranked))
    return next(value for (value, _), so_far in zip(ranked, below, strict=True) if 2 * so_far >= below[-1])
