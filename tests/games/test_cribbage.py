"""Cribbage against OpenSpiel: the same deals and plays give the same legal cards and scores."""

import random
import re

import cardwright
from tests.games.peer import deal, pyspiel, stacked

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PASS = 2756


def card(action):
    return RANKS[action % 13] + "CDHS"[action // 13]


def scores(peer):
    return [int(each) for each in re.search(r"Scores: (\d+) (\d+)", str(peer)).groups()]


def test_single_hands():
    """OpenSpiel's first player deals, and our second. It wrongly scores a crib of one suit without the starter."""
    game, rules, totals = cardwright.load("cribbage"), pyspiel.load_game("cribbage"), set()
    for seed in range(150):
        generator, peer = random.Random(seed), rules.new_initial_state()
        dealt, crib = list(map(card, deal(peer, generator, 12))), []
        for _ in range(2):
            peer.apply_action(action := generator.choice(peer.legal_actions()))
            crib = [card(each) for each in divmod(action - 52, 52)] + crib
        (starter,) = map(card, deal(peer, generator, 1))
        state = game.start(seed, chance=[stacked(game, [*dealt[6:], *dealt[:6], starter])])
        state.play(f"crib {crib[0]} {crib[1]}")
        state.play(f"crib {crib[2]} {crib[3]}")
        while not peer.is_chance_node():
            action = generator.choice(peer.legal_actions())
            if action != PASS:
                while state.legal_moves() == ["go"]:
                    state.play("go")
                assert state.player == 1 - peer.current_player()
                assert sorted(state.legal_moves()) == sorted(f"play {card(each)}" for each in peer.legal_actions())
                state.play(f"play {card(action)}")
            peer.apply_action(action)
        short_flush = len({each[-1] for each in crib}) == 1 and crib[0][-1] != starter[-1]
        ours = [state.value("score", 1), state.value("score", 0)]
        assert [ours[0] + 4 * short_flush, ours[1]] == scores(peer), seed
        totals.update(ours)
    assert len(totals) > 20


def test_a_flush_of_four_counts_in_the_hand_and_not_in_the_crib():
    game = cardwright.load("cribbage")
    position = {"hand": [["2H"], []], "kept": [["4H", "6H", "8H"], []], "crib": ["2C", "4C", "6C", "8C"]}
    for starter, points in (("QS", [1 + 4, 0]), ("QH", [1 + 5, 0]), ("QC", [1 + 4, 5])):
        state = game.start(position=position | {"starter": [starter]})
        state.play("play 2H")
        assert [state.value("score", seat) for seat in range(2)] == points
