"""What import says of a design that has no rules in it."""

import gzip
import json
from pathlib import Path

import pytest

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import GAMES
from cardwright.export.formats.known_games import differences
from cardwright.export.formats.read import parse_design
from cardwright.export.incoming.recognise import narrated_game, narrates
from cardwright.export.outgoing.credits import card_lines
from cardwright.export.outgoing.export import export
from cardwright.workbench import import_design
from tests.export.builder import GROUPS, KNOWN, accepted, make_link, open_game, sample, save_game
from tests.support import DATA

# By game, the saved state in the file that `cardwright export GAME` wrote in release 1.0.
RELEASED = json.loads(gzip.decompress((DATA / "canvases-1.0.json.gz").read_bytes()))


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(import_design, "_TRIAL_GAMES", 3)


def imported(text, onto=None):
    draft, notes = import_design.import_design(parse_design(text, "design.md"), onto, Path("new.rules"))
    return draft, "\n".join((*notes.got, *notes.to_decide, *notes.warnings, *notes.details))


def saved(name, blocks=None, **settings):
    """Export, Open game, Save game."""
    variant = Variant(settings=settings)
    state = open_game(export(load_rules(name, variant), "markdown", variant).text.encode())
    return save_game(state | {"mechanics": state["mechanics"] | (blocks or {}), "chosenFeelings": ["careful"]})


def download(id):
    known, page = KNOWN[id], sample("known-cuttle")
    rows = []
    for group, held in known["design"].items():
        names = [
            block["display"]
            for block in GROUPS[group]["blocks"]
            if block["id"] in (held if GROUPS[group]["multi"] else [held])
        ]
        rows.append(f"- {GROUPS[group]['display']}: {'; '.join(names)}\n")
    return page[: page.index("- Core mechanic")].replace("# Cuttle", f"# {known['title']}") + "".join(rows)


@pytest.mark.parametrize("name", ["cuttle", "cuttle-v17", "pig"])
def test_a_bundled_game_is_recognised_after_save_game(name):
    draft, report = imported(saved(name))
    assert f'remix "New" of {name}\n' in draft.source.text
    assert f"bundled game {name}" in report and "--onto" in report


def test_so_is_every_game_of_release_1_0_whatever_has_been_reworded_since():
    found = {name: narrated_game(parse_design(save_game(state), "design.md").state) for name, state in RELEASED.items()}
    assert list(found) == list(found.values()) and len(found) == 19


def test_such_a_design_is_built_on_the_game_and_is_told_from_its_variants():
    text = save_game(RELEASED["hearts"])
    assert 'remix "New" of hearts\n' in imported(text)[0].source.text
    state, shorter = parse_design(text, "design.md").state, Variant(settings={"pass-cards": "2"})
    assert narrates(state, load_rules("hearts")) and not narrates(state, load_rules("hearts", shorter))


def test_and_after_a_word_processor():
    text = saved("cuttle").replace("# A board", "#\u00a0A board").replace("'", "’").replace(" the ", " the\u00a0")
    assert "A Save-game file holds blocks but no rules; its narrative is that of" in imported(text)[1]


def test_and_with_a_block_swapped():
    draft, report = imported(saved("cuttle", {"victory-condition": "most-points"}))
    assert "of cuttle\n" in draft.source.text and 'Took out "race to finish"' in report


def test_blocks_that_the_recognised_game_cannot_take_still_make_a_starter():
    draft, report = imported(saved("cuttle", {"core-mechanic": []}))
    assert 'game "New"' in draft.source.text and "`--onto cuttle` says why" in report and "rules are gone" in report


def test_changed_rules_are_said_to_be_gone():
    text = saved("cuttle", **{"hand-limit": "6"})
    draft, report = imported(text)
    assert 'game "New"' in draft.source.text
    assert all(words in report for words in ("rules are gone", "`--onto GAME`", "numbers may not be this game's"))
    report = imported(text, "cuttle")[1]
    assert "numbers may not be this game's" in report and "gone" not in report


@pytest.mark.parametrize(
    "text",
    [make_link({"b": {"timing": ["take-turns"]}}), '{"mechanics": {}}', sample("known-cuttle").replace("# C", "# Sc")],
    ids=len,
)
def test_every_kind_of_design_without_rules_names_onto(text):
    assert "`--onto GAME`" in imported(text)[1]


@pytest.mark.parametrize("onto", [None, "mini-hanabi"])
def test_three_card_hanabi_is_mini_hanabi_with_other_rules(onto):
    draft, report = imported(download("mini-hanabi"), onto)
    assert 'remix "Three-card Hanabi" of mini-hanabi' in draft.source.text
    assert "hands of 3 (boardgameBuilder: a single 1 to 4 in each colour, and hands of 2)" in report


@pytest.mark.parametrize("id", ["pig", "cheat", "gulaam-chor", "pick-and-pass", "satte-pe-satta", "mendikot"])
def test_the_other_known_games_report_their_differences(id):
    report = imported(download(id))[1]
    assert "not the steps of play in the file" in report
    assert report.count("The bundled rules differ") == len(differences(id)) and bool(differences(id)) == (
        id != "mendikot"
    )


def test_a_known_game_that_is_not_bundled_is_a_starter_that_says_so():
    draft, report = imported(download("royal-game-of-ur"))
    assert "no rules for The Royal Game of Ur" in report
    assert "These are starter rules" in accepted(export(draft.game).text)[0]["this version"]


@pytest.mark.parametrize("id", ["cheat", "mini-hanabi", "pick-and-pass", "pig", "satte-pe-satta"])
def test_a_bundled_game_that_plays_unlike_the_builders_says_so_on_its_card(id):
    said = [words for _, words in card_lines(load_rules(GAMES / f"{id}.rules"), "differs")]
    assert differences(id) and any("boardgameBuilder's" in words and "Only the outline" not in words for words in said)


def test_any_import_that_builds_on_such_a_game_says_so():
    canvas = json.dumps({"mechanics": json.loads(export(load_rules(GAMES / "pig.rules"), "json").text)["mechanics"]})
    assert "The bundled rules differ: one game is played, to 50" in imported(canvas, "pig")[1]
