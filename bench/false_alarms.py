"""`python -m bench.false_alarms`: how often a report finds a difference where there is none.

The seeds are fixed, so the figures are the same on every machine.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace

from cardwright.dsl.load import Variant
from cardwright.dsl.source import find
from cardwright.playtest import lessons
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.comparison import compare_pair, paired_order
from cardwright.playtest.lab.findings.playtest import remarks
from cardwright.playtest.lab.measures.estimates import about, summary
from cardwright.playtest.lab.measures.paired import measure as changes
from cardwright.playtest.lab.report import Experts
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Local, play_all
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import parse_seats
from cardwright.playtest.slices import finish

_GAMES = 200
_WORK = 300_000  # so little that one lesson is far from another


def _orders(game: str, seats: str, trial: int, **settings: object) -> list[Order]:
    version = Version.open(find(game), Variant.of(None, settings, ()))
    table = parse_seats(seats, version.game.players)
    return [paired_order(version, table, _GAMES, seed) for seed in (2 * trial, 2 * trial + 1)]


def _experts(trial: int) -> list[Order]:
    return _orders("pig", "expert:10", trial, goal=30)


def compared(trial: int) -> dict[str, bool]:
    base, other = _experts(trial)
    report = finish(compare_pair(("a", "b"), base, other, Local(), Watcher()))
    p_values = {each.measure: each.p_value for each in report.variants[0].changes}
    return {
        "some measure is clear": report.clear_difference,
        "the interval of the change in length leaves out 0": p_values["length"] < stats.ALPHA,
        "that of the first player's wins does": p_values["wins:0"] < stats.ALPHA,
    }


def one_lesson(trial: int) -> dict[str, bool]:
    """What `compared` would find if it took no account of learning."""
    orders = [replace(each, learning_seed=each.seed) for each in _experts(trial)]
    before, after = finish(play_all(Local(), orders, Watcher()))
    found = changes((about(orders[0]), about(orders[1])), before, after)
    return {"some measure is clear": min(stats.holm([each.gap.p_value for each in found])) < stats.ALPHA}


def marked(trial: int) -> dict[str, bool]:
    """The same players on other deals stand in for the experts."""
    orders = _orders("cuttle", "random", trial)
    tallies = finish(play_all(Local(), orders, Watcher()))
    one, other = (summary(order, tally, None, False) for order, tally in zip(orders, tallies, strict=True))
    found = remarks(replace(one, expert=Experts(None, report=other)), orders[0])
    return {'some finding "depends on who plays"': any(each.depends for each in found)}


_TESTS: dict[str, tuple[str, Callable[[int], dict[str, bool]]]] = {
    "compare": ("Pig to 30 against itself, between experts", compared),
    "one-lesson": ("The same, with one lesson for each side and no allowance", one_lesson),
    "marks": ("Cuttle between random players, on two sets of deals", marked),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.false_alarms", description=__doc__)
    parser.add_argument("--only", choices=_TESTS)
    parser.add_argument("--trials", type=int, default=150)
    asked = parser.parse_args()
    lessons.WORK, lessons.cache_folder = _WORK, lambda: None
    print("| Test | False alarm | Times | Rate |\n|---|---|---|---|")
    for title, test in [_TESTS[asked.only]] if asked.only else _TESTS.values():
        found = [test(trial) for trial in range(asked.trials)]
        for alarm in found[0]:
            times = sum(each[alarm] for each in found)
            rate = Figure(stats.rate(times, len(found)), "rate")
            print(f"| {title} | {alarm} | {times} of {len(found)} | {rate} |", flush=True)


if __name__ == "__main__":
    main()
