"""Rows of piles, places in a pile, and cards that are turned."""

import random

import pytest

import cardwright
from cardwright.dsl.load import diagnose
from cardwright.interpreter.examples import run_example
from tests.interpreter.backends.agreement import check_agreement
from tests.interpreter.tables import WAIT, after, game
from tests.support import DATA, on_a_table

ROWS = """
zone column: shared, 3 piles, face down, ordered
zone box: each player, 2 piles, face up, ordered
track bet: each pile of box
"""
MOVES = """
block table
    action put "Put"
        pick moved: face-up in column
        pick spot: piles of column except moved's column
        move moved plus those above it to spot
    action flip "Flip"
        pick spot: piles of column
        turn top of spot face up
    action cover "Cover"
        turn column face down
    action bury "Bury"
        move face-up in column to deck
    action mix "Mix"
        shuffle column
    action stake "Stake"
        pick spot: piles of my box
        add 2 to spot's bet
        move top of deck to spot
"""
COLUMNS = {"column": [["2C", "3H", "9D"], ["4S"], []], "face-up": ["2C", "3H"], "deck": ["KD", "QD"]}


def test_what_each_form_comes_to():
    given = """
    given pile 1 of column: 2C, 3H, 9D
    given pile 2 of column: 4S
    given face-up: 2C, 3H
    given pile 2 of left's box: KD
    given (pile 2 of left's box)'s bet: 5
    given (pile 1 of left's box)'s bet: 3
"""
    facts = [
        "count of column is 4 and count of piles of column is 3 and count of pile 1 of column is 3",
        "top of column is 2C plus 4S and card 3 of pile 1 of column is 9D and no card 4 of pile 1 of column",
        "count of empty piles of column is 1 and (first of empty piles of column)'s position is 3",
        "3H's column is pile 1 of column and KD's column is nothing and KD's box's holder is left",
        "3H's position is 2 and card above 3H is 2C and card below 3H is 9D and no card below 9D",
        "3H plus those above it is 2C plus 3H and 3H plus those below it is 3H plus 9D",
        "face-up in column is 2C plus 3H and count of face-down in column is 2 and KD is face-up",
        "total of left's box's bet is 8 and total of my box's bet is 0",
        "piles of everyone's box with highest bet is KD's box and piles of column with highest rank is 9D's column",
        "total of (pile 1 of column)'s rank is 14 and highest of count of one for each one in piles of column is 3",
        "count of (each one in piles of column where one's position is 1) is 1",
    ]
    expected = "".join(f"    expect {fact}\n" for fact in [*facts, "false"])
    rules = game(f'{ROWS}{MOVES}example "All"{given}{expected}')
    assert run_example(rules, rules.rules.examples[0]).span.text == "expect false"


def test_a_run_keeps_its_order_and_its_facing_within_its_zone():
    state = after(ROWS + MOVES, "put 3H column-2", **COLUMNS)
    assert [state.cards("column", pile=at) for at in (1, 2, 3)] == [["9D"], ["2C", "3H", "4S"], []]
    pile = next(each for each in state.view(1).piles if (each.zone, each.position) == ("column", 2))
    assert (pile.cards, pile.turned) == (("2C", "3H", None), (True, True, False))
    assert state.view(1).log[-1] == "2C and 3H go from column 1 to column 2."
    assert "is not on offer" in state.why("put 3H column-2") and "not a pile" in state.why("put 3H column-9")


@pytest.mark.parametrize(("move", "remembered"), [("cover", True), ("bury", True), ("mix", False)])
def test_what_turns_a_card_down_again(move, remembered):
    state = after(ROWS + MOVES, move, **COLUMNS)
    piles = state.view(1).piles
    assert not any(any(each.turned) for each in piles)
    assert any("3H" in each.cards for each in piles) is remembered


def test_turning_a_card_up_shows_it_and_no_other():
    state = after(ROWS + MOVES, "flip column-2", **COLUMNS)
    assert state.view(None).log[-1] == "4S is turned face up in column 2."
    assert "9D" not in state.view(0).to_json()
    others = [state.resample(1, seed) for seed in range(6)]
    assert {(*each.cards("column", pile=1)[:2], *each.cards("column", pile=2)) for each in others} == {
        ("2C", "3H", "4S")
    }
    assert len({each.cards("column", pile=1)[2] for each in others}) > 1


def test_a_legal_move_tells_nothing_of_the_card_below():
    rule = 'block table\n    action dig "Dig"\n        only if card below 3H is diamonds\n'
    state = after(ROWS + MOVES + rule, "dig", **COLUMNS)
    assert not any(any(pile.could_be) for pile in state.view(1).piles if pile.zone != "column")


def test_each_player_has_a_row_with_its_tracks():
    state = after(ROWS + MOVES, "stake box-2", "stake box-1@1", **COLUMNS)
    assert state.history == ["stake box-2@0", "stake box-1@1"]
    assert (state.cards("box", 0, pile=2), state.cards("box", 1)) == (["KD"], ["QD"])
    assert [state.value("bet", seat, pile=at) for seat in (0, 1) for at in (1, 2)] == [0, 2, 2, 0]
    assert "Seat 1's box 1: bet now 2." in state.view(0).log
    assert state.why("stake box-1@1") is not None


def test_going_from_pile_to_pile_is_not_entering_a_row():
    rules = """
track arrivals: shared
card "Scout"
    after this enters my box
        add 1 to arrivals
block table
    action lay "Lay"
        pick spot: piles of my box
        move Scout to spot
"""
    state = after(ROWS + rules, "lay box-1", "lay box-1", "lay box-2", "lay box-2", hand=[["Scout"], []])
    assert state.value("arrivals") == 4
    state = after(ROWS + rules + '    after lay "Shift"\n        move Scout to pile 2 of my box\n', "lay box-1")
    assert state.value("arrivals") == 1


@pytest.mark.parametrize(
    ("rules", "code", "advice"),
    [
        ("move top of deck to column", "which-pile", "pile 1 of column"),
        ("move top of deck to my box", "which-pile", "piles of my box"),
        ("move top of deck to pile 4 of column", "row-size", "are 1 to 3"),
        ("move top of deck to first of piles of deck", "not-a-row", "4 piles"),
        ("add 1 to my bet", "wrong-owner", "pile 1 of my box"),
        ("add 1 to (pile 1 of column)'s bet", "wrong-owner", "pile 1 of my box"),
        ("add pile 1 of column to (pile 1 of my box)'s bet", "wrong-type", "count of"),
        ("move card 2 of my hand to deck", "not-ordered", "ordered"),
        ("move KS and those above it to deck", "other-wording", "plus those"),
        ("pass box to the left", "wrong-type", "each player has one pile"),
        ("zone more: shared, 65 piles", "row-size", "for one pile, leave this out"),
        ("zone more: each card, 2 piles", "misplaced", "a zone on a card is one pile"),
        ("zone more: shared, 2 piles, refills to 1 from deck", "misplaced", "for each spot"),
        ("track more: each pile of deck", "not-a-row", "4 piles"),
    ],
)
def test_a_mistake_is_named(rules, code, advice):
    lines = f"{rules}\n{WAIT}" if rules.startswith(("zone", "track")) else f"{WAIT}        {rules}\n"
    (found,) = (each for each in diagnose(on_a_table(ROWS + lines)) if each.severity == "error")
    assert found.code == code
    assert advice in (found.fix or found.problem)


@pytest.mark.parametrize("line", ["turn top of pile face down", "pick any-card: column"])
def test_what_would_show_a_hidden_card_is_warned_of(line):
    deal = (
        'setup "Deal"\n    shuffle deck\n    move top 2 of deck to pile 1 of column\n    turn top of column face up\n'
    )
    assert "leak" in {each.code for each in game(f"{ROWS}{deal}{WAIT}        {line}\n").warnings}


@pytest.mark.parametrize("file", sorted((DATA / "piles").glob("*.rules")), ids=lambda path: path.stem)
def test_other_classics_play_and_keep_their_secrets(file):
    rules, generator = cardwright.load(file), random.Random(1)
    assert rules.warnings == []
    state = rules.start(1)
    while state.player is not None and len(state.history) < 24:
        if len(state.history) % 8 == 7:
            other = state.resample(state.player, seed=1)
            assert other.view(state.player).to_json() == state.view(state.player).to_json()
            assert list(other.legal_moves()) == list(state.legal_moves())
        state.play(state.random_move(generator))
    assert cardwright.restore(state.save()).slots == state.slots


def test_both_back_ends_agree_on_places_in_a_pile():
    check_agreement(cardwright.load(DATA / "piles" / "freecell.rules"), moves=25)
