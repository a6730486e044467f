import json
import re

import pytest

from tests.playtest.balance.stalls import CARDS, RULES, stalls
from tests.studio.support import Refused, copy_of, project_of, remix_of

LISTED = project_of(RULES.format(cards='cards from "cards.csv"'), cards_csv=CARDS)


def test_the_choices_are_the_numbers_that_rules_use(ask):
    numbers = ask("balance.choices", project=LISTED)["numbers"]
    assert [(each["label"], each["low"], each["high"], each["now"]) for each in numbers] == [
        ("Cost", 0, 9, ""),
        ("Yield", 1, 9, ""),
        ("Hand size", 1, 6, "3"),
    ]
    assert numbers[0]["cards"][0] == {"name": "Stall-1.cost", "label": "Stall 1"}


def test_a_search_gives_its_changes_and_speaks_of_no_flag(ask):
    game = stalls(Bargain=(1, 6))
    run = ask("balance.start", project=project_of(game), vary=["cost"], games=800, who="random")
    while not (step := ask("balance.advance", run=run))["report"]:
        assert 0 <= step["progress"]["share"] <= 1
    report = step["report"]
    assert report["values"] == {"Bargain.cost": "6"}
    assert report["improved"] and [each["key"] for each in report["sections"]] == ["changes", "measures", "cards"]
    assert not re.search(r"--\w|seat \d", json.dumps(report | {"json": ""}))


def test_a_stopped_search_goes_on_only_if_the_same_one_is_started_again(ask, monkeypatch):
    monkeypatch.setattr("cardwright.studio.protocol.balance.SLICE_SECONDS", 0)

    def start(seed=0):
        return ask("balance.start", project=LISTED, vary=["cost"], games=100, seed=seed, who="random")

    def played(run):
        return ask("balance.advance", run=run)["progress"]["played"]

    def report(run):
        while not (step := ask("balance.advance", run=run))["report"]:
            pass
        return step["report"]

    whole, run = report(start()), start()
    while (reached := played(run)) <= 100:
        pass
    ask("balance.stop", run=run)
    with pytest.raises(Refused, match="start again"):
        played(run)
    assert played(start(seed=1)) < reached
    again = start()
    assert played(again) >= reached
    assert report(again) == whole


@pytest.mark.parametrize(
    ("asked", "problem"),
    [
        ({"vary": ["colour"]}, "is words"),
        ({"vary": ["Nothing.cost"]}, "the Cards tab shows them all"),
        ({"vary": "cost"}, "lists of names"),
        ({"vary": ["cost"], "games": 0}, "from 10 to"),
    ],
)
def test_bad_requests_are_refused(ask, asked, problem):
    with pytest.raises(Refused, match=problem):
        ask("balance.start", project=LISTED, **asked)


def test_changes_go_to_the_cell_and_the_line_that_hold_them(ask):
    files = ask("balance.apply", project=LISTED, values={"Stall-2.cost": "4", "hand-size": "5"})["files"]
    assert files == {
        "game.rules": LISTED["files"]["game.rules"].replace("hand-size = 3", "hand-size = 5"),
        "cards.csv": CARDS.replace("Stall 2,3,2,", "Stall 2,3,4,"),
    }


def test_a_remix_gets_lines_of_its_own(ask):
    [text] = ask("balance.apply", project=remix_of("skirmish"), values={"Spark.cost": "2"})["files"].values()
    assert 'card "Spark"\n    cost 2\n' in text


def test_an_example_that_a_new_price_makes_untrue_is_set_aside(ask):
    applied = ask("balance.apply", project=copy_of("skirmish"), values={"Spark.cost": "2"})
    assert len(applied["files"]) == 2 and "One death sets off another" in applied["change"]["notes"][0]


def test_a_card_that_has_gone_is_refused(ask):
    with pytest.raises(Refused, match='no longer has the card "Bargain"'):
        ask("balance.apply", project=LISTED, values={"Bargain.cost": "6"})
