"""Values with parts, sums over anything, and the lower or higher of two numbers."""

import pytest

import cardwright
from cardwright.dsl.load import diagnose
from cardwright.dsl.tools.formatter import formatted
from cardwright.interpreter.examples import run_example
from tests.interpreter.tables import WAIT
from tests.support import on_a_table

VALUES = """
track coins: each player
value pips of (card) = lower of card's rank and 10
value hard-total of (pile) = total of pips of one for each one in pile
value length of (wanted) = count of wanted in my hand
value gap of (first) to (second) = higher of 0 and second's rank - first's rank
value courts of (some) = some in (Jack through King)
value upper of (some) = top of some
value fee of (amount) = amount * 2
block table
    rule "Discount"
        when my coins is above 5
        change fee by -1
"""
ANSWERS = {
    "hard-total of my hand": 14,
    "hard-total of my hand plus pile": 25,
    "hard-total of my hand + 1": 15,
    "highest of hard-total of rival's hand for each rival in players": 29,
    "lowest of rival's coins * 2 for each rival in players": 4,
    "total of 5 for each one in suits where length of one is at least 1": 10,
    "total of 10 if one is King, otherwise 1 for each one in my hand": 12,
    "total of total of a's rank * b's rank for each a in pile for each b in pile": 121,
    "highest of one's rank for each one in my hand where one is clubs": 0,
    "count of my hand in (suits with highest length)": 2,
    "gap of top of pile to KS": 8,
    "gap of KS to top of pile": 0,
    "count of courts of left's hand": 2,
    "pips of upper of pile": 5,
    "lower of my coins + 1 and count of my hand": 3,
    "higher of 0 and left's coins - my coins": 0,
    "1 if lower of my coins and 3 is 3 and higher of 1 and my coins is 7, otherwise 0": 1,
    "fee of my coins": 13,
}


def test_what_each_comes_to():
    lines = "".join(f"value answer-{at} = {text}\n" for at, text in enumerate(ANSWERS))
    expected = "".join(f"    expect answer-{at} is {number}\n" for at, number in enumerate(ANSWERS.values()))
    given = "    given my hand: KS, 3S, AH\n    given left's hand: QD, JD, 9C\n    given pile: 5C, 6C\n"
    given += "    given my coins: 7\n    given left's coins: 2\n"
    source = on_a_table(f'{VALUES}{lines}{WAIT}example "All"\n{given}{expected}    expect answer-0 is 0\n')
    game = cardwright.load(source)
    failure = run_example(game, game.rules.examples[0])
    assert "answer-0 is 0" in failure.span.source_line
    assert "value gap of (first) to (second) = higher of 0 and second's rank - first's rank" in formatted(source)


@pytest.mark.parametrize(
    ("value", "code", "advice"),
    [
        ("hard-total", "wrong-arguments", "hard-total of (pile)"),
        ("gap of KS", "wrong-arguments", "gap of (first) to (second)"),
        ("hard-totl of my hand", "misspelled", "hard-total"),
        ("cuont of my hand", "misspelled", "count"),
        ("sum of my hand's rank", "other-wording", "total of"),
        ("coins of opponent", "other-wording", "opponent's coins"),
        ("lower of 3", "other-wording", "lower of A and B"),
        ("total of one for each one in my hand", "wrong-type", "count of"),
        ("pips of random of deck", "random-condition", "let"),
    ],
)
def test_a_mistake_is_named(value, code, advice):
    (found,) = diagnose(on_a_table(f"{VALUES}value answer = {value}\n{WAIT}"))
    assert found.code == code
    assert advice in found.fix


def test_a_value_cannot_use_itself_or_double_without_end():
    endless = "value f of (n) = f of n\nvalue answer = f of 1\n"
    assert "circular" in {each.code for each in diagnose(on_a_table(endless + WAIT))}
    doubling = f"value twice of (n) = n + n\nvalue answer = {'twice of ' * 40}count of pile\n"
    assert "too-large" in {each.code for each in diagnose(on_a_table(doubling + WAIT))}
