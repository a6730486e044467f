"""What many tests share."""

import subprocess
import sys
import textwrap
from pathlib import Path

from cardwright.dsl.source import GAMES, Source

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"


def cardwright(*arguments, stdin="", **options):
    """Run the real command."""
    command = [sys.executable, "-m", "cardwright.cli", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options)


def source(text):
    """A rules file that is not on disk, from an indented string."""
    return Source("test.rules", textwrap.dedent(text).lstrip("\n"))


def edited(game, *changes):
    """A bundled game's text after each (old, new) replacement. Every old text must be there."""
    text = (GAMES / f"{game}.rules").read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


TABLE = """
language 1
game "Test"
    players {players}
cards standard deck
zone deck: shared, face down, ordered, starts with cards
zone pile: shared, face up, ordered
zone hand: each player, face down, played from
use take turns
use hidden hands
"""


def on_a_table(rules, players="2"):
    """A file of some rules on an ordinary table: a deck, a face-up pile, hidden hands and turns. Nothing is dealt."""
    return source(TABLE.format(players=players) + textwrap.dedent(rules))
