"""The table as data."""

import cardwright
from cardwright.playtest.seats import Seat
from cardwright.workbench.table.layout import Card, Fact, Gauge, Hidden, lay_out, seen
from cardwright.workbench.table.names import Names
from tests.workbench.table.menus import CROWDED


def laid_out(state, seat):
    game = state.game
    return lay_out(game, Names(game.rules), state.view(seat), [Seat("human")] * game.players)


def stacks(player):
    return {stack.zone: stack for stack in player.area.stacks}


def test_scores_have_their_goals_and_cards_what_lies_on_them():
    me, other = laid_out(cardwright.load("cuttle").start(position=CROWDED), 0).players
    assert (me.is_viewer, other.is_viewer) == (True, False)
    assert Gauge("score", "12", "21") in me.area.gauges
    three, four, _ = stacks(me)["points"].cards
    assert (three.name, three.piles[0].cards, four) == ("3H", (Card("JS"),), Card("4H"))


def test_another_seats_hand_is_hidden_and_ones_own_is_held_in_order():
    state = cardwright.load("cuttle").start(seed=1)
    table = laid_out(state, 0)
    assert [[card.name for card in stack.cards] for stack in table.held] == [["AC", "6D", "7D", "8H", "KD"]]
    assert stacks(table.players[1])["hand"].cards == (Hidden(),) * 6
    assert table == laid_out(state.resample(0, seed=2), 0)
    assert len(seen(state.game, Names(state.game.rules), state.view(0)).unplaced) == 47


def test_what_was_told_of_unseen_cards_is_kept_by_their_places():
    state = cardwright.load("mini-hanabi").start(seed=1)
    hint = next(move for move in state.legal_moves() if move.verb == "hint" and not move.words[1].isdigit())
    state.play(hint)
    hand = stacks(laid_out(state, 1).players[1])["hand"]
    assert hand.numbered and any(Fact((hint.words[1],), True) in card.facts for card in hand.cards)


def test_a_suit_that_a_player_lacks_is_said_without_the_ranks_that_follow_from_it():
    position = {"hand": [["2D", "JC"], ["4H", "5S"], ["JD", "6H"], ["7S", "8D"]], "turn": 0}
    state = cardwright.load("hearts").start(position=position)
    for move in ("play 2D", "play 5S"):
        state.play(move)
    piles = seen(state.game, Names(state.game.rules), state.view(0)).piles
    (told,) = (pile.cards for pile in piles if (pile.zone, pile.owner) == ("hand", 1))
    assert told == (Hidden((Fact(("diamonds",), False),)),)
