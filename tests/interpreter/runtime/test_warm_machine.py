"""A machine that has been played a good deal is tuned, and its states run ahead unwatched. Nobody can tell."""

import random

import pytest

import cardwright
from cardwright.dsl.source import GAMES
from cardwright.interpreter.runtime import machine
from cardwright.interpreter.runtime.errors import RunError
from tests.support import edited, source


def warm(game):
    game.machine.runs = machine.WARM - 1
    game.start(0)
    return game


def step_together(states, moves, generator):
    for _ in range(moves):
        if states[0].player is None:
            return
        listed = [state.legal_moves() for state in states]
        index = generator.randrange(len(listed[0]))
        assert len({(state.player, len(each), each[index]) for state, each in zip(states, listed, strict=True)}) == 1
        for state, each in zip(states, listed, strict=True):
            state.play(each[index])


def everything(state):
    return state.outcome, state.slots, state.record, [state.view(seat).to_json() for seat in range(state.game.players)]


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.rules")), ids=lambda path: path.stem)
@pytest.mark.long
def test_a_warm_game_plays_as_a_cold_one(path):
    cold = cardwright.load(path)
    hot = warm(cardwright.Game(cold.rules))
    states = [cold.start(1), hot.start(1)]
    step_together(states, 120, random.Random(1))
    assert states[1]._ahead and not states[0]._ahead
    assert everything(states[0]) == everything(states[1])


def test_clones_undoing_and_questions_while_ahead():
    cold, hot = cardwright.load("hearts"), warm(cardwright.load("hearts"))
    states, generator = [cold.start(2), hot.start(2)], random.Random(2)
    step_together(states, 2, generator)
    passes = [state.legal_moves() for state in states]
    step_together(states, 9, generator)
    assert passes[0][200] == passes[1][200]
    clones = [state.clone() for state in states]
    step_together(states, 60, generator)
    for pair in (states, clones):
        asked = [(state.cards("hand", 1), state.value("score", 2), state.why("play 2C")) for state in pair]
        assert asked[0] == asked[1] and pair[1]._ahead
        assert pair[0].undo() == pair[1].undo()
        step_together(pair, 5, generator)
        assert everything(pair[0]) == everything(pair[1])


def test_a_move_of_an_earlier_moment_is_checked_again():
    state = warm(cardwright.load("hearts", settings={"pass-cards": 0})).start(3)
    step_together([state], 1, random.Random(3))
    move = state.legal_moves()[0]
    state.play(move)
    with pytest.raises(cardwright.IllegalMove):
        state.play(move)


def test_a_fault_while_ahead_changes_nothing():
    text = edited(
        "pig",
        ("add turn-total to my score\n", "add 1 to my score\n        add 1 / (turn-total - turn-total) to my score\n"),
    )
    cold, hot = (game.start(4) for game in (cardwright.load(source(text)), warm(cardwright.load(source(text)))))
    while "bank" not in hot.legal_moves():
        step_together([cold, hot], 1, random.Random(4))
    assert hot._ahead
    with pytest.raises(RunError, match="divided by 0"):
        hot.play("bank")
    assert hot.value("score", hot.player) == 0 and everything(hot) == everything(cold)


def test_a_game_whose_sight_can_fail_never_runs_ahead():
    rule = 'block bluffing\n    rule "Peek"\n        when 1 / score is 1\n        show my hand to everyone\n'
    game = cardwright.load(source(edited("hearts") + rule))
    assert game.machine.unwatched is None
