"""When a rule fails in play, the log shows how the move got there."""

from pathlib import Path

import pytest

from tests.support import on_a_table

RULES = """
track share: shared, starts with 1
block table
    action go "Go"
        shuffle deck
        move top of deck to left's hand
        set share to 0
        set share to 6 / share
"""


@pytest.mark.parametrize(("seats", "status"), [("human,random", 0), ("random", 1)])
def test_the_move_is_told_up_to_the_failure_and_keeps_its_secrets(run, seats, status):
    Path("broken.rules").write_text(on_a_table(RULES).text, encoding="utf-8")
    output = run(f"play broken.rules --seats {seats} --seed 1", ["go"], status)
    assert ": go\n  The deck is shuffled.\n  A card goes from the deck to seat 1's hand.\n  Share: now 0.\n" in output
