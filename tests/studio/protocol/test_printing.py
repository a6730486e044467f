import base64

import pytest

from cardwright.studio.server.folder import Folder
from tests.studio.paper.printed import RULES, game_in, png
from tests.studio.support import Refused

CARDS = "Name,Cost,Picture\nWolf,1,art/wolf.png\nRat,2,rat.png\n"
PROJECT = {"main": "small.rules", "files": {"small.rules": RULES, "cards.csv": CARDS}}
USUAL = {"project": PROJECT, "size": "poker", "paper": "a4", "parts": ["cards"], "pictures": {}}


def test_the_page_prints_with_the_pictures_that_it_holds(ask):
    assert ask("rules.check", project=PROJECT)["pictures"] == ["art/wolf.png", "rat.png"]
    held = ask("printing.picture", data=base64.b64encode(png()).decode())
    made = ask("printing.pages", **USUAL | {"pictures": {"art/wolf.png": held}})
    assert made["summary"] == "2 cards on 1 sheet" and held["address"] in made["style"] and made["body"][0] == "div"
    assert [each["problem"] for each in made["diagnostics"]] == ['the picture of Rat, "rat.png", has not been added']
    assert ask("printing.picture", data="!") == {"problem": "is damaged"}
    with pytest.raises(Refused):
        ask("printing.pages", **USUAL | {"size": "huge"})


def test_changed_cards_are_told_from_the_version_before_the_edits(ask):
    before = {"main": "small.rules", "files": PROJECT["files"] | {"cards.csv": CARDS.replace("Rat,2", "Rat,3")}}
    assert ask("printing.choices", project=PROJECT, original=PROJECT)["earlier"] is None
    assert ask("printing.choices", project=PROJECT, original=before)["earlier"] == "the version before your edits"
    made = ask("printing.pages", **USUAL, changed=True, original=before, as_file=True)
    assert made["withdrawn"] == ["Rat"] and "Rat" in made["text"] and "Wolf" not in made["text"]


def test_the_local_studio_gives_only_pictures_from_under_the_games_folder(tmp_path):
    game_in(tmp_path / "game")
    for name in ("game/wolf.png", "other.png"):
        (tmp_path / name).write_bytes(png())
    folder = Folder(tmp_path)
    assert folder.picture("game/small.rules", "wolf.png")["address"].startswith("data:image/png;base64,")
    assert folder.picture("game/small.rules", "../other.png") == {"problem": "is outside the game's folder"}
    assert "not a PNG" in folder.picture("game/small.rules", "cards.csv")["problem"]
    assert "outside" in Folder(tmp_path / "game").picture("../small.rules", "other.png")["problem"]
