"""The classic games are short enough to read through."""

import pytest

from cardwright.dsl.source import bundled_games

CLASSICS = """euchre gin-rummy cribbage holdem president blackjack klondike liars-dice last-card-out paper-auction
raja-mantri-chor-sipahi all-or-nothing"""


def rules_lines(text):
    """Without the game card, the sentences, the examples and the blank lines."""
    left_out = False
    for line in filter(str.strip, text.splitlines()):
        left_out = left_out if line.startswith(" ") else line.startswith(("game ", "example "))
        if not left_out and not line.lstrip().startswith("says "):
            yield line


@pytest.mark.parametrize("name", CLASSICS.split())
def test_a_classic_game_has_at_most_90_lines_of_120_columns(name):
    lines = list(rules_lines(bundled_games()[name].read_text(encoding="utf-8")))
    assert 20 < len(lines) <= 90 and max(map(len, lines)) <= 120
