"""OpenSpiel, and dealing and playing a game beside it."""

import os

import pytest

if os.environ.get("CI", "").lower() in ("true", "1"):
    import pyspiel  # where a skip would go unseen
else:
    pyspiel = pytest.importorskip("pyspiel", reason="open_spiel has no wheel for an Intel Mac or Windows on Arm")


def stacked(game, top):
    """A whole shuffle that starts with these cards."""
    return [*top, *(name for name in game.cards if name not in top)]


def deal(peer, generator, count):
    dealt = []
    for _ in range(count):
        dealt.append(generator.choice(peer.legal_actions()))
        peer.apply_action(dealt[-1])
    return dealt


def same_move(state, peer, moves, generator):
    """Both make one move at random, of `moves`: OpenSpiel's legal actions, by our words for them."""
    assert sorted(state.legal_moves()) == sorted(moves)
    move = generator.choice(list(moves))
    state.play(move)
    peer.apply_action(moves[move])
