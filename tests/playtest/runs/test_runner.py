import _thread
import threading
import time

import pytest

from cardwright import playtest as package
from cardwright.cli.reports.progress import _Bar
from cardwright.playtest.lab.comparison import compare_each_rule, compare_pair, compare_sweep
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.orders import engine_digest, engine_files
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, order
from tests.support import ROOT


def test_the_cache_key_covers_all_the_code_that_plays():
    code = {path for top in ("dsl", "interpreter", "playtest") for path in (ROOT / top).rglob("*.*")}
    expected = {path.resolve() for path in code if path.suffix in (".py", ".lark")}
    assert {path.resolve() for path in engine_files().values()} == expected and len(expected) > 100


def test_the_cache_key_follows_a_file_however_deep_it_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(package, "__path__", [str(tmp_path)])
    (moved := tmp_path / "far" / "down" / "ledger.py").parent.mkdir(parents=True)
    digests = set()
    for text in ("one", "two"):
        moved.write_text(text)
        digests.add(engine_digest.__wrapped__())
    assert len(digests) == 2


def test_one_job_needs_no_thread(tmp_path, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda self: pytest.fail("a thread was started"))
    monkeypatch.setattr(_thread, "start_new_thread", lambda *_: pytest.fail("a thread was started"))
    monkeypatch.delattr(time, "thread_time")
    monkeypatch.setenv("FORCE_COLOR", "1")
    base, runner, watcher = order(RACE, "bot:2", 4), Stored(Local(), tmp_path), _Bar()
    with watcher.bar:
        for work in (
            playtest(base, runner, watcher, with_ladder=True, pilot=True),
            compare_pair(("a", "b"), base, base, runner, watcher),
            compare_sweep(base, {"goal": ["10"]}, runner, watcher),
            compare_each_rule(order(RACE, games=4), runner, watcher),
        ):
            assert finish(work).games == 4


@pytest.mark.parametrize("comparing", [False, True])
def test_a_front_end_sees_progress_and_cancels_between_slices(comparing):
    class Counting(Watcher):
        games = 0

        def advance(self, games):
            self.games += games

    base, runner, watcher = order(RACE, games=10**6), Local(), Counting()
    if comparing:
        work = compare_pair(("a", "b"), base, base, runner, watcher)
    else:
        work = playtest(base, runner, watcher, with_ladder=True)
    while not watcher.games:
        next(work)
    runner.stop.set()
    seen, report = watcher.games, finish(work)
    assert report.interrupted and seen == (report.baseline if comparing else report).games < 10**6
