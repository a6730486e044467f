"""Small games for the tests of the language."""

import cardwright
from tests.support import on_a_table, played

WAIT = """
block hand management
    action wait "Wait"
"""


def game(rules, players="2"):
    return cardwright.load(on_a_table(rules, players))


def after(rules, *moves, players="2", **position):
    return played(game(rules, players).start(1, position=position), *moves)


def deciders(state, *moves):
    seen = []
    for move in moves:
        state.play(move)
        seen.append(state.player)
    return seen
