"""Many rules under one verb share their triggers, forbids and rivals, and play just as if each had its own."""

import pytest

import cardwright
from cardwright.dsl.check import standing
from cardwright.interpreter.ir import rewrite
from cardwright.interpreter.lower import conditions
from cardwright.interpreter.lower.playtests import bars
from cardwright.interpreter.lower.playtests.batches import lower_for_batches
from cardwright.playtest.batch import run_batch
from tests.interpreter.backends.agreement import check_agreement
from tests.support import on_a_table

START = """
track score: each player
setup "Deal"
    shuffle deck
    as each player
        move top 6 of deck to my hand
block table
    action wait "Wait"
        move top of deck to my hand
    ending "Time"
        when turn-number is above 12
        winner is everyone with highest score
"""
RULES = """
    action cast "Card {n}"
        play cards
        only if card's rank mod 5 is {n} mod 5 and turn-number is not {n}
        add {n} to my score
    action cast "Aim {n}"
        play cards
        pick target: opponent
        pick force: a number from 1 to 3
        only if (card's rank + force) mod 7 is {n} mod 7
        subtract force from target's score
    action throw "Throw {n}"
        play 1 to 2 from cards
        only if total of played's rank is {n} + 3
        move played to pile
    reaction parry "Parry {n}"
        answers cast
        ask opponent, who may say allow
        play cards
        only if card's rank is answered-card's rank + {n} - 2
        cancel
    before cast, parry "Before {n}"
        when card's rank is {n}
        choose a number from 1 to 2 to boost
        add chosen + force to my score
    after cast, parry "After {n}"
        when not cancelled
        move card to pile
        if score is 20 + {n}
            winner is me
    after action "Any {n}"
        add 1 to my score
    rule "Guard {n}"
        when card's rank is {n} + 1 and turn-number mod 3 is {n} mod 3
        forbid cast, parry
    rule "Limit {n}"
        when force + turn-number is {n} + 2
        forbid cast with force
    rule "Hold {n}"
        when count of played + turn-number is 2 * {n}
        forbid throw
"""


def crowded(copies):
    return cardwright.load(on_a_table(START + "".join(RULES.format(n=n) for n in range(1, copies + 1))))


@pytest.fixture(scope="module")
def shared():
    return crowded(11)


def course(game, seed):
    state, found = game.start(seed), []
    while state.player is not None:
        moves = state.legal_moves()
        found.append([(move, move.rule) for move in moves])
        state.play(moves[(seed + 7 * len(found)) % len(moves)])
    return found, state.view(0).log, state.outcome


@pytest.mark.long
def test_sharing_changes_nothing(shared, monkeypatch):
    counted = run_batch(shared, "random", 5, 1, prefer="python")
    for module, name in (standing, "_CROWD"), (conditions, "FEW"), (bars, "FEW"):
        monkeypatch.setattr(module, name, 10**6)
    apart = crowded(11)
    assert size(apart) > 2 * size(shared)
    assert [course(shared, seed) for seed in range(4)] == [course(apart, seed) for seed in range(4)]
    assert counted == run_batch(apart, "random", 5, 1, prefer="python")


def test_both_engines_agree(shared):
    check_agreement(shared, moves=40)


def size(game):
    lower_for_batches(game.machine.lowering)
    return sum(rewrite.size(function.body) for function in game.machine.program.generated.values())


def test_the_program_grows_in_step_with_the_file():
    assert size(crowded(34)) < 2.3 * size(crowded(17))
