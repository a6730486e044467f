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
from cardwright.interpreter.game import Game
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
    text = game_from_list("New", tmp_path / "cards.csv", path := tmp_path / "new.rules").text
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


@pytest.mark.parametrize(
    ("text", "is_idle"),
    [
        ("Each opponent loses 2 points.", True),
        ("Each opponent loses {points} points.", True),
        ("Steal two points.", True),
        ("Gain 2 points for each Pie.", True),
        ("Double your points.", True),
        ("Your next card costs 3 less.", True),
        ("Gain {cost} life.", True),
        ("Gain 3 coins.", True),
        ("Draw 2 cards.", True),
        ("Gain 5 points.", True),
        ("When you win it gets +2 points.", True),
        ("Worth 2 points.", False),
        ("Gain {points} victory points.", False),
    ],
)
@pytest.mark.parametrize("others", ["A,9,1,1,\nB,9,2,3,\n", "A,9,1,0,(Yum.)\nB,9,2,0,(Hot!)\n"], ids=["plain", "rare"])
def test_a_text_that_says_more_than_its_cards_number_is_not_carried_out(tmp_path, others, text, is_idle):
    (tmp_path / "cards.csv").write_text(f"Name,Qty,Cost,Points,Text\n{others}Rocket,4,3,2,{text}\n", encoding="utf-8")
    warnings = game_from_list("New", tmp_path / "cards.csv", tmp_path / "new.rules").warnings
    assert [each.code for each in warnings] == ["idle-text"] * is_idle


@pytest.mark.parametrize(
    ("content", "line", "caveat"),
    [
        ("Name,Cost,Points\nA,1,1\nB,2,3\nC,3,4\n", 'after turn "Shuffle again"', "too few cards"),
        ("Name,Qty,Points\nA,20,-1\nB,9,0\n", 'action take "Take"', None),
        ("Name,Qty,Cost,Points\nA,20,1,-1\nB,9,2,0\n", 'action take "Take"', "nobody would pay"),
        ("Name,Qty,Cost,Points\nA,20,1,-1\nB,9,2,3\n", "move market under deck", None),
        ("Name,Qty,Cost,Points\nA,20,1,1\nB,9,120,99\n", "setting income = 20", None),
        ("Name,Qty,Mana,Attack,Health\nA,20,1,1,2\nB,9,2,0,7\n", "add card's attack + card's health to", None),
        ("Name,Qty,ID,Points,Speed\nA,20,1,1,2\nB,9,2,3,7\n", "add card's points to", 'the column "speed" yet'),
    ],
    ids=["few", "negative", "negative with costs", "mixed", "dear", "fighters", "unused"],
)
def test_a_new_game_suits_its_list_lasts_all_its_rounds_and_says_what_it_leaves_out(tmp_path, content, line, caveat):
    (tmp_path / "cards.csv").write_text(content, encoding="utf-8")
    made = game_from_list("New", tmp_path / "cards.csv", path := tmp_path / "new.rules")
    assert line in made.text and made.warnings == ()
    assert [caveat in each and caveat in made.text for each in made.caveats] == [True] * bool(caveat)
    path.write_text(made.text, encoding="utf-8")
    state = Game.open(path).start(0)
    while state.player is not None:
        state.play(state.legal_moves()[-1])
    assert state.outcome.reason == "The last round"


def test_nor_is_a_text_that_speaks_of_a_fighters_numbers(tmp_path):
    texts = ["Cannot attack.", "Gain 3 health.", "Deal 2 damage to a creature."]
    rows = "".join(f"Beast {at},9,2,3,{text}\n" for at, text in enumerate(texts))
    (tmp_path / "cards.csv").write_text(f"Name,Qty,Attack,Health,Text\n{rows}", encoding="utf-8")
    warnings = game_from_list("New", tmp_path / "cards.csv", tmp_path / "new.rules").warnings
    assert [each.code for each in warnings] == ["idle-text"] * 3
