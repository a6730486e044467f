import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source, find
from cardwright.playtest.lab.measures.blind_spots import resignations, underrated
from tests.playtest.lab.made_up import report, wins
from tests.playtest.lab.small import RACE, race_with, said

SIGNAL = race_with('action signal "Signal"\n    pick shown: my hand\n    reveal shown to others\n')
CHALLENGE = race_with("""
    reaction doubt "Doubt"
        answers wait
        ask others, who may say believe
        if no King in actor's hand
            move actor's table to deck
""")


def found(game):
    rules = load_rules(Source("race.rules", game) if "\n" in game else find(game))
    assert not resignations(rules)
    return {each.moves: each.rules for each in underrated(rules)}


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("kuhn-poker", {"bluffs": ["Bet", "Call"]}),
        ("cheat", {"bluffs": ["Claim"]}),
        ("mini-hanabi", {"hints": ["Colour hint", "Number hint"]}),
        (CHALLENGE, {"bluffs": ["Wait"]}),
        (f"{RACE}block bluffing\n", {"bluffs": []}),
        (SIGNAL.replace("players 2", "players 4\nteams 2"), {"hints": ["Signal"]}),
        *((game, {}) for game in (SIGNAL, "go-fish", "pig", "oh-hell", "cuttle-partners", "skirmish")),
    ],
    ids=range(12),
)
def test_bluffs_and_hints_are_found_in_the_rules(game, expected):
    assert found(game) == expected


def test_the_report_warns_of_them():
    text = said(report(wins(5, 5), "kuhn-poker"), "underrated")
    assert text.startswith('The rules leave room for bluffs (see "Bet" and "Call"), which bots underrate')
