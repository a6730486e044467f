"""Every bundled game, now and to come."""

import json

import pytest

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source, bundled_games
from cardwright.export.incoming.reopen import reopen
from cardwright.export.outgoing.export import export
from tests.export.builder import KNOWN, accepted, open_game, sample


@pytest.mark.parametrize("name", bundled_games())
def test_boardgamebuilder_accepts_the_export(name):
    rules = load_rules(name)
    text = export(rules).text
    game, state = accepted(text)
    if name in KNOWN:
        assert state["mechanics"] == KNOWN[name]["design"]
        assert game["players"] == KNOWN[name]["players"]
    assert json.loads(export(rules, "json").text) == state
    assert all(f"@{block.palette.display}" in state["narrative"] for block in rules.merged.blocks)
    assert export(load_rules(*reopen(Source("game.md", text), Variant()))).text == text


def test_cuttle_has_the_blocks_of_the_tools_own_download():
    _, state = accepted(export(load_rules("cuttle")).text)
    assert state["mechanics"] == open_game(sample("known-cuttle").encode())["mechanics"]
