"""A player who is out takes no further action."""

import textwrap

import pytest

from tests.interpreter.lockstep import game, played

MOVES = """
action wait "Wait"
action resign "Resign"
    eliminate me
action shoot "Shoot"
    eliminate left
action stop "Stop"
    set done to true
"""


def turns(lines, more="", players=3):
    turn = textwrap.indent(lines.replace("; ", "\n"), "    ")
    return game(f'{MOVES}turn "Turn"\n{turn}\n{textwrap.dedent(more)}', players)


@pytest.mark.parametrize(
    "turn",
    [
        "take an action; take an action",
        "repeat 3 times;     take an action",
        "repeat until done;     take an action",
        "repeat until done;     repeat until done;         take an action",
        "repeat until done;     as active-player;         take an action",
        "repeat until done;     repeat until done;         as active-player;             take an action",
        "repeat until done;     as active-player, at once;         take an action",
        "take an action; take an action;     otherwise;         add 1 to pot",
        "give me an extra turn; take an action",
        "take an action; give me the next turn",
    ],
)
def test_the_turn_passes_on(turn):
    state, asked = played(turns(turn), "resign")
    assert asked == [1] and state.view(None).active == 1 and state.value("pot") == 0


def test_put_out_before_the_action():
    loaded = turns("take an action", 'before turn "Check"\n    when life is 0\n    eliminate me')
    assert played(loaded, "wait", "wait", life=[1, 0, 1])[1] == [2, 0]


def test_the_rest_of_the_turn_runs_and_a_choice_is_still_asked():
    loaded = turns("take an action; take an action; choose a number from 1 to 3 to leave; add chosen to pot")
    state, asked = played(loaded, "resign", "leave 2")
    assert asked == [0, 1] and state.value("pot") == 2


def test_an_ending_is_seen_where_the_action_would_have_been():
    last = 'ending "Last"\n    when count of everyone is 1\n    winner is everyone'
    for turn in ("take an action; take an action", "repeat until done;     take an action"):
        state, _ = played(turns(turn + "; add 1 to pot", last, 2), "resign")
        assert state.outcome.winners == (1,) and state.value("pot") == 0


def test_a_loop_goes_on_for_those_who_are_in():
    loaded = turns("repeat until done;     take an action;     as others;         take an action")
    state, asked = played(loaded, "resign", "wait", "wait", "wait", "wait")
    assert asked == [1, 2, 1, 2, 1] and state.view(None).active == 0


def test_a_loop_that_hands_the_action_round_passes_over_them():
    handing = "(each p in players where p's seat-number is pot mod 3)"
    loaded = turns(f"repeat until done;     as {handing};         take an action;     add 1 to pot")
    state, asked = played(loaded, "resign", "resign", "wait", "wait")
    assert asked == [1, 2, 2, 2] and state.view(None).turn == 1


def test_a_lost_extra_turn_does_not_put_off_a_skip():
    loaded = turns("take an action", 'before resign "Spite"\n    give me an extra turn\n    skip left')
    assert played(loaded, "resign")[1] == [2]


@pytest.mark.parametrize("otherwise", ["", ";         otherwise;             add 1 to pot"])
def test_at_once_they_are_not_asked(otherwise):
    state, asked = played(turns("as players, at once;     take an action" + otherwise), "resign", *["wait"] * 4)
    assert asked == [1, 2, 1, 2, 1] and state.value("pot") == 0


def test_moves_chosen_at_once_all_take_effect():
    loaded = turns("as each player, at once;     take an action", 'after stop "Count"\n    add 1 to pot')
    state, _ = played(loaded, "shoot", "stop", "wait")
    assert state.view(None).eliminated == (1,) and state.value("pot") == 1


def test_they_do_not_answer_and_take_no_action_from_their_answer():
    reaction = """
    reaction object "Object"
        answers wait
        ask players except me, who may say allow
        eliminate me
        take an action
    """
    assert played(turns("take an action", reaction), "wait", "object", "wait", "allow")[1] == [1, 2, 0, 0]


def test_rounds_stop_when_nobody_is_left():
    loaded = game(MOVES + 'phase acting "Act"\n    as players\n        take an action\n', 2, "round: acting")
    state, asked = played(loaded, "resign", "resign")
    assert asked == [1, None] and state.outcome.reason == "no players left"
