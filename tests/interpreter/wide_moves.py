"""Games whose one action has very many moves."""

import cardwright
from tests.support import source

RULES = """language 1
game "Wide"
    players 2
cards standard deck
    copies {copies}
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
track score: each player
setup "Deal"
    shuffle deck
    as each player
        move top {hand} of deck to my hand
use take turns
use hidden hands
block hand management "Hand"
    action pass "Pass"
    action lay "Lay"
{lines}
        add 1 to my score
use most points
    value finished = turn-number is above 4
"""
ODD_SETS = ["play 1 to 16 from cards", "only if total of played's rank mod 3 is not 1"]


def numbers(count, most=100):
    return [f"pick n{at}: a number from 0 to {most}" for at in range(count)]


def wide(lines, hand=4, copies=1):
    text = RULES.format(lines="\n".join(" " * 8 + line for line in lines), hand=hand, copies=copies)
    return cardwright.load(source(text)).start(seed=1)
