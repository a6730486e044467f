"""The game that `new --cards` makes round a card list."""

import pytest

from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.dsl.tools.formatter import formatted
from cardwright.interpreter.game import Game
from cardwright.workbench.new_from_list import game_from_list
from cardwright.workbench.validate import validate
from tests.dsl.cardlist.lists import DUEL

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
