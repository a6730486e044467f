"""The deals and scores of the small games, which examples skip or only sample."""

import random
from collections import Counter

import pytest

from cardwright import load
from tests.support import played_out


def hands(state):
    return [state.cards("hand", seat) for seat in range(state.game.players)]


@pytest.mark.parametrize(
    ("name", "size"),
    [("cheat", 32), ("gulaam-chor", 21), ("mini-hanabi", 12), ("pick-and-pass", 24), ("satte-pe-satta", 28)],
)
def test_the_deck_has_the_size_that_boardgamebuilder_gives(name, size):
    assert len(load(name).cards) == size


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("cheat", [11, 11, 10]),
        ("cheat", [7, 7, 6, 6, 6]),
        ("crazy-eights", [7, 7]),
        ("crazy-eights", [5, 5, 5]),
        ("go-fish", [7, 7]),
        ("go-fish", [5, 5, 5, 5, 5]),
    ],
)
def test_the_deal_suits_the_number_of_players(name, sizes):
    assert list(map(len, hands(load(name, players=len(sizes)).start(seed=1)))) == sizes


@pytest.mark.parametrize("players", [3, 4, 5])
def test_in_gulaam_chor_no_hand_keeps_a_pair_and_the_thief_loses(players):
    game = load("gulaam-chor", players=players)
    for seed in range(30):
        state, generator = game.start(seed=seed), random.Random(seed)
        while state.outcome is None:
            assert all(len({card[0] for card in hand}) == len(hand) for hand in hands(state))
            state.play(state.random_move(generator))
        (loser,) = state.outcome.losers
        assert (state.cards("hand", loser), len(state.cards("pairs"))) == (["JS"], 20)


def test_satte_pe_satta_goes_on_from_the_left_of_the_seven_of_hearts():
    game, starters = load("satte-pe-satta"), set()
    for seed in range(20):
        state = game.start(seed=seed)
        assert state.cards("layout") == ["7H"]
        assert len(state.cards("hand", (state.player - 1) % 4)) == 6
        starters.add(state.player)
    assert starters == {0, 1, 2, 3}


def test_pick_and_pass_scores_as_its_rulebook_says():
    game = load("pick-and-pass", players=4)
    for seed in range(20):
        state = played_out(game, seed)
        for seat in range(4):
            colours, numbers = zip(*(card.split("-") for card in state.cards("collection", seat)), strict=True)
            held = set(map(int, numbers))
            colour = [0, 0, 2, 4, 7, 10, 14][max(Counter(colours).values())]
            assert len(colours) == 6
            assert state.value("score", seat) == colour + 2 * sum(number + 1 in held for number in held)


def test_cheat_stops_at_its_turn_limit_and_the_fewest_cards_win():
    position = {"hand": [["2C", "3C", "4C"], ["2D", "3D", "4D", "5D"], ["2H", "3H", "4H"]]}
    state = load("cheat", settings={"turn-limit": 1}).start(position=position)
    for move in ("claim Two 2C", "believe"):
        state.play(move)
    assert state.outcome is None
    state.play("believe")
    assert (state.outcome.winners, state.outcome.reason) == ((0,), "Time is up")
