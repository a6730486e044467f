"""Looking back over a game."""

import re
from pathlib import Path

import cardwright
from cardwright.playtest.review import review


def thrown_away():
    """Seat 1 is one play from winning, and lets an Ace through while holding a Two."""
    position = {
        "hand": [["AH", "10C", "10D", "3C"], ["2S", "9S"]],
        "points": [[], ["10S", "10H"]],
        "deck": ["4C", "5C", "6C", "4D", "5D", "6D"],
    }
    state = cardwright.load("cuttle").start(seed=1, position=position)
    for move in ("one-off AH", "resolve", "draw", "points 10C", "draw", "points 10D", "draw", "points 3C"):
        state.play(move)
    return state


def test_chances_swings_and_answers_held_back():
    judged = review(thrown_away())
    assert [play.number for play in judged.plays] == [1, 3, 4, 5, 6, 7, 8]
    assert judged.opening[1] > 0.8 and judged.plays[-1].after == (1, 0)
    assert all(abs(sum(play.after) - 1) < 0.01 for play in judged.plays)
    assert [play.swing for play in judged.swings] == sorted((play.swing for play in judged.plays), reverse=True)[:3]
    assert "one-off AH" in [play.move for play in judged.swings]
    assert [vars(each) for each in judged.held_back] == [
        {"number": 2, "seat": 1, "answer": "counter 2S", "actor": 0, "move": "one-off AH"}
    ]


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
