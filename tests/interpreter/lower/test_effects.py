"""Moving cards, changing tracks and chance, each in the smallest game that shows it."""

import pytest

import cardwright
from tests.interpreter.tables import after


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


def test_cards_drawn_at_random_land_as_they_are_drawn():
    state = after('block race\n    action go "Go"\n        move random 9 of deck to pile\n', deck=["2C", "3C", "4C"])
    state.play("go", chance=["3C", "2C", "4C"])
    assert state.cards("pile") == ["4C", "2C", "3C"]
