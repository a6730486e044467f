import json

import pytest

from cardwright.cli.app import app
from cardwright.workbench.errors import Refusal
from tests.dsl.cardlist.lists import DUEL, written
from tests.support import cardwright, in_process


def test_the_command_lists_and_writes(tmp_path):
    game = written(tmp_path, DUEL + "Cards,1,1,1,\x1b[2J\n")
    listing = cardwright("cards", game, "--set", "5Stars.cost=9", "--without", "card Grave Robber").stdout
    assert "Chefs-Kiss" in listing and "cost 9" in listing and 'card "Cards"' in listing
    assert "Robber" not in listing and "\x1b" not in listing
    done = in_process("cards", game, "--json", "--csv", tmp_path / "out.csv")
    assert json.loads(done.stdout)["cards"][1]["attributes"] == {"cost": 1, "points": 1}
    assert "5 Stars,3,4,6,'=1+1\n" in (tmp_path / "out.csv").read_text()
    for own in (game, tmp_path / "cards.csv"):
        before = own.read_bytes()
        assert in_process("cards", game, "--csv", own).returncode == 1 and own.read_bytes() == before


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
