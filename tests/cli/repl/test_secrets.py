"""Once secrets have been shown, a game cannot go on unawares."""

from pathlib import Path

import pytest

from tests.support import edited

CHEAT = "play cheat --seed 1 --seats human"
CLAIM = ["1", "1", "done"]
ASKED, REMINDED = "Play on all the same?", "The review has shown this game's secrets.\n"


@pytest.mark.parametrize("answer", ["no", "1"])
def test_after_the_review_undo_needs_a_yes(run, answer):
    after = run(CHEAT, [*CLAIM, "concede", "undo", answer]).partition(ASKED)[2]
    assert "The game stays over." in after and "Your " not in after


def test_whoever_plays_on_is_reminded_even_in_a_resumed_game_but_not_in_the_next(run):
    after = run(CHEAT, [*CLAIM, "concede", "undo", "yes", "1"]).partition(ASKED)[2]
    assert after.count(REMINDED) == after.count("== Cheat") == 2
    resumed, _, anew = run("play --resume", ["again"]).partition("A new game")
    assert REMINDED in resumed and REMINDED not in anew


def test_a_conceded_save_asks_too(run):
    run(CHEAT, [*CLAIM, "concede", "save game.json"])
    assert ASKED in run("play --resume game.json", ["undo"])


def test_new_rules_that_reopen_a_finished_game_ask_too(run):
    file = Path("mine.rules")
    file.write_text(edited("cuttle", ("goals = 21", "goals = 7")), encoding="utf-8")
    longer = lambda: file.write_text(edited("cuttle"), encoding="utf-8")  # noqa: E731
    output = run(
        "play mine.rules --seed 1 --seats human", ["points 7D", "reload", longer, "reload", "no", "reload", "y"]
    )
    assert output.count(ASKED) == 2 and output.count(REMINDED) == 1


def test_someone_alone_is_reminded_and_not_asked(run):
    output = run("play cuttle --seed 1 --seats human,random", ["draw", "concede", "undo"])
    assert REMINDED in output and ASKED not in output


def test_a_game_without_secrets_just_goes_on(run):
    output = run("play pig --seed 1 --seats human", ["roll", "concede", "undo"])
    assert "The game goes on." in output and "secrets" not in output


def test_reviewing_an_unfinished_autosave_spoils_it(run):
    run(CHEAT, [*CLAIM, "save game.json"])
    own = Path("game.json").read_bytes()
    run("review game.json")
    assert REMINDED not in run("play --resume") and Path("game.json").read_bytes() == own
    run("review")
    assert REMINDED in run("play --resume")


def test_the_others_hear_of_a_move_that_was_taken_back(run):
    output = run("play cuttle --seed 1 --seats human", ["draw", "undo", "points 7D", "draw", "draw"])
    assert output.count("A move of seat 0's was taken back.") == 1
    assert output.index("was taken back") > output.index("> points 7D")
