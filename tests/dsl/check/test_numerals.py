"""A number is the same number, whether it is a card's attribute, its rank or a die's face."""

import pytest

import cardwright
from cardwright.dsl.load import diagnose
from tests.support import source

RULES = """
language 1
game "Numerals"
    players 1
cards standard deck
    keep Two through Six
    attribute attack: 1 to 9
    attribute health: 3 to 5
    add 1 of Wolf with attack 4, health 3
    add 1 of Bear with attack 9, health 4
zone hand: each player, face up, played from
zone graves, kept: shared, face up
zone tray: shared, face up{dice}
value answer = {line}
use take turns
block table
    action go "Go"
        winner is me
"""


def answer(line, dice=True):
    game = cardwright.load(source(RULES.format(line=line, dice=", starts with 5 dice" * dice)))
    position = {"hand": [["Wolf", "4C"]], "graves": ["6C", "Bear"]}
    position |= {"tray": ["4", "4", "6"], "kept": ["4", "3"]} if dice else {}
    return game.start(1, position=position).value("answer", 0)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Wolf's attack is Bear's health", True),
        ("Wolf's attack is Wolf's health", False),
        ("Wolf's attack is not Wolf's health", True),
        ("4C's rank is Wolf's attack", True),
        ("4C's health is Bear's attack", False),
        ("Bear's health is in my hand's attack", True),
    ],
)
def test_two_attributes_compare_by_their_numbers(line, expected):
    assert answer(line, dice=False) is expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("count of Wolf's attack in tray", 2),
        ("count of Wolf's attack in kept", 1),
        ("count of Wolf's attack in dice", 3),
        ("count of graves' rank in tray", 1),
        ("count of tray except Wolf's attack", 1),
        ("count of Bear's attack in tray", 0),
        ("Wolf's attack is in tray", True),
        ("Wolf's health is in tray", False),
        ("Wolf's health is in kept's face", True),
        ("6C's rank is (tray with highest face)'s face", True),
        ("6C's rank is in graves", True),
        ("count of Six in (graves plus tray)", 1),
    ],
)
def test_a_cards_number_finds_the_dice_that_show_it(line, expected):
    assert answer(line) == expected


@pytest.mark.parametrize("line", ["count of 4 in graves", "4 is in graves", "count of graves except 4"])
def test_a_number_names_no_cards(line):
    [found] = [each for each in diagnose(source(RULES.format(line=line, dice=""))) if each.severity == "error"]
    assert (found.span.text, found.fix) == ("4", "write `(each one in cards where one's attack is 4)`")
