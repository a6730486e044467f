import pytest

from cardwright.playtest.balance.dials import CannotBalance, read_dials, settings_at
from tests.playtest.lab.small import version


def dials(*texts):
    return read_dials(texts, version("skirmish").game)


def test_a_number_of_all_cards_leaves_out_those_without_it_and_gives_way_to_one_cards_range():
    found = {dial.name: dial for dial in dials("grave robber.Cost=4..5", "COST")}
    assert len(found) == 22 and "Wolf.cost" not in found
    assert found["Grave-Robber.cost"].values == (2, 4, 5)
    assert found["Spark.cost"].values == tuple(range(11))


def test_each_entry_of_a_list_is_a_dial():
    found = dials("first-hands=3..5", "starting-life")
    assert [dial.values for dial in found[:2]] == [(3, 4, 5), (3, 4, 5, 6)]
    assert settings_at(found, (3, 5, 20)) == {"first-hands": "3, 5"}


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        ([], "say what to vary; this game has cost, attack, health, power, starting-life and first-hands"),
        (["cots"], 'no number or setting "cots"; did you mean "cost"'),
        (["tags"], '"tags" is words, and only numbers can be varied'),
        (["Spark.text"], '"text" is words'),
        (["Spark"], "name one of its numbers, as in Spark.cost"),
        (["Sprak.cost"], 'no card "Sprak"; did you mean "Spark"'),
        (["cost=1..x"], "a range is two whole numbers"),
        (["cost=cheap"], "whole numbers up to"),
        (["cost=0..99999999"], "1,000 at most"),
        (["cost", "Cost=1..3"], "varied twice"),
        (["starting-life=20"], "nothing to try"),
        (["Spark.copies=-1..2"], "0 or more"),
    ],
)
def test_what_cannot_be_varied_is_explained(texts, problem):
    with pytest.raises(CannotBalance, match=problem):
        dials(*texts)
