"""A name that was picked is one thing, though it stands for all its copies."""

import pytest

import cardwright
from tests.support import on_a_table

RULES = """
kind royal = KS plus QS plus JS
track right-guess: shared, holds a condition
block table
    action guess "Guess"
        pick named: cards
        set right-guess to named is {several}
"""


@pytest.mark.parametrize("several", ["royal", "Jack through King", "KS plus QS"])
def test_it_can_be_among_several(several):
    game = cardwright.load(on_a_table(RULES.format(several=several)))
    for named, expected in (("QS", True), ("2S", False)):
        state = game.start(1)
        state.play(f"guess {named}")
        assert state.value("right-guess") is expected


def test_its_rank_is_still_compared_with_a_number():
    game = cardwright.load(on_a_table(RULES.replace("named is", "named's rank is").format(several="3")))
    for named, expected in (("3S", True), ("2S", False), ("AS", False)):
        state = game.start(1)
        state.play(f"guess {named}")
        assert state.value("right-guess") is expected
