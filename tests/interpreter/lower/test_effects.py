"""Cards, expressions, picks and effects, each in the smallest game that shows it."""

import pytest

import cardwright
from cardwright.interpreter.examples import run_example
from tests.interpreter.tables import WAIT, after, game
from tests.support import on_a_table, source

HANDS = {"hand": [["AS", "7H", "7C", "KD"], ["2C", "QH"], ["10D"]], "deck": ["3C", "4C", "5C"], "pile": ["9S", "8S"]}
EXPRESSIONS = {
    "7 / 2": 3,
    "(0 - count of my hand) / 3": -2,
    "-count of my hand mod 3": 2,
    "2 + 3 * count of my hand": 14,
    "total of my hand's rank": 28,
    "highest of my hand's rank": 13,
    "lowest of everyone's hand's rank": 1,
    "highest of nothing's rank": 0,
    "count of my hand's rank": 3,
    "my hand's suit": ["clubs", "diamonds", "hearts", "spades"],
    "Seven in my hand": ["7C", "7H"],
    "my hand except Seven except spades": ["KD"],
    "hearts plus Ace in everyone's hand": ["AS", "7H", "QH"],
    "my hand with highest rank": ["KD"],
    "(my hand except Ace) with lowest rank": ["7C", "7H"],
    "each x in my hand where x's rank is above 6 and x's suit is not hearts": ["7C", "KD"],
    "each x in my hand where any (each y in opponent's hand where y's suit is x's suit)": ["7C", "7H", "KD"],
    "each x in my hand where x is above top of pile or x's suit is (top of pile)'s suit": ["AS", "KD"],
    "top 2 of deck": ["3C", "4C"],
    "top 9 of pile": ["8S", "9S"],
    "bottom of deck": "5C",
    "(top of pile)'s rank": "Nine",
    "(top of pile)'s rank + 1": 10,
    "QH's holder": 1,
    "9S's holder": None,
    "opponent": [1, 2],
    "left's left": 2,
    "right": 2,
    "everyone with highest size": [0],
    "everyone with lowest size": [2],
    "total of opponent's size": 3,
    "each p in everyone where p's size is at least 2": [0, 1],
    "QH's holder's size": 2,
    "9S's holder's size": 0,
    "total of my hand's worth": 25,
    "steps by count of my hand": 30,
    "steps by count of my hand - 9": 21,
    "steps by (count of my hand - 9)": 10,
    "sides by count of pile": 0,
    "7H is Seven and 7H is in my hand": True,
    "Seven is in my hand": True,
    "Queen is in my hand": False,
    "Seven plus Ace is in my hand": False,
    "Nine is top of pile": True,
    "nothing is in my hand": False,
    "7 is in my hand's rank": True,
    "8 is in my hand's rank": False,
    "my hand is AS plus 7H plus 7C plus KD": True,
    "no cards in out-of-play": False,
    "1 if any King in left's hand, otherwise 2 if any Queen in left's hand, otherwise 3": 2,
    "left's seat-number + turn-number": 2,
}


def test_expressions():
    values = "".join(f"value v{number} = {text}\n" for number, text in enumerate(EXPRESSIONS))
    helpers = (
        "value size = count of my hand\nvalue worth = 10 if card is Jack through King, otherwise card's rank\n"
        "setting steps = 10, 20, 30\nsetting sides = left, right, me\n"
    )
    state = after(helpers + values + WAIT, players="3", **HANDS)
    assert {text: state.value(f"v{number}", 0) for number, text in enumerate(EXPRESSIONS)} == EXPRESSIONS


def deck(lines):
    text = f'language 1\ngame "T"\n    players 1\n{lines}\nuse take turns\n{WAIT}'
    return cardwright.load(source(text))


def test_stripped_doubled_and_custom_decks():
    assert deck("cards standard deck\n    keep King\n    drop clubs\n    copies 2 of KS\n    add 2 of Joker").cards == (
        *("KD", "KH", "KS", "KS", "Joker", "Joker"),
    )
    custom = deck(
        "cards custom deck\n    attribute size: 1 to 2\n    attribute colour: Red, Blue\n"
        "    add 1 of every size and colour\n    add 1 of Giant with size 2\n"
        "value big = total of cards' size\nvalue reds = cards in Red"
    )
    assert custom.cards == ("Red-1", "Blue-1", "Red-2", "Blue-2", "Giant")
    assert custom.start().value("big") == 8


def test_an_order_decides_numbers_ranges_and_comparisons():
    order = "Two through King, Ace"
    state = deck(
        f"cards standard deck\n    order rank: {order}\n"
        "value a = AS's rank + 0\nvalue b = AS is above KS\n"
        "value c = count of King through Ace\nvalue d = 2S is above 2C"
    ).start()
    assert [state.value(name) for name in "abcd"] == [14, True, 2, False]


def test_moved_cards_keep_their_order_and_loops_go_top_first():
    rules = """
    track seen: shared
    block hand management
        action go "Go"
            move top 2 of deck to pile
            move top 2 of deck under pile
            for each x in pile
                set seen to seen * 10 + x's rank
            move top of pile under pile
    """
    state = after(rules, "go", deck=["3C", "2C", "5C"], pile=["9S"])
    assert (state.value("seen"), state.cards("pile")) == (3295, ["2C", "9S", "5C", "3C"])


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


def test_tracks_and_zones_of_teams_and_cards():
    rules = """
    teams 2
    zone won: each team, face up
    track score: each team
    track marks: each card
    block team vs team
        action win "Win"
            play cards
            move card to my won
            add 1 to opponent's score
            add 3 to card's marks
            add 1 to my won's marks
        action wait "Wait"
    """
    state = after(rules, "win 2C", "wait", "win 3C", players="4", hand=[["2C"], [], ["3C"], []])
    assert state.cards("won", 0) == state.cards("won", 2) == ["2C", "3C"]
    assert [state.value("score", seat) for seat in range(4)] == [0, 2, 0, 2]
    assert [state.value("marks", card) for card in ("2C", "3C", "4C")] == [5, 4, 0]


def test_a_standing_rule_changes_a_value_while_it_holds():
    rules = """
    setting limit = 5
    block handicap
        rule "Crown"
            when any King in my hand and limit is 5
            change limit by count of my hand
        action wait "Wait"
    """
    state = after(rules, hand=[["KS", "2C"], ["3C"]])
    assert [state.value("limit", seat) for seat in (0, 1)] == [7, 5]


def test_chance_can_be_dictated_and_otherwise_is_fair():
    rules = """
    track sum: shared
    track trump: shared, holds a suit
    block push your luck
        action go "Go"
            roll 2 dice with 6 sides
            set sum to rolled
            set trump to random of suits
            shuffle pile
    """
    start = after(rules, pile=["2C", "3C", "4C"])
    state = start.clone()
    state.play("go", chance=[6, 5, "hearts", ["3C", "4C", "2C"]])
    assert (state.value("sum"), state.value("trump"), state.cards("pile")) == (11, "hearts", ["3C", "4C", "2C"])
    for chance in ([7], [1, 1, "Ace"], [1, 1, "hearts", ["2C"]], [1, 1, "hearts", ["2C", "3C", "4C"], 1]):
        with pytest.raises(cardwright.ImpossibleChance):
            start.play("go", chance=chance)
    assert start.history == []
    orders = []
    for _ in range(1200):
        state.play("go")
        orders.append(tuple(state.cards("pile")))
    assert all(150 < orders.count(order) < 250 for order in orders[:50]) and len(set(orders)) == 6


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ('play "lay 2C"\n    expect count of pile is 1\n    refuse "lay 2C"\n    expect decider is left', None),
        ('play "lay 2C"\n    expect count of pile is 2', "this does not hold; it found 1"),
        ('play "lay 3C"', "this move is refused"),
        ('refuse "lay 2C"', "this move is allowed"),
        ('refuse "lay 2X"', "this is no move"),
        ("given pile: 2C", "2C is placed more often"),
    ],
)
def test_examples(lines, problem):
    loaded = game(
        'block hand management\n    action lay "Lay"\n        play cards\n        move card to pile\n'
        f'example "E"\n    given my hand: 2C\n    given left\'s hand: 3C\n    {lines}\n'
    )
    failure = run_example(loaded, loaded.rules.examples[0])
    assert failure is None if problem is None else problem in failure.message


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


def test_cards_drawn_at_random_land_as_they_are_drawn():
    state = after('block race\n    action go "Go"\n        move random 9 of deck to pile\n', deck=["2C", "3C", "4C"])
    state.play("go", chance=["3C", "2C", "4C"])
    assert state.cards("pile") == ["4C", "2C", "3C"]
