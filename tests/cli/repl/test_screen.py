import io
import os

import pytest
from rich.console import Console

from cardwright.cli.repl.screen import Screen


@pytest.mark.parametrize(("status", "scrolled"), [(0, ""), (1, "\n" * 48)])
def test_the_classic_windows_console_is_wiped_without_escape_codes(monkeypatch, status, scrolled):
    commands, file = [], io.StringIO()
    monkeypatch.setattr(os, "system", lambda command: commands.append(command) or status)
    screen = Screen(Console(file=file, force_terminal=True, legacy_windows=True, width=80, height=24), plain=True)
    screen.wipe()
    screen.restore()
    assert (commands, file.getvalue()) == (["cls", "cls"], scrolled)
