"""Hold'em's ranking and pots, against the known counts and against brute force."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import cardwright

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
KNOWN = {  # the hands of each class, and how many different strengths they have
    "straight flush": (40, 10),
    "four of a kind": (624, 156),
    "full house": (3_744, 156),
    "flush": (5_108, 1_277),
    "straight": (10_200, 10),
    "three of a kind": (54_912, 858),
    "two pair": (123_552, 858),
    "pair": (1_098_240, 2_860),
    "high card": (1_302_540, 1_277),
}


def five_cards(cards):
    """A plain evaluator: the pattern, then the ranks by how often they come."""
    held = Counter(RANKS.index(card[:-1]) for card in cards)
    shape, ranks = zip(*sorted(((times, rank) for rank, times in held.items()), reverse=True), strict=True)
    ranks = (3, 2, 1, 0, -1) if ranks == (12, 3, 2, 1, 0) else ranks
    straight, flush = len(ranks) == 5 and ranks[0] - ranks[4] == 4, len({card[-1] for card in cards}) == 1
    return (5,) if straight and flush else (3, 1, 3) if flush else (3, 1, 2) if straight else shape, ranks


def best_five(cards):
    return max(map(five_cards, combinations(cards, 5)))


def every_sort_of_hand():
    """One hand for each way to take five ranks, in one suit or not, with how many hands are like it."""
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) == 5:
            yield [rank + "C" for rank in ranks], 4
        if len(set(ranks)) > 1:
            ways = prod(comb(4, times) for times in Counter(ranks).values())
            yield [rank + "CDHS"[at % 4] for at, rank in enumerate(ranks)], ways - 4 * (len(set(ranks)) == 5)


def strength_of(game):
    """As `state.value` gives it, without making a state for each of thousands of hands."""
    machine, value = game.machine, game.rules.values["best-hand"]
    slots, board = machine.blank.copy(), machine.program.first_zone[game.rules.zones["board"]]

    def strength(cards):
        slots[machine.offsets["HOLDS"] + board] = sum(game.rules.deck.by_name[card.lower()] for card in cards)
        return machine.ask(slots, value, 0, 0)

    return strength


def test_all_five_card_hands_fall_in_their_classes_and_in_order():
    game = cardwright.load("holdem")
    strength, ranking = strength_of(game), game.rules.values["best-hand"].term.type.ranking
    hands, sorts, rows = Counter(), Counter(), []
    for cards, ways in every_sort_of_hand():
        name = ranking.words(ours := strength(cards)).partition(" (")[0]
        hands[name] += ways
        sorts[name] += 1
        rows.append((ours, five_cards(cards)))
    assert {name: (hands[name], sorts[name]) for name in hands} == KNOWN
    assert len({ours for ours, _ in rows}) == len(rows) and sorted(rows) == sorted(rows, key=lambda row: row[1])


def test_seven_cards_are_as_good_as_their_best_five():
    strength, generator = strength_of(cardwright.load("holdem")), random.Random(1)
    crowded = [card for card in DECK if card[:-1] in ("A", "2", "3", "4", "5", "6")]
    for deck in [DECK, crowded, DECK[::2]] * 150:
        cards = generator.sample(deck, 7)
        assert strength(cards) == strength(max(combinations(cards, 5), key=five_cards)), cards


def shares(stakes, hands, dealer):
    """Chip by chip: the nth chip of everyone's stake goes to the best live hands that staked as many."""
    pots, won = Counter(), [0] * len(stakes)
    for chip in range(1, max(stakes) + 1):
        able = [seat for seat in hands if stakes[seat] >= chip]
        takers = (seat for seat in able if hands[seat] == max(hands[other] for other in able))
        pots[tuple(sorted(takers, key=lambda seat: (seat - dealer - 1) % len(stakes)))] += sum(
            stake >= chip for stake in stakes
        )
    for takers, pot in pots.items():
        for seat in takers:
            won[seat] += pot // len(takers) + pot % len(takers) * (seat == takers[0])
    return won, len(pots)


def test_whole_hands_with_short_stacks_pay_each_pot_to_its_best_hand():
    game, seen = cardwright.load("holdem", players=4, settings={"hands": 1}), Counter()
    for seed in range(120):
        generator = random.Random(seed)
        chips = [generator.choice((1, 3, 6, 9, 14, 40)) for _ in range(4)]
        state = game.start(seed, position={"chips": chips, "phase": "dealing"})
        dealt, folded = [state.cards("hand", seat) for seat in range(4)], set()
        stakes = [min(chips[0], 1), min(chips[1], 2), 0, 0]
        while (seat := state.player) is not None:
            move = generator.choice([each for each in state.legal_moves() if each != "fold" or seed % 2])
            raised = (2 if len(state.cards("board")) < 4 else 4) * (move == "raise")
            assert seat not in folded and stakes[seat] < chips[seat]
            if move == "fold":
                folded.add(seat)
            else:
                stakes[seat] = min(max(stakes) + raised, chips[seat])
            state.play(move)
        live, board = set(range(4)) - folded, state.cards("board")
        assert len(live) == 1 or len(board) == 5
        assert all(stakes[seat] in (max(stakes), chips[seat]) for seat in live)
        won, pots = shares(stakes, {seat: len(live) > 1 and best_five(dealt[seat] + board) for seat in live}, 3)
        assert [state.value("chips", seat) for seat in range(4)] == [
            had - staked + taken for had, staked, taken in zip(chips, stakes, won, strict=True)
        ], seed
        seen[pots] += 1
    assert seen[1] and seen[2] and seen[3]


def test_the_table_and_the_log_name_a_hand_and_only_its_holder_is_told():
    position = {"hand": [["KS", "9D"], ["2C", "7D"]], "board": ["KH", "9C", "4S", "3D", "JH"], "phase": "betting"}
    state = cardwright.load("holdem").start(position=position)
    told = [(each.owner, each.words) for each in state.view(0).readings if each.name == "best-hand"]
    assert told == [(0, "two pair (King, Nine, Jack)")]
    state.play("check")
    state.play("call")
    assert "Seat 1 shows 2C and 7D: high card (King, Jack, Nine, Seven, Four)." in state.view(0).log
