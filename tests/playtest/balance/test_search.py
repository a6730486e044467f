from dataclasses import dataclass, field, replace

import pytest

from cardwright.playtest.balance.dials import CannotBalance
from cardwright.playtest.balance.findings import remarks
from cardwright.playtest.balance.report import Measure
from cardwright.playtest.lab.stats import NOTHING
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.runner import Local
from tests.playtest.balance.stalls import changes, measure, searched, stalls
from tests.playtest.lab.small import RACE, Counting, said

PLANTED = stalls(Bargain=(1, 6), Luxury=(6, 2), Curse=(2, -5))
UNFAIR = RACE.replace("first-hand = 3", "first-hand = 9")


@dataclass
class Noting(Local):
    orders: list = field(default_factory=list)

    def play(self, orders, watcher):
        self.orders += orders
        return super().play(orders, watcher)


@pytest.fixture(scope="module")
def mended():
    runner = Noting()
    return searched(PLANTED, "cost", runner=runner), runner.orders


def test_mispriced_cards_get_their_true_prices_and_no_other_card_moves(mended):
    report, _ = mended
    assert changes(report) == {"Bargain.cost": "6", "Luxury.cost": "2"}
    assert report.improved
    bargain = report.cards[0]
    assert (bargain.card, bargain.verdict_before, bargain.verdict_after) == ("Bargain", "strong", "even")


def test_a_card_that_no_price_mends_is_named_and_the_aim_is_not_met(mended):
    report, _ = mended
    assert 'No cost from 0 to 9 mends "Curse": it stays too weak' in said(report, "unmendable")
    assert measure(report, "cards").verdict == "missed" and "NOT met" in said(report, "cards")


def test_the_figures_come_from_a_seed_that_the_search_never_used(mended):
    report, orders = mended
    seeds = [each.seed for each in orders]
    assert seeds == [0] * seeds.count(0) + [report.confirmation_seed] * seeds.count(1)
    assert report.confirmation_games == sum(each.games for each in orders if each.seed == 1) > 0


def test_an_even_deck_is_left_alone():
    report = searched(stalls(), "cost")
    assert not report.changes and not report.improved
    assert "meets the aims as it is" in said(report, "result")


def test_a_second_number_takes_over_where_the_first_cannot_help():
    report = searched(PLANTED, "Curse.cost=1..2", "Curse.yield=2")
    assert changes(report) == {"Curse.yield": "2"} and not report.unmendable


def test_too_few_games_meet_no_aim():
    report = searched(stalls(), "cost", games=10)
    assert measure(report, "cards").verdict == "unclear" and "could not be weighed" in said(report, "unweighed")


def test_seats_are_made_fair():
    report = searched(UNFAIR, "first-hand=3")
    seats = measure(report, "seats")
    assert changes(report) == {"first-hand": "3"} and seats.gain == "better"
    assert seats.before.low > seats.after.high


def test_a_length_is_reached_by_the_smallest_change():
    report = searched(RACE, "goal=10,20", aim=["length=1..15"])
    assert changes(report) == {"goal": "20"} and measure(report, "length").verdict == "met"


def test_values_that_never_end_are_left_out():
    report = searched(RACE, "goal=20,999", aim=["length=70"])
    assert not report.changes and measure(report, "length").verdict == "missed"
    assert [each.settings for each in report.skipped] == [{"goal": "999"}]
    assert "had not ended after 80 moves" in said(report, "skipped")


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (RACE, "no other value that was tried gives a game that works. With goal=999"),
        (RACE.replace("goal = 30", "goal = 998"), "mend the game before you balance it: 300 of 300 random games"),
    ],
)
def test_games_that_never_end_are_refused(game, problem):
    with pytest.raises(CannotBalance, match=problem):
        searched(game, "goal=999", aim=["length=70"], games=50)


def test_a_change_that_fresh_deals_do_not_confirm_is_called_so(mended):
    unconfirmed = Measure("cards", "wins", NOTHING, NOTHING, "no clear change", "", "unclear")
    report = replace(mended[0], improved=False, measures=[unconfirmed])
    assert "show no clear gain" in next(remarks(report)).text


def test_an_interrupted_search_goes_on_to_the_same_result_with_other_jobs(mended, tmp_path):
    first = Stored(Local(), tmp_path)
    stopped = searched(PLANTED, "cost", runner=first, watcher=Counting(first.stop, 1501))
    assert stopped.interrupted and not stopped.measures and "stopped" in said(stopped, "interrupted")
    again = Stored(Local(jobs=2), tmp_path)
    assert searched(PLANTED, "cost", runner=again) == mended[0]
    assert again.recalled > 1000
