"""How many turns a playtest reports for a game."""

import pytest

import cardwright
from tests.support import on_a_table, source

STEPS = """
track steps: shared
block race to finish
    action step "Step"
        add 1 to steps
"""
ENDING = """
    ending "Arrived"
        when steps is 3
        winner is seat 0
"""
VERDICT = """
        if steps is 3
            winner is me
"""
TWO_MOVES = """
block take turns
    turn "Two steps"
        take an action
        take an action
"""
NO_MOVES = """
block take turns
    turn "By itself"
        add 1 to steps
"""


def game(rules):
    text = on_a_table(rules).text
    return cardwright.load(source(text.replace("use take turns\n", "") if "block take turns" in rules else text))


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        pytest.param(STEPS + ENDING, 3, id="an ending as the next turn starts"),
        pytest.param(STEPS + VERDICT, 3, id="a verdict in a move"),
        pytest.param(STEPS + ENDING + TWO_MOVES, 2, id="an ending in the middle of a turn"),
        pytest.param(STEPS + ENDING + NO_MOVES, 3, id="an ending after a turn that asks nothing"),
        pytest.param(STEPS + NO_MOVES + VERDICT, 3, id="a verdict in a turn that asks nothing"),
        pytest.param(STEPS + ENDING.replace("3", "0"), 0, id="an ending before any move"),
    ],
)
def test_a_turn_that_nobody_got_to_play_is_not_counted(rules, turns):
    assert cardwright.run_batch(game(rules), "random", 1, seed=1).turns.total == turns


def test_play_itself_still_numbers_that_turn():
    state = game(STEPS + ENDING).start(1)
    for _ in range(3):
        state.play("step")
    assert (state.outcome.reason, state.view(0).turn) == ("Arrived", 4)
