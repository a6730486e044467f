"""Reports from tallies that no game was played for, so that each wording is quick to test."""

from dataclasses import replace

from cardwright.playtest.lab.findings.playtest import remarks
from cardwright.playtest.lab.findings.remarks import as_findings
from cardwright.playtest.lab.measures.estimates import summary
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
