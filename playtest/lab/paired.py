"""What moved between two batches of games, deal by deal."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cardwright.playtest.lab import names, stats
from cardwright.playtest.lab.report import About, Change
from cardwright.playtest.lab.stats import Estimate, Gap
from cardwright.playtest.tally import Result, Tally

Pairs = list[tuple[Result, Result]]
_KINDS = {"tie": "ties", "shared loss": "shared losses", "unfinished": "unfinished games", "fault": "failed games"}


@dataclass(frozen=True)
class Measured:
    """A change that has yet to allow for the other comparisons."""

    key: str
    name: str
    is_rate: bool
    before: Estimate
    after: Estimate
    gap: Gap

    def judged(self, adjusted: float, comparisons: int) -> Change:
        clear, difference = adjusted < stats.ALPHA, self.gap.estimate
        spread = math.hypot(self._spread(self.before), self._spread(self.after)) / math.sqrt(2)
        # A measure that never varies has no deviation to be sized by, so a tenth of its value stands in.
        spread = max(spread, 0 if self.is_rate else abs(self.before.value or 0) / 10) or 1
        slight = stats.SLIGHT if self.is_rate else spread / 20
        more = 0 if clear else stats.more_needed(self.gap, slight, comparisons)
        size = abs(difference.value or 0) / spread
        figures = (self.before, self.after, difference, size, self.gap.p_value, adjusted, clear, more)
        return Change(self.key, self.name, self.is_rate, *figures)

    def _spread(self, estimate: Estimate) -> float:
        value = estimate.value or 0
        return math.sqrt(value * (1 - value)) if self.is_rate else stats.deviation(estimate)


def measure(games: tuple[About, About], before: Tally, after: Tally) -> list[Measured]:
    pairs = [(result, after.results[deal]) for deal, result in before.results.items() if deal in after.results]
    ended = [pair for pair in pairs if all(result.kind not in ("unfinished", "fault") for result in pair)]
    old, new = games
    seated_alike = (old.players, old.teams) == (new.players, new.teams)
    sides = [names.numbered(old, side) for side in range(old.teams or old.players) if seated_alike]
    return [*_rates(pairs, sides), *_means(ended, sides), *_leads(ended, before, after)]


def worded(change: Change, game: About) -> str:
    """The measure's name for people. Its own `name` numbers the sides, as programs know it."""
    kind, _, side = change.measure.partition(":")
    return _of(kind, names.side(game, int(side))) if kind in ("wins", "payoff") else change.name


def _of(measure: str, side: str) -> str:
    return f"{measure} for {side}"


def _rates(pairs: Pairs, sides: list[str]) -> Iterator[Measured]:
    results = [result for pair in pairs for result in pair]
    endings = sorted({result.ending for result in results if result.kind not in ("unfinished", "fault")})
    happened = [
        *((f"wins:{i}", _of("wins", side), [i in each.winners for each in results]) for i, side in enumerate(sides)),
        *((kind, name, [each.kind == kind for each in results]) for kind, name in _KINDS.items()),
        *((f"ending:{end}", f'endings by "{end}"', [each.ending == end for each in results]) for end in endings),
    ]
    # What merely repeats an earlier measure, or its opposite, would count as one more comparison and say nothing.
    known = [[False] * len(results)]
    for key, name, flags in happened:
        if key.startswith("wins:") or not (flags in known or [not flag for flag in flags] in known):
            known.append(flags)
            yield _rate(key, name, flags[::2], flags[1::2])


def _means(pairs: Pairs, sides: list[str]) -> Iterator[Measured]:
    def averaged(key: str, name: str, read: Callable[[Sequence[Result]], Sequence[float]]) -> Measured:
        return _mean(key, name, read([old for old, _ in pairs]), read([new for _, new in pairs]))

    if not pairs:
        return
    yield averaged("length", "moves a game", lambda results: [each.length for each in results])
    if all(any(each.turns for each in results) for results in zip(*pairs, strict=True)):
        yield averaged("choices_a_turn", "real choices a turn", _choices_a_turn)
    else:
        yield averaged("choices", "real choices a game", lambda results: [each.choices for each in results])
    for index, side in enumerate(sides if all(each.payoffs for each in pairs[0]) else ()):
        yield averaged(f"payoff:{index}", _of("payoff", side), _payoffs(index))


def _payoffs(seat: int) -> Callable[[Sequence[Result]], Sequence[float]]:
    return lambda results: [each.payoffs[seat] for each in results]


def _choices_a_turn(results: Sequence[Result]) -> list[float]:
    """Each game's pull on all choices over all turns. Their mean is that ratio, and their spread gives its interval."""
    choices, turns = sum(each.choices for each in results), sum(each.turns for each in results)
    return [
        choices / turns + (each.choices * turns - choices * each.turns) * len(results) / turns**2 for each in results
    ]


def _leads(pairs: Pairs, before: Tally, after: Tally) -> Iterator[Measured]:
    """By the measure of the lead that suits the first batch."""
    if not before.lead or (by := before.lead[0]) not in after.leads:
        return
    was, now = list(before.leads).index(by), list(after.leads).index(by)
    if sampled := [(old, new) for old, new in pairs if old.lead_changes and new.lead_changes]:
        changes = [old.lead_changes[was] for old, _ in sampled], [new.lead_changes[now] for _, new in sampled]
        yield _mean("lead_changes", "lead changes a game", *changes)
    if won := [(old, new) for old, new in sampled if old.kind == new.kind == "won"]:
        comebacks = [old.comebacks[was] for old, _ in won], [new.comebacks[now] for _, new in won]
        if any(map(any, comebacks)):
            yield _rate("comebacks", "comebacks", *comebacks)


def _rate(key: str, name: str, before: Sequence[int], after: Sequence[int]) -> Measured:
    old, new = (stats.rate(sum(each), len(each)) for each in (before, after))
    return Measured(key, name, True, old, new, stats.paired_rates(before, after))


def _mean(key: str, name: str, before: Sequence[float], after: Sequence[float]) -> Measured:
    return Measured(key, name, False, stats.mean_of(before), stats.mean_of(after), stats.paired_means(before, after))
