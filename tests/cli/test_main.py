import os
import subprocess
import sys

import pytest

from tests.support import cardwright, edited


def test_version():
    assert cardwright("--version").stdout.startswith("cardwright 1.")


def test_the_list_of_commands_cuts_no_sentence_short():
    listed = cardwright("-h", env=os.environ | {"COLUMNS": "80"}).stdout.partition("Commands:")[2]
    assert "validate" in listed and "..." not in listed


def test_the_shell_completes_a_game():
    asked = {"_CARDWRIGHT_COMPLETE": "complete_bash", "COMP_WORDS": "cardwright play hea", "COMP_CWORD": "2"}
    assert cardwright(env=os.environ | asked).stdout.split() == ["hearts"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_an_error_and_no_traceback():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "cardwright.cli", "blocks"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "error: [Errno 28] No space left on device\n")


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("games >&-", 1, "error: [Errno 9] Bad file descriptor\n"),
        ("export pig >&-", 1, "error: [Errno 9] Bad file descriptor\n"),
        ("export pig -o pig.md >&-", 0, "wrote pig.md\n"),
        ("validate nothing 2>&-", 1, ""),
        ("play pig <&-", 0, ""),
    ],
)
def test_a_closed_stream_is_no_traceback(tmp_path, line, status, errors):
    command = ["sh", "-c", f'"$0" -m cardwright.cli {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == status and "Traceback" not in done.stderr
    assert done.stderr.endswith(errors) if errors else not done.stderr
    assert "missing-file" not in done.stdout


@pytest.mark.parametrize("module", ["typer", "cardwright.dsl.diagnostics", "lark", "cardwright.interpreter.game"])
@pytest.mark.parametrize("raised", ["KeyboardInterrupt", "RuntimeError from KeyboardInterrupt()"])
def test_ctrl_c_during_start_up(module, raised):
    code = f"""
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == {module!r}:
            raise {raised}
sys.meta_path.insert(0, Interrupt())
from cardwright.cli.main import main
main()
"""
    done = subprocess.run([sys.executable, "-c", code, "play", "pig"], capture_output=True, text=True, input="")
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_names_beyond_an_ascii_locale(tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (tmp_path / "ö.rules").write_text(edited("pig"), encoding="utf-8")
    lines = "roll\nsave ü.json\nsave u.json\n"
    done = cardwright("play", "ö.rules", "--seats", "human", stdin=lines, env=ascii_only, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "") and "locale has no such letters" in done.stdout
    done = cardwright("play", "--resume", "u.json", stdin="reload\nsave\n", env=ascii_only, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "") and "replayed 1 move" in done.stdout
