"""Totals that run over other things than they seem to: each is warned of, and the advice gives the number meant."""

import re

import pytest

import cardwright
from cardwright.dsl.load import load_rules
from tests.support import source

RULES = """
language 1
game "Totals"
    players 2
cards standard deck
    {cards}
zone hand: each player, face up
track n: shared
use take turns
kind face-card = Jack through King
value best = highest of (card's suit in my hand)'s rank
value length = count of card's suit in my hand
value pairs = 1 if count of card's rank in my hand is 2, otherwise 0
value worth = card's rank
value held = my hand's rank
to sum-up (things)
    set n to total of things
block table
    action go "Go"
        {lines}
        winner is me
"""
HAND = ["2C", "2D", "KS", "QS"]


def run(*lines, cards="", hand=HAND):
    """The number that the lines give, and the warnings."""
    file = source(RULES.format(lines="\n        ".join(lines), cards=cards))
    state = cardwright.load(file).start(1, position={"hand": [hand, []]})
    state.play("go")
    found = [each for each in load_rules(file).warnings if each.code == "what-is-counted"]
    return next(each.value for each in state.view(0).readings if each.name == "n"), found


@pytest.mark.parametrize(
    ("written", "gives", "advised"),
    [
        ("total of suits' best", 221, [17, 221]),
        ("total of spades' best", 169, [13, 169]),
        ("total of ranks' pairs", 4, [1, 4]),
        ("total of my hand's suit's length", 52, [4, 52]),
        ("total of held", 27, [29, 27]),
        ("total of my held", 27, [29, 27]),
        ("count of hearts", 1, [13]),
        ("count of face-card", 3, [12]),
    ],
)
def test_the_meaning_is_kept_and_the_advice_works(written, gives, advised):
    number, (warning,) = run(f"set n to {written}")
    assert (number, warning.span.text) == (gives, written)
    forms = re.findall("write `(.*?)`", warning.fix)
    assert [run(f"set n to {form}") for form in forms] == [(each, []) for each in advised]


def test_with_copies_the_advice_is_a_loop():
    _, (warning,) = run("set n to total of suits' best", cards="copies 2")
    amount, loop = re.findall("`(.*?)`", warning.fix)[:2]
    assert run(loop, f"    add {amount} to n", cards="copies 2") == (17, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["let mine = my hand's rank", "set n to total of mine"],
        ["let mine = Ace", "set mine to my hand's rank", "set n to total of mine"],
        ["sum-up my hand's rank"],
        ["set n to total of (my hand's rank except Ace)"],
        ["set n to highest of my hand's suit's worth"],
    ],
)
def test_other_ways_to_lose_the_cards(lines):
    assert len(run(*lines)[1]) == 1


def test_the_lowest_of_a_name_passes_over_a_joker():
    joker = {"cards": "add 1 of Joker", "hand": [*HAND, "Joker"]}
    number, (warning,) = run("set n to lowest of held", **joker)
    assert number == 2 and "`lowest of my hand's rank`" in warning.fix
    assert run("set n to lowest of my hand's rank", **joker) == (0, [])


@pytest.mark.parametrize(
    ("written", "gives"),
    [
        ("total of (my hand's rank)", 29),
        ("total of hearts' worth", 91),
        ("total of face-card's worth", 144),
        ("total of (each r in held where r is above Two)", 25),
        ("total of ranks", 91),
        ("highest of suits' best", 13),
        ("highest of held + lowest of held + count of held", 18),
        ("count of suits", 4),
        ("highest of (hearts in my hand)'s rank", 0),
        ("lowest of (hearts in my hand)'s rank", 0),
        ("total of (hearts in my hand)'s rank", 0),
        ("1 if suits with highest length is spades, otherwise 0", 1),
        ("1 if suits with lowest length is hearts, otherwise 0", 1),
        ("total of (held with highest pairs)", 2),
    ],
)
def test_what_reads_as_it_means(written, gives):
    assert run(f"set n to {written}") == (gives, [])
