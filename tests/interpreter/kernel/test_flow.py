"""Answers, turns, rounds and endings."""

import pytest

from tests.interpreter.tables import WAIT, after, deciders, game

ANSWERS = """
track trail: shared
to note (digit)
    set trail to trail * 10 + digit
block take that
    before hit "Before"
        note 1
    action hit "Hit"
        pick victim: others
        note 2
    after hit "After"
        note 4 if cancelled, otherwise 3
    reaction parry "Parry"
        answers hit
        ask others, who may say allow
        only if victim is me
        note 5
        cancel
"""


def test_a_window_asks_round_the_table_and_closes_at_the_first_answer():
    state = after(ANSWERS, "hit 3", players="4", turn=1)
    assert (state.player, list(state.legal_moves())) == (2, ["allow"])
    assert state.view(0).answering == (1, "hit 3")
    state.play("allow")
    assert list(state.legal_moves()) == ["parry", "allow"]
    parried = state.clone()
    assert deciders(parried, "parry") == [2] and parried.value("trail") == 154
    assert deciders(state, "allow", "allow") == [0, 2] and state.value("trail") == 123


FLOW = """
block take turns "More"
    action wait "Wait"
    action again "Again"
        give me an extra turn
    action jump "Jump"
        skip next-player
    action back "Back"
        reverse direction
    action quit "Quit"
        eliminate me
    action hand-over "Hand over"
        pick who: others
        give who the next turn
"""


@pytest.mark.parametrize(
    ("moves", "seats"),
    [
        (["again", "wait"], [0, 1]),
        (["jump", "wait", "wait", "wait"], [2, 3, 0, 1]),
        (["back", "wait", "back"], [3, 2, 3]),
        (["wait", "quit", "wait", "wait", "wait"], [1, 2, 3, 0, 2]),
        (["hand-over 3", "wait"], [3, 0]),
        (["quit"] * 4, [1, 2, 3, None]),
    ],
)
def test_whose_turn_it_is(moves, seats):
    assert deciders(after(FLOW, players="4"), *moves) == seats


def test_rounds_phases_and_their_triggers():
    rules = """
    track trail: shared
    round: early, late
    phase early "Early"
        take turns from dealer until last 1 moves are one
    phase late "Late"
        take turns until last 1 moves are two
    block take turns "More"
        action one "One"
            during early
        action two "Two"
            during late
        before round "Open"
            set trail to trail * 10 + 1
        after early "Between"
            set trail to trail * 10 + 2
        after round "Close"
            set trail to trail * 10 + 3
        ending "Done"
            when trail is above 100000
    """
    state, seen = game(rules).start(), []
    while state.player is not None:
        (move,) = state.legal_moves()
        seen.append((state.player, move, state.view(0).phase))
        state.play(move)
    assert seen == [(1, "one", "early"), (0, "two", "late")] * 2
    assert (state.value("trail"), state.outcome.winners, state.outcome.reason) == (123123, (), "Done")


def test_choices_at_once_take_effect_only_when_all_have_chosen():
    rules = """
    round: laying
    block everyone at once
        phase laying "Lay"
            as each player, at once
                take an action
                    otherwise
                        move top of deck to my hand
        action lay "Lay one"
            play cards
            move card to pile
    """
    state = after(rules, "lay 2C", players="3", hand=[["2C", "3C"], [], ["4C"]], deck=["KS"])
    assert (state.player, state.cards("pile")) == (2, [])
    assert "2C" not in state.view(2).to_json()
    state.play("lay 4C")
    assert (state.cards("pile"), state.cards("hand", 1)) == (["4C", "2C"], ["KS"])


@pytest.mark.parametrize(
    ("teams", "line", "winners", "losers"),
    [
        ("", "winner is me", (0,), (1, 2, 3)),
        ("", "winner is me plus left", (0, 1), (2, 3)),
        ("", "winner is everyone", (), ()),
        ("", "winner is nobody", (), ()),
        ("", "loser is left", (0, 2, 3), (1,)),
        ("teams 2", "winner is left", (1, 3), (0, 2)),
        ("teams 2", "loser is partner", (1, 3), (0, 2)),
        ("teams 1", "winner is everyone", (0, 1, 2, 3), ()),
        ("teams 1", "loser is me", (), (0, 1, 2, 3)),
    ],
)
def test_endings(teams, line, winners, losers):
    rules = f'{teams}\nvalue payoff = my seat-number - 1\nblock race\n    action end "End"\n        {line}\n'
    outcome = after(rules, "end", players="4").outcome
    assert (outcome.winners, outcome.losers, outcome.scores, outcome.reason) == (winners, losers, (-1, 0, 1, 2), "End")


def test_an_ending_waits_for_the_whole_effect():
    rules = """
    track score: each player
    block race
        action spike "Spike"
            add 5 to my score
            subtract 4 from my score
        ending "Goal"
            when score is at least 2
            winner is me
    """
    assert deciders(after(rules), "spike", "spike", "spike") == [1, 0, None]


def test_an_extra_turn_for_another_seat_follows_that_seats_own_turn():
    rules = WAIT + '    action gift "Gift"\n        give right an extra turn\n'
    assert deciders(after(rules, players="3"), "gift", "wait", "wait", "wait") == [1, 2, 2, 0]
