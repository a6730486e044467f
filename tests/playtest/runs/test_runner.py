import _thread
import threading
import time

import pytest

from cardwright.cli.reports.progress import _Bar
from cardwright.playtest.lab.comparison import compare_each_rule, compare_pair, compare_sweep
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.runs.cache import Stored
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, Counting, order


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
    base, runner, watcher = order(RACE, games=10**6), Local(), Counting()
    if comparing:
        work = compare_pair(("a", "b"), base, base, runner, watcher)
    else:
        work = playtest(base, runner, watcher, with_ladder=True)
    while not watcher.played:
        next(work)
    runner.stop.set()
    seen, report = watcher.played, finish(work)
    assert report.interrupted and seen == (report.baseline if comparing else report).games < 10**6
