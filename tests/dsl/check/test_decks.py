"""The cards that a `cards` section makes, and their order."""

import cardwright
from tests.interpreter.tables import WAIT
from tests.support import source


def deck(lines):
    text = f'language 1\ngame "T"\n    players 1\n{lines}\nuse take turns\n{WAIT}'
    return cardwright.load(source(text))


def test_stripped_doubled_and_custom_decks():
    assert deck("cards standard deck\n    keep King\n    drop clubs\n    copies 2 of KS\n    add 2 of Joker").cards == (
        *("KD", "KH", "KS", "KS", "Joker", "Joker"),
    )
    custom = deck(
        "cards custom deck\n    attribute size: 1 to 2\n    attribute colour: Red, Blue\n"
        "    add 1 of every size and colour\n    add 1 of Giant with size 2\n"
        "value big = total of cards' size\nvalue reds = cards in Red"
    )
    assert custom.cards == ("Red-1", "Blue-1", "Red-2", "Blue-2", "Giant")
    assert custom.start().value("big") == 8


def test_an_order_decides_numbers_ranges_and_comparisons():
    order = "Two through King, Ace"
    state = deck(
        f"cards standard deck\n    order rank: {order}\n"
        "value a = AS's rank + 0\nvalue b = AS is above KS\n"
        "value c = count of King through Ace\nvalue d = 2S is above 2C"
    ).start()
    assert [state.value(name) for name in "abcd"] == [14, True, 2, False]
