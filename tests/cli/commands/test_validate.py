import json
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support import cardwright, edited, in_process, on_a_table

DEALT = """
setup "Deal"
    shuffle deck
    as each player
        move top 2 of deck to my hand
block race
    action lay "Lay"
        play cards
        move card to pile
"""


def validate(tmp_path, text, *options):
    (tmp_path / "my game.rules").write_text(text, encoding="utf-8")
    done = in_process("validate", "my game.rules", "--json", *options, cwd=tmp_path)
    return done.returncode, json.loads(done.stdout)["diagnostics"]


def test_cuttle_is_valid():
    done = cardwright("validate", "cuttle")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "cuttle: OK, 1 example passed, 300 random games played\n"


def test_a_mistake_has_its_place_its_line_and_a_caret(tmp_path):
    text = edited("cuttle", ("move chosen to scrap", "move chosen to scrp"))
    line = text.splitlines().index("    move chosen to scrp") + 1
    status, (found,) = validate(tmp_path, text)
    assert status == 1 and '"scrap"' in found.pop("message")
    assert found.items() >= {"file": "my game.rules", "line": line, "column": 20, "severity": "error"}.items()
    done = in_process("validate", "my game.rules", "cuttle", "--trials", "0", cwd=tmp_path)
    assert done.returncode == 1 and done.stdout.startswith("my game.rules: 1 error\ncuttle: OK")
    assert f"{line} │     move chosen to scrp\n   │                    ^^^^ did you mean" in done.stderr


def test_a_missing_file_is_a_diagnostic_and_wrong_usage_is_status_2():
    done = in_process("validate", "cuttel", "--json")
    assert done.returncode == 1 and 'did you mean "cuttle"' in json.loads(done.stdout)["diagnostics"][0]["message"]
    assert in_process("validate").returncode == in_process("validate", "cuttle", "--set", "x").returncode == 2


def test_a_failed_example_is_an_error_unless_the_rules_were_changed_from_outside(tmp_path):
    text = edited("cuttle", ("expect 3H is in my points", "expect score is 4"))
    status, (found,) = validate(tmp_path, text, "--trials", "0")
    assert (status, found["code"]) == (1, "example-failed") and "it found 3" in found["message"]
    assert validate(tmp_path, text, "--trials", "0", "--set", "passes=4") == (0, [])


@pytest.mark.long
@pytest.mark.parametrize(
    ("more", "code", "line"),
    [
        ("", "no-move", "take an action"),
        ("        repeat until no cards in pile\n            shuffle pile\n", "runaway", "repeat until"),
        (
            "        if card is King\n            move top (1 / count of King in my hand) of deck to pile\n",
            "division",
            "/",
        ),
    ],
)
def test_a_fault_in_random_play_comes_with_a_way_to_see_it(tmp_path, more, code, line):
    text = on_a_table(DEALT + more + '    ending "Out"\n        when count of pile is 50\n').text
    status, found = validate(tmp_path, text)
    (fault,) = [each for each in found if each["code"] == code]
    assert status == 1 and line in (tmp_path / fault["file"]).read_text().splitlines()[fault["line"] - 1]
    command, _, moves = fault["message"].partition("To see it: ")[2].partition(", then type: ")
    shown = cardwright(*shlex.split(command)[1:], stdin="\n".join(moves.split("; ")) + "\n", cwd=tmp_path)
    assert f"[{code}]" in shown.stdout + shown.stderr


def test_a_fault_late_in_a_game_is_shown_by_random_seats(tmp_path):
    late = "        only if any cards in scrap except Three\n"
    text = edited("cuttle", (late, late + "        move top (1 / (turn-number - 25)) of deck to deck\n"))
    status, (fault,) = validate(tmp_path, text)
    command = shlex.split(fault["message"].partition(" moves: ")[2])
    assert status == 1 and "random" in command
    assert "[division]" in in_process(*command[1:], cwd=tmp_path).stderr


def test_games_that_never_end(tmp_path):
    text = on_a_table(DEALT + '        move pile to my hand\n    ending "Out"\n        when count of pile is 50\n').text
    status, (found,) = validate(tmp_path, text)
    assert (status, found["code"]) == (1, "endless") and "--seats random --seed 0" in found["message"]


def test_every_number_of_players_is_checked(tmp_path):
    text = on_a_table(
        DEALT.replace("top 2", "top 15") + '    ending "Out"\n        when count of pile is 4\n', "2 to 4"
    ).text
    status, (found,) = validate(tmp_path, text, "--trials", "9")
    assert (status, found["code"]) == (0, "short-deck") and "with 4 players" in found["message"]


def test_blocks():
    blocks = json.loads(in_process("validate", "cuttle", "--blocks", "--json", "--trials", "0").stdout)["blocks"]
    assert [block["verdict"] for block in blocks].count("confirmed") == 5
    shown = in_process("validate", "cuttle", "--blocks", "--trials", "0").stdout
    assert "race to finish: confirmed  [BoardGameGeek: Race]" in shown and '("Goal", cuttle.rules line' in shown


def test_watch_checks_again_when_the_base_of_a_remix_is_saved(tmp_path):
    (tmp_path / "base.rules").write_text(edited("cuttle"), encoding="utf-8")
    (tmp_path / "mix.rules").write_text('language 1\nremix "Mix" of base\n')
    command = [sys.executable, "-m", "cardwright.cli", "validate", "mix.rules", "--watch", "--trials", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as run:
        try:
            assert run.stdout.readline() == "mix.rules: OK\n"
            (tmp_path / "base.rules").write_text(edited("cuttle", ("shuffle deck", "shufle deck")), encoding="utf-8")
            assert run.stdout.readline() == "mix.rules: 1 error\n"
            run.send_signal(signal.SIGINT)
            assert run.wait(30) == 0
        finally:
            run.kill()


def capped(*arguments, cwd, megabytes=1024):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)

    return cardwright(*arguments, cwd=cwd, preexec_fn=cap)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on addresses")
@pytest.mark.long
def test_five_thousand_tracks_on_988_cards_are_valid_in_a_gibibyte_and_refused_plainly_in_less(tmp_path):
    tracks = "".join(f"track on{at}: each card\n" for at in range(5000))
    text = on_a_table(tracks + DEALT + '    ending "Time"\n        when turn-number is 4\n').text
    (tmp_path / "big.rules").write_text(text.replace("standard deck\n", "standard deck\n    copies 19\n"))
    done = capped("validate", "big", cwd=tmp_path)
    assert done.returncode == 0 and "played (more would take too long)" in done.stdout
    done = capped("validate", "big", cwd=tmp_path, megabytes=256)
    assert done.returncode == 1 and "not enough memory" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on addresses")
def test_batches_still_run_as_webassembly_under_a_cap(tmp_path):
    done = capped("playtest", "pig", "--seats", "random", "--jobs", "1", "--json", cwd=tmp_path)
    assert (json.loads(done.stdout)["games"], done.stderr) == (200, "")
