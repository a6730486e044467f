"""Where a command's games are played and kept, and what Ctrl-C does meanwhile."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import typer

from cardwright.cli.console import tell
from cardwright.cli.reports.progress import watching
from cardwright.interpreter.runtime.engines import fallback_notice
from cardwright.playtest.runs.cache import Stored, prune
from cardwright.playtest.runs.runner import Local, Runner
from cardwright.playtest.runs.watcher import Watcher
from cardwright.workbench.errors import Refusal


@contextmanager
def running(jobs: int | None, cluster: str | None, for_program: bool = False) -> Iterator[tuple[Runner, Watcher]]:
    """`for_program` is as in `watching`."""
    stop = threading.Event()
    with ExitStack() as stack:
        runner: Runner = Local(jobs or _cores(), stop)
        if cluster is not None:
            runner = stack.enter_context(_cluster(cluster, stop, runner.jobs))
        elif notice := fallback_notice():
            tell(notice)
        stack.enter_context(_stopping(stop))
        yield runner, stack.enter_context(watching(for_program))


@contextmanager
def keeping(runner: Runner, folder: Path | None, fresh: bool) -> Iterator[Stored]:
    """A runner that keeps what it plays: in `folder`, or else in the user's cache."""
    from platformdirs import user_cache_path

    if folder is None:
        prune(folder := user_cache_path("cardwright") / "playtests")
    stored = Stored(runner, folder, fresh)
    yield stored
    if stored.trouble:
        tell(f'warning: finished games cannot be kept in "{folder}": {stored.trouble.strerror}')


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _cluster(address: str, stop: threading.Event, jobs: int) -> Iterator[Runner]:
    from cardwright.playtest.runs.cluster import ClusterError, connect

    if not address.strip():
        raise typer.BadParameter("give the scheduler's address, as in tcp://HOST:8786", param_hint="--cluster")
    try:
        with connect(address, stop, jobs) as cluster:
            yield cluster
    except ClusterError as error:
        raise Refusal(str(error)) from None


@contextmanager
def _stopping(stop: threading.Event) -> Iterator[None]:
    """Ctrl-C asks for a report of what is finished, whatever is going on. Another, a second later, leaves at once."""
    times: list[float] = []

    def interrupted(*_: object) -> None:
        times.append(time.monotonic())
        stop.set()
        if times[-1] - times[0] > 1:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupted)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
