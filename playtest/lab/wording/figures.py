"""An estimate with its unit, written as findings and tables both write it."""

from dataclasses import dataclass
from typing import Literal

from cardwright.playtest.lab.stats import Estimate

# A rate is shown in per cent. Points are a difference of rates, and a distance is such a difference without its sign.
# A change is a difference of numbers.
Unit = Literal["rate", "points", "distance", "number", "change"]
_SUFFIXES = {"rate": "%", "points": " pts", "distance": " pts"}


@dataclass(frozen=True)
class Figure:
    estimate: Estimate
    unit: Unit

    @property
    def scale(self) -> int:
        return 100 if self.unit in ("rate", "points", "distance") else 1

    @property
    def value(self) -> str:
        value = self.estimate.value
        return "-" if value is None else self._number(value) + _SUFFIXES.get(self.unit, "")

    @property
    def interval(self) -> str:
        low, high = self.estimate.low, self.estimate.high
        return "" if low is None or high is None else f"{self._number(low)} to {self._number(high)}"

    def _number(self, number: float) -> str:
        size = abs(self.estimate.value or 0)
        places = 1 if self.scale > 1 else 3 if 0 < size < 0.05 else 2 if size < 10 else 1 if size < 1000 else 0
        return f"{number * self.scale:{'+' if self.unit in ('points', 'change') else ''}z,.{places}f}"

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value
