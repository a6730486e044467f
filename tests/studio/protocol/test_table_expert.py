"""An expert at the table: learning in slices, lessons that the page keeps, and giving up."""

import pytest

from cardwright.playtest import lessons
from cardwright.playtest.seats import parse_seats
from cardwright.workbench.table.drawn import learning as tutoring
from cardwright.workbench.table.start import new_match
from tests.studio.protocol.tables import PERSON, Player
from tests.studio.support import copy_of

EXPERT = {"kind": "expert", "name": ""}


@pytest.fixture(autouse=True)
def short_lessons(monkeypatch):
    monkeypatch.setattr(lessons, "WORK", 300_000)
    monkeypatch.setattr(lessons, "cache_folder", lambda: None)
    monkeypatch.setattr(tutoring, "_SLICE", -1)


def learn(player, kept=None):
    """Gives the shares that were told on the way, and the last answer."""
    assert player.shown["stage"] == "learning"
    shares = []
    while not isinstance(reached := player.ask("learn", kept=kept), dict):
        shares.append(reached)
    player.shown = reached["showing"]
    return shares, reached


def test_it_learns_in_slices_and_then_plays_as_in_the_terminal():
    player = Player(copy_of("pig"), [EXPERT, EXPERT])
    assert player.do("advance", hurry=True)["moves"] == 0
    shares, learnt = learn(player)
    assert shares == sorted(shares) and shares[0] < shares[-1] <= 1
    assert learnt["notice"] == lessons.Lesson.from_json(learnt["lesson"]).notice
    assert [each["area"]["name"] for each in player.shown["scene"]["far"]] == ["Expert", "Expert 2"]
    player.wait()
    match = new_match(player.match.state.game, parse_seats("expert", 2), 1)
    while not match.over:
        match.play(match.automatic_move())
    assert player.match.state.history == match.state.history


def test_a_kept_lesson_serves_until_the_game_plays_differently():
    player = Player(copy_of("pig"), [PERSON, EXPERT])
    lesson = learn(player)[1]["lesson"]
    player = Player(player.project, save=player.ask("save"))
    assert learn(player, lesson)[0] == []
    player.edit("language 1", "# a comment\nlanguage 1")
    player.play("roll")
    player.edit("goal = 50", "goal = 40")
    assert player.shown["stage"] == "asking"
    player.play("bank")
    shares, learnt = learn(player, lesson)
    assert shares and learnt["lesson"] != lesson
    player.wait()
    assert player.shown["stage"] == "asking"


def test_a_damaged_lesson_is_passed_over_and_giving_up_seats_the_bot():
    player = Player(copy_of("pig"), [PERSON, EXPERT])
    assert player.ask("learn", kept="{") < 1
    player.sit(player.ask("give_up_learning", project=player.project))
    assert (player.seating["chairs"][1]["kind"], player.shown["stage"]) == ("bot", "asking")
    assert Player(player.project, save=player.ask("save")).shown["stage"] == "asking"
