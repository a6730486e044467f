"""What a report says must be true of the games behind it, and claim no more."""

import csv
import io
import re

import pytest

from cardwright.playtest.lab.comparison import compare_each_rule, compare_pair, compare_sweep
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.html import as_html
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from cardwright.playtest.tally import Ratio, RuleCounts
from tests.playtest.lab.made_up import game, report, sums, tally, wins
from tests.playtest.lab.small import RACE, order, played, said

FOUR = RACE.replace("players 2", "players 4")
TEAMS = RACE.replace("players 2", "players 4\nteams 2")
BROKEN = RACE.replace("top 3 of deck", "top (1 / count of dealer's hand) of deck")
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


def sweep(by_goal):
    base = order(RACE, games=len(by_goal[None]))
    return finish(compare_sweep(base, {"goal": [*filter(None, by_goal)]}, Scripted(by_goal), Watcher()))


def labels(sheet):
    return {
        (row["table"], row["row"], row["measure"], row["text"]) for row in csv.DictReader(io.StringIO(as_csv(sheet)))
    }


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((78, 122), "With these bots, the second player has an advantage, winning 61.0% of games to the first"),
        ((116, 84), "the first player may have an advantage"),
        ((116, 84), "about 1 playtest in 42, so play again with another --seed before you believe it"),
        ((105, 95), "no clear difference between the seats"),
        ((105, 95), "If the gap is real, about 3,000 more games should show it."),
        (
            (62, 50, 48, 40),
            "no clear difference between the seats: the first player wins 31.0% of games and the fourth",
        ),
    ],
)
def test_a_gap_between_seats_is_told_as_surely_as_it_is_known(counts, words):
    assert words in said(report(wins(*counts), RACE if len(counts) == 2 else FOUR), "fairness")


def test_the_payoff_leads_and_a_seat_that_loses_money_has_no_advantage():
    found = report(tally(DEAR_LOSSES))
    text = said(found, "fairness")
    assert text.startswith("With these bots, the second player has an advantage, with an average payoff of +0.60")
    assert "Counting wins would mislead, since they differ in size: the first player wins 60.0%" in text
    assert (found.fairness.best, found.payoff_gap.best) == (0, 1)
    assert playtest_sheet(found).tables[0].key == "payoffs"


def test_more_wins_are_no_advantage_where_the_payoffs_are_even():
    text = said(report(tally([game(0, paid=(1, -1))] * 400 + [game(1, paid=(-2, 2))] * 200)), "fairness")
    assert "no clear difference between the seats: the payoff" in text and "advantage" not in text


def test_a_table_that_plays_as_one_has_one_payoff():
    games = [game(0, 1, paid=(9, 9))] * 10 + [game(paid=(4, 4), kind="shared loss")] * 90
    assert said(report(tally(games)), "fairness").startswith("With these bots, the payoff averages 4.50 (")


def test_a_comparison_leads_with_the_payoff():
    found = pair([game(0, paid=(1, -1)), game(1, paid=(-1, 1))] * 500, DEAR_LOSSES)
    first, second = (each.text for each in found.findings if each.topic == "change")
    assert "payoff for the first player went from 0.00 to -0.60" in first and "wins for the first player" in second
    assert found.variants[0].changes[0].name == "wins for seat 0"
    assert ("results", "Wins for seat 0", "Verdict", "clear") in labels(comparison_sheet(found))
    assert not AS_FACT.search(as_html(comparison_sheet(found)))


def test_a_sweep_goes_by_payoffs_and_keeps_its_released_labels():
    even_wins = [game(0, paid=(1, -1)), game(1, paid=(-3, 3))] * 450
    even_pay = [game(0, paid=(1, -1)), game(0, paid=(1, -1)), game(1, paid=(-2, 2))] * 300
    found = sweep({None: even_wins, "8": even_wins, "9": even_pay})
    assert [(each.fairest, each.evenest_payoffs) for each in found.variants] == [(True, False), (False, True)]
    assert said(found, "fairest").startswith("With random players, the seats came closest at goal=9: the payoff")
    assert labels(comparison_sheet(found)) >= {
        ("fairness", "goal=8", "Note", "FAIREST"),
        ("fairness", "goal=9", "Favoured", "seat 0"),
        ("results", "goal=9", "Seat 1 wins", ""),
    }
    assert not AS_FACT.search(as_html(comparison_sheet(found)))


def test_the_best_of_values_that_cannot_be_told_apart_is_no_discovery():
    near = [game(0), game(1)] * 50
    found = sweep({None: near, "8": near, "9": [game(1), game(0)] * 49 + [game(0)] * 2})
    assert "happened to come closest at goal=8" in said(found, "fairest")
    assert "cannot tell it from goal=9, which may be as even. If the gap is real" in said(found, "no-difference")


def test_habits_are_the_bots_and_csv_keeps_its_labels():
    rules = {
        "Wait": RuleCounts(offers=True, possible=900),
        "Lay": RuleCounts(offers=True, possible=200, chosen=200, taken=Ratio(*[200] * 5)),
        "Goal": RuleCounts(fires=True),
    }
    found = report(wins(60, 40, 60, 40, sampled=200, rules=rules), TEAMS)
    assert said(found, "never-mattered") == (
        'In 200 games played by these bots, "Goal" never came up, and nobody chose "Wait" when they could. '
        "They may well matter with other players."
    )
    assert said(found, "always-taken").startswith('These bots nearly always chose "Lay"')
    page = as_html(playtest_sheet(found))
    assert not AS_FACT.search(page) and "The third player (first team) wins" in page
    assert labels(playtest_sheet(found)) >= {
        ("results", "Seat 2 (team 0) wins", "Share", ""),
        ("choices", "Wait", "Note", "never chosen"),
        ("automatic", "Goal", "Games where it mattered", ""),
    }


def test_games_that_all_fail_in_setup_say_nothing_of_the_rules():
    found = played(BROKEN, games=20)
    assert [each.topic for each in found.findings] == ["fault", "mend-first"]
    assert [(each.key, each.plotted) for each in playtest_sheet(found).tables] == [("results", None), ("faults", None)]
    each_rule = finish(compare_each_rule(order(BROKEN, games=5), Local(), Watcher()))
    assert said(each_rule, "fails").startswith("As it is, the game fails") and "without" not in said(each_rule, "fails")


def swung(rules=RACE, **means):
    """Each card is played 100 times, to swings 30 points either side of its mean."""
    by_card = {card.replace("_", "-"): sums([10 * mean - 300, 10 * mean + 300] * 50) for card, mean in means.items()}
    return report(wins(100, 100, swings={"Play": by_card}), rules)


def test_a_move_that_stands_out_is_named_as_its_card_is():
    found = swung("skirmish", Old_Oak=25, Slinger=1, Hedge_Knight=-2)
    assert said(found, "swing").startswith('The move that stood out for these bots was "Play" with Old Oak:')
    assert ("swings", "Old-Oak as Play", "Swing", "") in labels(playtest_sheet(found))
    assert [row[::3] for row in playtest_sheet(found).tables[-1].rows[:2]] == [
        ("Old Oak (Play)", ""),
        ("Slinger (Play)", "no clear effect"),
    ]


def test_the_luckiest_of_many_moves_is_no_finding_and_no_chart():
    found = swung(best=7, **{f"card{n}": n % 5 - 2 for n in range(30)})
    assert found.swings[0].swing.low > 0 and not said(found, "swing")
    assert playtest_sheet(found).tables[-1].plotted is None


def test_moves_that_all_help_alike_are_no_finding():
    assert not said(swung(a=21, b=20, c=20, d=19), "swing")


def test_only_bars_that_differ_are_drawn():
    found = report(wins(120, 80, endings={"Goal": 200}))
    assert {each.key for each in playtest_sheet(found).tables if each.figures()} == {"results"}
    even = [game(0, paid=(1, -1)), game(1, paid=(-1, 1))] * 50
    nearly = [*even[:-1], even[0]]
    assert "<svg" not in as_html(comparison_sheet(pair(even, nearly)))
    assert not playtest_sheet(report(tally(nearly))).tables[0].figures()
