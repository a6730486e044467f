import json
import shutil
from pathlib import Path

import pytest

from cardwright import load
from cardwright.cli.commands import import_
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import GAMES, read
from cardwright.dsl.tools.formatter import formatted
from cardwright.export.formats.read import read_design
from cardwright.export.outgoing.export import export
from cardwright.workbench import import_design
from cardwright.workbench.errors import Refusal
from tests.export.builder import SAMPLES, accepted
from tests.support import cardwright

CUTTLE = read_design(SAMPLES / "known-cuttle.md").state.mechanics


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(import_design, "_TRIAL_GAMES", 3)


def run(file, output="new.rules", onto=None, force=False):
    file = json.dumps(file) if isinstance(file, dict) else str(file)
    import_.command(file, Path(output), onto, force)
    return Path(output).read_text(encoding="utf-8")


def state_of(path):
    return json.loads(export(load_rules(path), "json").text)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def with_blocks(exported, **groups):
    """An exported file whose saved state someone has changed."""
    head, _, state = exported.rpartition("```json\n")
    state = json.loads(state.partition("\n")[0])
    state["mechanics"] |= {group.replace("_", "-"): held for group, held in groups.items()}
    return f"{head}```json\n{json.dumps(state)}\n```\n"


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("*.md")))
def test_every_sample_imports_and_keeps_its_state(sample):
    text = run(SAMPLES / sample)
    assert ("\nremix " in text) == sample.startswith("known-")
    assert formatted(read(Path("new.rules"))) == text
    given, exported = read_design(SAMPLES / sample).state.data(), state_of("new.rules")
    if sample == "known-cheat-0.5.0.md":
        given["mechanics"] |= {"core-mechanic": ["hand-management"], "timing": ["take-turns"]}
    # Answers and a narrative are written from the rules where the design has none.
    assert {key: exported[key] for key in given if given[key] or key not in ("answers", "narrative")} == {
        key: given[key] for key in given if given[key] or key not in ("answers", "narrative")
    }
    if given["mechanics"]:
        accepted(export(load_rules("new.rules")).text)


def test_the_real_command_reports_on_standard_error_and_the_game_validates():
    text = (SAMPLES / "saved-0.3.0.md").read_text(encoding="utf-8").replace('"bidding"', '"bidding","juggling"')
    Path("saved.md").write_bytes(("\ufeff" + text + "thanks!\n").replace("\n", "\r\n").encode())
    done = cardwright("import", "saved.md", "-o", "my-game.rules")
    assert (done.returncode, done.stdout) == (0, "")
    for words in ('Left out the block "juggling"', 'Moved the block "real-time span"', '"debrief"'):
        assert words in done.stderr
    assert done.stderr.startswith("You get a starter game") and done.stderr.splitlines()[2] == "For you to decide"
    assert cardwright("validate", "my-game.rules", "--trials", "6").stdout.startswith("my-game.rules: OK, 6 random")
    assert load("my-game.rules").title == "My game"


def test_a_link_brings_its_questions():
    remix = write("asks.rules", 'language 1\nremix "Asks" of cuttle\n    talk about "Was {{this}} fun?"\n')
    run(export(load_rules(remix), "link").text.strip())
    game = load_rules("new.rules")
    assert [game.say(text) for text in game.merged.card["talk about"]] == ["Was {this} fun?"]
    assert state_of("new.rules")["mechanics"] == CUTTLE


def test_hostile_words_stay_text():
    words = 'x" {goal} \\" # “q” }{ \u2028use bidding \x1b[31m'
    page = (SAMPLES / "known-mendikot.md").read_text(encoding="utf-8")
    for old in ("Mendikot —", "Traditional", "Two partnerships", "Prepare", "a 52-card pack"):
        page = page.replace(old, f"{words} {old}", 1)
    run(write("game.md", page))
    design, game = read_design("game.md"), load_rules("new.rules")
    assert game.merged.title.text == design.title and "{goal}" in design.title
    assert game.say(game.merged.card["introduction"][0]) == design.card.introduction
    assert state_of("new.rules")["mechanics"] == design.state.mechanics
    run({"narrative": f"{words}\nuse bidding", "answers": {words: {words: words}}}, "other.rules")
    assert state_of("other.rules")["narrative"] == f"{words}\nuse bidding"
    assert state_of("other.rules")["mechanics"] == {}


def test_nothing_is_written_for_what_is_no_design_or_no_game():
    with pytest.raises(RulesError):
        run(write("notes.txt", "hello"))
    with pytest.raises(RulesError):
        run({"mechanics": CUTTLE}, onto="no-such-game")
    with pytest.raises(Refusal, match="cannot have one loser"):
        run({"victory-condition": "one-loser", "player-interaction": "fully-cooperative"})
    with pytest.raises(Refusal, match="Cuttle does not play") as caught:
        run(CUTTLE | {"core-mechanic": []}, onto="cuttle")
    assert "left a player with no move" in caught.value.diagnostics[0].problem
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]


def test_a_file_is_replaced_only_by_force_and_never_one_that_the_game_is_made_from():
    write("new.rules", "mine")
    with pytest.raises(Refusal, match="--force"):
        run(CUTTLE)
    assert Path("new.rules").read_text() == "mine"
    before = run(CUTTLE, onto="cuttle", force=True)
    write("above.rules", 'language 1\nremix "Above" of new\n')
    for onto in ("new.rules", "new", "above.rules"):
        with pytest.raises(Refusal, match="is made from"):
            run(CUTTLE, onto=onto, force=True)
    with pytest.raises(Refusal, match="is made from"):
        run(write("canvas.json", "{}"), "canvas.json", force=True)
    assert Path("new.rules").read_text(encoding="utf-8") == before


def test_a_remix_finds_its_base_from_where_it_is_written(tmp_path, monkeypatch):
    write('my games/a "b".rules'.replace('"', "'"), 'language 1\nremix "Mine" of cuttle\nsetting hand-limit = 6\n')
    write("out/cuttle.rules", "not the bundled game")
    run(CUTTLE, "out/one.rules", onto="my games/a 'b'.rules")
    run(CUTTLE, "out/two.rules", onto="cuttle")
    assert "of cuttle" in run(CUTTLE, "cuttle.rules", onto="cuttle")
    monkeypatch.chdir(GAMES)
    limits = [
        load(tmp_path / name).settings["hand-limit"] for name in ("out/one.rules", "out/two.rules", "cuttle.rules")
    ]
    assert limits == ["6", "8", "8"]


def test_an_exported_game_with_changed_blocks_keeps_its_rules_and_options():
    variant = Variant(settings={"hand-limit": "6"}, without=("Scuttle",))
    exported = export(load_rules("cuttle", variant), "markdown", variant).text
    assert "of cuttle" in run(write("changed.md", with_blocks(exported, victory_condition="most-points")))
    game = load("new.rules")
    assert game.settings["hand-limit"] == "6" and "Most points" in game.titles and "Scuttle" not in game.titles


def test_options_that_change_or_drop_cards_come_back_as_lines_about_cards():
    changed = {"grave-robber.cost": "+3", "Grave-Robber.copies": "1", "Slinger.tags": "Creature, Guard"}
    variant = Variant(settings=changed, without=("card Scrap Hound",))
    before = load_rules("skirmish", variant)
    run(write("cards.md", export(before, "markdown", variant).text))
    cards = [
        {card.name: (card.copies, card.attributes) for card in game.cards.values()}
        for game in (before, load_rules("new.rules"))
    ]
    assert cards[0] == cards[1] and cards[1]["Grave Robber"][0] == 1 and "Scrap Hound" not in cards[1]


def test_rules_that_only_the_export_holds_are_written_beside_the_remix():
    write("gone/first.rules", 'language 1\nremix "First" of cuttle\nsetting hand-limit = 6\n')
    write("gone/second.rules", 'language 1\nremix "Second" of "../gone/first"\nsetting first-hand = 4\n')
    write("changed.md", with_blocks(export(load_rules("gone/second.rules")).text, information="full-information"))
    shutil.rmtree("gone")
    run("changed.md")
    assert sorted(path.name for path in Path().glob("*.rules")) == ["new-base-2.rules", "new-base.rules", "new.rules"]
    settings = load("new.rules").settings
    assert (settings["hand-limit"], settings["first-hand"]) == ("6", "4")
    assert "Open hands" in load("new.rules").titles


def test_a_starter_goes_round_the_loop_again():
    run({"core-mechanic": ["drafting"]}, "first.rules")
    canvas = {"core-mechanic": ["trick-taking"], "victory-condition": "race-to-finish", "timing": ["take-turns"]}
    run(canvas | {"player-interaction": "team-vs-team"}, "second.rules", onto="first.rules")
    second = load("second.rules")
    assert (second.players, second.settings["trick-points"], second.settings["goal"]) == (4, "10", "60")
    assert not {"Lay a card", "The end", "Plain turn", "Draft"} & set(second.titles)
    run({"core-mechanic": ["drafting"]}, "third.rules", onto="second.rules")
    assert set(load("third.rules").titles) == set(load("first.rules").titles)


@pytest.mark.parametrize(
    ("group", "title"), [("victory-condition", "The end"), ("information", "Looking"), ("timing", "Plain turn")]
)
def test_a_plain_rule_stands_in_for_a_block_that_left_and_goes_when_one_arrives(group, title):
    fewer = {key: held for key, held in CUTTLE.items() if key != group}
    run(fewer, "fewer.rules", onto="cuttle")
    assert title in load("fewer.rules").titles and state_of("fewer.rules")["mechanics"] == fewer
    run(CUTTLE, onto="fewer.rules")
    assert title not in load("new.rules").titles


def test_a_game_keeps_its_own_end_under_another_way_to_win():
    blocks = state_of("go-fish")["mechanics"] | {"victory-condition": "fewest-points"}
    blocks["core-mechanic"].append("wild-cards")
    text = run(blocks, onto="go-fish")
    assert "\nvalue finished = " in text and ", played from\n" in text


def test_a_file_whose_contents_say_that_it_uses_itself_is_still_imported():
    exported = export(load_rules("cuttle")).text
    looped = exported.replace("cardwright source 1\n", 'cardwright source 1\nfile 1 uses file 1 as "cuttle"\n')
    assert looped != exported and 'remix "Cuttle" of cuttle\n' in run(write("looped.md", looped))
