from cardwright.playtest.review import review
from tests.playtest.small_games import thrown_away


def test_chances_swings_and_answers_held_back():
    judged = review(thrown_away())
    assert [play.number for play in judged.plays] == [1, 3, 4, 5, 6, 7, 8]
    assert judged.opening[1] > 0.8 and judged.plays[-1].after == (1, 0)
    assert all(abs(sum(play.after) - 1) < 0.01 for play in judged.plays)
    assert [play.swing for play in judged.swings] == sorted((play.swing for play in judged.plays), reverse=True)[:3]
    assert "one-off AH" in [play.move for play in judged.swings]
    assert [vars(each) for each in judged.held_back] == [
        {"number": 2, "seat": 1, "answer": "counter 2S", "actor": 0, "move": "one-off AH"}
    ]
