"""Saves, exports and boardgameBuilder's designs that are dropped in."""

import json
import re
from pathlib import Path

import pytest

from cardwright import load, restore
from cardwright.dsl.load import Variant, load_rules
from cardwright.export.formats.read import parse_design
from cardwright.export.outgoing.export import export
from cardwright.workbench import import_design
from tests.studio.samples import BUILDER, CARDS, EXPORTS, QUICK, SAVES, as_sent, remix, workbook, write_out
from tests.studio.support import Refused, copy_of, project_of


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(import_design, "_TRIAL_GAMES", 2)


@pytest.fixture
def dropped(ask):
    def drop(content, name="file"):
        received = ask("incoming.read", files=as_sent({name: content}))
        assert received["troubles"] == []
        return received["design"] or received["games"][0]

    return drop


@pytest.fixture
def imported(ask, dropped):
    return lambda content, **onto: ask("incoming.design", text=dropped(content)["text"], **onto)


def position(state):
    return [str(move) for move in state.history], state.view(None).log, state.player


def played(game, moves=6):
    state = game.start(3)
    for _ in range(moves):
        state.play(next(iter(state.legal_moves())))
    return state


@pytest.mark.parametrize("path", [x for x in sorted(SAVES.glob("*/*.json")) if x.stem != "ends"], ids=lambda x: x.stem)
def test_a_save_of_the_first_release_opens_with_rules_that_give_its_position(dropped, path):
    game = dropped(path.read_bytes())
    save = json.loads(game["save"])
    assert save["files"][0]["text"] == game["project"]["files"][game["project"]["main"]]
    assert save.keys().isdisjoint(("settings", "without")) and game["title"]
    assert position(restore(game["save"])) == position(restore(path.read_bytes()))


def test_the_options_of_a_save_become_lines_of_a_remix(dropped):
    game = dropped((SAVES / "format-1" / "remix.json").read_bytes())
    assert game["project"]["files"]["my-cuttle-v17.rules"].endswith('\nsetting first-hand = 6\nwithout "Glasses"\n')
    assert json.loads(game["save"])["notes"] == {"seats": "human,random"}


def test_a_save_gives_back_its_base_and_its_workbook_under_plain_names(dropped, tmp_path):
    project = dropped(workbook(), "beasts.xlsx")["project"]
    write_out(project, tmp_path)
    (tmp_path / "a.rules").write_text(remix("A", "beasts"))
    state = played(load(tmp_path / "a.rules", players=3, settings={"Crow.cost": 1}))
    game = dropped(state.save().replace("beasts.xlsx", "../../beasts.xlsx").replace('"a.rules"', '"/etc/a.rules"'))
    assert sorted(game["project"]["files"]) == ["a-base.rules", "a.rules", "beasts.csv", "beasts.rules"]
    assert game["project"]["files"]["beasts.csv"] == CARDS
    assert game["project"]["files"]["a.rules"].endswith('card "Crow"\n    cost 1\n')
    assert position(restore(game["save"])) == position(state)


def test_a_save_with_a_move_that_was_never_made_says_where(ask):
    save = json.loads((SAVES / "format-1" / "cuttle.json").read_text())
    save["moves"][2]["move"] = "fly away"
    (trouble,) = ask("incoming.read", files=as_sent({"a.json": json.dumps(save)}))["troubles"]
    assert "damaged in move 3" in trouble["problem"]


@pytest.mark.parametrize("path", sorted(EXPORTS.glob("*.md")), ids=lambda path: path.stem)
def test_an_export_of_the_first_release_opens_as_the_game_that_it_is(imported, tmp_path, path):
    opened, own = load(write_out(imported(path.read_bytes())["project"], tmp_path)), load(path)
    assert (opened.players, opened.settings, opened.titles) == (own.players, own.settings, own.titles)
    assert position(played(opened, 2)) == position(played(own, 2))


def test_an_unchanged_export_gives_back_the_very_files(ask, dropped, imported):
    for project in (project_of(QUICK), dropped(CARDS, "beasts.csv")["project"]):
        back = imported(ask("export.builder", project=project)["game_file"]["text"])["project"]
        assert list(back["files"].values()) == list(project["files"].values())


def test_an_export_keeps_its_options_whether_or_not_its_canvas_has_changed(imported, tmp_path):
    variant = Variant(settings={"hand-limit": "6"}, without=("Scuttle",))
    text = export(load_rules("cuttle", variant), "markdown", variant).text
    changed = text.replace('"victory-condition": "race-to-finish"', '"victory-condition": "most-points"')
    for file in (text, changed):
        game = load(write_out(imported(file)["project"], tmp_path))
        assert game.settings["hand-limit"] == "6" and "Scuttle" not in game.titles
        assert ("Most points" in game.titles) == (file is changed)


DESIGNS = {path.stem: path.read_text("utf-8") for path in sorted(BUILDER.glob("*.md"))} | {
    "json": '{"mechanics": {"core-mechanic": ["drafting"], "timing": ["take-turns"]}}',
    "link": "Try this: " + export(load_rules("pig"), "link").text,
}


@pytest.mark.long
@pytest.mark.parametrize("name", DESIGNS)
def test_a_design_gives_the_rules_that_the_command_writes_and_notes_that_name_no_command(imported, name):
    made = imported(DESIGNS[name])
    main = made["project"]["main"]
    draft, notes = import_design.import_design(parse_design(DESIGNS[name], name), None, Path(main))
    assert made["project"]["files"] == {main: draft.source.text}
    assert {part: len(said) for part, said in made["notes"].items()} == {
        part: len(said) for part, said in vars(notes).items()
    }
    assert not re.search(r"--\w|cardwright ", " ".join(each for said in made["notes"].values() for each in said))


def test_a_design_is_laid_onto_a_bundled_game_or_ones_own_without_the_disk(imported, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cuttle.rules").write_text("not rules")
    canvas = export(load_rules(Path(__file__).parents[3] / "games" / "cuttle.rules"), "json").text
    canvas = canvas.replace('"victory-condition": "race-to-finish"', '"victory-condition": "most-points"')
    assert 'remix "My cuttle" of cuttle\n' in imported(canvas, bundled="cuttle")["project"]["files"]["my-cuttle.rules"]
    files = imported(canvas, onto=project_of(QUICK, unused_csv=CARDS))["project"]["files"]
    assert list(files) == ["my-quick.rules", "game.rules"] and files["game.rules"] == QUICK
    assert 'of "game.rules"' in files["my-quick.rules"] and "use most points" in files["my-quick.rules"]
    with pytest.raises(Refused, match="no bundled game"):
        imported(canvas, bundled="cuttle.rules")


def test_a_canvas_that_has_lost_its_rules_is_known_by_the_work_that_it_was_exported_from(ask):
    files = as_sent({"a.json": ask("export.builder", project=project_of(QUICK))["blocks"]["text"]})
    works = (project_of(QUICK), copy_of("pig"), project_of("oops"), None)
    known = [ask("incoming.read", files=files, project=work)["design"]["is_of_work"] for work in works]
    assert known == [True, False, False, False]


def test_a_design_that_cannot_be_laid_onto_a_game_says_why_in_the_studio_s_words(imported):
    with pytest.raises(Refused, match="build on have a mistake"):
        imported(DESIGNS["json"], onto=project_of("language 1\n"))
    with pytest.raises(Refused, match="for the reason below.*in a remix of it") as refused:
        imported('{"core-mechanic": ["trick-taking"]}', onto=copy_of("skirmish"))
    assert refused.value.diagnostics
