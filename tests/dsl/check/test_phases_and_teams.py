"""`phase is bidding`, `one player of each team`, and a group that goes on after `still playing`."""

import pytest

import cardwright
from cardwright.dsl.load import diagnose
from tests.support import on_a_table

RULES = """
teams 2
round: opening, closing
track score: each team
value stake = {stake}
block table
    phase opening "Open"
        left-out
        {loop}
            add stake to my score
    phase closing "Close"
        take turns until false
    action stop "Stop"
        {action}
            winner is me
to left-out
    seat 3 sits out
"""


def file(loop="as one player of each team", stake="2 if phase is opening, otherwise 4", action="as me"):
    return on_a_table(RULES.format(loop=loop, stake=stake, action=action), players="4")


@pytest.mark.parametrize(
    ("loop", "scores"),
    [
        ("as one player of each team", [2, 2]),
        ("as each player", [4, 4]),
        ("as each player except seat 1", [4, 2]),
        ("as each player still playing except seat 1", [4, 0]),
        ("as everyone sitting out plus seat 0", [2, 2]),
    ],
)
def test_who_is_looped_over(loop, scores):
    state = cardwright.load(file(loop)).start(1)
    assert [state.value("score", team) for team in (0, 1)] == scores
    assert state.value("stake") == 4


def test_each_team_is_not_taken_silently_for_my_own():
    [error] = [each for each in diagnose(file(loop="as each team")) if each.severity == "error"]
    [warning] = [each for each in diagnose(file(action="as each team")) if each.code == "ambiguous-player"]
    assert "`as one player of each team`" in error.fix
    assert "`as one player of each team`" in warning.fix


def test_a_phase_that_the_round_lacks():
    [found] = diagnose(file(stake="2 if phase is openning, otherwise 4"))
    assert (found.code, found.fix) == ("unknown-phase", 'did you mean "opening"?')


def test_good_keywords_are_not_blamed_for_unknown_names():
    assert [each.span.text for each in diagnose(file(stake="2 if weather is stormy, otherwise 4"))] == ["weather"]
