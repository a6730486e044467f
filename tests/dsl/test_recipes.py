"""The simple texts of docs/recipes.md, each on a card of one game."""

import re

from cardwright.dsl.load import Variant
from cardwright.workbench.validate import validate
from tests.support import ROOT

GAME = """language 1
game "Simple texts"
    players 2 to 3
zone deck: shared, face down, ordered, starts with cards
zone board: each player, face up
zone discards: shared, face up
track coins: each player
setup "Deal"
    shuffle deck
use take turns
use hidden hands
use most points
    value score = coins
block table
    before turn "Draw"
        draw 1
    action play "Play"
        play cards
        move card to my board
    action pass "Pass"
"""


def test_each_row_of_the_table_is_an_ability_that_plays(tmp_path):
    page = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([A-Z].*\.) \| (`.*`) \|$", page, re.MULTILINE)
    cards = [
        "\n        ".join([f'card "{text}", 2 copies\n    after this is played', *re.findall("`(.*?)`", code)])
        for text, code in rows
    ]
    (tmp_path / "simple.rules").write_text(GAME + "\n".join(cards), encoding="utf-8")
    assert len(rows) > 10 and validate(str(tmp_path / "simple.rules"), Variant(), 10, blocks=False).diagnostics == []
