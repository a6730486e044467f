"""Gin Rummy against OpenSpiel: deadwood, and whole hands with their knocks, lay-offs and scores."""

import random
from collections import Counter

import pytest

import cardwright
from tests.games.peer import deal, pyspiel, stacked

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = 52, 53, 54, 55, 56
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def numbers(cards):
    return sorted(map(CARDS.index, cards))


def deadwood(cards):
    return UTILS.min_deadwood(numbers(cards))


def test_deadwood():
    game, generator = cardwright.load("gin-rummy"), random.Random(1)
    crowded = [card for card in CARDS if card[:-1] in RANKS[7:12]]
    for deck in [CARDS, crowded, CARDS[:26]] * 60:
        hand = generator.sample(deck, 10)
        assert game.start(position={"hand": [hand, []], "stock": []}).value("deadwood", 0) == deadwood(hand), hand


def lay_down(peer, cards):
    for meld in UTILS.best_meld_group(numbers(cards)):
        peer.apply_action(FIRST_MELD + UTILS.meld_to_int(meld))


def one_turn(state, peer, stock, generator, may_knock=True):
    """Both take a card, and give up the one that leaves the least deadwood. They mostly knock when they can."""
    hand, words = state.cards("hand", state.player), {TAKE: "take", DRAW: "draw", PASS: "pass"}
    assert state.player == peer.current_player()
    assert sorted(state.legal_moves()) == sorted(words[each] for each in peer.legal_actions())
    upcard = state.cards("pile")[0]
    helps = deadwood([*hand, upcard]) < deadwood(hand) - 4 and TAKE in peer.legal_actions()
    action = TAKE if helps else max(peer.legal_actions())
    state.play(words[action])
    peer.apply_action(action)
    if action == PASS:
        return
    if action == DRAW:
        peer.apply_action(CARDS.index(stock.pop(0)))
    hand = state.cards("hand", state.player)
    left = {card: deadwood(set(hand) - {card}) for card in hand if action == DRAW or card != upcard}
    knocks = [f"knock {card}" for card in left if left[card] <= 10]
    assert sorted(state.legal_moves()) == sorted([*(f"discard {card}" for card in left), *knocks])
    card = min(left, key=left.get)
    knocking = may_knock and (left[card] == 0 or (knocks and generator.random() < 0.6))
    if knocking:
        peer.apply_action(KNOCK)
    state.play(f"{'knock' if knocking else 'discard'} {card}")
    peer.apply_action(CARDS.index(card))


@pytest.fixture(scope="module")
def one_hand():
    return cardwright.load("gin-rummy", settings={"goal": 1, "void-limit": 1})


def dealt_alike(game, generator):
    """Our state, OpenSpiel's, and the stock from the top."""
    peer = pyspiel.load_game("gin_rummy").new_initial_state()
    dealt = [CARDS[each] for each in deal(peer, generator, 21)]
    stock = generator.sample(stacked(game, dealt)[21:], 31)
    return game.start(0, chance=[dealt + stock]), peer, stock


def test_a_hand_in_which_nobody_knocks_is_void_with_two_cards_left(one_hand):
    generator = random.Random(0)
    state, peer, stock = dealt_alike(one_hand, generator)
    while state.player is not None:
        one_turn(state, peer, stock, generator, may_knock=False)
    assert len(stock) == 2 and state.outcome.winners == ()
    peer.apply_action(PASS)  # OpenSpiel offers a last knock with the card just discarded
    assert peer.is_terminal() and peer.returns() == [state.value("score", seat) for seat in (0, 1)] == [0, 0]


def test_single_hands(one_hand):
    seen = Counter()
    for seed in range(60):
        generator = random.Random(seed)
        state, peer, stock = dealt_alike(one_hand, generator)
        while state.player is not None and state.value("knocker") is None:
            one_turn(state, peer, stock, generator)
        knocker = state.value("knocker")
        for pile in state.view(0).piles:
            lay_down(peer, pile.cards if pile.zone == "group" else ())
        peer.apply_action(PASS)
        while state.player is not None:
            moves = {move.words[0]: move for move in state.legal_moves() if move != "done"}
            theirs = [CARDS[each] for each in peer.legal_actions() if each != PASS]
            # OpenSpiel lets no more than two cards be added to one end of a run.
            assert set(moves) == set(theirs) or (
                len(state.cards("hand", 1 - knocker)) <= 8 and set(moves) > set(theirs)
            )
            card = next(iter(theirs), None)
            state.play(moves[card] if card else "done")
            peer.apply_action(CARDS.index(card) if card else PASS)
            seen["laid off"] += bool(card)
        lay_down(peer, state.cards("hand", 1 - knocker))
        peer.apply_action(PASS)
        gain = state.value("score", 0) - state.value("score", 1)
        tied = state.value("deadwood", 0) == state.value("deadwood", 1) > 0  # which OpenSpiel calls no undercut
        assert peer.is_terminal() and peer.returns()[0] == (0 if tied else gain), seed
        seen[
            "undercut" if knocker not in state.outcome.winners else "knock" if state.cards("hand", knocker) else "gin"
        ] += 1
    assert all(seen[each] for each in ("laid off", "undercut", "knock", "gin")), seen
