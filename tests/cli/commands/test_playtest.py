"""`playtest` and `compare`, through the real command."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cardwright.cli.app import app
from cardwright.cli.reports import progress
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.slices import finish
from cardwright.workbench.errors import Refusal
from tests.playtest.lab.small import RACE, lessons_that, order, race_with
from tests.support import cardwright


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "race.rules").write_text(RACE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(line):
    """In this process, which is quicker."""
    return CliRunner().invoke(app(line.split()[0]), line.split())


def test_json_has_the_contracts_keys_whatever_the_jobs():
    one, two = (run(f"playtest race --seats bot:5,random --games 30 --seed -3 --json --jobs {n}") for n in (1, 2))
    assert one.stdout == two.stdout
    found = json.loads(one.stdout)
    assert sum(found["wins"]) + found["ties"] + found["unfinished"] == found["games"] == 30
    assert found["decisions"] > 30 and found["simulations"] > 0 and found["ladder"] is None


def test_a_random_batch_starts_light():
    done = cardwright(
        *["playtest", "race", "--seats", "random", "--games", "20000", "--json"],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert json.loads(done.stdout)["games"] == 20_000 and "typer" in imported
    assert not imported & {"scipy", "numpy", "mpmath", "rich", "distributed"}


def test_the_default_is_plain_in_a_pipe_with_findings_first(folder):
    (folder / "race.rules").write_text(RACE.replace('"Lay"', '"[red]Lay\\u001b[2J"'))
    text = run("playtest race --games 20").stdout
    assert text.splitlines()[3].startswith("* ") and "Skill ladder" in text and "█" in text
    assert "bots, not people" in text and "[red]Lay" in text and "\x1b" not in text


@pytest.mark.parametrize("flag", ["", "--json"])
def test_first_results_go_to_a_reader_and_never_into_the_report(flag):
    with lessons_that(help=True):
        done = run(f"playtest pig --set goal=15 --games 4 --experts --no-ladder {flag}")
    assert ("First results, from 4 games" in done.stderr) == (not flag) and "First results" not in done.stdout
    assert json.loads(done.stdout)["expert"]["report"]["games"] == 4 if flag else "between expert bots" in done.stdout


def test_a_rule_that_fails_is_counted_and_named(folder):
    (folder / "race.rules").write_text(
        race_with('action spin "Spin"\n    repeat until score is 999\n        shuffle table')
    )
    done = run("playtest race --seats random --games 5 --json")
    found = json.loads(done.stdout)
    assert done.exit_code == 0 and found["faulted"] == found["faults"][0]["games"] > 0
    assert '"Spin"' in found["findings"][0]["text"]


@pytest.mark.parametrize("command", ["playtest race", "compare race --set goal=9", "compare race race"])
def test_csv_is_printed_or_written(command, folder):
    printed = run(f"{command} --seats random --csv").stdout
    assert printed.startswith("table,row,measure,value,low,high,n,text\n")
    assert json.loads(run(f"{command} --seats random --csv out.csv --json").stdout)["games"] == 200
    assert (folder / "out.csv").read_text() == printed


def test_a_sweep_writes_a_page_and_resumes(folder):
    line = "compare race --sweep goal=10,20 --sweep first-hand=2..3 --seats random --store kept"
    first, second = run(f"{line} --html out.html"), run(line)
    assert first.stdout == second.stdout and first.stdout.count("CLOSEST") == 1
    assert "resumed" not in first.stderr and "resumed: 5" in second.stderr
    assert "goal=20, first-hand=3" in (folder / "out.html").read_text(encoding="utf-8")


def test_another_seed_compares_a_game_with_itself():
    [other] = json.loads(run("compare race --other-seed 7 --seats random --json").stdout)["variants"]
    assert (other["differences"], other["identical"], other["game"]["seed"]) == ([], False, 7)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("playtest race --games 0", "--games"),
        ("playtest race --jobs 0", "--jobs"),
        ("playtest race --seats human,bot", "no human seat"),
        ("playtest race --seats bot,bot,bot", "3 seats for 2 players"),
        ("playtest race --json --csv", "only one can be printed"),
        ("playtest race --csv out.txt", "ends in .csv"),
        ("playtest race --experts --seats bot", "choose one"),
        ("playtest race race", "too many"),
        ("compare race", "with what?"),
        ("compare race race --each-rule", "choose one"),
        ("compare race --sweep goal=1..", "a range is"),
    ],
)
def test_wrong_usage_is_explained(line, said):
    done = run(line)
    assert done.exit_code == 2 and said in done.stderr


@pytest.mark.parametrize(
    "line",
    ["playtest race --html race.rules", "playtest race --html no/a.html", "compare race --sweep gaol=1 --store s"],
)
def test_what_cannot_be_done_is_refused(line, folder):
    done = run(line)
    assert isinstance(done.exception, Refusal) and not done.stdout
    assert (folder / "race.rules").read_text() == RACE


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_playtest_says_so_when_no_game_ends(jobs, monkeypatch):
    said, runner = [], Local(jobs)
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(progress, "tell", lambda text: (said.append(text), runner.stop.set()))
    endless = order(RACE, "bot", goal=999, move_limit=10**9)
    assert finish(playtest(endless, runner, progress._Notice(), with_ladder=True, pilot=True)).interrupted
    assert len(said) == 1 and re.search("No game has ended .* one is at move [1-9]", said[0])


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_ctrl_c_during_the_progress_bar_reports_the_finished_games():
    import pty

    ours, theirs = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "cardwright.cli",
        *["playtest", "race", "--seats", "bot:5", "--games", "999999", "--json"],
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as running:
        os.close(theirs)
        try:
            shown = b""
            while not re.search(rb"[1-9][0-9]*/999999", shown):
                assert len(shown) < 100_000
                shown += os.read(ours, 4096)
            running.send_signal(signal.SIGINT)
            found = json.loads(running.communicate(timeout=60)[0])
        finally:
            running.kill()
            os.close(ours)
    assert running.returncode == 130 and found["interrupted"]
    assert 0 < found["games"] == sum(found["wins"]) + found["ties"] + found["unfinished"]
