"""The story of some moves in few words."""

from cardwright.interpreter.events import Turned
from cardwright.workbench.table.digest import Weight, passages
from cardwright.workbench.table.names import Names
from tests.support import shared_game


def test_a_card_that_begins_a_detail_keeps_its_word():
    state = shared_game("klondike").start(seed=3)
    turned, rules = [each for each in state.view(0).events if isinstance(each, Turned)], state.game.rules
    (passage,) = passages(rules, Names(rules), turned, 0)
    assert all(f"{each.cards[0]} is turned" in passage.told(Weight.ROUTINE) for each in turned)
    assert any(each.cards[0][0].isalpha() for each in turned)
