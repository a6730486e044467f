"""What people stored with a release opens whole, and what their programs and remixes use is still there."""

import gzip
import json
from dataclasses import asdict
from functools import cache

import pytest

import cardwright
from cardwright.dsl import source
from cardwright.dsl.load import load_rules
from cardwright.interpreter.examples import run_example
from cardwright.workbench.transfer.sharing import game_in_link
from tests.releases import records
from tests.releases.records import FROZEN, as_json

LATER = sorted(FROZEN.glob("[0-9]*"))  # the files of 1.0 lie in the folder itself
RULES = [file for release in (FROZEN, *LATER) for file in sorted(release.glob("*/*.rules"))]
BUNDLED = [file for file in RULES if file.parent.name == "games"]


def shown(file):
    return file.relative_to(FROZEN).as_posix()


def kept(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def each_of(name):
    """A case for each entry of that file in each release."""
    return [
        pytest.param(release, key, entry, id=f"{release.name}/{key}")
        for release in LATER
        for key, entry in kept(release, name).items()
    ]


@cache
def all_played(release):
    with gzip.open(release / "played.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def played(file):
    wanted = (file.parent.name, file.stem)
    found = [each for each in all_played(file.parents[1]) if (each.get("folder", "games"), each["game"]) == wanted]
    assert found
    return found


def replay(game, record):
    state = game.start(record["seed"])
    for seat, count, move in record["decisions"]:
        assert (state.player, len(state.legal_moves())) == (seat, count)
        state.play(move)
    assert as_json(asdict(state.outcome)).items() >= record["outcome"].items()


def replay_all(rules, games):
    for players in {record["players"] for record in games}:
        game = cardwright.load(rules, players=players)
        assert not any(run_example(game, example) for example in game.rules.examples)
        for record in (record for record in games if record["players"] == players):
            replay(game, record)


@pytest.mark.parametrize("file", RULES, ids=shown)
def test_a_frozen_file_plays_as_it_did(file):
    replay_all(file, played(file))


@pytest.mark.parametrize("file", BUNDLED, ids=shown)
def test_a_bundled_game_keeps_its_names_and_its_play(file):
    then, now = load_rules(file).merged, load_rules(source.bundled_games()[file.stem]).merged
    assert now.title.text == then.title.text
    assert set(records.names(now)) >= set(records.names(then))
    if [each.text for each in now.source.family()] != [each.text for each in then.source.family()]:
        replay_all(source.bundled_games()[file.stem], played(file))


@pytest.mark.parametrize("release", LATER, ids=shown)
def test_a_line_of_each_form_is_read_as_it_was(release):
    lines = [line for lines in kept(release, "lines.json").values() for line in lines]
    assert [[start, line, records.reading(start, line)] for start, line, _ in lines] == lines


@pytest.mark.parametrize("release", LATER, ids=shown)
def test_the_library_keeps_its_names(release):
    now, then = records.library_names(), kept(release, "blocks.json")
    assert [(id, name) for id, names in then.items() for name in names if name not in now[id]] == []


@pytest.mark.parametrize(
    "export", [file for file in sorted(FROZEN.glob("**/exports/*.md")) if file.stem != "signs"], ids=shown
)
def test_a_frozen_export_opens_as_its_game(export):
    (file,) = export.parents[1].glob(f"*/{export.stem}.rules")
    replay(cardwright.load(export), played(file)[0])


@pytest.mark.parametrize(("release", "name", "end"), each_of("saves.json"))
def test_a_frozen_save_opens_where_it_stopped_with_no_other_file(release, name, end, monkeypatch):
    monkeypatch.setattr(source, "read", lambda *_: pytest.fail("a rules file was read"))
    state = cardwright.restore((release / "saves" / f"{name}.json").read_bytes())
    assert as_json(records.position(state)) == end


@pytest.mark.parametrize(("release", "name", "cards"), each_of("cards.json"))
def test_a_frozen_card_list_gives_the_same_cards(release, name, cards):
    now = records.cards(cardwright.load(release / f"{name}.rules"))
    assert [{key: card[key] for key in then} for card, then in zip(now, cards, strict=True)] == cards


@pytest.mark.parametrize(("release", "name", "link"), each_of("links.json"))
def test_a_frozen_link_gives_its_files_and_its_game(release, name, link):
    file, game = release / f"{name}.rules", game_in_link(link)
    assert game.files == {each.name: each.read_bytes() for each in file.parent.glob(f"{file.stem}.*")}
    replay(cardwright.load(game.source()), played(file)[0])


@pytest.mark.long
@pytest.mark.parametrize(("release", "name", "program"), each_of("programs.json"))
def test_a_program_from_an_earlier_manual_runs(release, name, program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(program, names)  # each asserts what it shows
    assert "cardwright" in names


@pytest.mark.parametrize("release", LATER, ids=shown)
def test_no_name_flag_code_or_key_that_was_offered_is_gone(release):
    now, then = records.offered(), kept(release, "offered.json")
    assert [(of, name) for of, names in then.items() for name in names if name not in now.get(of, ())] == []


@pytest.mark.parametrize("release", LATER, ids=shown)
def test_each_call_that_worked_still_fits(release):
    today = records.signatures()
    for name, then in kept(release, "signatures.json").items():
        now = today[name]
        assert now["positional"][: len(then["positional"])] == then["positional"], name
        assert set(now["all"]) >= set(then["all"]) and set(now["required"]) <= set(then["required"]), name
