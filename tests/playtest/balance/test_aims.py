import pytest

from cardwright.playtest.balance.aims import Aims, Length, read_aims
from cardwright.playtest.balance.dials import CannotBalance, read_dials
from tests.playtest.lab.small import version


def aims(*texts, vary=("cost",)):
    game = version("skirmish").game
    return read_aims(texts, read_dials(vary, game), game.rules)


def test_the_aims_follow_from_what_is_varied_unless_they_are_given():
    assert aims() == Aims(cards=True)
    assert aims(vary=["starting-life"]) == Aims(seats=True)
    assert aims(vary=["cost", "starting-life"]) == Aims(cards=True, seats=True)
    assert aims("fair seats,turns=20") == Aims(seats=True, length=Length("turns", 19, 21))
    assert aims("length=60..40") == Aims(length=Length("moves", 40, 60))


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        (["fun"], 'there is no aim "fun"'),
        (["length"], "a length is a whole number of moves"),
        (["length=0"], "above 0"),
        (["length=999999"], "stopped as unfinished"),
        (["length=9", "turns=9"], "one length"),
        (["cards"], "vary a number that is printed on them"),
    ],
)
def test_an_aim_that_cannot_be_had_is_explained(texts, problem):
    with pytest.raises(CannotBalance, match=problem):
        aims(*texts, vary=["starting-life"])
