"""The stand-ins for boardgameBuilder's readers do what the tool is described as doing."""

import pytest

from tests.export.builder import KNOWN, Crashed, Refused, open_game, propose, sample

CUTTLE = sample("known-cuttle")


@pytest.mark.parametrize("game", ["cuttle", "mendikot"])
def test_a_known_game_opens_and_is_filed_as_a_change(game):
    data = sample(f"known-{game}").encode()
    assert open_game(data)["mechanics"] == propose(data)["mechanics"] == KNOWN[game]["design"]
    assert propose(data)["changes"] == game


def test_an_old_game_file_opens_but_is_refused():
    data = sample("known-cheat-0.5.0").encode()
    assert open_game(data)["mechanics"]["information"] == "bluffing"
    with pytest.raises(Refused, match="missing: shows"):
        propose(data)


@pytest.mark.parametrize(
    "name, timing",
    [("saved-0.26.0", ["take-turns"]), ("saved-empty-0.26.0", None), ("saved-0.3.0", ["real-time-span"])],
)
def test_a_save_opens_and_crashes_the_wiki(name, timing):
    assert open_game(sample(name).encode())["mechanics"].get("timing") == timing
    with pytest.raises(Crashed):
        propose(sample(name).encode())


@pytest.mark.parametrize(
    "old, new",
    [
        ("\n", "\r\n"),
        ("}\n```\n", "}\n```\nmore"),
        ("```json", "```json "),
        ("## Its", "x```json\n## Its"),
        (": 0", ": NaN"),
    ],
)
def test_open_game_refuses(old, new):
    with pytest.raises(Refused):
        open_game(CUTTLE.replace(old, new).encode())


@pytest.mark.parametrize(
    "old, new",
    [
        ("# Cuttle", "\ufeff# Cuttle"),
        ("Two players build", "Two players MUST build"),
        ("How often", "Was it good? How often"),
        ("A hand is limited", "\nA hand is limited"),
        ("hidden hands\n", "hidden hands; bluffing\n"),
        ("- Information visibility", "- Information"),
        ("- Time: 15 min\n", ""),
        ("Two players build", "x" * 4000),
    ],
)
def test_propose_refuses(old, new):
    with pytest.raises(Refused):
        propose(CUTTLE.replace(old, new).encode())
