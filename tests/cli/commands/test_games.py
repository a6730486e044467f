from cardwright.dsl.source import bundled_games
from tests.support import cardwright


def test_games_lists_every_bundled_game():
    assert [line.split()[0] for line in cardwright("games").stdout.splitlines()[1:]] == list(bundled_games())
