import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.dsl.recovery.fuzz import damaged, material, survives

QUICK = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
NUMBER = st.integers(0, 65535)


@settings(QUICK, max_examples=50)
@given(NUMBER, st.lists(st.tuples(NUMBER, NUMBER, NUMBER, NUMBER), min_size=1, max_size=4), NUMBER, NUMBER)
@pytest.mark.long
def test_damaged_games(game, edits, line, column):
    survives(damaged(game, edits).encode(), line, column)


@settings(QUICK, max_examples=150)
@given(st.lists(st.sampled_from(material()[2]) | st.text(max_size=3), max_size=20), NUMBER, NUMBER)
@pytest.mark.long
def test_keywords_in_any_order(words, line, column):
    survives(('language 1\ngame "G"\n    players 2\n' + " ".join(words)).encode(), line, column)


@settings(QUICK, max_examples=100)
@given(st.binary(max_size=60))
def test_any_bytes(data):
    survives(data)
