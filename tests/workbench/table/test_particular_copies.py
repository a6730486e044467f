"""Copies that differ, on the table, in the menu and as people type them."""

import pytest

from cardwright.playtest.seats import parse_seats
from cardwright.workbench.table.layout import lay_out
from cardwright.workbench.table.names import Names
from cardwright.workbench.table.parse_move import Ambiguous, Whole, meaning
from tests.interpreter.sight.bears import HURT, picking, start
from tests.workbench.table.menus import menu_of, reachable


def hurt():
    return start([HURT], "hurt Bear@0", field=[["Bear", "Bear"], ["Bear"]])


def test_only_the_copy_that_is_hurt_is_shown_hurt():
    state = hurt()
    table = lay_out(state.game, Names(state.game.rules), state.view(0), parse_seats("human,bot", 2))
    fields = [stack for player in table.players for stack in player.area.stacks if stack.zone == "field"]
    assert [[(card.number, [mark.value for mark in card.marks]) for card in stack.cards] for stack in fields] == [
        [(1, []), (2, [1])],
        [(None, [])],
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("h bear@1", ["hurt Bear@1"]),
        ("bear@0#2 hurt", ["hurt Bear@0#2"]),
        ("hurt bear@0", ["hurt Bear@0#1", "hurt Bear@0#2"]),
        ("hurt be", ["hurt Bear@0#1", "hurt Bear@0#2", "hurt Bear@1"]),
        ("hurt Bear", ["hurt Bear"]),
    ],
)
def test_typing_a_copy(typed, meant):
    found = meaning(menu_of(hurt()), typed)
    assert ([entry.text for entry in found.entries] if isinstance(found, Ambiguous) else found) == (
        meant if meant[1:] else Whole(*meant)
    )


def test_numbers_alone_reach_every_set_of_copies():
    position = {"field": [["Bear", "Bear", "Charm"], ["Bear", "Bear", "Charm"]], "hand": [["Bear", "Charm"], []]}
    state = start([HURT, picking("1 to 3 from everyone's field plus my hand")], "hurt Bear@0", **position)
    legal = list(state.legal_moves())
    assert len(legal) > 40
    assert {state.game.referee.find(state.slots, text) for text in reachable(menu_of(state))} == set(legal)
