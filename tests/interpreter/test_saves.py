"""Saves. Those in tests/data/saves were written by a release, and every later one must open them."""

import json
import random

import pytest

import cardwright
from cardwright.dsl import source
from tests.support import DATA

SAVES = DATA / "saves"
ENDS = json.loads((SAVES / "ends.json").read_text())


@pytest.mark.parametrize("name", ENDS)
def test_a_kept_save_opens_whole_with_no_rules_file(name, monkeypatch):
    monkeypatch.setattr(source, "read", lambda *_: pytest.fail("a rules file was read"))
    text, end = (SAVES / name).read_text(), ENDS[name]
    state = cardwright.restore(text)
    assert state.history == [played["move"] for played in json.loads(text)["moves"]]
    assert [state.cards("hand", seat) for seat in range(state.game.players)] == end["hands"]
    assert [state.value("score", seat) for seat in range(state.game.players)] == end["scores"]
    assert (state.outcome and list(state.outcome.winners)) == end["winners"]


def test_a_save_does_not_depend_on_the_random_generator():
    saved = json.loads((SAVES / "format-1/cuttle.json").read_text())
    assert any(played.get("chance") for played in saved["moves"])
    state, reseeded = (cardwright.restore(json.dumps(saved | {"seed": seed})) for seed in (saved["seed"], 12345))
    assert state.view(0) == reseeded.view(0) and state.cards("deck") == reseeded.cards("deck")


def test_a_restored_game_has_its_options_and_goes_on_alike():
    game = cardwright.load("pig", players=3, settings=dict.fromkeys(list(cardwright.load("pig").settings)[:1], "30"))
    state, chance = game.start(seed=4), random.Random(1)
    for _ in range(6):
        state.play(state.random_move(chance))
    restored = cardwright.restore(state.save())
    for each in (state, restored):
        each.play("roll")
    assert restored.slots == state.slots and restored.game.settings == game.settings


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cardwright_save": 2}, "newer Cardwright"),
        ({"cardwright_save": True}, "not a Cardwright save"),
        ({"files": []}, '"files" is missing or of the wrong kind'),
        ({"files": [{"name": "x.rules", "text": "language 1", "links": {"y": 3}}]}, "rules files is missing"),
        ({"files": [{"name": "x.rules", "text": "nonsense"}]}, "damaged in its rules"),
        ({"players": 0}, "damaged in its rules"),
        ({"seed": None}, '"seed"'),
        ({"chance": [["AC"]]}, "damaged in its start"),
        ({"position": {"hand": 7}}, "damaged in its start"),
        ({"moves": [{"move": "pass"}]}, "damaged in move 1"),
        ({"moves": [{"move": "draw", "chance": [3]}]}, "damaged in move 1"),
    ],
)
def test_a_damaged_save_gets_a_clear_error(change, message):
    saved = json.loads((SAVES / "format-1/cuttle.json").read_text())
    with pytest.raises(cardwright.SaveError, match=message):
        cardwright.restore(json.dumps(saved | change))


@pytest.mark.parametrize("text", ["", "[]", '{"cardwright_save": 1, "fi', b"\xff\xfe\x00", "[" * 100_000], ids=range(5))
def test_text_that_is_no_save(text):
    with pytest.raises(cardwright.SaveError, match="not a Cardwright save"):
        cardwright.restore(text)


COPIES = json.loads((SAVES / "copies" / "ends.json").read_text())


@pytest.mark.parametrize("name", COPIES)
def test_a_bare_name_in_a_kept_save_means_the_copy_that_it_meant(name):
    state, end = cardwright.restore((SAVES / "copies" / name).read_text()), COPIES[name]
    assert state.history == cardwright.restore(state.save()).history == end["history"]
    assert [[zone, owner, state.cards(zone, owner)] for zone, owner, _ in end["piles"]] == end["piles"]
    assert (state.outcome and list(state.outcome.winners)) == end["winners"]
    machine, found = state.game.machine, []
    for track in (track for track in machine.program.tracks if track.owner == "card"):
        for card, called in enumerate(state.game.cards):
            zone, owner = machine.program.zones[machine.read(state.slots, "WHERE", card)]
            if value := machine.read(state.slots, "NUMBERS", machine.program.first_slot[track] + card):
                found.append([f"{zone.name} {owner}", called, track.name, value])
    assert sorted(found) == end["tracks"]
