"""What a report says of the seats, from made-up games."""

import pytest

from cardwright.playtest.render.playtest_tables import playtest_sheet
from tests.playtest.lab.made_up import DEAR_LOSSES, game, report, tally, wins
from tests.playtest.lab.small import RACE, said

FOUR = RACE.replace("players 2", "players 4")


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
