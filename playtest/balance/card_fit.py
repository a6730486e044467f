"""One card's number: what its worth was at each value that was played, and which value to play next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cardwright.playtest.balance.dials import Dial
from cardwright.playtest.worth.estimate import SLIGHT, Worth, verdict

_CLEAR = 2.0  # standard errors
_FLATTEST = 6  # a step is at most so many times as long as the expected slope would make it


@dataclass
class Fit:
    dial: Dial
    is_price: bool  # so that more of it is sure to make a card no stronger
    slope: float  # what one more is expected to do to the card's worth, until games show otherwise
    among: int  # the cards that are judged together
    seen: dict[int, Worth] = field(default_factory=dict)  # by value
    barred: set[int] = field(default_factory=set)  # values that break the game
    beyond_help: Literal["strong", "weak"] | None = None

    def note(self, value: int, worth: Worth) -> None:
        """Games at the same value are pooled, so a card that is left alone is known better with each round."""
        if old := self.seen.get(value):
            share = worth.error**2 / (old.error**2 + worth.error**2)
            effect = worth.effect + share * (old.effect - worth.effect)
            worth = replace(worth, effect=effect, error=worth.error * math.sqrt(1 - share))
        self.seen[value] = worth

    def blur(self, drift: float) -> None:
        """Other cards have changed, so what was seen holds less well."""
        self.seen = {value: replace(each, error=math.hypot(each.error, drift)) for value, each in self.seen.items()}

    def off(self, value: int) -> Literal["strong", "weak"] | None:
        """A card has to be out by an error more than would be remarked on, or luck would move it to and fro."""
        worth = self.seen[value]
        found = verdict(worth, self.among, SLIGHT + worth.error)
        return "strong" if found == "strong" else "weak" if found == "weak" else None

    def next(self, value: int) -> int:
        """The value to play after this one; itself, if there is no call to move."""
        here, off = self.seen[value], self.off(value)
        if off is None:
            self.beyond_help = None
            return value
        if self.beyond_help == off:
            return self._best(value)
        if off == "weak" and self._is_useless(value, margin=1):
            self.beyond_help = off
            return self.dial.now
        across = [each for each, worth in self.seen.items() if worth.effect * here.effect <= 0]
        if across:
            other = min(across, key=lambda each: abs(each - value))
            near = min((each for each in self.seen if each not in across), key=lambda each: abs(each - other))
            ours, theirs = self.seen[near].effect, self.seen[other].effect
            free = [each for each in self._free() if min(near, other) < each < max(near, other)]
            return _nearest(free, near + (other - near) * ours / (ours - theirs)) if free else self._best(value)
        slope = self._slope()
        way = -1 if here.effect * slope > 0 else 1
        edge = max(self.seen, key=lambda each: way * each)
        if free := [each for each in self._free() if way * (each - edge) > 0]:
            return _nearest(free, edge - self.seen[edge].effect / slope)
        if len(self.seen) == 1 and not self.is_price and (free := self._free()):
            return _nearest(free, value)  # more of this number may be a burden
        self.beyond_help = off
        return self._best(value)

    def last(self, value: int) -> int:
        """The value to keep. A useless card for sale looks ordinary once it is free, but that has not mended it."""
        if (value < self.dial.now or self.off(value) == "weak") and self._is_useless(value, margin=0):
            self.beyond_help = "weak"
            return self.dial.now
        return self._best(value)

    def _is_useless(self, value: int, margin: int) -> bool:
        """Of a card that is bought: its fair price rounds to nothing, by so many errors. Any price shows its gain."""
        gains = [
            (each.effect + each.promise, each.error**-2) for each in self.seen.values() if each.promise is not None
        ]
        if not (self.is_price and gains):
            return False
        weight = math.fsum(weight for _, weight in gains)
        gain = math.fsum(gain * weight for gain, weight in gains) / weight
        return gain + margin / math.sqrt(weight) < (self.seen[value].price_step or 0) / 2

    def _best(self, value: int) -> int:
        """Of the values that were played: the card's own, unless another is clearly better."""
        if self.beyond_help == "strong" and self.is_price:
            return max(self.seen)
        own = self.seen.get(self.dial.now)
        found = min(self.seen, key=lambda each: abs(self.seen[each].effect) + self.seen[each].error)
        if own and (found == value and self.off(value) is None):
            return value
        if own and abs(own.effect) - abs(self.seen[found].effect) < _CLEAR * self.seen[found].error:
            return self.dial.now
        return found

    def _free(self) -> list[int]:
        """Not yet played, and not beyond a value that breaks the game."""
        now = self.dial.now
        low = max((each for each in self.barred if each < now), default=-math.inf)
        high = min((each for each in self.barred if each > now), default=math.inf)
        return [each for each in self.dial.values if low < each < high and each not in self.seen]

    def _slope(self) -> float:
        """Between the lowest and the highest value played, drawn towards the expected one as far as it is unsure."""
        low, high = min(self.seen), max(self.seen)
        if low == high:
            return self.slope
        found = (self.seen[high].effect - self.seen[low].effect) / (high - low)
        error = math.hypot(self.seen[high].error, self.seen[low].error) / (high - low)
        turned = not self.is_price and found * self.slope < 0 and abs(found) > _CLEAR * error
        expected = -self.slope if turned else self.slope
        doubt = (expected / 2) ** 2
        mixed = expected + (found - expected) * doubt / (doubt + error**2)
        # A card's worth also moves with the other cards', so one short step that did nothing proves little.
        longest = min(_FLATTEST, 1 + abs(expected) * (high - low) / SLIGHT / 2)
        return expected * max(mixed / expected, 1 / longest)


def _nearest(values: Sequence[int], target: float) -> int:
    return min(values, key=lambda each: round(abs(each - target), 6))
