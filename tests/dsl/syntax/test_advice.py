"""Advice for a line is one message, and following it mends the line."""

import re

import pytest

from cardwright.dsl.load import diagnose
from tests.support import source

GAME = """
language 1
game "Names"
    players 2
cards custom deck
    attribute size: 1 to 3
    add 8 of Scout with size 1
    add 2 of Iron-Golem
    add 1 of Jack-of-All-Trades
    add 1 of Chaos-Orb
zone stock: shared, face up, ordered, starts with cards
zone hand: each player, face up, played from
track coins: each player
setting hand-limit = 3
value pips = card's size + 1
value big = card's size is 3
use take turns
block table
    action go "Go"
        play cards
        {}
"""


def errors(line):
    return [each for each in diagnose(source(GAME.format(line))) if each.severity == "error"]


@pytest.mark.parametrize(
    ("line", "advice", "mended"),
    [
        ("only if card is Iron Golem", "Iron-Golem", "only if card is {}"),
        ("only if card is chaos orb", "chaos-orb", "only if card is {}"),
        ("only if card is Jack of All Trades", "Jack-of-All-Trades", "only if card is {}"),
        ("only if count of my hand is hand limit", "hand-limit", "only if count of my hand is {}"),
        ("move Iron Golem in stock to my hand", "Iron-Golem", "move {} in stock to my hand"),
        ("give next player an extra turn", "next-player", "give {} an extra turn"),
        ("move 8 of Scout in stock to my hand", "random 8 of (Scout in stock)", "move {} to my hand"),
        ("move 2 Scout to my hand", "random 2 of (Scout)", "move {} to my hand"),
        ("move 2 of stock to my hand", "top 2 of", "move {} stock to my hand"),
        ("move 2 cards from stock to my hand", "random 2 of", "move {} stock to my hand"),
        ("move random card from stock to my hand", "random 1 of", "move {} stock to my hand"),
        ("move a random card from stock to my hand", "random 1 of", "move {} stock to my hand"),
        ("move random card of stock to my hand", "random 1 of", "move {} stock to my hand"),
        ("move the top card of stock to my hand", "top 1 of", "move {} stock to my hand"),
        ("subtract 2 from each opponent's coins", "opponent's", "subtract 2 from {} coins"),
        ("add 2 to all players' coins", "everyone's", "add 2 to {} coins"),
        ("each opponent loses 2 coins", "subtract 2 from opponent's coins", "{}"),
        ("every player gains two coins", "add 2 to everyone's coins", "{}"),
        ("add count cards / count of players to my coins", "of", "add count {} cards / count of players to my coins"),
        ("add count cards in stock to my coins", "of", "add count {} cards in stock to my coins"),
        ("move hand-limit of stock to my hand", "top hand-limit of", "move {} stock to my hand"),
        ("move card to hand of opponent", "opponent's hand", "move card to {}"),
        ("choose 2 of my hand to toss", "from", "choose 2 {} my hand to toss"),
        ("only if no cards stock", "in", "only if no cards {} stock"),
        ("only if count of my hand's pips is 1", "total of my hand's pips", "only if {} is 1"),
        ("only if my hand's pips is 1", "count of (each one in my hand where one's pips is 1)", "only if {} is 1"),
        ("only if my hand's big", "any (each one in my hand where one's big)", "only if {}"),
        ("only if card is above stock", "top of stock", "only if card is above {}"),
        ("only if my hand is below card", "my hand with highest size", "only if {} is below card"),
        (
            "move my hand with highest size plus card to stock",
            "(my hand with highest size)",
            "move {} plus card to stock",
        ),
        ("only if players' coins is 1", "total of players' coins", "only if {} is 1"),
    ],
)
def test_following_the_advice_mends_the_line(line, advice, mended):
    [found] = errors(line)
    assert advice in re.findall("`(.*?)`", found.fix)
    assert errors(mended.format(advice)) == []


def test_a_name_with_spaces_that_the_file_has_nowhere_else():
    [found] = errors("only if card is Big Bad Wolf")
    assert "for one name write `Big-Bad-Wolf`" in found.fix


@pytest.mark.parametrize("line", ["only if no {}", "only if (any {}) and true", "add count of {} to my coins"])
def test_each_where_needs_brackets(line):
    those = "each one in my hand where one's big"
    [found] = errors(line.format(those))
    assert (found.span.text, found.fix) == (those, "put brackets round `each … where …`")
    assert errors(line.format(f"({those})")) == []
