import random
from collections import Counter

import pytest

import cardwright
from cardwright.dsl.source import bundled_games
from cardwright.playtest.batch import run_batch
from cardwright.playtest.bots import Bot, winning_chances
from tests.playtest.small_games import table
from tests.support import DATA, shared_game

FILES = {**bundled_games(), "two-packs": DATA / "two-packs.rules"}
ONE_SHORT = {
    "hand": [["10H", "3C", "6D"], ["9S", "4H"]],
    "points": [["10C", "AD"], ["10S", "8D"]],
    "deck": ["5C", "5D"],
}


@pytest.mark.long
@pytest.mark.parametrize("name", FILES)
def test_a_bot_cannot_cheat_and_its_moves_are_legal(name):
    state, generator = shared_game(FILES[name]).start(3), random.Random(3)
    for step in range(60):
        if state.player is None:
            break
        if step < 6 or step % 5 == 0:
            bot = Bot(30, seed=step)
            estimates = bot.estimates(state)
            assert bot.estimates(state.resample(state.player, step)) == estimates
            assert bot.move(state.resample(state.player, step + 1)) == bot.move(state) == estimates[0].move
            assert all(state.why(each.move) is None and 0 <= each.chance <= 1 for each in estimates)
            assert 0 < sum(each.visits for each in estimates) <= 30
        state.play(state.random_move(generator))


def test_two_true_deals_with_one_view_get_the_same_estimates():
    other = ONE_SHORT | {"hand": [["10H", "3C", "6D"], ["5D", "5C"]], "deck": ["4H", "9S"]}
    first, second = (shared_game("cuttle").start(seed, position=each) for seed, each in enumerate((ONE_SHORT, other)))
    assert Bot(seed=1).estimates(first) == Bot(seed=1).estimates(second) != Bot(seed=2).estimates(first)


def test_a_bot_takes_a_win_and_knows_it():
    best, *others = Bot(seed=1).estimates(shared_game("cuttle").start(position=ONE_SHORT))
    assert (best.move, best.chance) == ("points 10H", 1)
    assert all(each.visits < best.visits for each in others)


def test_winning_chances_follow_the_game_to_its_end():
    state = shared_game("cuttle").start(position=ONE_SHORT)
    assert winning_chances(state, 1, 1000)[0] > 0.8
    state.play("points 10H")
    assert winning_chances(state) == (1, 0)
    with pytest.raises(cardwright.IllegalMove, match="over"):
        Bot().move(state)


def test_a_bot_finds_the_one_good_set_among_those_that_are_allowed():
    game = table("""
        setup "Deal"
            move clubs to first-player's hand
        action lay "Lay"
            play 2 to 3 from cards
            only if total of played's rank is 14
            if count of played is 3 and 9C is in played and 2C is in played
                winner is me
            loser is me
    """)
    assert {Bot(seed=seed).move(game.start(1)) for seed in range(5)} == {"lay 2C 3C 9C"}


def test_a_bot_seeks_the_payoff_over_a_pick_of_numbers():
    game = table(
        """
        track score: each player
        value payoff = score
        action name "Name"
            pick amount: a number from -5 to 20
            set my score to 0 - (amount - 7) * (amount - 7) * 1000000
            winner is me
        """,
        players="1",
    )
    best = Bot(seed=1).estimates(game.start(1))[0]
    assert (best.move, best.chance) == ("name 7", 1)


def test_a_bot_helps_its_partner():
    game = table(
        """
        action crown "Crown"
            pick heir: others
            winner is heir
        """,
        players="4",
        heading="teams 2",
    )
    assert Bot(seed=1).move(game.start(1)) == "crown 2"


def test_a_bot_does_not_take_its_secret_pick_to_be_seen():
    """A guess is right one time in four, so hiding is better than a tie."""
    game = table("""
        action settle "Settle"
            winner is nobody
        action hide "Hide"
            pick spot: a number from 1 to 4, secretly
            loser is opponent
        reaction guess "Guess"
            answers hide
            ask opponent, who may say yield
            pick tried: a number from 1 to 4
            if tried is spot
                winner is me
    """)
    assert {Bot(1000, seed).move(game.start(1)).verb for seed in range(5)} == {"hide"}


def test_the_order_of_seats_does_not_matter_in_a_choice_made_at_once():
    """Each wants half of the other's bid: that is 3 against a random rival, and less against one who thinks."""
    game = table(
        """
        track bid: each player
        value miss = 2 * my bid - opponent's bid
        value payoff = 0 - miss * miss
        action offer "Offer"
            pick amount: a number from 0 to 12
            set my bid to amount
        phase bidding "Bid"
            as each player, at once
                take an action
            winner is nobody
    """,
        heading="round: bidding",
    )
    state = game.start(1)
    for _ in range(2):
        assert sum(Bot(3000, seed).move(state).picks[0] for seed in range(20)) / 20 < 2
        state.play("offer 12")


def test_faults_in_imagined_games_do_not_stop_a_bot():
    game = table("""
        track zero: shared
        action trip "Trip"
            set zero to 1 / zero
        action win "Win"
            winner is me
    """)
    estimates = Bot(50, 1).estimates(game.start(1))
    assert [each.move for each in estimates] == ["win", "trip"]
    assert sum(each.visits for each in estimates) == 50


def test_the_default_bot_beats_random_play_at_cuttle():
    wins = Counter()
    for seat, seats in enumerate(("bot,random", "random,bot")):
        wins[seat] = run_batch(shared_game("cuttle"), seats, 100, seed=1, detail=False).wins[seat]
    assert wins.total() >= 180


@pytest.mark.parametrize("simulations", [0, -1, 1.5, "9", 10**7])
def test_simulations_are_checked(simulations):
    with pytest.raises(ValueError, match="simulations"):
        Bot(simulations)
