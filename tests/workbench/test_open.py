"""`cardwright.load` opens whatever a command does."""

import subprocess
import sys

import pytest

import cardwright
from cardwright.dsl.load import Variant, load_rules
from cardwright.export.outgoing.export import export


def test_load_opens_an_export_and_lays_the_options_over_its_own(tmp_path):
    variant = Variant(None, {"hand-limit": "6"}, ("Scuttle",))
    path = tmp_path / "cuttle.md"
    path.write_bytes(export(load_rules("cuttle", variant), "markdown", variant).text.encode())
    kept = cardwright.load(path)
    assert (kept.title, kept.settings["hand-limit"]) == ("Cuttle", "6") and "Scuttle" not in kept.titles
    for name in ("hand-limit", "Hand-Limit"):
        laid_over = cardwright.load(str(path), settings={name: 7}, without=["Draw"])
        assert laid_over.start(1).value("hand-limit") == 7 and {"Scuttle", "Draw"}.isdisjoint(laid_over.titles)
    with pytest.raises(cardwright.RulesError, match="not 3"):
        cardwright.load(path, players=3)


def test_a_rules_file_loads_without_the_readers_of_exports():
    code = "import sys, cardwright; cardwright.load('cuttle'); print([m for m in sys.modules if 'export' in m])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "cardwright.export" not in done.stdout
