import json
import os

import pytest

from tests.export.builder import accepted
from tests.export.small import GAME, changed
from tests.support import cardwright, in_process


def test_the_game_file_goes_to_standard_output_as_utf8_and_the_note_beside_it():
    done = cardwright("export", "cuttle", "--set", "hand-limit=6", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    game, _ = accepted(done.stdout)
    assert done.returncode == 0 and "note[known-game]" in done.stderr
    assert game["title"].startswith("Cuttle — ") and "down to 6 cards" in dict(game["steps"])["Your hand"]


def test_a_link_says_that_it_does_not_play_these_rules():
    done = cardwright("export", "pig", "--format", "link")
    assert done.stdout.startswith("https://") and done.stdout.count("\n") == 1
    assert "generic game made from these blocks, not these rules" in done.stderr


def test_a_written_file_is_a_game(tmp_path):
    done = in_process("export", "cuttle", "--set", "hand-limit=4", "-o", "out.md", cwd=tmp_path)
    assert (done.returncode, done.stdout, os.listdir(tmp_path)) == (0, "", ["out.md"])
    state = json.loads(in_process("export", "out.md", "--format", "json", cwd=tmp_path).stdout)
    assert state["answers"]["hand-management"] == {"hand-size": "tight"}


def test_the_command_offered_for_a_design_can_be_pasted(tmp_path):
    (tmp_path / "my design.md").write_text('## Saved state\n```json\n{"mechanics": {}}\n```\n')
    done = in_process("export", "my design.md", cwd=tmp_path)
    assert done.returncode == 1 and "`cardwright import 'my design.md' -o NEW.rules`" in done.stderr


@pytest.mark.parametrize(
    "text, output, message",
    [
        (changed(("Why?", "Good?")), "old.md", "tiny.txt:11:17: error[banned-word]"),
        (GAME, "./tiny.txt", "holds rules"),
        (GAME, "link.md", "holds rules"),
        (GAME, "other.rules", "holds rules"),
        (GAME, "nowhere/out.md", "cannot be written"),
    ],
    ids=range(5),
)
def test_a_refusal_writes_nothing(tmp_path, text, output, message):
    files = {"tiny.txt": text, "old.md": "old", "other.rules": GAME}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "link.md").symlink_to("tiny.txt")
    done = in_process("export", "tiny.txt", "-o", output, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "") and message in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files | {"link.md": text}
