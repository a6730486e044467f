"""Whatever holds, follows or compares a game does so with its card list."""

import csv
import io
import json
import pickle

import pytest

from cardwright import RulesError, load
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import find
from cardwright.export.formats.embedded import read_embedded
from cardwright.export.incoming.base import base_for
from cardwright.export.outgoing.export import export
from cardwright.interpreter.game import Game
from cardwright.interpreter.save_format import Save
from cardwright.playtest.lab.measures.rule_diff import differences
from cardwright.playtest.runs.orders import Version
from cardwright.workbench.new_from_list import game_from_list
from cardwright.workbench.validate import validate
from tests.dsl.cardlist.lists import DUEL, workbook
from tests.support import cardwright, in_process

ABILITY = 'card "Grave Robber"\n    after this is played\n        add 1 to my score\n'
QUICK = ("--games", "20", "--seats", "random,random", "--jobs", "1", "--json")


def game_with(folder, name="cards.csv", text=DUEL):
    if name.endswith(".xlsx"):
        rows = list(csv.reader(io.StringIO(text.replace("=1+1", "TWO"))))
        (folder / name).write_bytes(workbook(Cards=[[], *rows]))
    else:
        (folder / name).write_text(f"\n{text}", encoding="utf-8")
    rules = game_from_list("Duel", folder / name, path := folder / "duel.rules").text
    path.write_text(rules.replace('.xlsx"\n', '.xlsx"\n    sheet "Cards"\n') + ABILITY, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_a_save_an_export_and_an_order_outlive_the_list(tmp_path, name):
    path = game_with(tmp_path, name)
    game, version = load(path), Version.open(find(path), Variant())
    cards, save = game.rules.cards, game.start(1).save()
    (tmp_path / "out.md").write_text(export(game.rules).text, encoding="utf-8")
    onto = in_process("import", "out.md", "--onto", path, "-o", "onto.rules", cwd=tmp_path)
    assert onto.returncode == 0 and load_rules(tmp_path / "onto.rules").cards == cards
    (tmp_path / name).unlink()
    assert load_rules(Save.model_validate_json(save).source()).cards == cards
    assert Game.open(pickle.loads(pickle.dumps(version)).source, Variant()).rules.cards == cards
    reopened = load(tmp_path / "out.md").rules
    assert reopened.cards == cards and reopened.deck.printed["5stars"].span.line == 5
    assert in_process("import", "out.md", "-o", "back.rules", cwd=tmp_path).returncode == 0
    assert load_rules(tmp_path / "back.rules").cards == cards
    assert ",=" not in (tmp_path / "back-cards.csv").read_text(encoding="utf-8")


def test_an_export_too_large_for_its_list_names_the_files_to_keep(tmp_path):
    text = "Name,Notes\n" + "".join(f"Card {n},{'word ' * 150}\n" for n in range(400))
    exported = export(load_rules(game_with(tmp_path, text=text + "Grave Robber,x\n")))
    [note] = [each for each in exported.diagnostics if each.code == "source-left-out"]
    assert "duel.rules" in note.fix and "cards.csv" in note.fix and "take-turns" not in note.fix


def test_a_list_is_watched_even_while_it_is_missing(tmp_path):
    path = game_with(tmp_path)
    (tmp_path / "cards.csv").unlink()
    assert tmp_path / "cards.csv" in validate(str(path), Variant(), 0, blocks=False).files


def test_an_edited_list_is_another_version_and_the_difference_is_named(tmp_path):
    path = game_with(tmp_path)
    before = Version.open(find(path), Variant())
    (tmp_path / "cards.csv").write_text(DUEL.replace("6,1,1", "6,2,1").replace("5 Stars", "Moon"), encoding="utf-8")
    assert Version.open(find(path), Variant()).identity != before.identity
    path.write_text(path.read_text().replace("\n        add 1 to my score", "\n        add 2 to my score"))
    found = {(each.kind, each.name): each for each in differences(before.game.rules, load_rules(path))}
    assert {key: each.change for key, each in found.items()} == {
        ("card", "Chef's Kiss"): "changed",
        ("card", "5 Stars"): "removed",
        ("card", "Moon"): "added",
        ("ability", "Grave Robber"): "changed",
    }
    assert (found["card", "Chef's Kiss"].removed, found["card", "Chef's Kiss"].added) == (["cost 1"], ["cost 2"])


def test_a_cards_number_is_swept_and_its_ability_is_left_out(tmp_path):
    path, store = game_with(tmp_path), ("--store", tmp_path / "store")
    swept = json.loads(cardwright("compare", path, "--sweep", "Grave-Robber.cost=1..3", *QUICK, *store).stdout)
    assert [each["identical"] for each in swept["variants"]] == [False, True, False]
    wrong = in_process("compare", path, "--sweep", "Grave-Robber.cots=1..3", *QUICK, *store)
    assert wrong.returncode == 1 and 'did you mean "cost"' in wrong.stderr
    dropped = json.loads(in_process("compare", path, "--each-rule", *QUICK, *store).stdout)
    [ability] = [each for each in dropped["variants"] if each["name"] == "Grave Robber"]
    assert ability["status"] == "played" and ability["differences"][0]["kind"] == "ability"


@pytest.mark.parametrize("command", [("playtest", "--csv"), ("compare", "--each-rule", "--csv"), ("export", "-o")])
def test_no_command_writes_over_the_list(tmp_path, command):
    path = game_with(tmp_path)
    done = in_process(command[0], path, *command[1:], tmp_path / "cards.csv")
    assert done.returncode == 1 and "would replace" in done.stderr and DUEL in (tmp_path / "cards.csv").read_text()


def test_a_list_given_as_a_game_is_told_the_way(tmp_path):
    game_with(tmp_path, "cards.xlsx")
    with pytest.raises(RulesError, match="new my-game --cards"):
        load(tmp_path / "cards.xlsx")


def test_an_export_with_a_bundled_list_is_known_for_the_bundled_game(tmp_path):
    text = export(load_rules("skirmish")).text
    name = next(iter(load_rules("skirmish").cards.values())).name
    for edit, reference in (("", "skirmish"), ("Stranger,1\n", "new-base.rules")):
        source = read_embedded(text.replace(f"\n{name},", f"\n{edit}{name},").split("\n"), "out.md").source
        assert base_for(source, Variant(), tmp_path / "new.rules").reference == reference
