"""Looking back over a game."""

import re
from pathlib import Path

from tests.playtest.small_games import thrown_away


def test_the_command(run):
    Path("game.json").write_text(thrown_away().save())
    output = run("review game.json")
    assert 'Seat 0 wins, by the rule "Goal".' in output
    assert re.search(r"\n +8 +100% +0% +seat 0: points 3C\n", output)
    assert len(re.findall(r"took (them|seat \d) from \d+% to \d+%", output)) == 3
    assert "Move 2: seat 1 let seat 0's one-off AH stand, rather than counter 2S." in output
    assert "When did you hold a Two back" in output
    assert run("review game.json") == output


def test_it_takes_the_latest_autosave_and_an_unfinished_game(run):
    run("review", status=1)
    run("review nothing.json", status=1)
    assert 'there is no save called "nothing.json"' in run.errors
    run("play pig --seats human --seed 1", ["roll", "save game.json"])
    output = run("review")
    assert "not finished" in output and "seat 0: roll" in output and "held" not in output
