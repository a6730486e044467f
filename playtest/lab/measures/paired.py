"""What moved between two batches of games, deal by deal."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.measures.estimates import has_ended
from cardwright.playtest.lab.measures.lesson_groups import NO_LESSONS, Groups
from cardwright.playtest.lab.report import About, Change
from cardwright.playtest.lab.stats import Estimate, Gap
from cardwright.playtest.lab.wording import names
from cardwright.playtest.tally import Result, Tally

Pairs = dict[int, tuple[Result, Result]]  # by deal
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
    spread: float  # the measure's standard deviation from game to game

    def judged(self, adjusted: float, comparisons: int) -> Change:
        clear, difference = adjusted < stats.ALPHA, self.gap.estimate
        # A measure that never varies has no deviation to be sized by, so a tenth of its value stands in.
        spread = max(self.spread, 0 if self.is_rate else abs(self.before.value or 0) / 10) or 1
        slight = stats.SLIGHT if self.is_rate else spread / 20
        more = 0 if clear else stats.more_needed(self.gap, slight, comparisons)
        size = abs(difference.value or 0) / spread
        figures = (self.before, self.after, difference, size, self.gap.p_value, adjusted, clear, more)
        return Change(self.key, self.name, self.is_rate, *figures)


class _Series(NamedTuple):
    """One measure in each of some deals."""

    key: str
    name: str
    is_rate: bool
    deals: list[int]
    before: Sequence[float]
    after: Sequence[float]


def measure(games: tuple[About, About], before: Tally, after: Tally, groups: Groups = NO_LESSONS) -> list[Measured]:
    pairs = {deal: (result, after.results[deal]) for deal, result in before.results.items() if deal in after.results}
    ended = {deal: pair for deal, pair in pairs.items() if all(map(has_ended, pair))}
    old, new = games
    seated_alike = (old.players, old.teams) == (new.players, new.teams)
    sides = [names.numbered(old, side) for side in range(old.sides) if seated_alike]
    found = [*_rates(pairs, sides), *_means(ended, sides), *_leads(ended, before, after)]
    return [_measured(each, groups) for each in found]


def worded(change: Change, game: About) -> str:
    """The measure's name for people. Its own `name` numbers the sides, as programs know it."""
    kind, _, side = change.measure.partition(":")
    return _of(kind, names.side(game, int(side))) if kind in ("wins", "payoff") else change.name


def _of(measure: str, side: str) -> str:
    return f"{measure} for {side}"


def _rates(pairs: Pairs, sides: list[str]) -> Iterator[_Series]:
    results = [result for pair in pairs.values() for result in pair]
    endings = sorted({result.ending for result in results if has_ended(result)})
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
            yield _Series(key, name, True, [*pairs], flags[::2], flags[1::2])


def _means(pairs: Pairs, sides: list[str]) -> Iterator[_Series]:
    def averaged(key: str, name: str, read: Callable[[Sequence[Result]], Sequence[float]]) -> _Series:
        return _Series(key, name, False, [*pairs], *map(read, zip(*pairs.values(), strict=True)))

    if not pairs:
        return
    yield averaged("length", "moves a game", lambda results: [each.length for each in results])
    if all(any(each.turns for each in results) for results in zip(*pairs.values(), strict=True)):
        yield averaged("choices_a_turn", "real choices a turn", _choices_a_turn)
    else:
        yield averaged("choices", "real choices a game", lambda results: [each.choices for each in results])
    for index, side in enumerate(sides if all(each.payoffs for each in next(iter(pairs.values()))) else ()):
        yield averaged(f"payoff:{index}", _of("payoff", side), _payoffs(index))


def _payoffs(seat: int) -> Callable[[Sequence[Result]], Sequence[float]]:
    return lambda results: [each.payoffs[seat] for each in results]


def _choices_a_turn(results: Sequence[Result]) -> list[float]:
    """Each game's pull on all choices over all turns. Their mean is that ratio, and their spread gives its interval."""
    choices, turns = sum(each.choices for each in results), sum(each.turns for each in results)
    return [
        choices / turns + (each.choices * turns - choices * each.turns) * len(results) / turns**2 for each in results
    ]


def _leads(pairs: Pairs, before: Tally, after: Tally) -> Iterator[_Series]:
    """By the measure of the lead that suits the first batch."""
    if not before.lead or (by := before.lead[0]) not in after.leads:
        return
    was, now = list(before.leads).index(by), list(after.leads).index(by)
    if sampled := [(deal, old, new) for deal, (old, new) in pairs.items() if old.lead_changes and new.lead_changes]:
        changes = [old.lead_changes[was] for _, old, _ in sampled], [new.lead_changes[now] for _, _, new in sampled]
        yield _Series("lead_changes", "lead changes a game", False, [deal for deal, _, _ in sampled], *changes)
    if won := [(deal, old, new) for deal, old, new in sampled if old.kind == new.kind == "won"]:
        comebacks = [old.comebacks[was] for _, old, _ in won], [new.comebacks[now] for _, _, new in won]
        if any(map(any, comebacks)):
            yield _Series("comebacks", "comebacks", True, [deal for deal, _, _ in won], *comebacks)


def _measured(series: _Series, groups: Groups) -> Measured:
    key, name, is_rate, deals, before, after = series

    def estimate(values: Sequence[float]) -> Estimate:
        by_deal = dict(zip(deals, values, strict=True))
        if is_rate:
            return groups.rate(stats.rate(round(sum(values)), len(values)), by_deal)
        return groups.mean(stats.mean_of(values), by_deal)

    gap = (stats.paired_rates if is_rate else stats.paired_means)(before, after)
    changes = {deal: new - old for deal, old, new in zip(deals, before, after, strict=True)}
    spreads = (_spread(values, is_rate) for values in (before, after))
    usual = math.hypot(*spreads) / math.sqrt(2)
    return Measured(key, name, is_rate, estimate(before), estimate(after), groups.gap(gap, changes, is_rate), usual)


def _spread(values: Sequence[float], is_rate: bool) -> float:
    value = sum(values) / len(values)
    return math.sqrt(value * (1 - value)) if is_rate else stats.deviation(stats.mean_of(values))
