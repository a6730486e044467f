"""A small game with several copies of each card, and moves that can tell them apart."""

import cardwright
from tests.support import played, source

TABLE = """
language 1
game "Copies"
    players 2
cards custom deck
    add 5 of Bear
    add 3 of Charm
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone field: each player, face up
zone stash: each player, face down
zone scrap: shared, face up
use take turns
use hidden hands
block take that "Moves"
    action wait "Wait"
"""
ZAP = """
    action zap "Zap"
        pick target: everyone's field
        move target to scrap
"""
HURT = """
    action hurt "Hurt"
        pick target: everyone's field
        add 1 to target's damage
        give me an extra turn
track damage: each card
"""
CHARM = """
    action charm "Charm"
        play Charm
        pick target: my field
        move card to target's charms
        give me an extra turn
zone charms: each card, face up
"""


def game(*rules):
    return cardwright.load(source(TABLE + 'block table "More"\n'.join(["", *rules])))


def start(rules, *moves, **position):
    return played(game(*rules).start(1, position=position), *moves)


def picking(pool, how="pick target:"):
    picked = "chosen" if how == "choose" else "target"
    return f'    action take "Take"\n        {how} {pool}\n        move {picked} to scrap\n'
