"""President against a referee that knows only the rules, over whole games."""

import random
from itertools import combinations

import pytest

import cardwright

ORDER = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]


def rank(card):
    return ORDER.index(card[:-1])


def offered(state):
    return {(move.verb, frozenset(move.words)) for move in state.legal_moves()}


def move(state, generator, seat, allowed):
    assert (state.player, offered(state)) == (seat, allowed)
    verb, cards = generator.choice(sorted(allowed, key=lambda each: (each[0], sorted(each[1]))))
    state.play(" ".join([verb, *sorted(cards)]))
    return cards


def tribute(state, generator, hands, low, high, count):
    for giver, taker, size in [*[(low, high, 1)] * count, (high, low, count)]:
        top = max(map(rank, hands[giver]))
        pool = [card for card in hands[giver] if giver == high or rank(card) == top]
        given = move(state, generator, giver, {("give", frozenset(each)) for each in combinations(pool, size)})
        hands[giver] -= given
        hands[taker] |= given


def lays(hand, table):
    for level in range(max(map(rank, table), default=-1) + 1, len(ORDER)):
        alike = [card for card in hand if rank(card) == level]
        for size in [len(table)] if table else range(1, 5):
            yield from (("lay", frozenset(each)) for each in combinations(alike, size))


def play_out(state, generator, hands, seat):
    """Gives the seats in the order in which they finished."""
    order, table, waiting, leader = [], frozenset(), set(), seat
    while len(order) < len(hands) - 1:
        if hands[seat]:
            allowed = {*lays(hands[seat], table), *[("pass", frozenset())] * bool(table)}
            if laid := move(state, generator, seat, allowed):
                hands[seat] -= laid
                order += [seat] * (not hands[seat])
                table, leader = laid, seat
                waiting = {other for other, hand in enumerate(hands) if hand and other != seat}
            elif not (waiting := waiting - {seat}):
                table, seat = frozenset(), leader
                continue
        seat = (seat + 1) % len(hands)
    return [*order, next(seat for seat, hand in enumerate(hands) if hand)]


@pytest.mark.parametrize("players", [4, 5, 7])
def test_whole_games(players):
    state, generator = cardwright.load("president", players=players).start(players), random.Random(players)
    scores, order = [0] * players, []
    while max(scores) < 5:
        hands, first = [set(state.cards("hand", seat)) for seat in range(players)], order[0] if order else 0
        sizes = [len(hands[(first + away) % players]) for away in range(players)]
        assert sizes == [len(range(away, 52, players)) for away in range(players)]
        if order:
            tribute(state, generator, hands, order[-1], order[0], 2)
            tribute(state, generator, hands, order[-2], order[1], 1)
        order = play_out(state, generator, hands, first)
        scores[order[0]] += 2
        scores[order[1]] += 1
        assert [state.value("score", seat) for seat in range(players)] == scores
    assert state.outcome.winners == tuple(seat for seat in range(players) if scores[seat] == max(scores))
