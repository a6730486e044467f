"""A clone whose files Git has given Windows line ends."""

import pytest

from cardwright.dsl import source
from cardwright.dsl.load import Variant, load_rules
from cardwright.export.formats.read import parse_design
from cardwright.export.incoming.base import base_for
from cardwright.export.outgoing.export import export


@pytest.mark.parametrize("name", ["cuttle", "cuttle-v17"])
def test_knows_its_own_games_in_an_export(tmp_path, monkeypatch, name):
    exported = export(load_rules(name)).text
    for path in source.bundled_games().values():
        (tmp_path / path.name).write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode())
    monkeypatch.setattr(source, "GAMES", tmp_path)
    assert export(load_rules(name)).text == exported
    embedded = parse_design(exported, "game.md").embedded
    base = base_for(embedded.source, Variant(), tmp_path / "elsewhere" / "new.rules")
    assert (base.reference, base.companions) == (name, {})
