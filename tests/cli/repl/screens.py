"""What a session draws on a screen of 80 by 24."""

import io

from rich.cells import cell_len
from rich.console import Console

from cardwright.cli.repl.keyboard import Keyboard
from cardwright.cli.repl.screen import Screen
from cardwright.cli.repl.session import Session
from cardwright.playtest.seats import Seat
from cardwright.workbench.table.match import Match


def drawn(state, *, plain=False, seats=None, colours=None):
    """A session on an 80 by 24 screen, and the file that it draws in. The log counts as read."""
    file = io.StringIO()
    console = Console(file=file, force_terminal=True, color_system=colours, width=80, height=24, _environ={})
    screen = Screen(console, plain=plain)
    seats = seats or ["human" if seat == state.player else "bot" for seat in range(state.game.players)]
    session = Session(Match(state, tuple(map(Seat, seats)), None), screen, Keyboard(screen, editing=False))
    session.match.read[state.player] = len(state.view(state.player).log)
    return session, file


def frame(state, **options):
    session, file = drawn(state, **options)
    session.show_turn()
    return file.getvalue()


def assert_fits(text):
    assert len(text.splitlines()) < 24 and max(map(cell_len, text.splitlines())) <= 80, text
