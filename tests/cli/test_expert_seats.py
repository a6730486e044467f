import json

import pytest

COIN = """language 1
game "Coin"
    players 2
block take turns
    turn "Turn"
        take an action
    action win "Win"
        winner is me
    action lose "Lose"
        loser is me
"""


@pytest.fixture(autouse=True)
def coin(tmp_path):
    (tmp_path / "coin.rules").write_text(COIN)


def test_an_expert_sits_at_the_table_and_says_when_it_is_only_a_bot(run):
    output = " ".join(run("play coin.rules --seats expert,human --plain", ["quit"]).split())
    assert "the expert plays as the bot does" in output and "Seat 0 wins" in output


def test_whoever_beats_the_bot_is_offered_the_expert(run):
    assert "`expert`" in run("play coin.rules --plain", ["win", "quit"])
    assert "`expert`" not in run("play coin.rules --plain", ["lose", "quit"])


def test_a_playtest_takes_experts(run):
    report = json.loads(run("playtest coin.rules --seats expert:20,random --games 10 --json"))
    assert report["wins"] == [10, 0] and report["game"]["seats"] == ["expert:20", "random"]
    assert run.errors.count("plays as the bot does") == 1
