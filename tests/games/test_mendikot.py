"""Mendikot against a referee that knows only the rules, over whole games."""

import random

import cardwright

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def mendikot_hand(state, generator, leader):
    """Referee thirteen random tricks, and give the cards that each team took."""
    hands, trump, taken = [state.cards("hand", seat) for seat in range(4)], state.value("trump")[0].upper(), ([], [])
    assert list(map(len, hands)) == [13] * 4
    for _ in range(13):
        trick = {}
        for seat in ((leader - step) % 4 for step in range(4)):
            following = [card for card in hands[seat] if trick and card[-1] == trick[leader][-1]]
            assert state.player == seat
            assert sorted(state.legal_moves()) == sorted(f"play {card}" for card in following or hands[seat])
            trick[seat] = generator.choice(following or hands[seat])
            hands[seat].remove(trick[seat])
            state.play(f"play {trick[seat]}")
        led = trick[leader][-1]
        *_, leader = max((c[-1] == trump, c[-1] == led, RANKS.index(c[:-1]), seat) for seat, c in trick.items())
        taken[leader % 2].extend(trick.values())
    return taken


def test_mendikot_against_its_rulings():
    game, tens_seen = cardwright.load("mendikot"), set()
    for seed in range(40):
        state, generator, dealer, points = game.start(seed), random.Random(seed), 1, [0, 0]
        while max(points) < 3:
            taken = mendikot_hand(state, generator, (dealer - 1) % 4)
            tens, _, team = max((sum(c[:2] == "10" for c in its), len(its), team) for team, its in enumerate(taken))
            points[team] += 2 if tens == 4 else 1
            dealer = (dealer - 1) % 4 if dealer % 2 == team else dealer
            tens_seen.add(tens)
            assert [state.value("score", seat) for seat in range(4)] == points * 2
        assert state.outcome.winners == (team, team + 2)
    assert tens_seen == {2, 3, 4}


def test_the_card_cut_for_trumps_is_lost_in_the_shuffle():
    game = cardwright.load("mendikot")
    cut = ["7H", *(card for card in game.cards if card != "7H")]
    state = game.start(0, chance=[cut, list(game.cards)])
    assert state.value("trump") == "hearts"
    assert not any(card for pile in state.view(None).piles for card in pile.cards)
