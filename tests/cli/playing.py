"""Playing in this process, with typed lines for input."""

import io
import sys

import pytest
from rich.console import Console

from cardwright.cli.main import main
from cardwright.cli.repl.keyboard import Keyboard
from cardwright.cli.repl.screen import Screen
from cardwright.cli.repl.session import Session
from cardwright.playtest import review
from cardwright.playtest.seats import Seat
from cardwright.workbench.table.match import Match


class Script(io.StringIO):
    """Lines to be read. A function among them is called when its turn comes, as someone editing a file would."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        for line in self.lines:
            if not callable(line):
                return f"{line}\n"
            line()
        return ""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder and a home of its own, and gives its output. `run.errors` is its standard error."""
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(review, "_MOST_SIMULATIONS", 20)

    def command(arguments, lines=(), status=0):
        monkeypatch.setattr(sys, "argv", ["cardwright", *arguments.split()])
        monkeypatch.setattr(sys, "stdin", Script(lines))
        with pytest.raises(SystemExit) as leaving:
            main()
        output, command.errors = capsys.readouterr()
        assert leaving.value.code == status, command.errors
        return output

    return command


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
