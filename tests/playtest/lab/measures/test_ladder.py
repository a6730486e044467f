import pytest

from cardwright.playtest.lab.measures.ladder import verdict


@pytest.mark.parametrize(
    ("against_random", "against_weak", "chance", "expected"),
    [
        (0.64, 0.9, True, "mostly chance"),
        (0.5, 0.5, False, "mostly chance"),
        (0.65, 0.5, True, "chance with mitigation"),
        (0.8, 0.9, True, "skill with luck"),
        (0.99, 0.84, True, "skill with luck"),
        (0.95, 0.85, True, "mostly skill"),
        (0.65, 0.5, False, "mostly skill"),
    ],
)
def test_the_thresholds_are_as_stated(against_random, against_weak, chance, expected):
    assert verdict(against_random, against_weak, chance) == expected
