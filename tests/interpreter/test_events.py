"""What happened, as data for each seat and in words for each viewer."""

import json
import random
import re
from typing import get_args

import pytest

import cardwright
from cardwright.dsl.source import bundled_games
from cardwright.interpreter import events
from cardwright.interpreter.events import PileName
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.narration import Narrator, logged
from cardwright.interpreter.sight import redaction
from tests.interpreter.tables import after

RULES = """
zone stash: each player, face down
track bid: each player, secret from 0 to 3
track leader: shared, holds a player
block bluffing
    action hide "Hide"
        play cards, secretly
        move card to my stash
    action bid "Bid"
        pick amount: a number from 0 to 3, secretly
        set my bid to amount
    action draw "Draw"
        move top of deck to my hand
    action peek "Peek"
        reveal top of deck to me
    action ask "Ask"
        pick wanted: ranks
        tell me which of deck are wanted
    action lead "Lead"
        set leader to me
    action lay "Lay"
        play cards
        move card plus top of deck to pile
"""
DECK, PILE = PileName("deck", "shared", None), PileName("pile", "shared", None)
HAND, STASH = PileName("hand", "player", 0), PileName("stash", "player", 0)


def played(move):
    return after(RULES, move, hand=[["2C", "3C"], ["KS"]], deck=["7C", "9D", "7H"])


@pytest.mark.parametrize(
    ("move", "mine", "theirs"),
    [
        (
            "hide 2C",
            [events.Said(0, "hide", ("2C",)), events.Moved(("2C",), 0, HAND, STASH, False, False)],
            [events.Said(0, "hide", (None,)), events.Moved((), 1, HAND, STASH, False, False)],
        ),
        (
            "bid 2",
            [events.Said(0, "bid", ("2",)), events.TrackChanged("bid", "player", 0, "number", 2, "2")],
            [events.Said(0, "bid", (None,))],
        ),
        (
            "draw",
            [events.Said(0, "draw", ()), events.Moved(("7C",), 0, DECK, HAND, False, False)],
            [events.Said(0, "draw", ()), events.Moved((), 1, DECK, HAND, False, False)],
        ),
        ("peek", [events.Said(0, "peek", ()), events.Shown(("7C",), (0,))], [events.Said(0, "peek", ())]),
        (
            "ask Seven",
            [events.Said(0, "ask", ("Seven",)), events.Told(DECK, ("Seven",), 2, (1, 3))],
            [events.Said(0, "ask", ("Seven",))],
        ),
    ],
)
def test_each_seat_gets_its_own_side_of_a_move(move, mine, theirs):
    state = played(move)
    assert state.last_events(0) == (*mine, events.TurnBegan(1))
    assert state.last_events(1) == state.last_events(None) == (*theirs, events.TurnBegan(1))


def test_cards_from_several_piles_are_one_event_that_keeps_their_sources():
    assert played("lay 2C").last_events(1)[1] == events.Gathered(("2C", "7C"), (HAND, DECK), PILE, False)


def test_a_choice_made_at_once_is_its_chooser_s_alone_until_all_have_chosen():
    state = cardwright.load("goofspiel").start(1)
    state.play(move := state.legal_moves()[0])
    assert state.last_events(0) == (events.Committed(0, move),)
    assert state.last_events(1) == state.last_events(None) == (events.Committed(0, None),)


@pytest.mark.parametrize(
    ("move", "narrator", "lines"),
    [
        ("draw", Narrator(), ("Seat 0: draw", "7C goes from the deck to seat 0's hand.")),
        ("draw", Narrator(you=0), ("You: draw", "7C goes from the deck to your hand.")),
        ("draw", Narrator(1, ["Ann", "Bo"]), ("Ann: draw", "7C goes from the deck to Ann's hand.")),
        ("peek", Narrator(you=0), ("You: peek", "Shown to you: 7C.")),
        ("bid 1", Narrator(you=0), ("You: bid 1", "Your bid: now 1.")),
        ("lead", Narrator(), ("Seat 0: lead", "Leader: now seat 0.")),
        ("lead", Narrator(names=["Ann"]), ("Ann: lead", "Leader: now Ann.")),
        ("lead", Narrator(names=["", "Bo"]), ("Seat 0: lead", "Leader: now seat 0.")),
    ],
)
def test_events_are_worded_for_a_viewer(move, narrator, lines):
    assert narrator.log(played(move).last_events(0)) == lines


def test_verbs_agree_with_whoever_is_spoken_of():
    happened = [events.Committed(0, None), events.TurnGained(0), events.TurnMissed(0), events.Eliminated(0)]
    assert " ".join(Narrator(you=0).log(happened)) == (
        "You have chosen. You get an extra turn. You miss a turn. You are out."
    )
    assert " ".join(Narrator(you=1).log(happened)) == (
        "Seat 0 has chosen. Seat 0 gets an extra turn. Seat 0 misses a turn. Seat 0 is out."
    )


def test_events_are_in_the_json_under_their_kinds():
    assert json.loads(played("draw").view(1).to_json())["events"][-2] == {
        "kind": "Moved",
        "cards": [],
        "unseen": 1,
        "source": {"zone": "deck", "belongs_to": "shared", "owner": None, "position": None},
        "to": {"zone": "hand", "belongs_to": "player", "owner": 0, "position": None},
        "under": False,
        "back": False,
        "dice": False,
    }


def test_an_event_that_nobody_has_ruled_on_is_refused_rather_than_shown():
    with pytest.raises(ValueError, match="who sees"):
        redaction.redact(played("draw").game.machine, [(codes.CHANCE + 100, 0)], 0, None, [])


def test_the_manual_lists_every_event(request):
    page = (request.config.rootpath / "docs" / "api.md").read_text(encoding="utf-8")
    assert {kind.__name__ for kind in get_args(events.Event)} <= set(re.findall(r"`(\w+)`", page))


@pytest.mark.parametrize("name", bundled_games())
def test_the_log_is_the_events_in_words_and_no_event_names_a_card_that_was_never_in_sight(name):
    state, generator = cardwright.load(name).start(3), random.Random(3)
    seats = [*range(state.game.players), None]
    for _ in range(25):
        if state.player is None:
            break
        before = {seat: placed(state, seat) for seat in seats}
        state.play(state.random_move(generator))
        for seat in seats:
            view, news = state.view(seat), state.last_events(seat)
            assert view.log == tuple(map(Narrator().sentence, logged(view.events)))
            assert view.events[len(view.events) - len(news) :] == news
            if not any(
                isinstance(event, events.Shuffled | events.DiceRolled) for event in news
            ):  # which may hide a card again
                named = {card for event in news for card in getattr(event, "cards", ())}
                assert named <= before[seat] | placed(state, seat)


def placed(state, seat):
    return {card for pile in state.view(seat).piles for card in pile.cards}


def test_a_showdown_says_whose_cards_are_whose():
    rules = 'block table\n    action show "Show"\n        reveal everyone\'s hand to everyone\n'
    state = after(rules, "show", hand=[["2C", "KD"], ["3C"]])
    assert Narrator(you=1).log(state.last_events(1))[1] == "Shown to everyone: seat 0's 2C KD; your 3C."


TIDYING = """
zone table: shared, face up
zone trick: each player, face up
block table
    action lay "Lay"
        play cards
        move card to table
    action follow "Follow"
        play cards
        move card to my trick
    action hide "Hide"
        play cards, secretly
        move card to deck
    action clear "Clear"
        move table plus everyone's trick to pile
    action take "Take"
        move pile to my hand
    action dig "Dig"
        move top 2 of deck to my hand
    action drop "Drop"
        move my hand to out-of-play
    action gather "Gather"
        move deck plus table to deck
        shuffle deck
    action bury "Bury"
        move top of deck under deck
"""


def last_line(*moves, seat=None):
    state = after(TIDYING, *moves, hand=[["2C", "KD"], ["3C", "9H"]], deck=["7C"])
    return state.last_log(seat)[-1]


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        (["lay KD", "lay 3C", "lay 2C", "clear"], "KD, 3C and 2C go from the table to the pile."),
        (["follow KD", "follow 3C", "follow 2C", "clear"], "KD, 3C and 2C go to the pile."),
        (["lay KD", "follow 3C", "clear", "take"], "KD and 3C go from the pile to seat 1's hand."),
        (["lay KD", "clear", "take", "lay 3C", "drop"], "2C and KD go out of play from seat 0's hand."),
    ],
)
def test_cards_are_named_in_the_order_in_which_they_were_laid(moves, line):
    assert last_line(*moves) == line


def test_the_order_of_cards_that_a_seat_did_not_see_laid_is_not_told():
    lines = {last_line(f"hide {a}", "clear", f"hide {b}", "dig", seat=1) for a, b in (("2C", "KD"), ("KD", "2C"))}
    assert lines == {"2C and KD go from the deck to seat 1's hand."}


def test_a_resampled_state_remembers_the_order():
    state = after(TIDYING, "lay KD", "lay 3C", hand=[["2C", "KD"], ["3C", "9H"]]).resample(0, 1)
    state.play("clear")
    assert state.last_log(0)[-1] == state.last_log(1)[-1] == "KD and 3C go from the table to the pile."


def test_cards_that_stay_in_a_pile_are_not_said_to_move_before_it_is_shuffled():
    state = after(TIDYING, "gather", table=["KD"], deck=["7C", "8C"])
    assert state.last_log(1) == ("Seat 0: gather", "KD goes from the table to the deck.", "The deck is shuffled.")
    assert last_line("bury") == "A card goes back under the deck."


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
