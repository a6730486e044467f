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
