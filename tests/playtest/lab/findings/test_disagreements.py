"""Where a report says that bots and experts differ, from made-up games."""

import csv
import io
import json
from dataclasses import replace

import jsonschema
import pytest

from cardwright.playtest.lab import schema, stats
from cardwright.playtest.lab.measures.estimates import summary
from cardwright.playtest.lab.playtest import with_findings
from cardwright.playtest.lab.report import Experts, Rung, as_json
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.tally import Ratio, RuleCounts
from tests.playtest.lab.made_up import game, sums, tally, wins
from tests.playtest.lab.small import RACE, order, said

MARK = "This depends on who plays: with the plain bots, "


def both(bots, experts, ahead=80):
    asked = order(RACE, "bot", bots.games)
    theirs = summary(order(RACE, "expert"), replace(experts, expert_games=experts.games), None, False)
    joined = Experts(None, False, Rung("expert", "strong bot", 100, stats.rate(ahead, 100)), ahead > 50, theirs)
    return with_findings(replace(summary(asked, bots, None, False), expert=joined), asked)


def marked(report):
    return {each.topic: each.text for each in report.by_strength[0].findings if each.depends_on_who_plays}


def using(counted, games):
    draw = RuleCounts(True, possible=500, chosen=games, games_chosen=games, taken=Ratio(games, 500, games, 1250, games))
    return replace(counted, sampled=counted.games, rules={"Draw": draw})


def lasting(moves):
    return replace(wins(100, 100), length=sums([moves - 5, moves + 5] * 100))


def ending(stalemates):
    games = [game(0), game(1)] * (100 - stalemates // 2) + [game()] * stalemates
    return tally(games, endings={"Goal": 200 - stalemates} | ({"Stalemate": stalemates} if stalemates else {}))


def paying(first):
    return tally([game(0, paid=(1, -1))] * first + [game(1, paid=(-1, 1))] * (200 - first))


@pytest.mark.parametrize(
    ("bots", "experts", "topic", "ours", "theirs"),
    [
        (wins(70, 130), wins(130, 70), "fairness", "the first player has an advantage", "the second player wins 65.0%"),
        (wins(50, 150), wins(101, 99), "fairness", "no clear difference", "the second player wins 75.0%"),
        (
            paying(60),
            paying(140),
            "fairness",
            "an average payoff of +0.40",
            "the payoff averages +0.40 a game for the s",
        ),
        (lasting(24), lasting(60), "length", "about 60 moves", "a game lasts about 24 moves"),
        (ending(0), ending(30), "endings", '15.0% of the games ended by "Stalemate"', "none did"),
        (ending(30), ending(0), "endings", 'none of the games ended by "Stalemate"', "15.0% did"),
        (using(lasting(9), 0), using(lasting(9), 50), "never-mattered", '"Draw" was used in 25.0%', "it never was"),
    ],
    ids=["seats", "even seats", "payoffs", "length", "an ending", "the bots' ending", "a rule"],
)
def test_a_real_disagreement_is_marked_and_gives_both_figures(bots, experts, topic, ours, theirs):
    [(found, text)] = marked(both(bots, experts)).items()
    assert found == topic and text.startswith("With these expert bots") and ours in text and MARK + theirs in text


@pytest.mark.parametrize(
    ("bots", "experts"),
    [
        (wins(78, 122), wins(92, 108)),
        (lasting(100), lasting(104)),
        (ending(0), ending(4)),
        (using(lasting(9), 0), using(lasting(9), 3)),
    ],
    ids=["seats", "a slight length", "an ending", "a rule"],
)
def test_what_luck_could_do_or_what_is_slight_is_not_marked(bots, experts):
    found = both(bots, experts)
    assert not marked(found) and "never came up" not in said(found.expert.report, "never-mattered")


def test_a_gap_that_only_the_bots_show_clearly_is_still_told():
    assert "cannot tell whether" in said(both(wins(78, 122), wins(92, 108)).expert.report, "fairness")


def test_experts_who_lose_to_the_bots_do_not_lead():
    found = both(lasting(24), lasting(60), ahead=30)
    sheet = playtest_sheet(found)
    assert sheet.findings[0].startswith("With these bots") and "did not help enough" in sheet.findings[-1]
    assert "with the expert bots, a game lasts about 60" in said(found, "length")


def test_people_read_the_experts_first_and_programs_find_the_bots_where_they_were():
    found = both(ending(30), ending(0))
    sheet = playtest_sheet(found)
    [endings] = [each for each in sheet.tables if each.key == "endings"]
    assert endings.columns[2:] == ("Share with expert bots", "With plain bots")
    assert [(row[0], row[2].value, row[3].value) for row in endings.rows] == [
        ("Goal", "100.0%", "85.0%"),
        ("Stalemate", "0.0%", "15.0%"),
    ]
    rows, alone = (
        list(csv.reader(io.StringIO(as_csv(playtest_sheet(each))))) for each in (found, replace(found, expert=None))
    )
    assert [row for row in rows if not row[0].startswith("expert_")] == alone
    assert ["expert_results", "Seat 0 wins", "Games", "100"] in [row[:4] for row in rows]
    assert said(found, "endings").startswith("With these bots, 15.0%")
    jsonschema.validate(json.loads(as_json(found)), json.loads(schema.FILE.read_text()))
