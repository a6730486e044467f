"""Judging a search's result on games that it never saw. A search flatters itself: it keeps what was lucky too."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean, median

from cardwright.playtest.balance.aims import Aims
from cardwright.playtest.balance.report import CardResult, Gain, Measure, Verdict
from cardwright.playtest.balance.table import Table, error
from cardwright.playtest.lab.stats import NOTHING, Estimate
from cardwright.playtest.worth.estimate import EVEN, Worth, verdict

CLEAR = 1.96  # standard errors
_SURE_ENOUGH = 0.8 * EVEN  # with wider intervals than this, a card could be far out and not show it


def gain(improvement: float, doubt: float, changed: bool) -> Gain:
    if not changed:
        return "unchanged"
    return "better" if improvement > CLEAR * doubt else "worse" if improvement < -CLEAR * doubt else "no clear change"


def table_measures(before: Table, after: Table, aims: Aims) -> Iterator[Measure]:
    """`after` is `before` itself if nothing was changed."""
    changed = after is not before
    if before.gap.n or after.gap.n or aims.seats:
        seats = Measure("seats", "payoff" if before.paid else "wins", before.gap, after.gap)
        if before.standings and after.standings:
            doubt = math.hypot(*(error(each.gap) / each.fair for each in (before, after)))
            seats = replace(seats, gain=gain(before.unfairness - after.unfairness, doubt, changed))
        wanted = f"at most {after.fair:.2g}" if after.paid else f"at most {100 * after.fair:.0f} pts"
        yield replace(seats, wanted=wanted, verdict=_fair(after)) if aims.seats else seats
    length = Measure("length", aims.length.unit if aims.length else "moves", before.length, after.length)
    if aims.length:
        doubt = math.hypot(error(before.length), error(after.length))
        short = after.outside(aims.length)
        found: Verdict = "met" if not short else "missed" if short > CLEAR * error(after.length) else "unclear"
        nearer = gain(before.outside(aims.length) - short, doubt, changed)
        length = replace(length, gain=nearer, wanted=str(aims.length), verdict=found)
    yield length


def card_results(
    before: Mapping[str, Worth], after: Mapping[str, Worth], names: Mapping[str, str], varied: Collection[str]
) -> list[CardResult]:
    """All go by the cards' words. The strongest come first, and then any varied card that could not be weighed."""

    def judged(found: Mapping[str, Worth], word: str) -> tuple[Estimate, str]:
        if worth := found.get(word):
            return Estimate(worth.effect, worth.low, worth.high, worth.times), verdict(worth, len(found), EVEN)
        return NOTHING, "unknown"

    results = []
    for word in dict.fromkeys([*sorted(before, key=lambda word: -before[word].effect), *varied]):
        (old, was), (new, now) = judged(before, word), judged(after, word)
        results.append(CardResult(names[word], old, new, was, now, word in varied))
    return results


def card_measure(cards: Sequence[CardResult], changed: bool, unmendable: bool) -> Measure:
    varied = [each for each in cards if each.varied and each.before.n and each.after.n]
    wanted = f"every card within {100 * EVEN:.0f} pts"
    if not varied:
        return Measure("cards", "wins", NOTHING, NOTHING, gain(0, 0, changed), wanted, "unclear")
    (old, old_error), (new, new_error) = _square([x.before for x in varied]), _square([x.after for x in varied])
    missed = unmendable or any(each.verdict_after in ("strong", "weak") for each in varied)
    sure = median(CLEAR * error(each.after) for each in varied) <= _SURE_ENOUGH
    return Measure(
        "cards",
        "wins",
        _root(old, old_error, len(varied)),
        _root(new, new_error, len(varied)),
        gain(old - new, math.hypot(old_error, new_error), changed),
        wanted,
        "missed" if missed else "met" if sure else "unclear",
    )


def _square(effects: Sequence[Estimate]) -> tuple[float, float]:
    """The mean square of the true effects, with its error. Luck adds to a measured square, so that is taken off."""
    squares = [((each.value or 0) ** 2 - error(each) ** 2, error(each) ** 2) for each in effects]
    variance = math.fsum(4 * max(square, 0) * noise + 2 * noise**2 for square, noise in squares)
    return fmean(square for square, _ in squares), math.sqrt(variance) / len(squares)


def _root(square: float, doubt: float, cards: int) -> Estimate:
    low, value, high = (math.sqrt(max(0, max(0, square) + way * CLEAR * doubt)) for way in (-1, 0, 1))
    return Estimate(value, low, high, cards)


def _fair(table: Table) -> Verdict:
    """Too few games meet no aim: they would leave room for twice the fair gap."""
    if not table.standings or (table.clear and (table.gap.low or 0) > table.fair):
        return "missed"
    return "met" if table.unfairness <= 1 and (table.gap.high or math.inf) <= 2 * table.fair else "unclear"
