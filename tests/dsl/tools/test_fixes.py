"""A fix that is offered at a click mends the file."""

import pickle
from collections import Counter

import pytest

from cardwright.dsl.load import diagnose
from cardwright.dsl.source import Source
from cardwright.dsl.tools.fixes import fix_for
from tests.dsl.tools.mending import mended, outcomes

GAME = """language 1

game "Tiny"
    players 2
    time "15"

card "Grave Robber", 4 copies
    cost 2
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
track score: each player
setting goal = 3
use take turns
block race "Winning"
    action take "Take 🃏"
        says "पत्ता 🃏 up to {goal}."
        only if count of deck is above goal
        move top of deck to my hand  # 🃏
        add count of my hand to my score
        move Grave-Robber in deck to my hand
    ending "Goal"
        when my score is at least goal
        winner is me
extend ending "Goal"
    says "Win."
"""
KNOWN = {(each.line, each.code) for each in diagnose(Source("tiny.rules", GAME))}


@pytest.mark.parametrize(
    ("right", "wrong", "title"),
    [
        ("to my hand  #", "to my hnad  #", "Change to “hand”"),
        ("zone deck", "zone dcek", "Change to “deck”"),
        ("{goal}", "{gaol}", "Change to “goal”"),
        ("{goal}", "3", "Change to “{goal}”"),
        ("move top", "mvoe top", "Change to “move”"),
        ("score is at least goal", "score>=goal", "Change to “is at least”"),
        ("deck to my hand  #", "deck my hand  #", "Add “to”"),
        ("track score:", "track score", "Add a colon"),
        ("top of deck", "top of the deck", "Take out “the”"),
        ("at least goal", "at least goal:", "Take out a colon"),
        ('"Win."', '"Win.', 'Change to "Win."'),
        ('"15"', "15", 'Change to “"15"”'),
        ('race "Winning"', "race Winning", 'Change to “race "Winning"”'),
        ('extend ending "Goal"', 'extend ending "Gaol"', "Change to “Goal”"),
        ("add count of my hand", "add my hand", "Add “count of”"),
        ("move Grave-Robber", "move Grave Robber", "Change to “Grave-Robber”"),
        ("        winner", "       winner", "Line it up"),
        ("        add", "          add", "Line it up"),
        ("language 1\n\n", "", "Add “language 1”"),
        ("cost 2", "cost: 2", "Change to “cost 2”"),
    ],
)
def test_one_click_restores_the_file(right, wrong, title):
    assert GAME.count(right) == 1
    source = Source("tiny.rules", GAME.replace(right, wrong))
    first = next(each for each in diagnose(source) if (each.line, each.code) not in KNOWN)
    assert fix_for(first).title.replace("“", "").replace("”", "") == title.replace("“", "").replace("”", "")
    assert mended(source, KNOWN, clicks=1) == (GAME, [])


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("goal = 3", "goal = 2.5"), ("move top of deck", "move 2 of deck"), ("cost 2", "when this dies\n        draw 1")],
)
def test_a_guess_is_not_offered(right, wrong):
    errors = [each for each in diagnose(Source("tiny.rules", GAME.replace(right, wrong))) if each.severity == "error"]
    assert errors[0].fix and fix_for(errors[0]) is None


def test_the_advice_of_a_diagnostic_stays_plain_text():
    [found, *_] = diagnose(Source("tiny.rules", GAME.replace("zone deck", "zone dcek")))
    assert type(found.fix) is str
    assert pickle.loads(pickle.dumps(found)).mend == found.mend


@pytest.mark.long
def test_mutants_of_bundled_games_are_mended():
    games = ("pig", "hearts", "go-fish", "cuttle-traditional", "courtiers")
    found = Counter(outcome for game in games for _, outcome, _ in outcomes(game, 8))
    assert found["still wrong"] == 0
    assert found["restored"] >= 0.9 * found.total()
