"""The menu, and the reading of what is typed."""

import pytest

import cardwright
from cardwright.interpreter.moves import legal
from cardwright.workbench.table import families
from cardwright.workbench.table.parse_move import Ambiguous, Begun, CardAlone, Whole, meaning
from tests.interpreter.wide_moves import ODD_SETS, numbers, wide
from tests.support import shared_game, source
from tests.workbench.table.menus import menu_of, reachable


@pytest.fixture(scope="module")
def cuttle():
    position = {"hand": [["7H", "7C", "10S", "KS"], ["2D"]], "points": [[], ["3C", "9C"]], "deck": ["3H", "4H"]}
    return menu_of(shared_game("cuttle").start(position=position))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((f"points {card}", "points 7H") for card in ("7h", "7♥", "seven of hearts", "7 of Hearts", "hearts")),
        ("d", "draw"),
        ("p 7h", "points 7H"),
        ("7h points", "points 7H"),
        ("points ten", "points 10S"),
        ("royal", "royal KS"),
        ("sc 7c", "scuttle 7C 3C"),
        ("ten of spades, nine of clubs", "scuttle 10S 9C"),
        ("1.", "draw"),
    ],
)
def test_forgiving_input(cuttle, typed, move):
    meant = meaning(cuttle, typed)
    assert isinstance(meant, Whole) and cuttle.state.game.referee.find(cuttle.state.slots, meant.move) == move


def test_what_is_not_one_move_plays_nothing(cuttle):
    assert meaning(cuttle, "king of spades") == CardAlone("KS")
    for typed, moves in {
        "points 7": ["points 7C", "points 7H"],
        "sc 10s": ["scuttle 10S 3C", "scuttle 10S 9C"],
    }.items():
        meant = meaning(cuttle, typed)
        assert isinstance(meant, Ambiguous) and [entry.text for entry in meant.entries] == moves
    assert "only if card is above target" in meaning(cuttle, "sc seven of hearts 9c")
    assert meaning(cuttle, "points 1").invalid and not meaning(cuttle, "pass").invalid


def test_a_huge_choice_is_asked_one_pick_at_a_time():
    menu = menu_of(shared_game("cheat").start(seed=1))
    assert len(menu.state.legal_moves()) > 1_000 and len(menu.entries) <= 13
    hand = menu.state.cards("hand", 0)
    menu = menu.at(meaning(menu, "1").start)
    assert sorted(entry.words[-1] for entry in menu.entries) == sorted(hand)
    assert meaning(menu, "1 2") == Whole(" ".join([*menu.start, *(entry.words[-1] for entry in menu.entries[:2])]))
    assert meaning(menu, hand[0].lower()) == Begun((*menu.start, hand[0]))
    menu = menu.at((*menu.start, hand[0]))
    assert meaning(menu, "1") == Whole(" ".join(menu.start))
    assert "named too often" in meaning(menu, hand[0])


def test_picks_lead_only_to_sets_that_a_condition_allows():
    rules = source("""
        language 1
        game "Sums"
            players 1
        cards standard deck
        zone hand: shared, face up, starts with clubs plus hearts
        zone pile: shared, face up, starts with diamonds plus spades
        use take turns
        block race
            action lay "Lay"
                pick some: 2 to 3 from hand
                only if total of some's rank is 7
                move some to pile
            ending "End"
                when no Ace in hand
                winner is me
        """)
    state = cardwright.load(rules).start(seed=1)
    menu = menu_of(state)
    assert not any(entry.whole for entry in menu.entries) and len(menu.entries) == 12
    assert {state.game.referee.find(state.slots, text) for text in reachable(menu)} == set(state.legal_moves())


def test_where_a_move_is_a_number_the_menu_agrees_with_it():
    menu = menu_of(shared_game("oh-hell").start(seed=1))
    assert [meaning(menu, number).move.split()[1] for number in "012"] == ["0", "1", "2"]


def test_a_card_alone_is_played_when_the_only_question_is_which_card():
    state = cardwright.load("hearts", settings={"pass-cards": 0}).start(seed=1)
    assert meaning(menu_of(state), "two of clubs") == Whole("play 2C")
    other = next(card for card in state.cards("hand", state.player) if card != "2C")
    assert meaning(menu_of(state), other).rule == "Opening lead"


def test_a_million_moves_are_asked_for_a_pick_at_a_time():
    menu = menu_of(wide(numbers(3)))
    assert [entry.text for entry in menu.entries[:3]] == ["pass", "lay 0", "lay 1"] and len(menu.entries) == 102
    assert meaning(menu, "l 7 8 9") == Whole("lay 7 8 9") and meaning(menu, "lay 7") == Begun(("lay", "7"))
    assert menu.completions(["LAY", "7", "8"]) == [str(number) for number in range(101)]
    assert [meaning(menu.at(("lay", "7", "8")), typed).move for typed in ("0", "10")] == ["lay 7 8 0", "lay 7 8 10"]
    assert "101 is outside" in meaning(menu, "lay 7 101")


@pytest.mark.parametrize(
    ("lines", "hand", "copies"),
    [
        ([*numbers(3, 6), "only if n0 + n1 + n2 is 14 or n0 is 1"], 4, 1),
        ([*numbers(1, 30), "play 0 to 3 from cards", "only if total of played's rank is n0"], 7, 1),
        ([*numbers(1, 4), "play n0 to n0 from cards"], 6, 1),
        (["play 2 to 2 from cards", ODD_SETS[1]], 20, 4),
    ],
)
def test_a_menu_that_is_opened_on_demand_leads_to_every_move_and_to_no_dead_end(lines, hand, copies, monkeypatch):
    def assert_no_dead_end(menu):
        assert menu.entries
        for entry in menu.entries:
            if not entry.whole:
                assert_no_dead_end(menu.at(entry.words))

    monkeypatch.setattr(legal, "_LISTED", 1)
    state = wide(lines, hand, copies)
    assert {state.game.referee.find(state.slots, text) for text in reachable(menu_of(state))} == set(
        state.legal_moves()
    )
    assert_no_dead_end(menu_of(state))


def test_a_menu_of_sets_tests_few_of_them():
    state = wide(ODD_SETS, hand=16)
    screens, tested = state.game.machine.space["SCREENS"], []
    screen = state.game.machine.function(state.game.machine.program.function_tables["SCREENS"][-1])
    screens[-1] = lambda: tested.append(1) or screen()
    assert len(menu_of(state).entries) == 17 and 0 < len(tested) < 2_000


def test_a_dead_end_that_was_too_costly_to_foresee_is_refused_when_it_is_chosen(monkeypatch):
    monkeypatch.setattr(families, "_EFFORT", 0)
    menu = menu_of(wide([*numbers(1, 99), "play 1 to 4 from cards", "only if total of played's rank is n0"]))
    assert menu.entries[-1].text == "lay 99" and meaning(menu, "lay 99") == "no legal move starts with lay 99"
