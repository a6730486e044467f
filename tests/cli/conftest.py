"""Running a command in this process, with typed lines for input."""

import io
import sys

import pytest

from cardwright.cli.main import main
from cardwright.playtest import review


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
