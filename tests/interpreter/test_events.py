"""What happened, as data for each seat and in words for each viewer."""

import json
import random
import re
from typing import get_args

import pytest

from cardwright.dsl.source import bundled_games
from cardwright.interpreter import events
from cardwright.interpreter.events import PileName
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.narration import Narrator, logged
from cardwright.interpreter.sight import redaction
from tests.interpreter.tables import after
from tests.support import shared_game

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
    state = shared_game("goofspiel").start(1)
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
    state, generator = shared_game(name).start(3), random.Random(3)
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
