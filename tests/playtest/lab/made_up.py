"""Reports from tallies that no game was played for, so that each wording is quick to test."""

import csv
import io
import re
from dataclasses import replace

from cardwright.playtest.lab.comparison import compare_pair
from cardwright.playtest.lab.findings.playtest import remarks
from cardwright.playtest.lab.findings.remarks import as_findings
from cardwright.playtest.lab.measures.estimates import summary
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from cardwright.playtest.tally import Result, Sums, Tally
from tests.playtest.lab.small import RACE, order


def sums(values):
    return Sums(len(values), sum(values), sum(each * each for each in values))


def game(*winners, paid=(), kind=None):
    return Result(kind or ("won" if winners else "tie"), winners, "Goal", 20, 10, 5, paid)


def tally(games, players=2, first=0, **more):
    kinds = [each.kind for each in games]
    return Tally(
        games=len(games),
        decisions=20 * len(games),
        won=kinds.count("won"),
        wins=tuple(sum(seat in each.winners for each in games) for seat in range(players)),
        ties=kinds.count("tie"),
        shared_losses=kinds.count("shared loss"),
        payoffs=tuple(map(sums, zip(*(each.payoffs for each in games), strict=True))),
        length=sums([each.length for each in games]),
        choices=sums([each.choices for each in games]),
        results=dict(enumerate(games, first)),
        **more,
    )


def wins(*counts, **more):
    return tally([game(seat) for seat, count in enumerate(counts) for _ in range(count)], len(counts), **more)


def report(counted, rules=RACE, seats="bot", ladder=None):
    asked = order(rules, seats, counted.games)
    found = summary(asked, counted, ladder, interrupted=False)
    return replace(found, findings=as_findings(remarks(found, asked)))


AS_FACT = re.compile(r"(?i)mattered|fairest|hardly a choice|would settle|\b(seat|team) \d")
# The first player wins more often, but pays dearly for each loss.
DEAR_LOSSES = [game(0, paid=(1, -1))] * 600 + [game(1, paid=(-3, 3))] * 400


class Scripted(Local):
    """Hands out made-up tallies, by the version's settings."""

    def __init__(self, by_goal):
        super().__init__()
        self.by_goal = by_goal

    def play(self, orders, watcher):
        for at, each in enumerate(orders):
            games = self.by_goal[each.version.variant.settings.get("goal")]
            yield at, tally(games[each.first : each.first + each.games], first=each.first)


def pair(before, after):
    orders = order(RACE, games=len(before)), order(RACE, games=len(after), goal="9")
    return finish(compare_pair(("old", "new"), *orders, Scripted({None: before, "9": after}), Watcher()))


def labels(sheet):
    return {
        (row["table"], row["row"], row["measure"], row["text"]) for row in csv.DictReader(io.StringIO(as_csv(sheet)))
    }
