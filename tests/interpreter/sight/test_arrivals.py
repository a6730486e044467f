"""The order in which the cards of an event are named."""

import pytest

from tests.interpreter.tables import after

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
