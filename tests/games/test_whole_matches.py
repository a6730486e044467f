"""What OpenSpiel cannot vouch for: games of several hands, and choices that stay sealed."""

import random
import re

import pytest

import cardwright
from tests.support import shared_game


def scores(state):
    return [state.value("score", seat) for seat in range(state.game.players)]


def play_on(state, generator, moves):
    for _ in range(moves):
        state.play(state.random_move(generator))


@pytest.mark.parametrize("seed", range(5))
def test_hearts_passes_round_the_table_until_someone_has_100(seed):
    state, generator, hand = shared_game("hearts").start(seed), random.Random(seed), 0
    while max(before := scores(state)) < 100:
        step, passed = (1, 3, 2, 0)[hand % 4], []
        for _ in range(4 if step else 0):
            state.play(move := state.random_move(generator))
            passed.append(set(move.split()[1:]))
        assert all(cards <= set(state.cards("hand", (seat + step) % 4)) for seat, cards in enumerate(passed))
        assert list(state.legal_moves()) == ["play 2C"]
        play_on(state, generator, 52)
        assert sum(scores(state)) - sum(before) in (26, 78)
        hand += 1
    assert state.outcome.winners == tuple(seat for seat in range(4) if before[seat] == min(before))


@pytest.mark.parametrize("players", range(3, 8))
def test_oh_hell_shrinks_the_hand_and_passes_the_deal(players):
    state, generator = cardwright.load("oh-hell", players=players).start(players), random.Random(players)
    for hand, size in enumerate(range(7, 0, -1)):
        assert [len(state.cards("hand", seat)) for seat in range(players)] == [size] * players
        assert state.player == hand % players
        before = scores(state)
        play_on(state, generator, players)
        assert sum(state.value("promise", seat) for seat in range(players)) != size
        assert state.player == hand % players
        play_on(state, generator, players * size)
        assert (sum(scores(state)) - sum(before)) % 10 == size
    assert list(state.outcome.scores) == scores(state)


@pytest.mark.parametrize("name", ["hearts", "goofspiel"])
def test_a_choice_made_at_once_is_sealed(name):
    one, other = (shared_game(name).start(1) for _ in range(2))
    one.play(one.legal_moves()[0])
    other.play(other.legal_moves()[-1])
    assert one.view(0) != other.view(0)
    assert one.view(1) == other.view(1)


def test_only_the_giver_and_the_receiver_know_the_cards_passed():
    state = shared_game("hearts").start(1)
    passed = set(state.legal_moves()[0].split()[1:])
    dealing = len(state.view(0).log)
    for _ in range(4):
        state.play(state.legal_moves()[0])
    for seat, known in [(0, passed), (2, set()), (3, set())]:
        view = state.view(seat)
        [hand] = [pile for pile in view.piles if (pile.zone, pile.owner) == ("hand", 1)]
        assert set(hand.cards) - {None} == known
        assert passed & set(re.findall(r"\w+", " ".join(view.log[dealing:]))) == known
