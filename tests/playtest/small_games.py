"""Small games and positions for the tests of bots and batches."""

from textwrap import dedent, indent

import cardwright
from tests.support import on_a_table


def table(rules, players="2", heading=""):
    """A game of one block of rules. `heading` is for the lines that cannot stand in a block."""
    return cardwright.load(on_a_table(f"{heading}\nblock race\n{indent(dedent(rules), '    ')}", players))


def thrown_away():
    """Seat 1 is one play from winning, and lets an Ace through while holding a Two."""
    position = {
        "hand": [["AH", "10C", "10D", "3C"], ["2S", "9S"]],
        "points": [[], ["10S", "10H"]],
        "deck": ["4C", "5C", "6C", "4D", "5D", "6D"],
    }
    state = cardwright.load("cuttle").start(seed=1, position=position)
    for move in ("one-off AH", "resolve", "draw", "points 10C", "draw", "points 10D", "draw", "points 3C"):
        state.play(move)
    return state
