"""Dice that lie in zones."""

import random
from collections import Counter

import pytest

import cardwright
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from cardwright.interpreter.examples import run_example
from cardwright.interpreter.narration import Narrator
from tests.interpreter.tables import WAIT, game
from tests.support import DATA, on_a_table, source


@pytest.fixture(scope="module")
def mixed():
    return cardwright.load(DATA / "cards-and-dice.rules")


def faces_imagined(state, seat, owner, times=400):
    return Counter(face for seed in range(times) for face in state.resample(seat, seed).cards("cup", owner))


def test_a_hidden_die_is_a_fresh_roll_whatever_the_others_show(mixed):
    state = mixed.start(1, position={"cup": [["1"] * 5, ["2"], []], "hand": [["AC"], ["2C"], ["AD"]], "line": []})
    found = faces_imagined(state, 0, 1)
    assert found.keys() == {"1", "2", "3"}
    assert 170 < found["1"] < 230  # two of the four sides; dealt as cards are, it would be 50


def test_what_is_told_or_shown_holds_until_the_die_is_rolled(mixed):
    state = mixed.start(1, position={"cup": [["1"], ["2"], ["3"]], "hand": [["AC"], ["2C"], ["AD"]]})
    state.play("ask")
    assert faces_imagined(state, 0, 1, 30).keys() == {"2", "3"}
    state.play("peek")
    assert faces_imagined(state, 1, 2, 10).keys() == {"3"}
    state.play("reroll 3", ["3"])
    assert faces_imagined(state, 1, 2, 40).keys() == {"1", "2", "3"}
    assert state.view(1).log[-2:] == ("Seat 2: reroll ?", "A die is rolled in seat 2's cup.")
    assert state.view(2).log[-1] == "A die is rolled in seat 2's cup: 3."


def test_names_and_tracks_follow_a_die_to_its_new_face(mixed):
    position = {"cup": [["1"], ["2"], ["2"]], "line": ["1"], "hand": [["AC"], ["2C"], ["AD"]]}
    state = mixed.start(1, position=position)
    state.play("lay 1", ["3"])
    assert (state.cards("cup", 0), state.cards("line")) == ([], ["3", "1"])
    assert [(each.owner, each.value) for each in state.view(1).readings if each.name == "luck"] == [("3", 1)]


@pytest.mark.parametrize("seed", range(3))
def test_resampling_keeps_dice_from_cards_and_says_nothing_of_the_truth(mixed, seed):
    state, generator = mixed.start(seed), random.Random(seed)
    while state.player is not None:
        seat = generator.randrange(3)
        other = state.resample(seat, 1)
        assert other.view(seat) == state.view(seat)
        assert other.resample(seat, 2).slots == state.resample(seat, 2).slots
        assert all(face.isdigit() for owner in range(3) for face in other.cards("cup", owner))
        assert not any(card.isdigit() for owner in range(3) for card in other.cards("hand", owner))
        state.play(state.random_move(generator))


def test_what_rules_can_say_of_dice():
    game = cardwright.load(
        source("""
        language 1
        game "Test"
            players 2
        setting each-has = 3
        zone cup: each player, face up, starts with each-has dice with 8 sides
        track sum, bid: shared
        use take turns
        block table
            action throw "Throw"
                roll my cup except 8
                set sum to rolled
            action grab "Grab"
                move (7 plus 8) in cards to my cup
        example "Reading and rolling"
            given my cup: 8, 2, 2
            given bid: 2
            expect count of dice is 6 and count of 1 in left's cup is 3 and count of bid in dice is 2
            expect 8 is in my cup and 3 is not in my cup and count of (2 plus 8) in my cup is 3
            play "throw" with chance "7", "8"
            expect sum is 15 and total of my cup's face is 23
            play "grab"
            expect count of left's cup is 6 and count of dice is 6
        """)
    )
    assert [run_example(game, example) for example in game.rules.examples] == [None]


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ('block table\n    action go "Go"\n        roll my hand', "no zone of this game holds dice"),
        ('zone cup: shared, starts with 2 dice\nblock table\n    action go "Go"\n        roll 2', "this is not dice"),
        ("zone a: shared, starts with 1 die with 4 sides\nzone b: shared, starts with 1 die with 8 sides", "the same"),
        (
            'zone cup: shared, starts with 1 die\ncard "Odd"\n    after this enters box\n        draw 1',
            "hand` or `cup`",
        ),
        ("zone cup: each player, starts with 90 dice", "180 dice with 6 faces count as 1,080 cards"),
        ("zone cup: shared, starts with 2 dice with 0 sides", "has to be from 1"),
        ("zone cup: shared, starts with 2 dice showing (Ace, Skull)", 'both have a "Ace"'),
        ('zone cup: shared, starts with 2 dice\nexample "E"\n    given cup: 7', "no die can show 7"),
    ],
)
def test_misuse_is_explained(rules, advice):
    with pytest.raises(RulesError) as raised:
        load_rules(on_a_table(f"{rules}\n{WAIT}"))
    assert advice in str(raised.value)


@pytest.mark.parametrize(("sides", "warned"), [("with 8 sides", 1), ("showing (Brain, Shot)", 1), ("with 6 sides", 0)])
def test_dice_that_take_their_sides_from_another_line(sides, warned):
    zones = f"zone cup: shared, starts with 3 dice\nzone tray: shared, starts with 2 dice {sides}\n"
    found = [each for each in load_rules(on_a_table(zones + WAIT)).warnings if each.code == "same-dice"]
    assert [(each.span.text, sides in each.fix) for each in found] == [("starts with 3 dice", True)] * warned


def test_dice_are_listed_one_by_one_wherever_they_come_from_and_only_if_they_move():
    rules = """
        zone bag: shared, face up, starts with 3 dice
        zone tray, kept: shared, face up
        block chance with mitigation
            action keep "Keep"
                move kept to kept
                move tray to kept
            action clear "Clear"
                move tray plus kept to pile
    """
    state = game(rules).start(1, position={"tray": ["2", "2"], "kept": ["5"]})
    told = []
    for move in ("keep", "clear"):
        state.play(move)
        told += Narrator(times=True).log(state.last_events(0))[1:]
        state.undo()
    assert told == ["2 and 2 go from the tray to the kept pile.", "2, 2 and 5 go to the pile."]
