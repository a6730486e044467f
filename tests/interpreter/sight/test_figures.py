"""What a seat is told of cards' numbers and abilities, and what it is not."""

import pytest

from cardwright.interpreter.events import CardChanged, PileName, Triggered
from tests.interpreter.duel import at
from tests.interpreter.sight.twins import game_of
from tests.support import pile_seen, played, shared_game

BOARD = PileName("board", "player", 1)


def skirmish(**position):
    return shared_game("skirmish").start(1, position={"deck": ["Forage", "Forage"]} | position)


def numbers(state, seat, zone, owner):
    pile = pile_seen(state, seat, zone, owner)
    return [{each.name: (each.value, each.printed) for each in figures} for figures in pile.numbers]


def triggered(state, seat):
    return [event for event in state.last_events(seat) if isinstance(event, Triggered)]


def test_numbers_are_as_they_stand_and_bookkeeping_is_left_out():
    state = skirmish(board=[["Hedge-Knight", "Drum-Major"], ["Shield-Bearer"]])
    state.play("attack Hedge-Knight Shield-Bearer")
    assert numbers(state, None, "board", 1) == [{"cost": (4, 4), "attack": (3, 3), "health": (2, 5)}]
    assert CardChanged("Shield-Bearer", BOARD, "health", "number", 5, 2, "2") in state.last_events(1)
    log = state.view(1).log
    assert "Seat 1's Shield-Bearer has health 2 (was 5)." in log and "damage" not in " ".join(log)


def test_cards_that_are_only_kept_have_no_numbers():
    assert numbers(skirmish(graves=[["Old-Oak"], []]), 0, "graves", 0) == [{}]


def test_copies_that_differ_only_in_a_number_are_two_choices():
    state = skirmish(board=[["Lamplighter", "Scrap-Hound"], ["Old-Oak", "Old-Oak"]])
    state.play("attack Lamplighter Old-Oak")
    assert [each["health"][0] for each in numbers(state, 0, "board", 1)] == [7, 6]
    assert {"attack Scrap-Hound Old-Oak#1", "attack Scrap-Hound Old-Oak#2"} <= set(state.legal_moves())


@pytest.mark.parametrize("held", ["Banner", "Pebble"])
def test_a_number_that_depends_on_an_unseen_card_is_given_as_printed(held):
    rules = """
        card "Banner", 1 copy
            while this is in my hand
                change attack of my board by 5
        """
    state = at(rules, board=[["Bear"], []], hand=[[held], []])
    assert numbers(state, 1, "board", 0)[0]["attack"] == (2, 2)
    assert numbers(state, 0, "board", 0)[0]["attack"] == (7 if held == "Banner" else 2, 2)


@pytest.mark.parametrize(
    ("zone", "line", "board"), [("hand", "change attack by 3", []), ("board", "change attack of my hand by 3", ["Cub"])]
)
def test_a_change_to_a_card_in_ones_own_hand_needs_no_sight_of_other_hands(zone, line, board):
    rules = f'card "Cub", 2 copies\n    attack 1\n    while this is in my {zone}\n        {line}\n'
    state = at(rules, hand=[["Cub"], ["Pebble"]], board=[board, []])
    assert numbers(state, 0, "hand", 0) == [{"attack": (4, 1)}] and numbers(state, 1, "hand", 0) == [{}]


def test_an_ability_is_named_with_what_it_did():
    state = skirmish(hand=[["Spark"], []], board=[[], ["Grave-Robber"]])
    state.play("play Spark Grave-Robber")
    assert triggered(state, 0) == [
        Triggered("Spark", "Spark", 1),
        Triggered("Grave-Robber", "Dying", 1),
        Triggered("Grave-Robber", "Grave Robber", 1),
    ]
    assert state.view(0).log[-2:] == ("Grave-Robber acts.", "A card goes from the deck to seat 1's hand.")


def test_an_ability_is_not_named_to_those_who_saw_nothing_of_it():
    rules = """
        track plot: each player, secret from 0 to 9
        card "Spy", 1 copy
            after this is played
                when any Bear in my hand
                add 1 to my plot
        """
    state = played(at(rules, hand=[["Spy", "Bear"], []]), "play Spy")
    assert triggered(state, 0) == [Triggered("Spy", "Spy", 1)] and not triggered(state, 1)


def test_a_card_that_stays_unseen_is_not_named_and_one_that_acts_from_a_hand_is():
    rules = """
        card "Mole", 1 copy
            after this leaves my hand
                add 1 to my life
                you may "Dig"
                    mark 1
        card "Imp", 1 copy
            after my wait while this is in my hand
                add 1 to my life
        block table
            action bury "Bury"
                play cards, secretly
                move card to my deck
        """
    state = played(at(rules, hand=[["Mole", "Pebble"], []]), "bury Mole")
    assert state.value("life", 0) == 11 and "Mole" not in state.view(1).to_json() and state.view(0).asking == "Mole"
    assert triggered(played(at(rules, hand=[["Imp"], []]), "wait"), 1) == [Triggered("Imp", "Imp", 2)]


def test_a_zone_that_is_bookkeeping_is_not_named():
    rules = """
        zone limbo, void: shared, face up
        bookkeeping limbo, void
        card "Ghost", 1 copy
            after this is played
                move this to limbo
                move this to void
        """
    log = played(at(rules, hand=[["Ghost"], []]), "play Ghost").view(1).log
    assert log[-2:] == ("Ghost acts.", "Ghost goes from seat 0's graves to the side.")


def test_the_log_of_a_plain_deck_has_no_line_for_a_track_on_a_card():
    state = game_of(["zap"]).start(1, position={"field": [["Ant"], []]})
    assert played(state, "zap Ant").view(0).log[-1] == "Seat 0: zap Ant"
