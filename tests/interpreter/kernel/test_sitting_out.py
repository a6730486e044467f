"""Players who sit out, finishing places, and order in a group."""

import pytest

from cardwright.dsl.diagnostics import RulesError
from tests.interpreter.tables import after, deciders, game

RULES = """
track order: shared
round: playing, scoring
block table
    phase playing "Play"
        take turns until last 1 moves are stop
    phase scoring "Score"
        as each player
            take an action: wait
    action wait "Wait"
    action stop "Stop"
    action rest "Rest"
        sit out
    action fold "Fold"
        sit out until the round ends
    action bench "Bench"
        my left sits out until the phase ends
    action call "Call"
        bring back everyone
    action finish "Finish"
        give me the next place
    action tie "Tie"
        give me plus left the next place
    action turn-round "Turn round"
        reverse direction
    action hand "Hand on"
        give left the next turn
    action again "Again"
        give me an extra turn
        sit out
    action list "List"
        set order to 0
        as each player still playing from left
            set order to order * 10 + my seat-number + 1
    action ask "Ask"
        set order to (next of everyone still playing after me)'s seat-number
    reaction object "Object"
        answers ask
        ask others, who may say allow
"""


@pytest.fixture(scope="module")
def table():
    return game(RULES, "4")


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("rest wait wait wait", [1, 2, 3, 1]),
        ("rest wait wait call", [1, 2, 3, 0]),
        ("again wait wait wait", [1, 2, 3, 1]),
        ("rest wait wait hand", [1, 2, 3, 1]),
        ("rest turn-round", [1, 3]),
        ("bench stop wait", [2, 0, 1]),
        ("fold stop wait wait wait wait wait", [1, 1, 2, 3, 2, 3, 0]),
        ("finish call wait wait", [1, 2, 3, 1]),
        ("rest wait ask allow", [1, 2, 3, 1]),
    ],
)
def test_who_decides_next(table, moves, expected):
    assert deciders(table.start(1), *moves.split()) == expected


def test_the_turns_stop_when_everyone_sits_out(table):
    state = table.start(1)
    deciders(state, *["fold"] * 4)
    assert (state.view(0).round, state.view(0).sitting_out) == (2, ())


def test_a_game_without_rounds_is_then_a_tie():
    state = after('block table\n    action rest "Rest"\n        sit out\n', "rest", "rest")
    assert state.outcome is not None and not state.outcome.winners


def test_a_track_called_sit_does_not_hide_sitting_out():
    state = game('track sit: shared\nblock table\n    action go "Go"\n        sit out\n').start(0)
    state.play("go")
    state.play("go")
    assert state.outcome is not None


def reading(state, name):
    return [each.value for each in state.view(0).readings if each.name == name]


@pytest.mark.parametrize(
    ("moves", "order"),
    [("list", 2341), ("bench list", 413), ("rest wait wait list", 234), ("turn-round list", 1432)],
)
def test_a_group_is_taken_in_the_direction_of_play(table, moves, order):
    state = table.start(1)
    deciders(state, *moves.split())
    assert reading(state, "order") == [order]


def test_the_next_of_a_group(table):
    state = table.start(1)
    deciders(state, "rest", "wait", "wait", "ask", "allow", "allow")
    assert reading(state, "order") == [1]


def test_places_are_given_in_order_shared_and_wiped_by_a_new_round(table):
    state = table.start(1)
    deciders(state, "wait", "tie", "finish")
    assert (reading(state, "finishing-place"), state.view(0).sitting_out) == ([0, 1, 1, 3], (1, 2, 3))
    state.play("finish")
    assert (state.view(0).round, reading(state, "finishing-place")) == (2, [0, 0, 0, 0])


def test_the_log_tells_of_leaving_and_coming_back(table):
    state = table.start(1)
    deciders(state, "rest", "call")
    assert state.view(2).log[-4:] == ("Seat 0: rest", "Seat 0 sits out.", "Seat 1: call", "Seat 0 is back in.")


def test_a_trick_is_complete_without_the_player_who_sits_out():
    rules = 'use trick-taking\nblock table\n    action rest "Rest"\n        sit out\n'
    state = after(rules, "rest", "play 3C", "play 2C", players="3", hand=[["KC"], ["3C", "4D"], ["2C", "5D"]])
    assert (reading(state, "tricks"), state.player) == ([0, 1, 0], 1)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("sit out until the trick ends", "`bring back everyone` in the rule that ends the trick"),
        ("sit out until the round ends", "this game has no rounds"),
        ("left sits out this round", "write `until the round ends`"),
        ("sit down", "write `sit out`"),
        ("hand sits out", "needs players"),
        ("for each c in hand from left\n            sit out", "only players"),
        ("move hand to finishing-place", "give me the next place"),
    ],
)
def test_misuse_is_explained(line, advice):
    with pytest.raises(RulesError) as raised:
        game(f'block table\n    action go "Go"\n        {line}\n')
    assert advice in str(raised.value)
