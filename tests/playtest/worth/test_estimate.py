from dataclasses import replace
from itertools import combinations
from math import comb

import pytest

import cardwright
from cardwright.dsl.typed import card_sources
from cardwright.playtest.batch import Batch
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.scales import Weighing
from cardwright.playtest.tally import Tally
from cardwright.playtest.worth.estimate import worths
from tests.playtest.lab.small import order
from tests.playtest.worth import decks
from tests.playtest.worth.decks import PLAIN, called, game, weighed, worth_of

PLANTED = {"Ace": "strong", "Dud": "weak"}
# Two points for each coin, but for the Ace and the Duds. The Palace gives the most, and is no better for its price.
PRICED = {
    "Ant": "cost 1, points 2",
    "Bee": "cost 2, points 4",
    "Palace": "cost 5, points 10",
    "Ace": "cost 1, points 10",
    "Dud": "cost 2, points 0",
    "Dear Dud": "cost 40, points 0",
}
SHOP = game(decks.MARKET, PRICED, plain="cost 3, points 6")


@pytest.mark.parametrize(
    ("rules", "way"),
    [
        (game(decks.DEALT), "drawn"),
        (game(decks.DEALT, players="players 4\nteams 2"), "drawn"),
        (game(decks.OWN_DECKS), "drawn"),
        (game(decks.ROW), "picked"),
        (game(decks.PASSED), "picked"),
    ],
    ids=["one deck", "teams", "a deck each", "a row", "passed hands"],
)
def test_planted_cards_are_found_however_cards_come(rules, way):
    found = worth_of(rules)
    assert called(found) == PLANTED
    assert {each.way for each in found.values()} == {way}


def test_the_effect_of_a_draw_is_the_true_one():
    """Each of two players lays four cards, so the chances can be counted. A ninth is drawn, too late to matter."""
    points = [4] * 20 + [12] * 4 + [0] * 4

    def chance(first):
        rest = points.copy()
        rest.remove(first)
        total = ways = 0
        for aces, duds in ((a, d) for a in range(5) for d in range(5) if a + d <= 7):
            seven = [12] * aces + [0] * duds + [4] * (7 - aces - duds)
            weight = comb(rest.count(12), aces) * comb(rest.count(0), duds) * comb(rest.count(4), 7 - aces - duds)
            for mine in combinations(seven, 3):
                lead = first + 2 * sum(mine) - sum(seven)
                total, ways = total + weight * ((lead > 0) + (lead >= 0)) / 2, ways + weight
        return total / ways

    found = worth_of(game(decks.DEALT), games=10_000)
    for word, first in (("Ace", 12), ("Dud", 0)):
        assert found[word].effect == pytest.approx((chance(first) - chance(4)) * 8 / 9, abs=0.015)


def test_a_card_for_sale_is_judged_against_its_price_even_if_nobody_can_pay_it():
    found = worth_of(SHOP, games=4000)
    assert called(found) == PLANTED | {"Dear-Dud": "weak"}
    assert found["Palace"].way == "given" and found["Palace"].price_step > 0.01


def test_a_gift_that_takes_the_turn_is_not_charged_for_that():
    rules = game(decks.ONE_MOVE_MARKET, PRICED, plain="cost 3, points 6")
    assert called(worth_of(rules, games=4000)) == PLANTED | {"Dear-Dud": "weak"}


def test_a_card_that_only_winners_get_has_no_credit_for_it():
    bonus = """
    after turn "Bonus"
        when score is above opponent's score
        move top of medals to my table
"""
    cards = {"Ace": "points 12", "Medal": "points 0", "Cup": "points 0"}
    heap = "zone medals: shared, face down, ordered, starts with Medal plus Cup\n"
    dealt = decks.DEALT.replace("with cards", "with cards except Medal except Cup")
    found = worth_of(game(heap + dealt.replace("shuffle deck", "shuffle deck\n    shuffle medals") + bonus, cards))
    assert found["Medal"].times > 1000 and called(found) == {"Ace": "strong"}


def test_experts_weigh_cards_too_and_know_what_to_expect():
    rules = order(game(decks.ROW)).version.game
    lesson = replace(cardwright.Learning(rules, work=1_000_000).finish(), helps=True)
    batch = Batch(rules, "expert:4", 1000, 0, detail=False, lesson=lesson, weighing=Weighing())
    while batch.advance():
        pass
    found = {each.words[0]: each for each in worths(rules.rules, batch.tally())}
    assert called(found) == PLANTED
    assert found["Ant"].error < 0.95 * worth_of(game(decks.ROW), seats="bot:4", games=1000)["Ant"].error


def test_equal_cards_seldom_raise_an_alarm_and_their_intervals_hold():
    rules = game(
        decks.DEALT.replace("draw 1", "draw 1\n        roll 1 dice with 6 sides\n        add rolled to my luck"),
        {"Fox": "points 4"},
    )
    rules = rules.replace("value score = ", "track luck: each player\nvalue score = luck + ")
    reports = [worth_of(rules, games=100, seed=seed) for seed in range(60)]
    assert sum(bool(called(found)) for found in reports) <= 4
    assert sum(found[word].low <= 0 <= found[word].high for found in reports for word in PLAIN) >= 0.93 * 300


def test_between_experts_a_card_is_not_named_for_what_a_lesson_alone_may_do():
    lucky = decks.DEALT.replace("draw 1", "roll 2 dice with 16 sides\n        add rolled to my luck\n        draw 1")
    rules = game(f"track luck: each player{lucky}", {"Less": "points 2"}).replace("'s points", "'s points + luck")
    checked, tally = order(rules).version.game.rules, weighed(rules, games=40_000)
    by_bots, by_experts = (worths(checked, replace(tally, expert_games=games))[-1] for games in (0, tally.games))
    assert by_bots.words == ("Less",) and -0.03 < by_bots.effect == by_experts.effect < -0.02
    assert (by_bots.verdict, by_experts.verdict) == ("weak", "even")


def test_games_that_always_end_alike_tell_nothing():
    found = worth_of(game(decks.DEALT, {"Fox": "points 4"}), games=100)
    assert {(each.verdict, each.low, each.high) for each in found.values()} == {("unknown", -1, 1)}


def test_counts_are_the_same_for_any_jobs_parts_and_back_end(tmp_path):
    whole = weighed(SHOP, "bot:3", games=6)
    assert whole.weighed.gifts and Tally.from_json(whole.to_json()) == whole
    assert weighed(SHOP, "bot:3", games=6, runner=Local(jobs=3)) == whole
    for _ in range(2):
        assert weighed(SHOP, "bot:3", games=6, runner=Stored(Local(), tmp_path)) == whole
    parts = Tally()
    for first in (0, 3):
        batch = Batch(order(SHOP).version.game, "bot:3", 3, 0, 1, first, False, prefer="python", weighing=Weighing())
        while batch.advance():
            pass
        parts += batch.tally()
    assert parts == whole


@pytest.mark.parametrize(
    ("name", "groups", "sales", "drafts"),
    [("cuttle", 13, 0, 0), ("pick-and-pass", 24, 0, 1), ("market-town", 18, 1, 0)],
)
def test_what_the_rules_say_of_how_cards_come(name, groups, sales, drafts):
    rules = cardwright.load(name).rules
    assert [len(each(rules)) for each in (card_sources.alike, card_sources.sales, card_sources.drafts)] == [
        groups,
        sales,
        drafts,
    ]
    assert sum(len(each.words) for each in worths(rules, Tally())) == len(rules.cards)
