"""Cards that count as another suit, rank, tag or number."""

import textwrap

import pytest

import cardwright
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from cardwright.interpreter.examples import run_example
from tests.interpreter.tables import WAIT
from tests.support import on_a_table, source

STANDARD = """
track trump, named: shared, holds a suit
track guise: each card, holds a rank
block table
    rule "Jacks"
        count Jack as trump
    rule "Twos"
        when any trump
        count Two in clubs as King
        count Two in clubs as Queen
    rule "Guises"
        count Three as card's guise
    rule "Mine"
        when card is in my hand and card's rank is above 12
        count cards as named
"""
OWN = """
language 1
game "Test"
    players 2
cards custom deck
    attribute size: 1 to 3
    compare by size, might
card "Imp", 2 copies
    might 1, size 1, tags Small, Fiend
card "Ogre", 1 copy
    might 5, size 1, tags Big
card "Giant", 1 copy
    might 2, size 3, tags Big
card "Druid", 1 copy
    might 1, size 2, tags Small
    while this is in my board
        count my board except this as Beast
        count Imp in my board as might 7
card "Wolf", 1 copy
    might 2, size 2, tags Beast
    while this is in my board
        count Ogre as size 3
zone board: each player, face up, played from
use take turns
block table
    action wait "Wait"
        pick target: my board
"""


def holds(game):
    assert [run_example(game, example) for example in game.rules.examples] == [None] * len(game.rules.examples)
    assert game.rules.examples


def example(given, *expected):
    lines = [*(f"given {each}" for each in given.split("; ")), *(f"expect {each}" for each in expected)]
    return f'example "{given}"\n' + "".join(f"    {line}\n" for line in lines)


def test_suits_and_ranks():
    examples = [
        example("my hand: JD, 2C", "JD's suit is diamonds", "2C's rank is Two", "no hearts in my hand"),
        example(
            "my hand: JD, 2C; trump: hearts",
            "my hand's suit is hearts plus clubs",
            "count of cards in hearts is 16 and count of cards in diamonds is 12",
            "JD is hearts and JD is not in diamonds and JD's printed-suit is diamonds",
            "2C is Queen and 2C is above JD and 2C is below KS",
            "total of my hand's rank is 23 and total of my hand's printed-rank is 13",
            "my hand with highest rank is 2C",
        ),
        example("my hand: 3C, 3D; 3C's guise: Ten", "Ten in my hand is 3C", "Three in my hand is 3D"),
        example("my hand: KC; left's hand: KD; named: spades", "count of cards in (King in spades) is 3"),
    ]
    holds(cardwright.load(on_a_table(STANDARD + WAIT + "".join(examples))))


def test_combinations_obey_it():
    rules = """
        cards standard deck
            order rank: Two through King, Ace, Bower
        zone hand: each player, face down, played from
        combination run: 3 cards, same suit, ranks in a row
        block table
            action wait "Wait"
            rule "Jacks"
                count Jack as Bower
                count Jack as hearts
        """
    start = 'language 1\ngame "Test"\n    players 2\nuse take turns\n' + textwrap.dedent(rules)
    examples = example("my hand: KH, AH, JC", "my hand is a run") + example("my hand: 10H, JH, QH", "no run in my hand")
    holds(cardwright.load(source(start + examples)))


def test_a_track_can_hold_a_suit_that_no_card_has():
    rules = """
        cards standard deck
            order suit: clubs, diamonds, hearts, spades, jacks
        zone hand: each player, face down, played from
        track trump: shared, holds a suit, starts with jacks
        use trick-taking
            rule "Jacks"
                count Jack as trump
        example "A Jack has to follow a Jack"
            given my hand: JD, 7C
            given left's hand: JC, AD
            play "play JD"
            refuse "play AD"
            expect count of suits is 4 and led is jacks
        """
    holds(cardwright.load(source('language 1\ngame "Test"\n    players 2\nuse take turns\n' + textwrap.dedent(rules))))


def test_tags_numbers_and_abilities():
    examples = [
        example("my board: Imp", "total of my board's might is 1", "no Beast in my board"),
        example(
            "my board: Imp, Druid; left's board: Imp, Ogre",
            "count of Beast in my board is 1 and count of Fiend in my board is 1 and no Beast in left's board",
            "total of my board's might is 8 and total of my board's printed-might is 2",
            "total of left's board's might is 6",
            "(Imp in my board) is above (Ogre in left's board) and (Imp in my board) is below (Druid in my board)",
        ),
        example("my board: Wolf, Ogre, Giant", "(Ogre in my board) is above (Giant in my board)", "Ogre's size is 3"),
    ]
    holds(cardwright.load(source(OWN + "".join(examples))))


def test_a_tag_is_added_though_no_card_has_two():
    kept = example("my board: Imp, Druid", "count of Beast in my board is 1 and count of Small in my board is 2")
    asked = example("my board: Imp, Druid", "(Imp in my board)'s tags is Beast and (Imp in my board)'s tags is Small")
    holds(cardwright.load(source(OWN.replace("Small, Fiend", "Small") + kept + asked)))


def test_the_table_says_so_only_to_those_who_could_know():
    secret = '    rule "Spite"\n        when King is in seat 1\'s hand\n        count Four as Five\n'
    game = cardwright.load(on_a_table(STANDARD[: STANDARD.index('    rule "Twos"')] + secret + WAIT))
    state = game.start(1, position={"hand": [["JD", "4C"], ["KC"]], "trump": "hearts"})

    def notes(seat):
        marks = (mark for pile in state.view(seat).piles for mark in pile.marks if mark)
        return [(each.owner, each.words) for mark in marks for each in mark.readings]

    assert (notes(0), notes(1)) == ([("JD", "hearts")], [])


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ('rule "R"\n        count Ace as 11', "for what a rank scores, write a `value`"),
        ('rule "R"\n        count Ace as 7H', "name one of them at a time"),
        ('rule "R"\n        count Ace as hearts plus spades', "one suit at a time"),
        ('rule "R"\n        count Ace as sut hearts', 'did you mean "suit"'),
        ('rule "R"\n        count Ace as rank 40', "no card has this rank"),
        ('zone row: shared, 3 piles\n    rule "R"\n        count Ace as pile 1 of row', 'a pile of "row"'),
        ('action go "Go"\n        count Ace as hearts', 'put it in a `rule "Title"`'),
    ],
)
def test_misuse_is_explained(lines, advice):
    with pytest.raises(RulesError) as raised:
        load_rules(on_a_table(f"block table\n    {lines}\n"))
    assert advice in str(raised.value)
