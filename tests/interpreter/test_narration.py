"""Events in words."""

import pytest

from cardwright.interpreter import events
from cardwright.interpreter.events import PileName
from cardwright.interpreter.narration import Narrator
from tests.interpreter.tables import after


def test_verbs_agree_with_whoever_is_spoken_of():
    happened = [events.Committed(0, None), events.TurnGained(0), events.TurnMissed(0), events.Eliminated(0)]
    assert " ".join(Narrator(you=0).log(happened)) == (
        "You have chosen. You get an extra turn. You miss a turn. You are out."
    )
    assert " ".join(Narrator(you=1).log(happened)) == (
        "Seat 0 has chosen. Seat 0 gets an extra turn. Seat 0 misses a turn. Seat 0 is out."
    )


def test_a_showdown_says_whose_cards_are_whose():
    rules = 'block table\n    action show "Show"\n        reveal everyone\'s hand to everyone\n'
    state = after(rules, "show", hand=[["2C", "KD"], ["3C"]])
    assert Narrator(you=1).log(state.last_events(1))[1] == "Shown to everyone: seat 0's 2C KD; your 3C."


@pytest.mark.parametrize(
    ("pile", "line"),
    [
        (PileName("pending", "shared", None), "The pending pile is shuffled."),
        (PileName("on-offer", "shared", None), "The on-offer pile is shuffled."),
        (PileName("won", "player", 0), "Seat 0's won pile is shuffled."),
        (PileName("tucked", "card", "7C"), "The tucked pile on 7C is shuffled."),
        (PileName("pile-taken", "player", 0), "Seat 0's pile-taken is shuffled."),
        (PileName("ring", "shared", None), "The ring is shuffled."),
        (PileName("discards", "player", 0), "Seat 0's discards are shuffled."),
        (PileName("bonus", "shared", None), "The bonus is shuffled."),
    ],
)
def test_a_zone_s_name_is_made_to_fit_its_sentence(pile, line):
    assert Narrator().sentence(events.Shuffled(pile)) == line


def test_a_condition_on_a_pile_and_the_cards_of_an_announcement_read_as_elsewhere():
    done = events.TrackChanged("done", "pile", None, "condition", True, "yes", PileName("hand", "player", 0, 2))
    assert Narrator(you=0).sentence(done) == "Your hand 2 is now done."
    assert Narrator(called={"3D": "3♦"}).sentence(events.Announced((0, " shows ", "3D"))) == "Seat 0 shows 3♦"


def test_copies_are_counted_only_when_asked():
    board = PileName("board", "player", 1)
    moved = events.Moved(("Copper",) * 10 + ("Gold",), 0, PileName("deck", "shared", None), board, False, False)
    assert Narrator(times=True).sentence(moved) == "Copper ×10 and Gold go from the deck to seat 1's board."
    assert Narrator().sentence(moved).count("Copper") == 10
