import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardwright import load
from cardwright.cli.app import app
from cardwright.playtest.balance import search
from cardwright.workbench.errors import Refusal
from tests.playtest.balance.stalls import CARDS, RULES

QUICK = ["--vary", "cost", "--seats", "random", "--games", "800", "--jobs", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in", "out"):
        Path(name).mkdir()
    Path("in/cards.csv").write_text(CARDS + '"Chef\'s ""Kiss""",3,1,6,Red\n')
    Path("in/stalls.rules").write_text(RULES.format(cards='cards from "cards.csv"'))
    Path("in/mine.rules").write_text('language 1\nremix "Mine" of stalls\n')


def run(*arguments):
    return CliRunner().invoke(app("balance"), ["balance", *arguments], catch_exceptions=False)


def test_the_remix_is_the_game_that_was_measured_from_any_folder():
    options = ["--set", "hand-size=4", "--set", "stall 2.Yield=+2", "--without", "card Stall 6", "--json"]
    report = json.loads(run("in/mine.rules", *QUICK, *options, "-o", "out/new.rules").stdout)
    assert [(each["name"], each["before"], each["after"]) for each in report["changes"]] == [
        ("Chefs-Kiss.cost", "1", "6")
    ]
    text = Path("out/new.rules").read_text()
    assert [line for line in text.splitlines() if line and line[0] != "#"] == [
        "language 1",
        'remix "Mine, balanced" of "../in/mine.rules"',
        'without card "Stall 6"',
        "setting hand-size = 4",
        'card "Stall 2"',
        "    yield 2",
        'card "Chef\'s \\"Kiss\\""',
        "    cost 6  # was 1",
    ]
    assert f'Worth of Chef\'s "Kiss": {100 * report["cards"][0]["before"]["value"]:+.1f} pts' in text
    assert load("out/new.rules").rules.cards["chefs-kiss"].attributes["cost"] == 6


@pytest.mark.parametrize(
    ("game", "output", "problem"),
    [
        ("in/mine.rules", "in/stalls.rules", "exists already"),
        ("in/mine.rules", "nowhere/new.rules", "there is no folder"),
        ("in/mine.rules", "new.csv", "ends in .rules"),
        ("in/duel.rules", "in/skirmish.rules", "would take the place of the game"),
    ],
)
def test_a_bad_name_is_refused_before_any_game_is_played(game, output, problem, monkeypatch):
    Path("in/duel.rules").write_text('language 1\nremix "Duel" of skirmish\n')
    monkeypatch.setattr(search, "balance", None)
    with pytest.raises(Refusal, match=problem):
        run(game, *QUICK, "-o", output)


def test_a_name_that_is_taken_meanwhile_loses_neither_file(monkeypatch):
    real = search.balance

    def overtaken(*arguments):
        Path("new.rules").write_text("precious")
        return real(*arguments)

    monkeypatch.setattr(search, "balance", overtaken)
    with pytest.raises(Refusal, match='exists already.*the remix is in "new-2.rules"'):
        run("in/mine.rules", *QUICK, "-o", "new.rules")
    assert Path("new.rules").read_text() == "precious"
    assert load("new-2.rules").title == "Mine, balanced"


def test_no_remix_is_called_balanced_if_nothing_was_changed():
    done = run("in/mine.rules", *QUICK, "--games", "10", "--json", "-o", "new.rules")
    assert (done.exit_code, json.loads(done.stdout)["changes"]) == (0, [])
    assert "the search changed nothing" in done.stderr and load("new.rules").title == "Mine"
    assert "balanced" not in Path("new.rules").read_text(encoding="utf-8").lower()
