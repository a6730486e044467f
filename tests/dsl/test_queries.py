"""What is hidden in a game. A view shows a value only when it follows from what the seat knows."""

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.typed.queries import has_secrets
from tests.interpreter.tables import WAIT, game
from tests.support import source

TABLE = """
zone board: shared, face up
zone tokens: each card, face up
track marked: each player, holds cards, secret, starts with AS
setup "Deal"
    shuffle deck
    move 2C to board
    move 3C to 2C's tokens
    move 4C to AS's tokens
    as each player
        move top 5 of deck to my hand
"""


def is_shown(value):
    state = game(f"{TABLE}value n = {value}\n{WAIT}").start(1)
    return any(each.name == "n" and each.owner in (0, None) for each in state.view(0).readings)


@pytest.mark.parametrize(
    "value",
    [
        "count of (each c in Ace where c's holder is me)",
        "count of (each c in board plus Ace where c's holder is me)",
        "count of (each c in cards except board where c's holder is left)",
        "count of (each c in Four where any c's host in spades)",
        "total of Ace's mine\nvalue mine = 1 if card's holder is me, otherwise 0",
        "count of AS's tokens",
        "count of (each c in Ace where any c's tokens)",
        "total of cards' tokens' rank + total of cards' tokens' host's rank",
        "total of my marked's rank",
    ],
)
def test_a_value_that_would_place_a_hidden_card_is_left_out(value):
    assert not is_shown(value)


@pytest.mark.parametrize(
    "value",
    [
        "count of (each c in board where c's holder is me)",
        "count of (each c in Two in board where no c's holder)",
        "count of board's tokens",
        "count of 2C's tokens",
        "count of cards' tokens",
        "count of left's hand",
        "total of my hand's rank",
    ],
)
def test_a_value_of_cards_in_sight_is_shown(value):
    assert is_shown(value)


@pytest.mark.parametrize(("facing", "expected"), [("up", False), ("down", True)])
def test_dice_are_secret_only_in_a_face_down_zone(facing, expected):
    table = f'language 1\ngame "Dice"\n    players 2\nzone cup: shared, face {facing}, starts with 2 dice\n'
    assert has_secrets(load_rules(source(f"{table}use take turns"))) is expected
