"""Nothing is lost by autosaves."""

import os
from pathlib import Path

import cardwright
from cardwright.cli import autosave

PIG = "play pig --seed 1 --seats human"


def histories():
    return [cardwright.restore(path.read_text()).history for path in autosave.autosaves()]


def test_a_game_has_one_autosave_however_often_it_is_resumed(run, monkeypatch):
    monkeypatch.setattr(autosave, "KEPT", 2)
    run("play cuttle --seed 1 --seats human", ["draw"])
    run(PIG, ["roll"])
    for _ in range(4):
        run("play pig --resume", ["roll"])
    assert sorted(histories()) == [["draw"], ["roll"] * 5]


def test_no_number_of_other_games_pushes_out_an_unfinished_one(run, monkeypatch):
    monkeypatch.setattr(autosave, "KEPT", 2)
    run(PIG, ["roll", "roll", "save mine.json", *["again", "roll"] * 3, *["again", "concede"] * 4])
    for _ in range(3):
        run("play --resume mine.json", ["roll"])
    assert sorted(map(len, histories())) == [0, 0, 1, 1, 1, 2, 3, 3, 3] and Path("mine.json").exists()


def test_a_game_that_went_on_elsewhere_keeps_both_autosaves(run):
    first = autosave.Autosave()
    first.write("begun")
    second = autosave.Autosave(autosave.autosaves()[0])
    first.write("one way")
    second.write("another")
    assert sorted(path.read_text() for path in autosave.autosaves()) == ["another", "one way"]


def test_a_new_game_after_resuming_leaves_the_old_one(run):
    run(PIG, ["roll", "roll"])
    run("play --resume", ["again", "roll"])
    assert sorted(map(len, histories())) == [1, 2]


def test_the_oldest_finished_games_go_first(run, monkeypatch):
    monkeypatch.setattr(autosave, "KEPT", 3)
    assert autosave.folder().is_relative_to(Path.cwd())
    for number in range(5):
        autosave.Autosave().write(str(number), finished=True)
        os.utime(autosave.autosaves()[0], (number, number))
    assert [path.read_text() for path in autosave.autosaves()] == ["4", "3", "2"]
