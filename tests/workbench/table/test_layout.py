"""The table as data."""

import pytest

from cardwright.blocks import palette
from cardwright.dsl.source import Source, read
from cardwright.interpreter.game import Game
from cardwright.playtest.seats import Seat
from cardwright.workbench.table.layout import Card, Fact, Gauge, Hidden, lay_out, seen
from cardwright.workbench.table.names import Names
from tests.support import shared_game
from tests.workbench.table.menus import CROWDED


def laid_out(state, seat):
    game = state.game
    return lay_out(game, Names(game.rules), state.view(seat), [Seat("human")] * game.players)


def stacks(player):
    return {stack.zone: stack for stack in player.area.stacks}


def test_scores_have_their_goals_and_cards_what_lies_on_them():
    me, other = laid_out(shared_game("cuttle").start(position=CROWDED), 0).players
    assert (me.is_viewer, other.is_viewer) == (True, False)
    assert Gauge("score", "12", "21") in me.area.gauges
    three, four, _ = stacks(me)["points"].cards
    assert (three.name, three.piles[0].cards, four) == ("3H", (Card("JS"),), Card("4H"))


def test_another_seats_hand_is_hidden_and_ones_own_is_held_in_order():
    state = shared_game("cuttle").start(seed=1)
    table = laid_out(state, 0)
    assert [[card.name for card in stack.cards] for stack in table.held] == [["AC", "6D", "7D", "8H", "KD"]]
    assert stacks(table.players[1])["hand"].cards == (Hidden(),) * 6
    assert table == laid_out(state.resample(0, seed=2), 0)
    assert len(seen(state.game, Names(state.game.rules), state.view(0)).unplaced) == 47


def test_what_was_told_of_unseen_cards_is_kept_by_their_places():
    state = shared_game("mini-hanabi").start(seed=1)
    hint = next(move for move in state.legal_moves() if move.verb == "hint" and not move.words[1].isdigit())
    state.play(hint)
    hand = stacks(laid_out(state, 1).players[1])["hand"]
    assert hand.numbered and any(Fact((hint.words[1],), True) in card.facts for card in hand.cards)


def test_a_suit_that_a_player_lacks_is_said_without_the_ranks_that_follow_from_it():
    position = {"hand": [["2D", "JC"], ["4H", "5S"], ["JD", "6H"], ["7S", "8D"]], "turn": 0}
    state = shared_game("hearts").start(position=position)
    for move in ("play 2D", "play 5S"):
        state.play(move)
    piles = seen(state.game, Names(state.game.rules), state.view(0)).piles
    (told,) = (pile.cards for pile in piles if (pile.zone, pile.owner) == ("hand", 1))
    assert told == (Hidden((Fact(("diamonds",), False),)),)


def test_cards_that_start_out_of_play_are_left_off_and_those_that_go_there_are_not():
    rules = """
language 1
game "Sheet"
    players 2
cards custom deck
    attribute box: Ones, Twos, Chance
    add 1 of every box
zone tray: shared, face up, starts with Chance
track filled: each player, holds cards
use take turns
block table
    action fill "Fill"
        pick line: (Ones plus Twos) except my filled
        add line to my filled
        move tray to out-of-play
    action wait "Wait"
"""
    state = Game.open(Source("sheet.rules", rules)).start(seed=1)

    def shown():
        return {stack.zone: [card.name for card in stack.cards] for stack in laid_out(state, 0).shared.stacks}

    assert shown() == {"out-of-play": [], "tray": ["Chance"]}
    state.play("fill Ones")
    assert shown() == {"out-of-play": ["Chance"], "tray": []}


@pytest.mark.parametrize("block", ["race-to-finish", "catch-up-help", "calling-a-contract"])
def test_a_block_does_not_show_the_score_again_under_a_name_of_its_own(block):
    state = Game.open(read(palette.blocks()[block].library_file)).start(seed=1)
    gauges = {gauge.name for gauge in laid_out(state, 0).players[0].area.gauges}
    assert gauges - {"contract", "contract-turns-left"} == {"score"}


def test_what_the_table_leaves_off_is_still_in_a_view():
    state = Game.open(read(palette.blocks()["catch-up-help"].library_file)).start(seed=1)
    assert "standing" in {reading.name for reading in state.view(0).readings}
