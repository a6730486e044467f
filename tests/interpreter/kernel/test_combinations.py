"""Combinations, against plain definitions that look at every subset."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

import cardwright
from tests.interpreter.backends.agreement import check_agreement
from tests.support import source

FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
TABLE = """
language 1
game "Test"
    players 1
cards standard deck
    copies 2
    add 2 of Joker
zone deck: shared, face down, ordered, starts with cards
zone pile: shared, face up, ordered
zone hand: each player, face down, played from
track goal: shared, starts with 9
value pips = 10 if card is Jack through King, otherwise card's rank
value red = card is hearts plus diamonds
combination pair: 2 cards, same rank
combination triple: 3 cards, same rank
combination run: 3 or more cards, same suit, ranks in a row
combination group: 1 or more cards, pips adding up to 9
combination it: {makeup}
use take turns
use hidden hands
setup "Deal"
    shuffle deck
    as each player
        move top 12 of deck to my hand
block hand management
    action lay "Lay"
        play an it
        move played to pile
    action wait "Wait"
        move top of deck to my hand
        move random 1 of my hand under deck
value ways = count of it in my hand
value longest-ways = count of longest it in my hand
value length = size of it in my hand
value found = any it in my hand
value whole = my hand is an it
value used = count of cards in it in my hand
value over = total of (leftovers of my hand after it by pips)'s pips
value fewest-over = count of leftovers of my hand after it
value best = best it in my hand by pips
value best-is-best = over is total of (leftovers of my hand except best after it by pips)'s pips
value best-fits = best is an it
value on-top = size of it at the top of pile + 10 * count of it at the top of pile
"""


def rank(card):
    return 0 if card == "Joker" else FACES.index(card[:-1]) + 1


def pips(cards):
    return sum(min(rank(card), 10) for card in cards)


def same(cards, key):
    return "Joker" not in cards and len(set(map(key, cards))) <= 1


def one_rank(cards):
    return same(cards, rank)


def one_suit(cards):
    return same(cards, lambda card: card[-1])


def in_row(cards, order=range(1, 14), width=1):
    ranks, length = sorted(map(rank, cards)), len(cards) // width
    order = list(order)
    return length <= 13 and any(ranks == sorted(order[at : at + length] * width) for at in range(len(order)))


def run(cards):
    return len(cards) >= 3 and one_suit(cards) and in_row(cards)


def pair(cards):
    return len(cards) == 2 and one_rank(cards)


def triple(cards):
    return len(cards) == 3 and one_rank(cards)


def splits(cards):
    for size in range(1, len(cards) + 1):
        for part in combinations(cards, size):
            yield part, tuple((Counter(cards) - Counter(part)).elements())


def made_of(cards, *tests):
    return any(tests[0](a) and made_of(b, *tests[1:]) for a, b in splits(cards)) if tests else not cards


def in_pairs(cards):
    return "Joker" not in cards and all(times % 2 == 0 for times in Counter(map(rank, cards)).values())


def nines(cards):
    return not cards or (pips(cards) % 9 == 0 and any(pips(a) == 9 and nines(b) for a, b in splits(cards)))


def with_jokers(test):
    def holds(cards):
        plain = [card for card in cards if card != "Joker"]
        suit = plain[0][-1] if plain else "S"
        stand_ins = product(FACES, repeat=len(cards) - len(plain))
        return any(test((*plain, *(face + suit for face in faces))) for faces in stand_ins)

    return holds


MAKEUPS = {
    "1 to 4 cards, same rank": lambda c: len(c) <= 4 and one_rank(c),
    "2 to 4 cards, ranks in a row": lambda c: 2 <= len(c) <= 4 and in_row(c),
    "run": run,
    "2 or more cards, pips adding up to 10": lambda c: len(c) >= 2 and pips(c) == 10,
    "triple or run": lambda c: triple(c) or run(c),
    "2 to 3 of hearts plus spades, different ranks, different suits": lambda c: (
        len(c) == 2 and "Joker" not in c and not one_rank(c) and not one_suit(c)
    ),
    "2 or more cards, pips adding up to goal + 6": lambda c: len(c) >= 2 and pips(c) == 15,
    "3 or more cards, ranks in a row, Ace low or high": lambda c: len(c) >= 3 and in_row(c, [*range(1, 14), 1]),
    "3 to 4 cards, ranks in a row, round the corner": lambda c: 3 <= len(c) <= 4 and in_row(c, [*range(1, 14)] * 2),
    "run, Joker wild": with_jokers(run),
    "triple and pair, Joker wild": lambda c: len(c) == 5 and made_of(c, with_jokers(triple), with_jokers(pair)),
    "pair and pair, different ranks": lambda c: len(c) == 4 and made_of(c, pair, pair) and not one_rank(c),
    "1 or more of pair and 2 of Ace": lambda c: len(c) >= 4 and in_pairs(c) and sum(rank(card) == 1 for card in c) >= 2,
    "King and Queen, same suit": lambda c: sorted(map(rank, c)) == [12, 13] and one_suit(c),
    "2 or more of pair, ranks in a row": lambda c: len(c) >= 4 and in_row(c, width=2),
    "1 or more of group": lambda c: pips(c) > 0 and nines(c),
    "3 of Ace through Three, same red": lambda c: (
        len(c) == 3 and all(1 <= rank(card) <= 3 for card in c) and len({card[-1] == "H" for card in c}) == 1
    ),
    "3 or more cards, same rank, Joker plus Two wild, at most 2 wild, at least 2 natural": lambda c: (
        len(c) >= 3
        and one_rank(plain := [card for card in c if rank(card) not in (0, 2)])
        and len(plain) >= max(2, len(c) - 2)
    ),
    "2 cards, same name": lambda c: len(c) == 2 and c[0] == c[1],
}
ASKED = ("ways", "longest-ways", "length", "found", "whole", "used", "over", "fewest-over", "best-is-best", "best-fits")
STOCK = ["Joker"] * 2 + [face + suit for face in ("A", "2", "3", "4", "5", "Q", "K") for suit in "HSHS"]


@cache
def game(makeup):
    return cardwright.load(source(TABLE.format(makeup=makeup)))


def least_over(hand, matches, cost):
    @cache
    def best(left):
        ways = (best(left - match) for match in matches if match <= left)
        return min([cost([hand[at] for at in left]), *ways])

    return best(frozenset(range(len(hand))))


@pytest.mark.parametrize("makeup", MAKEUPS)
def test_every_question_agrees_with_looking_at_all_subsets(makeup):
    fits, chance, seen = cache(MAKEUPS[makeup]), random.Random(makeup), 0
    for _ in range(20):
        hand = sorted(chance.sample(STOCK[: chance.choice((14, None))], chance.choice((3, 7, 7))))
        subsets = (at for size in range(1, 8) for at in combinations(range(len(hand)), size))
        matches = [frozenset(at) for at in subsets if fits(tuple(hand[each] for each in at))]
        length = max(map(len, matches), default=0)
        state = game(makeup).start(position={"hand": [hand]})
        assert {name: state.value(name, 0) for name in ASKED} == {
            "ways": len(matches),
            "longest-ways": sum(len(each) == length for each in matches),
            "length": length,
            "found": bool(matches),
            "whole": length == len(hand),
            "used": len(frozenset().union(*matches)),
            "over": least_over(hand, matches, pips),
            "fewest-over": least_over(hand, matches, len),
            "best-is-best": True,
            "best-fits": bool(matches),
        }, hand
        moves = [sorted(move.split()[1:]) for move in state.legal_moves() if move != "wait"]
        assert sorted(map(tuple, moves)) == sorted({tuple(hand[at] for at in sorted(each)) for each in matches}), hand
        assert list(map(len, moves)) == sorted(map(len, moves))
        pile = chance.sample(hand, len(hand))
        sizes = [size for size in range(1, len(pile) + 1) if fits(tuple(sorted(pile[:size])))]
        assert game(makeup).start(position={"pile": pile}).value("on-top") == max(sizes, default=0) + 10 * len(sizes)
        seen += len(matches)
    assert seen


def test_both_back_ends_list_the_same_sets():
    check_agreement(game("(triple and pair) or run or pair, Joker wild"), 25)
