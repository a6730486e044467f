"""A small duel, for the tests of cards' abilities."""

import textwrap

import cardwright
from tests.support import source

DUEL = """
language 1
game "Duel"
    players {players}
card "Bear", 6 copies
    attack 2, health 2, tags Creature
card "Pebble", 9 copies
zone deck: each player, face down, ordered
zone hand: each player, face down, played from
zone board, graves: each player, face up
track life: each player, starts with 10
track damage: each card
track trace: shared
use take turns
use hidden hands
to mark (digit)
    set trace to trace * 10 + digit
to hurt (victim: card or player) for (amount)
    subtract amount from victim's life
    add amount to victim's damage
block table
    action wait "Wait"
    action play "Play"
        play cards
        if card is Creature
            move card to my board
        otherwise
            move card to my graves
    action attack "Attack"
        pick attacker: my board
        pick target: opponent's board plus opponent
        hurt target for attacker's attack
    ending "Fallen"
        when life is at most 0 or turn-number is above 40
        loser is me
every Creature card
    whenever damage is at least health while this is in my board "Destroyed"
        move this to my graves
"""


def duel(rules, players=2, **options):
    return cardwright.load(source(DUEL.format(players=players) + textwrap.dedent(rules)), **options)


def at(rules, players=2, **position):
    return duel(rules, players).start(1, position=position)
