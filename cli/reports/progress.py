"""While games are played: where they run, the progress bar and Ctrl-C."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import typer

from cardwright.cli.console import tell
from cardwright.dsl.diagnostics import printable
from cardwright.interpreter.runtime.engines import fallback_notice
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.cache import Stored, prune
from cardwright.playtest.runs.jobs import Local, Runner, Watcher
from cardwright.workbench.errors import Refusal

_REDRAW_SECONDS = 0.1
_PATIENCE_SECONDS = 5


class _Notice(Watcher):
    """Says, once, why nothing seems to happen."""

    def __init__(self, for_program: bool = False) -> None:
        self.last_ending, self.said, self.told = time.monotonic(), False, False
        self.for_program = for_program

    def first_results(self, findings: Sequence[tuple[str, str]], games: int) -> None:
        for line in () if self.for_program else _first_results(findings, games):
            tell(line)

    def stage(self, doing: str) -> None:
        self.last_ending = time.monotonic()

    def learnt(self, lesson: Lesson) -> None:
        self.last_ending = time.monotonic()
        if lesson.notice and not self.told:
            self.told = True
            tell(f"note: {lesson.notice}")

    def playing(self, finished: int, moves: int) -> None:
        if finished:
            self.last_ending = time.monotonic()
        elif moves and not self.said and time.monotonic() - self.last_ending > _PATIENCE_SECONDS:
            self.said = True
            tell(
                f"No game has ended for {_PATIENCE_SECONDS} seconds; one is at move {moves:,}. Ctrl-C reports the "
                "finished games, and `cardwright validate` looks for rules that are slow or never end."
            )


def _first_results(findings: Sequence[tuple[str, str]], games: int) -> list[str]:
    heading = f"First results, from {games:,} games between plain bots. Experts play next, and may find otherwise."
    return [heading, *(f"  {printable(text)}" for _, text in findings)]


class _Bar(_Notice):
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console, RenderableType
        from rich.padding import Padding
        from rich.text import Text

        class Headed(progress.Progress):
            def get_renderables(self) -> Iterator[RenderableType]:
                for line in above:
                    yield Padding(Text(line.lstrip(), "dim"), (0, 0, 0, len(line) - len(line.lstrip())))
                yield from super().get_renderables()

        super().__init__()
        above: list[str] = []  # they go with the bar, so that only the whole report is left to be read
        self.above = above
        columns = (progress.BarColumn(20), progress.MofNCompleteColumn(), "{task.fields[unit]}")
        self.bar = Headed(
            "{task.fields[doing]}",
            *columns,
            progress.TimeRemainingColumn(),
            "{task.description}(Ctrl-C reports)",
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,  # rich would start a thread for it
        )
        self.task, self.total = self.bar.add_task("", total=None, doing="Playing", unit="games"), 0
        self.lesson = self.bar.add_task("", visible=False, doing="The expert is learning", unit="")
        self.cards = self.bar.add_task("", visible=False, doing="Weighing the cards", unit="")
        self.drawn, self.doing = 0.0, ""

    def first_results(self, findings: Sequence[tuple[str, str]], games: int) -> None:
        self.above[:] = [*_first_results(findings, games), ""]
        self.bar.refresh()

    def stage(self, doing: str) -> None:
        from rich.markup import escape

        super().stage(doing)
        self.total = 0
        self.doing = escape(printable(doing))
        self.bar.reset(self.task, doing=self.doing, unit="games")

    def expect(self, games: int) -> None:
        self.total += games
        self.bar.update(self.task, total=self.total)

    def advance(self, games: int) -> None:
        self.bar.advance(self.task, games)
        self._draw()

    def playing(self, finished: int, moves: int) -> None:
        super().playing(finished, moves)
        slow = moves and time.monotonic() - self.last_ending > 1
        self.bar.update(self.task, description=f"move {moves:,} " if slow else "")
        self._draw()

    def learning(self, share: float) -> None:
        self.bar.update(self.task, visible=False)
        self.bar.update(self.lesson, completed=int(100 * share), visible=True)
        self._draw()

    def learnt(self, lesson: Lesson) -> None:
        self.bar.reset(self.lesson, visible=False)
        self.bar.update(self.task, visible=True, doing=self.doing or "Experts are playing")
        super().learnt(lesson)

    def weighing(self, share: float) -> None:
        self.bar.update(self.task, visible=False)
        self.bar.update(self.cards, completed=int(100 * share), visible=True)
        self._draw()

    def _draw(self) -> None:
        if time.monotonic() - self.drawn > _REDRAW_SECONDS:
            self.bar.refresh()
            self.drawn = time.monotonic()


@contextmanager
def running(jobs: int | None, cluster: str | None, for_program: bool = False) -> Iterator[tuple[Runner, Watcher]]:
    """Where nobody watches, a report that is `for_program` has no first results."""
    stop = threading.Event()
    with ExitStack() as stack:
        runner: Runner = Local(jobs or _cores(), stop)
        if cluster is not None:
            runner = stack.enter_context(_cluster(cluster, stop, runner.jobs))
        elif notice := fallback_notice():
            tell(notice)
        stack.enter_context(_stopping(stop))
        watcher = _Notice(for_program)
        if sys.stderr.isatty():
            watcher = _Bar()
            stack.enter_context(watcher.bar)
        yield runner, watcher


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
