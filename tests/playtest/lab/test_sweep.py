"""Reading `--sweep`."""

import pytest

from cardwright.playtest.lab.sweep import SweepError, UnknownSetting, combinations, read_sweep


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a=5..7", ["5", "6", "7"]),
        (" a = 1..-1 ", ["1", "0", "-1"]),
        ("a=10..35:10", ["10", "20", "30"]),
        ("a=1,4..5,4,Hearts", ["1", "4", "5", "Hearts"]),
        ("a=21,14;25,15", ["21,14", "25,15"]),
    ],
)
def test_a_sweep_takes_ranges_and_lists(text, values):
    assert read_sweep([text]) == {"a": values}


@pytest.mark.parametrize(
    "texts", ["a", "a=", "=1", "a=1..", "a=1..x", "a=1..5:0", "a=1..999999999", "a=1 A=2", "a=1..40 b=1..40", "a=1,b=2"]
)
def test_a_bad_sweep_is_refused(texts):
    with pytest.raises(SweepError):
        read_sweep(texts.split())


def test_several_settings_make_every_combination():
    found = combinations({"A": ["1", "2"], "b": ["3", "4"]}, ["a", "b"])
    assert [(each["a"], each["b"]) for each in found] == [("1", "3"), ("1", "4"), ("2", "3"), ("2", "4")]
    with pytest.raises(UnknownSetting, match='did you mean "goal"'):
        combinations({"gaol": ["1"]}, ["goal"])
