"""On a cluster of this computer's own, on loopback."""

import sys
import threading
from dataclasses import replace

import pytest

from cardwright.playtest.runs import cluster
from cardwright.playtest.runs.cluster import ClusterError, connect
from cardwright.playtest.runs.runner import Local, play_all
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import Seat
from cardwright.playtest.slices import finish
from tests.playtest.balance.stalls import searched, stalls
from tests.playtest.lab.small import RACE, order
from tests.support import cardwright

LOOPBACK = "127.0.0.1"


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as running:
        yield running


@pytest.mark.long
def test_a_sweep_on_a_cluster_prints_the_same(workers, tmp_path):
    (tmp_path / "race.rules").write_text(RACE)
    sweep = ("compare", "race.rules", "--sweep", "goal=20,x,999", "--games", 35, "--seats", "bot:5", "--json")
    there = cardwright(*sweep, "--store", "there", "--cluster", workers.scheduler_address, cwd=tmp_path)
    assert there.returncode == 0, there.stderr
    assert there.stdout == cardwright(*sweep, "--store", "here", cwd=tmp_path).stdout


def test_a_search_for_even_cards_finds_the_same_on_a_cluster(workers):
    game = stalls(Bargain=(1, 6))
    with connect(workers.scheduler_address, threading.Event()) as runner:
        there = searched(game, "Bargain.cost=6", games=200, runner=runner)
    assert there.changes and there == searched(game, "Bargain.cost=6", games=200)


def test_experts_play_the_same_on_a_cluster(workers):
    asked = [replace(order(RACE), seats=(Seat("expert", 5), Seat("random")), games=20, learning_seed=2)]
    with connect(workers.scheduler_address, threading.Event()) as runner:
        assert finish(play_all(runner, asked, Watcher())) == finish(play_all(Local(), asked, Watcher()))


def test_a_worker_with_other_code_is_refused(workers, monkeypatch):
    monkeypatch.setattr(cluster, "engine_digest", lambda: "another")
    with connect(workers.scheduler_address, threading.Event()) as runner, pytest.raises(ClusterError, match="version"):
        finish(play_all(runner, [order(RACE)], Watcher()))


@pytest.mark.long
def test_losing_a_worker_changes_nothing(workers):
    orders = [replace(order(RACE, "bot:40", 100), seed=seed) for seed in range(3)]
    victim = workers.workers[0].process.process
    left = []

    class Killer(Watcher):
        played = 0

        def advance(self, games):
            self.played += games
            if self.played == 30:
                left.extend(runner.client.processing()[workers.workers[0].worker_address])
                victim.kill()

    with connect(workers.scheduler_address, threading.Event()) as runner:
        tallies = finish(play_all(runner, orders, Killer()))
    assert left and not victim.is_alive()
    assert tallies == finish(play_all(Local(), orders, Watcher()))


@pytest.mark.parametrize("address", ["nosuchscheme://", "tcp://", f"tcp://{LOOPBACK}:port"])
def test_a_malformed_address_is_explained(address):
    with pytest.raises(ClusterError, match="an address looks like"), connect(address, threading.Event()):
        pass


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"install \S+\[cluster\]"), connect("unused", threading.Event()):
        pass
