"""Questions whose answers are known beforehand."""

import math
from dataclasses import replace

import pytest

from cardwright.playtest.lab.comparison import compare_pair
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, order, played, race_with, said
from tests.support import DATA, edited


def test_random_cuttle_has_the_servers_odds():
    """The server's figures and their errors are those of tests/games/test_cuttle_server.py."""
    report = played("cuttle", games=10_000)
    found = [*report.win_rates, report.other_results[0].rate, report.length]
    server = [(0.454, 0.0064), (0.508, 0.0065), (0.0383, 0.0025), (39.6, 0.34)]
    for ours, (theirs, error) in zip(found, server, strict=True):
        assert abs(ours.value - theirs) < 3 * math.hypot(error, (ours.high - ours.low) / 4)
    assert said(report, "fairness").startswith("With random players, the second player has an advantage")


def test_seat_0_wins_nine_sixteenths_of_random_kuhn_poker():
    report = played("kuhn-poker", games=40_000)
    assert report.win_rates[0].value == pytest.approx(9 / 16, abs=0.0075)
    assert report.payoffs[0].value == pytest.approx(1 / 8, abs=0.022)


def test_a_planted_overpowered_card_ranks_first():
    planted = "        move random 2 of opponent's hand to scrap\n"
    rules = edited("cuttle", (planted, "        move opponent's hand plus opponent's points to my points\n"))
    report = played(rules, "bot:10", 100)
    assert (report.swings[0].rule, report.swings[0].card) == ("Four", "Four")
    assert (report.cards[0].group, report.cards[0].verdict) == ("Four", "strong")
    assert said(report, "cards").startswith("With these bots, it helps to get Four (+")


def test_planted_dead_rules_and_an_obvious_one_are_named():
    rules = race_with("""
        action hoard "Hoard"
            only if count of my hand is above 52
        after turn "Mercy"
            when score is above 900
            move my table to deck
        action claim "Claim"
            only if score is at least 12
            winner is me
    """)
    report = played(rules, "bot:60", 60, goal=99)
    assert '"Hoard" and "Mercy" never came up' in said(report, "never-mattered")
    assert "Lay" not in said(report, "never-mattered")
    assert said(report, "always-taken").startswith('These bots nearly always chose "Claim" when they could.')


def test_a_game_differs_from_itself_about_one_time_in_twenty():
    base, runs = order(RACE, games=100), 200
    pairs = [(replace(base, seed=2 * run), replace(base, seed=2 * run + 1)) for run in range(runs)]
    reports = [finish(compare_pair(("a", "b"), *pair, Local(), Watcher())) for pair in pairs]
    assert 3 <= sum(report.clear_difference for report in reports) <= 18
    for measure in ("wins:0", "length"):
        alone = [each for report in reports for each in report.variants[0].changes if each.measure == measure]
        assert len(alone) == runs
        assert 3 <= sum(each.p_value < 0.05 for each in alone) <= 18


def test_gulaam_chor_is_mostly_chance():
    ladder = played("gulaam-chor", "random", 60, ladder=True).ladder
    assert (ladder.verdict, ladder.claim, ladder.agrees) == ("mostly chance", "mostly chance", True)


def test_a_game_without_chance_is_mostly_skill():
    report = played(DATA / "nim.rules", "random", 60, ladder=True)
    assert (report.ladder.verdict, report.ladder.has_chance) == ("mostly skill", False)
    assert 'find it "mostly skill", as its file says' in said(report, "skill")


def test_a_table_that_wins_together_is_matched_deal_by_deal():
    rules = RACE.replace("cards standard", "teams 1\ncards standard") + (
        '    ending "Too slow"\n        when last 2 moves are wait\n        loser is everyone\n'
    )
    report = played(rules, "random", 60, ladder=True)
    assert report.fairness is None
    assert said(report, "fairness").startswith("With random players, the players win together")
    assert report.ladder.rungs[1].ahead.low > 0.5


def test_bots_are_spared_a_game_that_never_ends():
    report = played(RACE, "bot", 30, ladder=True, goal=999)
    assert (report.unfinished, report.simulations, report.ladder) == (30, 0, None)
    assert said(report, "unfinished").startswith("30 of 30 games never ended")
