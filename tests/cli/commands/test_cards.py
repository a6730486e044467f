import csv
import io
import json

import pytest

from cardwright.cli.app import app
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.card_table import as_list
from cardwright.dsl.tools.formatter import formatted
from cardwright.workbench.errors import Refusal
from cardwright.workbench.new_from_list import game_from_list
from cardwright.workbench.validate import validate
from tests.dsl.cardlist.lists import BARE, DUEL, workbook, written
from tests.support import cardwright

AWKWARD = [
    "=1+1",
    "+2",
    "-2",
    "@home",
    "# Hash",
    "// Two",
    "'Tis",
    "'=x",
    "'7",
    "N/A",
    "Name",
    'a,"b";=c',
    "猫",
    "7",
    "Total",
]
TEXTS = ["-", "#REF!", "a\n=b\n+1 card", "x;'=y", "{{cost}}", "＝A1", "\tTab"]


def read_back(game, folder):
    again = load_rules(written(folder, as_list(game)))
    assert not [str(each) for each in again.warnings if each.code == "card-list"]
    return again.cards


@pytest.mark.parametrize("game", ["cuttle-three", "mini-hanabi", "pick-and-pass", "leduc-poker", "oh-hell"])
def test_a_bundled_games_cards_read_back_the_same(tmp_path, game):
    rules = load_rules(game)
    assert read_back(rules, tmp_path) == rules.cards


def test_awkward_cards_read_back_the_same_and_hold_no_formula(tmp_path):
    numbers = "cost -1, count 2, name Bob, text Yes, effect 3, flying x, notes Big, id Two, amount 1, tags 7, Red"
    sections = [
        f'card {quote(name)}, 1 copy\n    {numbers}\n    says {quote(text)}\n    picture "=a.png"\n'
        for name, text in zip(AWKWARD, (TEXTS * 3)[: len(AWKWARD)], strict=True)
        if name != "'7"
    ]
    game = load_rules(Source("test.rules", BARE + "".join(sections).replace("\\tTab", "Tab")))
    assert read_back(game, tmp_path) == game.cards
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(as_list(game)), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "＝"))]


def test_the_command_lists_and_writes(tmp_path):
    game = written(tmp_path, DUEL + "Cards,1,1,1,\x1b[2J\n")
    listing = cardwright("cards", game, "--set", "5Stars.cost=9", "--without", "card Grave Robber").stdout
    assert "Chefs-Kiss" in listing and "cost 9" in listing and 'card "Cards"' in listing
    assert "Robber" not in listing and "\x1b" not in listing
    done = cardwright("cards", game, "--json", "--csv", tmp_path / "out.csv")
    assert json.loads(done.stdout)["cards"][1]["attributes"] == {"cost": 1, "points": 1}
    assert "5 Stars,3,4,6,'=1+1\n" in (tmp_path / "out.csv").read_text()
    for own in (game, tmp_path / "cards.csv"):
        before = own.read_bytes()
        assert cardwright("cards", game, "--csv", own).returncode == 1 and own.read_bytes() == before


def test_a_list_that_was_worked_on_is_replaced_only_by_force(tmp_path):
    line = ["cards", "kuhn-poker", "--csv", str(file := tmp_path / "cards.csv")]
    for _ in range(2):
        app("cards")(line, standalone_mode=False)
    fresh = file.read_text()
    file.write_text(fresh + "Mine\n")
    with pytest.raises(Refusal, match="--force"):
        app("cards")(line, standalone_mode=False)
    assert file.read_text().endswith("Mine\n")
    app("cards")([*line, "--force"], standalone_mode=False)
    assert file.read_text() == fresh


CLASHES = "Deck,Stock,Market,Score,Coins,Rounds,Players,Player,Cards,Me,Left,Everyone,Turn Number,Card,Buy,Total,Rolled"
LISTS = {
    "costs and points": (DUEL, "add card's points to my score"),
    "one card": ("Name\nOnly\n", "roll 1 dice"),
    "no numbers": ("Name,Qty,Type\nA,3,Red\nB,3,Blue\n", "card's type in my collection"),
    "a thousand": ("Name,Value\n" + "".join(f"Card {n},{n}\n" for n in range(1000)), "card's value"),
    "large numbers": ("Name,Qty,Price,VP\nA,9,9000000,1000000000\nB,9,-9000000,1\nC,1,X,1\n", "add card's price"),
    "odd names": (
        "Name,Qty\n" + "".join(f"{name},2\n" for name in [*CLASHES.split(","), "7", "+2", "猫", "{x}"]),
        "zone deck-2:",
    ),
    "number columns": (f"Name,{CLASHES}\nA{',1' * 17}\nB{',2' * 17}\n", "is card-players"),
    "word columns": (f"Name,Qty,{CLASHES}\nA,2{',Me' * 17}\nB,2{',Everyone' * 17}\n", "is card-left"),
    "words of the language": ("Name,Qty,Of,With,Top\nRolled,2,1,2,3\nB,2,2,3,4\n", "is card-top"),
}


@pytest.mark.parametrize("sort", LISTS)
def test_a_new_game_plays_round_any_list(tmp_path, sort):
    content, expected = LISTS[sort]
    (tmp_path / "cards.csv").write_text(content, encoding="utf-8")
    text, _ = game_from_list("New", tmp_path / "cards.csv", path := tmp_path / "new.rules")
    assert expected in text and formatted(Source("new.rules", text, folder=tmp_path)) == text
    path.write_text(
        text.replace("\n# card", "\ncard")
        .replace("\n#     after", "\n    after")
        .replace("\n#         ", "\n        "),
        encoding="utf-8",
    )
    result = validate(str(path), Variant(2), 3, blocks=False)
    assert [str(each) for each in result.diagnostics if each.severity == "error"] == [] and result.trial_games


def test_new_takes_every_sheet_from_another_folder_and_can_be_remixed(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "my cards.xlsx").write_bytes(workbook(A=[["Name", "Me"], ["Bear", 1]], B=[["Name"], ["Wolf"]]))
    assert cardwright("new", "sub/game", "--cards", "my cards.xlsx", cwd=tmp_path).returncode == 0
    assert cardwright("new", "mix", "--from", "sub/game.rules", cwd=tmp_path).returncode == 0
    assert list(load_rules(tmp_path / "mix.rules").cards) == ["bear", "wolf"]


def test_new_writes_nothing_for_a_list_with_a_mistake(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Qty\nBear,lots\n")
    done = cardwright("new", "game", "--cards", "cards.csv", cwd=tmp_path)
    assert done.returncode == 1 and "row 2, column B (Qty)" in done.stderr and not (tmp_path / "game.rules").exists()
