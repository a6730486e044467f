"""Combinations in play: as picks, with cards of one's own, and in rankings."""

import pytest

import cardwright
from cardwright.dsl.tools.formatter import formatted
from tests.interpreter.backends.agreement import check_agreement
from tests.interpreter.tables import after, game
from tests.support import on_a_table, source

LAYING = """
track wild-rank: shared, holds a rank
combination pair: 2 cards, same rank
combination group: 1 or more cards, ranks adding up to card's rank
combination set: count of pile + 1 to 4 cards, same rank, wild-rank wild
combination marriage: King and 2 of Queen
block hand management
    action lay "Pairs"
        play a pair from cards except Two
        only if no hearts in played
    action lay "Sets"
        play a set
    action take "Take"
        play cards
        pick taken: a group from pile
        move taken to my hand
    action wed "Wed"
        choose a marriage from my hand to show
        move chosen to pile
"""


def offered(state, verb):
    return {str(move): move.rule for move in state.legal_moves() if move.verb == verb}


def test_a_set_that_two_rules_allow_is_the_first_ones_and_sizes_and_wild_cards_may_change():
    state = after(LAYING, hand=[["5C", "5D", "5H", "2C", "2D"], []], pile=["9S"])
    assert offered(state, "lay") == {"lay 5C 5D": "Pairs"} | dict.fromkeys(
        ("lay 5C 5H", "lay 5D 5H", "lay 2C 2D", "lay 5C 5D 5H"), "Sets"
    )
    state = after(LAYING, hand=[["5C", "5D", "2C", "7H"], []], pile=["9S", "8S"], **{"wild-rank": "Two"})
    assert list(offered(state, "lay")) == ["lay 5C 5D", "lay 2C 5C 5D"]


def test_a_combination_may_speak_of_the_card_played_and_why_names_its_line():
    state = after(LAYING, hand=[["7C"], []], pile=["7S", "3S", "4D", "AH", "2H", "9H"])
    assert list(offered(state, "take")) == ["take 7C 7S", "take 7C 3S 4D", "take 7C 2H 4D AH"]
    with pytest.raises(cardwright.IllegalMove, match="3S 2H does not make the combination for `pick taken: a group"):
        state.play("take 7C 3S 2H")
    state.play("take 7C 4D 3S")
    assert state.cards("hand", 0) == ["3S", "4D", "7C"]


def test_a_choice_is_asked_only_if_there_is_one():
    assert after(LAYING, "wed", hand=[["KC", "QC", "QD", "5S"], []]).legal_moves() == ["show KC QC QD"]
    assert after(LAYING, "wed", hand=[["KC", "QC"], []]).player == 1


def test_a_large_hand_offers_its_few_sets_and_too_many_are_refused():
    state = after(LAYING, hand=[list(game(LAYING).cards), []])
    assert len(offered(state, "lay")) == 13 * 15
    rules = 'combination heap: 9 cards\nblock hand management\n    action lay "Lay"\n        play a heap\n'
    with pytest.raises(cardwright.RunError, match="too many ways to make a combination"):
        after(rules, hand=[list(game(rules).cards), []])


OWN = """
language 1
game "Own"
    players 2
card "Imp", 30 copies
    power 1, tribe Demon
card "Wolf", 2 copies
    power 2, tribe Beast
card "Manticore"
    power 3, tribe Beast, Demon
card "Titan"
    power 5, tribe Giant
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone board: each player, face up
track wounds: each card
combination pack: 2 or more cards, same tribe
combination ladder: 3 cards, power in a row
ranking might: best 3 cards by power
    ladder
    pack
track champion: each player, holds a might
value ways = count of ladder in my hand
value packed = count of cards in pack in my hand except Imp
setup "Deal"
    shuffle deck
    as each player
        move top 17 of deck to my board
use take turns
block hand management
    action lay "Lay"
        play a pack
        set my champion to might of played
    action hurt "Hurt"
        pick victims: a pack from my board
        add 1 to victims' wounds
    action wait "Wait"
    rule "Strong"
        when my champion is at least pack
        change power of Manticore by 5
"""


def test_cards_of_your_own_with_tags_numbers_and_many_copies():
    own = cardwright.load(source(OWN))
    state = own.start(position={"hand": [["Imp"] * 30 + ["Wolf", "Wolf", "Manticore", "Titan"], []]})
    assert (state.value("ways", 0), state.value("packed", 0)) == (60, 3)
    assert len(offered(state, "lay")) == 29 + 30 + 3
    state.play("lay Wolf Wolf Manticore")
    assert [each.words for each in state.view(1).readings if each.name == "champion"] == ["pack (3, 2)", "nothing"]


def test_copies_that_differ_are_different_choices_on_both_back_ends():
    own = cardwright.load(source(OWN))
    state = own.start(position={"board": [["Imp"] * 3, ["Wolf"] * 2]})
    state.play("hurt Imp Imp")
    state.play("hurt Wolf Wolf")
    assert sorted(offered(state, "hurt")) == ["hurt Imp#1 Imp#2", "hurt Imp#1 Imp#2 Imp#2", "hurt Imp#2 Imp#2"]
    check_agreement(own, 3)


WILD = """
language 1
game "Wild"
    players 1
cards standard deck
    order rank: Two through King, Ace
    add 2 of Joker
zone hand: each player, face up, played from
use take turns
combination trips: 3 cards, same rank, Joker wild
combination pair: 2 cards, same rank, Joker wild
ranking poker: best 5 cards by rank, suit
    quints: 5 cards, same rank, Joker wild
    full-house: trips and pair
    flush: 5 cards, same suit, Joker wild
    straight: 5 cards, ranks in a row, Ace low or high, Joker wild
    trips
    two-pair: 2 of pair
    pair
value strength = poker of my hand
block hand management
    action wait "Wait"
"""
FROM_THE_TOP = {
    "9C 9D 9H Joker Joker": "quints (Nine)",
    "KC KD 4C 4D Joker": "full house (King, Four)",
    "AH 9H 5H 2H Joker": "flush (Ace, King, Nine, Five, Two)",
    "AC KD QH JS Joker": "straight (Ace)",
    "5S 6D 7H Joker Joker": "straight (Nine)",
    "2C 3D 4H 5S 6S": "straight (Six)",
    "2C 3D 4H 5S 6D": "straight (Six)",
    "AC 2D 3H 5S Joker": "straight (Five)",
    "8C 8D 2H KS Joker": "trips (Eight, King, Two)",
    "3C 3D JH JS 9S": "two pair (Jack, Three, Nine)",
    "3C 3D": "pair (Three)",
    "AC 9D": "nothing (Ace, Nine)",
}


def test_wild_cards_stand_for_the_best_that_they_can_and_suits_break_ties():
    wild = cardwright.load(source(WILD))
    views = [wild.start(position={"hand": [hand.split()]}).view(0) for hand in FROM_THE_TOP]
    strengths = [each for view in views for each in view.readings if each.name == "strength"]
    assert [each.words for each in strengths] == list(FROM_THE_TOP.values())
    assert all(better.value > worse.value for better, worse in zip(strengths, strengths[1:], strict=False))


def test_the_formatter_keeps_every_form():
    for file in (source(WILD), on_a_table(LAYING)):
        assert formatted(file).split() == file.text.split()


def test_having_no_pair_does_not_make_the_others_think_that_a_hand_is_empty():
    rules = """
combination pair: 2 cards, same rank
block take turns
    turn "One action"
        take an action
            otherwise
                move top of deck to my hand
block hand management
    needs meld: combination "What can be laid?"
        combination meld: pair
    action lay "Lay"
        play a meld from hearts plus spades
        move played to pile
setup "Deal"
    shuffle deck
    as each player
        move top 7 of deck to my hand
"""
    for seed in range(6):
        state = game(rules).start(seed)
        for seat in range(2):
            (hand,) = (pile for pile in state.view(1 - seat).piles if (pile.zone, pile.owner) == ("hand", seat))
            assert hand.could_be == (None,) * len(hand.cards) and len(hand.cards) >= 7
