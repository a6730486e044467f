"""Which moves a pick or a choice offers."""

import textwrap
from collections import Counter

import cardwright
from tests.interpreter.backends.agreement import SMALL
from tests.interpreter.tables import after, game
from tests.support import on_a_table, source


def test_every_kind_of_pick():
    rules = """
    zone row: each player, face down, ordered
    track note: shared
    block hand management
        action name "Name"
            pick who: others
            pick what: my hand's suit
            pick amount: a number from -1 to count of who's hand
            only if amount is not 0
            set note to amount
        action pair "Pair"
            play 2 from cards
            only if count of played's rank is 1
        action take "Take"
            pick it: a position in left's row
            move it to my hand
    """
    position = {"hand": [["7H", "7C", "2H"], ["2C"]], "row": [[], ["KS", "KD"]]}
    assert list(after(rules, **position).legal_moves()) == [
        *("name 1 clubs -1", "name 1 clubs 1", "name 1 hearts -1", "name 1 hearts 1", "pair 7C 7H", "take 1", "take 2")
    ]
    assert after(rules, "name 1 HEARTS -1", **position).value("note") == -1
    assert after(rules, "pair 7h 7♣", **position).history == ["pair 7C 7H"]
    assert after(rules, "take 2", **position).cards("row", 1) == ["KS"]


def test_a_huge_choice_is_counted_and_checked_without_listing_it():
    rules = 'block bluffing\n    action lay "Lay"\n        play 1 to 40 from cards\n        move played to pile\n'
    cards = list(game(rules).cards)
    state = after(rules, hand=[cards[:40], cards[40:]])
    moves = state.legal_moves()
    assert len(moves) == 2**40 - 1
    assert moves[-1] == "lay " + " ".join(sorted(cards[:40]))
    assert "lay 2C AS" in moves and "lay KS" not in moves
    state.play(moves[2**39])
    assert state.player == 1


def test_copies_give_one_move():
    text = on_a_table(
        'block drafting\n    action lay "Lay"\n        play 1 to 3 from cards\n        move played to pile'
    )
    text.text = text.text.replace("standard deck", "standard deck\n    copies 3")
    state = cardwright.load(text).start(position={"hand": [["2C", "2C", "3C"], ["2C"]]})
    assert list(state.legal_moves()) == ["lay 2C", "lay 3C", "lay 2C 2C", "lay 2C 3C", "lay 2C 2C 3C"]
    state.play("lay 2C 2C")
    assert state.cards("pile") == ["2C", "2C"]


def test_of_two_rules_that_allow_one_move_the_earlier_has_it():
    rules = """
    block hand management
        action use "Red"
            play hearts plus diamonds
        action use "Any"
            play cards
    """
    moves = after(rules, hand=[["2C", "2H"], []]).legal_moves()
    assert [(move, move.rule) for move in moves] == [("use 2H", "Red"), ("use 2C", "Any")]


def test_a_choice_takes_as_many_as_there_are_and_a_forced_one_is_asked():
    rules = """
    block hand management
        action raid "Raid"
            as each opponent
                choose 2 from my hand to give
                move chosen to pile
    """
    state = after(rules, "raid", players="4", hand=[[], ["2C"], [], ["3C", "4C", "5C"]])
    assert (state.player, list(state.legal_moves())) == (1, ["give 2C"])
    state.play("give 2C")
    assert (state.player, list(state.legal_moves())) == (3, ["give 3C 4C", "give 3C 5C", "give 4C 5C"])


GUESS = """
track hits: shared
block deduction
    action guess "Guess"
        pick named: cards except my hand
        if named is in opponent's hand
            add 1 to hits
"""


def test_naming_a_card_means_any_copy():
    text = on_a_table(GUESS)
    text.text = text.text.replace("standard deck", "standard deck\n    copies 2")
    for copies_before in ([], ["KS"]):
        state = cardwright.load(text).start(position={"deck": copies_before, "hand": [[], ["KS"]]})
        assert len(state.legal_moves()) == 52
        state.play("guess KS")
        assert state.value("hits") == 1


def test_naming_a_card_does_not_show_where_it_is():
    views = [after(GUESS, "guess KS", deck=deck, hand=[[], ["2C"]]).view(0) for deck in (["KS", "3C"], ["3C", "KS"])]
    assert views[0] == views[1]


def test_a_move_that_two_rules_allow_is_the_earlier_rules():
    rival = 'action go "{}"\n    play {}\n    only if count of my hand is above {}\n    move card to pile\n'
    rivals = [rival.format(*each) for each in [("Same", "hearts", 4), ("Wider", "cards", 4), ("Looser", "hearts", 3)]]
    rules = SMALL.partition('    action go "Go"')[0] + textwrap.indent(rival.format("First", "hearts", 4), "    ")
    game = cardwright.load(source(rules.format(cards="") + textwrap.indent("".join(rivals), "    ")))
    for hand, expected in [("2H 3C 4C 5C 6C", {"First": 1, "Wider": 4}), ("2H 3C 4C 5C", {"Looser": 1})]:
        state = game.start(position={"hand": [hand.split(), ["AS"], ["KS"]]})
        assert Counter(move.rule for move in state.legal_moves()) == expected
