"""What many tests share."""

import io
import random
import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

import pytest

from cardwright import load
from cardwright.cli.main import main
from cardwright.dsl.source import GAMES, Source

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"


def cardwright(*arguments, stdin="", **options):
    """Run the real command."""
    command = [sys.executable, "-m", "cardwright.cli", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options)


def in_process(*arguments, cwd="."):
    """As `cardwright`, but without the cost of starting Python. Each command also has a test of the real thing."""
    command = ["cardwright", *map(str, arguments)]
    streams = {name: io.TextIOWrapper(io.BytesIO(), "utf-8") for name in ("stdin", "stdout", "stderr")}
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as leaving:
        patch.chdir(cwd)
        for name, value in {"argv": command, **streams}.items():
            patch.setattr(sys, name, value)
        main()
    for stream in streams.values():
        stream.seek(0)
    return subprocess.CompletedProcess(command, leaving.value.code, streams["stdout"].read(), streams["stderr"].read())


def source(text):
    """A rules file that is not on disk, from an indented string."""
    return Source("test.rules", textwrap.dedent(text).lstrip("\n"))


def replaced(text, *changes):
    """A text after each (old, new) replacement. Every old text must be there."""
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


def edited(game, *changes):
    """A bundled game's text, with some replacements."""
    return replaced((GAMES / f"{game}.rules").read_text(encoding="utf-8"), *changes)


# Compiling takes longer than most tests' play. Not for a test that changes a game's machine, or how one is compiled.
shared_game = cache(load)


def played(state, *moves):
    for move in moves:
        state.play(move)
    return state


def played_out(game, seed):
    """The end of one random game."""
    state, generator = game.start(seed), random.Random(seed)
    while state.player is not None:
        state.play(state.random_move(generator))
    return state


def pile_seen(state, seat, zone, owner=None):
    """A pile as a seat sees it."""
    return next(pile for pile in state.view(seat).piles if (pile.zone, pile.owner) == (zone, owner))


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
