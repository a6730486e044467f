"""An ending that holds for several players: no result depends on who sits where."""

import textwrap

import pytest

from tests.interpreter.lockstep import game, played

TURN = """
turn "Turn"
    take an action
action stop "Stop"
    set done to true
ending "End"
    when done
"""


def ending(lines, players=3, table=""):
    return game(TURN + textwrap.indent(textwrap.dedent(lines.replace("; ", "\n")), "    ") + "\n", players, table)


def end(loaded, **position):
    return played(loaded, "stop", **position)[0]


FALLEN = "when life is at most 0; "
CASES = {  # the lines, each seat's life, the winners, the losers
    "all fall": (FALLEN + "loser is me", [0, 0], [], [0, 1]),
    "two of three fall": (FALLEN + "loser is me", [0, 0, 1], [2], [0, 1]),
    "two of three win": (FALLEN + "winner is me", [0, 0, 1], [0, 1], [2]),
    "all win": (FALLEN + "winner is me", [0, 0, 0], [], []),
    "each names the other": (FALLEN + "winner is opponent", [0, 0], [], []),
    "one names the others": (FALLEN + "winner is opponent", [0, 1, 1], [1, 2], [0]),
    "each names a neighbour": (FALLEN + "winner is left", [0, 0, 1], [1, 2], [0]),
    "a verdict for one only": ("if life is 5;     winner is me", [0, 0, 5], [2], [0, 1]),
    "no verdict": ("if life is 5;     winner is me", [0, 0, 1], [], []),
    "one wins and one loses": ("if life is 5;     winner is me; if life is 0;     loser is me", [0, 1, 5], [2], [0, 1]),
    "named both ways": ("if life is 5;     winner is me; if life is 0;     loser is left", [0, 5, 1], [0, 2], [1]),
    "a tie for one": ("if life is 5;     winner is me; winner is nobody", [0, 1, 5], [2], [0, 1]),
    "nobody loses": (FALLEN + "loser is nobody", [0, 0, 1], [], []),
    "as each player": (
        "as each player;     if life is 0;         loser is me; winner is nobody",
        [0, 0, 1],
        [2],
        [0, 1],
    ),
    "for each": ("for each p in everyone;     if p's life is 0;         winner is p", [0, 0, 1], [0, 1], [2]),
    "a loop with no verdict": (
        "as each player;     if life is 9;         winner is me; loser is players",
        [0, 1],
        [],
        [0, 1],
    ),
    "a loop in each's effect": (FALLEN + "as others;     if life is 0;         winner is me", [0, 0, 1], [0, 1], [2]),
    "effects first": (
        "when life is below 5; add 5 to my life; winner is everyone with highest life",
        [3, 4, 7],
        [1],
        [0, 2],
    ),
    "a name of one's own": (
        "when life is below 5; let bonus = life; add bonus to my life; winner is everyone with highest life",
        [3, 4, 5],
        [1],
        [0, 2],
    ),
    "a name that is changed": (
        "let best = nobody; if life is 4;     set best to me; winner is best",
        [3, 4, 4],
        [1, 2],
        [0],
    ),
    "a shared track read back": ("set pot to life; if pot is 4;     winner is me", [4, 4, 3], [0, 1], [2]),
    "put out together": (FALLEN + "eliminate me; winner is everyone", [0, 0, 1], [2], [0, 1]),
    "a verdict stops a repeat": (FALLEN + "repeat until false;     loser is me", [0, 0, 1], [2], [0, 1]),
}


@pytest.mark.parametrize(("lines", "lives", "winners", "losers"), CASES.values(), ids=CASES)
def test_the_result_goes_round_with_the_seats(lines, lives, winners, losers):
    count = len(lives)
    loaded = ending(lines, count)
    for turn in range(count):
        outcome = end(loaded, life=[lives[(seat - turn) % count] for seat in range(count)]).outcome
        moved = [tuple(sorted((seat + turn) % count for seat in seats)) for seats in (winners, losers)]
        assert [outcome.winners, outcome.losers, outcome.reason] == [*moved, "End"]


def test_a_line_runs_for_each_player_that_it_speaks_of_and_otherwise_once():
    lines = "add 1 to my score; add 10 to everyone's score; add 100 to pot; add life to pot; loser is me; add 1 to pot"
    state = end(ending(FALLEN + lines), life=[-1, -2, 1])
    assert [state.value("score", seat) for seat in range(3)] == [11, 11, 10] and state.value("pot") == 97


def test_what_is_added_is_worked_out_for_all_before_any_gets_it():
    state = end(ending("add left's life to my life"), life=[1, 2, 4])
    assert [state.value("life", seat) for seat in range(3)] == [3, 6, 5]


@pytest.mark.parametrize(
    ("lines", "lives", "winners", "losers"),
    [
        (FALLEN + "loser is me", [0, 1, 1, 0], (), (0, 1, 2, 3)),
        (FALLEN + "loser is me", [0, 1, 0, 1], (1, 3), (0, 2)),
        (FALLEN + "winner is me", [1, 0, 0, 1], (), ()),
        ("if life is 5;     winner is me; if life is 0;     loser is me", [5, 1, 0, 1], (1, 3), (0, 2)),
    ],
)
def test_teams_win_and_lose_whole(lines, lives, winners, losers):
    outcome = end(ending(lines, 4, "teams 2"), life=lives).outcome
    assert (outcome.winners, outcome.losers) == (winners, losers)


def test_a_team_gets_its_bonus_once():
    loaded = ending(FALLEN + "add 10 to my purse; winner is my team", 4, "teams 2\ntrack purse: each team")
    state = end(loaded, life=[0, 1, 0, 1])
    assert (state.value("purse", 0), state.value("purse", 1), state.outcome.winners) == (10, 0, (0, 2))


def test_between_endings_the_file_decides():
    loaded = game(
        TURN + '    when life is 0\n    loser is me\nending "Rich"\n    when done and life is 9\n    winner is me\n'
    )
    for lives, winners in ([9, 0, 1], (0, 2)), ([0, 9, 1], (1, 2)):
        assert end(loaded, life=lives).outcome.winners == winners
