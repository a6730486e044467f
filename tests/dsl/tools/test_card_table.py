"""A game's cards, written as a card list and read back."""

import csv
import io
from itertools import cycle

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.card_table import as_list
from tests.dsl.cardlist.lists import BARE, written

AWKWARD = [
    "=1+1",
    "+2",
    "-2",
    "@home",
    "# Hash",
    "// Two",
    "'Tis",
    "'=x",
    "N/A",
    "Name",
    'a,"b";=c',
    "猫",
    "Total",
]
TEXTS = ["-", "#REF!", "a\n=b\n+1 card", "x;'=y", "{{cost}}", "＝A1", "Plain"]


def read_back(game, folder):
    again = load_rules(written(folder, as_list(game)))
    assert not [str(each) for each in again.warnings if each.code == "card-list"]
    return again.cards


@pytest.mark.parametrize("game", ["cuttle-three", "mini-hanabi", "pick-and-pass", "leduc-poker", "oh-hell"])
def test_a_bundled_games_cards_read_back_the_same(tmp_path, game):
    rules = load_rules(game)
    assert read_back(rules, tmp_path) == rules.cards


@pytest.mark.parametrize("seven", ["7", "'7"])  # one game cannot have both, since each is Card-7 in a move
def test_awkward_cards_read_back_the_same_and_hold_no_formula(tmp_path, seven):
    numbers = "cost -1, count 2, name Bob, text Yes, effect 3, flying x, notes Big, id Two, amount 1, tags 7, Red"
    sections = [
        f'card {quote(name)}, 1 copy\n    {numbers}\n    says {quote(text)}\n    picture "=a.png"\n'
        for name, text in zip([*AWKWARD, seven], cycle(TEXTS))
    ]
    game = load_rules(Source("test.rules", BARE + "".join(sections)))
    assert read_back(game, tmp_path) == game.cards
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(as_list(game)), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "＝"))]
