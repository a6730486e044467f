"""docs/games.md has one row for each bundled game."""

import re

from cardwright.dsl.source import bundled_games
from tests.support import ROOT


def test_the_page_lists_exactly_the_bundled_games_with_their_titles_and_players():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \[(.*?)\]\(\.\./games/(.*?)\.rules\) \((.*?) players?\)", page, re.MULTILINE)
    assert sorted(name for _, name, _ in rows) == sorted(bundled_games())
    for title, name, players in rows:
        text = bundled_games()[name].read_text(encoding="utf-8")
        assert re.search(rf'^(game|remix) "{re.escape(title)}"', text, re.MULTILINE)
        own = re.search(r"^    players (\d+(?: to \d+)?)", text, re.MULTILINE)
        assert own is None or own[1] == players.replace("–", " to "), name
