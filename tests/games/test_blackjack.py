"""Blackjack beside a croupier that shares nothing with the rules file."""

import random
from collections import Counter
from dataclasses import dataclass

import cardwright


def pips(card):
    return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(card[:-1]) or int(card[:-1])


def total(cards):
    hard = sum(map(pips, cards))
    return hard + 10 if hard <= 11 and 1 in map(pips, cards) else hard


@dataclass
class Hand:
    cards: list  # the latest first
    bet: int
    done: bool = False


def returned(hand, alone, house):
    """What the hand gets back, and why."""
    mine, theirs = alone and len(hand.cards) == 2 and total(hand.cards) == 21, len(house) == 2 and total(house) == 21
    if mine or theirs:
        return (
            (hand.bet, "two naturals") if mine and theirs else (hand.bet * 5 // 2, "natural") if mine else (0, "peek")
        )
    if total(hand.cards) > 21:
        return 0, "bust"
    if total(house) > 21 or total(hand.cards) > total(house):
        return 2 * hand.bet, "win"
    return (hand.bet, "tie") if total(hand.cards) == total(house) else (0, "loss")


def play_a_deal(game, shoe, generator, seen):
    position = {"phase": "dealing", "bet": [[10, 0, 0, 0]], "chips": [90]}
    state = game.start(position=position, chance=[" ".join(shoe)])
    shoe, chips = list(shoe), 90
    hands, house = [Hand([shoe.pop(0), shoe.pop(0)], 10)], [shoe.pop(0), shoe.pop(0)]
    while total(house) < 21 and (hand := next((h for h in hands if not h.done and total(h.cards) < 21), None)):
        two = len(hand.cards) == 2
        pair = two and pips(hand.cards[0]) == pips(hand.cards[1]) and len(hands) < 4
        assert list(state.legal_moves()) == ["hit", "stand", *["double"] * two, *["split"] * pair]
        move = "split" if pair else state.random_move(generator)
        state.play(move)
        seen[move] += 1
        if move == "split":
            hands.append(Hand([hand.cards.pop(0)], hand.bet))
            for each in (hand, hands[-1]):
                each.done = pips(each.cards[0]) == 1
                each.cards.insert(0, shoe.pop(0))
        elif move != "stand":
            hand.cards.insert(0, shoe.pop(0))
        chips -= hand.bet * (move in ("split", "double"))
        hand.bet *= 1 + (move == "double")
        hand.done |= move in ("stand", "double")
    while total(house) < 17:
        house.append(shoe.pop(0))
    results = [returned(hand, len(hands) == 1, house) for hand in hands]
    seen.update(why for _, why in results)
    assert state.value("chips", 0) == chips + sum(amount for amount, _ in results)
    assert [state.cards("hand", 0, pile=at) for at in range(1, len(hands) + 1)] == [hand.cards for hand in hands]


def test_the_croupier_offers_the_same_moves_and_pays_the_same():
    game, generator, seen = cardwright.load("blackjack"), random.Random(1), Counter()
    for deal in range(120):
        shoe = generator.sample(game.cards, len(game.cards))
        if deal % 2:  # rich in pairs and naturals
            shoe.sort(key=lambda card: card[0] not in "AK8")
        play_a_deal(game, shoe, generator, seen)
    assert set(seen) == {
        *("hit", "stand", "double", "split"),
        *("two naturals", "natural", "peek", "bust", "win", "tie", "loss"),
    }
