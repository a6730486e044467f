import pytest

from tests.interpreter.random_edits import exercise


@pytest.mark.long
def test_whatever_checks_plays_or_names_its_fault():
    assert sum(exercise(seed) > 0 for seed in range(40)) > 20
