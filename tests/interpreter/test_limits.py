"""Faults in play, and games at the limits of size."""

import random

import pytest

import cardwright
from tests.interpreter.tables import WAIT, after, game
from tests.support import on_a_table


@pytest.mark.parametrize(
    ("effect", "code"),
    [
        ("repeat until false\n            shuffle pile", "runaway"),
        ("repeat 40 times\n            set n to n * 2 + 1", "overflow"),
        ("set n to 1 / n", "division"),
        ("move top of deck to (each p in everyone where n is 0)'s hand", "several"),
        ("move top of deck to 2C's holder's hand", "no-owner"),
        ("roll 1 die with n sides", "bad-die"),
        ("choose a number from 0 to (n + 999) to bid", "wide-range"),
        ("take an action playing from pile", "no-move"),
    ],
)
def test_a_fault_names_its_rule_and_line_and_changes_nothing(effect, code):
    state = after(f'track n: shared\nblock race\n    action go "Broken"\n        {effect}\n', deck=["2C"])
    before = state.view(0)
    with pytest.raises(cardwright.RunError) as caught:
        state.play("go")
    assert (caught.value.rule, caught.value.diagnostic.code) == ("Broken", code)
    assert caught.value.diagnostic.span.source_line.strip() in effect
    assert state.view(0) == before


def test_a_game_stops_unfinished_at_its_move_limit():
    outcome = after("setting move-limit = 3\n" + WAIT, "wait", "wait", "wait").outcome
    assert (outcome.unfinished, outcome.winners, outcome.reason) == (True, (), "unfinished")


@pytest.mark.parametrize("opener", ["if n is below 5", "repeat 1 times", "for each x in top of deck", "as me"])
@pytest.mark.parametrize("last", ["add 1 to n", "choose 1 from pile to take", "winner is me"])
def test_lines_nest_as_deep_as_the_limit(opener, last):
    lines = [" " * (8 + depth) + line for depth, line in enumerate([opener] * 97 + [last])]
    rules = 'track n: shared\nblock race\n    action go "Go"\n' + "\n".join(lines)
    state = after(rules, "go", deck=["2C"], pile=["3C"])
    assert (state.value("n"), state.player) == {"a": (1, 1), "c": (0, 0), "w": (0, None)}[last[0]]


@pytest.mark.parametrize(
    ("before", "behind", "value"),
    [("(1 + ", ")", 46), ("(n if n is 0, otherwise ", ")", 1), ("(total of my hand's rank + ", ")", 91)],
)
def test_expressions_nest_deeply(before, behind, value):
    rules = f"track n: shared, starts with 1\nvalue deep = {before * 45}n{behind * 45}\n{WAIT}"
    assert after(rules, hand=[["2C"], []]).value("deep", 0) == value


def test_a_thousand_cards_and_twelve_players():
    text = on_a_table(
        """
        setup "Deal"
            shuffle deck
            as each player
                move top 5 of deck to my hand
        block hand management
            action lay "Lay"
                play cards
                move card to pile
        block most points
            ending "Over"
                when count of pile is 24
                winner is (everyone's hand with highest size)'s holder
        """,
        "12",
    )
    text.text = text.text.replace(
        "standard deck", "custom deck\n    attribute size: 1 to 1024\n    add 1 of every size"
    )
    state, generator = cardwright.load(text).start(1), random.Random(1)
    while state.player is not None:
        state.play(state.random_move(generator))
    best = max(range(12), key=lambda seat: max(int(card[5:]) for card in state.cards("hand", seat)))
    assert state.outcome.winners == (best,)
    assert state.resample(0, 1).view(0) == state.view(0)


def test_no_text_of_the_user_reaches_generated_code():
    rules = 'zone marker: shared\nblock race "marker"\n'
    rules += '    action marker "marker\\"); marker"\n        move deck to marker\n'
    program = game(rules).machine.program
    functions = program.reachable(["play", "resample"])
    assert len(functions) > 10 and "marker" not in repr([functions, program.tables, program.function_tables])
