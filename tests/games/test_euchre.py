"""Euchre against OpenSpiel: the same deals and moves give the same players, legal moves and points."""

import random
from collections import Counter

import cardwright
from tests.games.peer import deal, pyspiel, same_move, stacked

RANKS, SUITS = ["9", "10", "J", "Q", "K", "A"], ["clubs", "diamonds", "hearts", "spades"]
PASS, ALONE, TOGETHER = 24, 29, 30


def card(action):
    return RANKS[action // 4] + "CDHS"[action % 4]


def words(action, verbs):
    if action < PASS:
        return f"{'play' if 'play' in verbs else 'discard'} {card(action)}"
    if PASS < action < ALONE:
        return "order" if "order" in verbs else f"name {SUITS[action - PASS - 1]}"
    return {PASS: "pass", ALONE: "alone", TOGETHER: "together"}[action]


def test_single_hands():
    game, rules, results = cardwright.load("euchre", settings={"goal": 1}), pyspiel.load_game("euchre"), Counter()
    for seed in range(300):
        generator, peer = random.Random(seed), rules.new_initial_state()
        peer.apply_action(3)  # the dealer, who gets the first card
        *dealt, upcard = map(card, deal(peer, generator, 21))
        hands = [name for seat in (1, 2, 3, 0) for name in dealt[seat::4]]
        state = game.start(seed, chance=[stacked(game, [*hands, upcard])])
        for _ in range(seed % 8):
            state.play("pass")
            peer.apply_action(PASS)
        while not peer.is_terminal():
            assert state.player == peer.current_player()
            verbs = {move.verb for move in state.legal_moves()}
            moves = {words(action, verbs): action for action in peer.legal_actions()}
            if any(move.startswith("discard") for move in moves):
                # OpenSpiel does not let the dealer discard the card that was turned up.
                assert sorted(state.legal_moves()) == sorted([*moves, f"discard {upcard}"])
                state.play(move := generator.choice(list(moves)))
                peer.apply_action(moves[move])
            else:
                same_move(state, peer, moves, generator)
        assert list(state.outcome.scores) == peer.returns()
        results[abs(peer.returns()[0])] += 1
    assert results.keys() == {1, 2, 4}
