"""Long lists of moves are worked out only as far as they are asked about."""

import random
import sys
from itertools import combinations, islice, permutations, product

import pytest

import cardwright
from cardwright.interpreter.moves import legal
from cardwright.playtest.bots import Bot
from tests.interpreter.wide_moves import ODD_SETS, numbers, wide

SHAPES = {
    "unread": (numbers(3, 4), 4, 1),
    "chain": (["pick a: a number from -2 to 3", "pick b: a number from a to 3", "pick c: a number from b to 2"], 4, 1),
    "first read last": ([*numbers(3, 4), "only if n2 is above n0 + 1"], 4, 1),
    "cards": (["pick a: my hand", "pick b: my hand", "pick c: my hand", "only if a is above c"], 6, 1),
    "number, then set": ([*numbers(2, 3), "play n0 to 2 from cards"], 5, 1),
    "number, then screened": (
        [*numbers(1, 20), "play 0 to 4 from cards", "only if total of played's rank is n0"],
        8,
        1,
    ),
    "copies": (["play 2 to 3 from cards", ODD_SETS[1]], 14, 4),
    "nearly all": (["play 24 to 25 from cards", ODD_SETS[1]], 25, 1),
}


def in_the_kernel(state):
    """The moves of the last option, by their numbers in a batch."""
    machine, referee = state.game.machine, state.game.referee
    option = referee.options(state.slots)[-1]
    picks = machine.program.options[option].picks
    for index in range(machine.call(state.slots, "walk_moves", option, 0, 1 << 50)):
        assert machine.call(state.slots, "walk_moves", option, 0, index) == index + 1
        places = [
            machine.at("work.picked") if p.form == "some" else machine.at("ARGS") + at for at, p in enumerate(picks)
        ]
        yield referee.move(state.slots, option, tuple(machine.work[place] for place in places))


@pytest.mark.parametrize("shape", SHAPES)
def test_lists_trees_and_batches_agree_on_the_moves_and_their_order(shape, monkeypatch):
    listed = list(wide(*SHAPES[shape]).legal_moves())
    monkeypatch.setattr(legal, "_LISTED", 1)
    state = wide(*SHAPES[shape])
    lazy = state.legal_moves()
    assert isinstance(lazy, legal.LazyMoves) and len(lazy) == len(listed) > 10
    assert list(lazy) == lazy[:] == listed == ["pass", *in_the_kernel(state)]
    assert all(move in lazy for move in listed)


def test_a_million_moves():
    state = wide(numbers(3))
    moves = state.legal_moves()
    assert len(moves) == 1 + 101**3 and (moves[1 + 5 * 101**2 + 7], moves[-1]) == ("lay 5 0 7", "lay 100 100 100")
    assert list(islice(moves, 1, 300)) == [f"lay {a} {b} {c}" for a, b, c in islice(product(range(101), repeat=3), 299)]
    assert "lay 3 2 1" in moves and "lay 3 2 101" not in moves and "starts with pass or lay" in state.why("zzzzzz")


def test_more_moves_than_len_can_say():
    state = wide(numbers(9, 255))
    moves = state.legal_moves()
    assert (len(moves), moves[-1]) == (sys.maxsize, "lay" + " 255" * 9)
    assert max(state.random_move(random.Random(seed)).picks[0] for seed in range(9)) > 100
    assert cardwright.run_batch(wide(numbers(5)).game, games=3, seed=1, seats="random").games == 3


def test_cards_that_must_differ():
    state = wide([*(f"pick {x}: my hand" for x in "abc"), "only if a is not b and b is not c and a is not c"], hand=20)
    assert [move.words for move in state.legal_moves()][1:] == list(permutations(state.cards("hand", 0), 3))


def test_sets_with_a_condition_are_counted_and_a_bot_finds_one():
    state = wide(ODD_SETS, hand=14)
    ranks = [
        (["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"].index(card[:-1]) + 1)
        for card in state.cards("hand", 0)
    ]
    sets = sum(sum(some) % 3 != 1 for size in range(1, 15) for some in combinations(ranks, size))
    assert len(state.legal_moves()) == 1 + sets
    estimates = Bot(50, 1).estimates(state)
    assert estimates[0].move.verb == "lay" and all(each.move in state.legal_moves() for each in estimates)


def test_a_count_that_would_take_too_long_is_refused_and_play_goes_on():
    state = wide([*numbers(4), "pick last: a number from 0 to 1 + (n0 + n1 + n2 + n3) mod 2"])
    with pytest.raises(cardwright.RunError, match="runaway"):
        len(state.legal_moves())
    state.play(list(islice(state.legal_moves(), 3))[-1])
    assert state.history == ["lay 0 0 0 0 1"]


def test_a_list_keeps_to_its_own_moment():
    state = wide([*numbers(3, 30), "only if n2 is at least score + opponent's score"])
    state.game.machine.runs = 10_000  # so that the state runs ahead, changing its slots in place
    state.play("lay 0 0 0")
    moves = state.legal_moves()
    state.play("lay 0 0 1")
    assert len(moves) == 1 + 31 * 31 * 30 and moves[1] == "lay 0 0 1"


@pytest.mark.parametrize("name", ["skirmish", "market-town", "hearts"])
def test_a_numbered_move_is_the_one_that_the_list_has_there(name):
    state, generator = cardwright.load(name).start(3), random.Random(3)
    while state.player is not None and len(state.history) < 80:
        numbers = [generator.getrandbits(63) for _ in range(4)]
        found, legal = [state.numbered_move(number) for number in numbers], state.legal_moves()
        assert [(move, move.picks) for move in found] == [
            (move, move.picks) for move in (legal[number % len(legal)] for number in numbers)
        ]
        state.play(found[0])
