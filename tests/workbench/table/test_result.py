"""What is said of a finished match."""

from cardwright.playtest.review import Play, Review
from cardwright.workbench.table.result import swing_words, telling_swings


def test_a_swing_that_rounds_to_nothing_is_left_out():
    slight, telling = (Play(1, 0, None, (0.496, 0.504), (after, 1 - after)) for after in (0.504, 0.6))
    judged = Review((0.5, 0.5), (slight, telling), (telling, slight), (), (), 1)
    assert list(map(swing_words, telling_swings(judged))) == ["from 50% to 60%"]
