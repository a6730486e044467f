"""What standard error shows while games are played."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardwright.cli.console import tell
from cardwright.dsl.diagnostics import printable
from cardwright.playtest.lessons import Lesson
from cardwright.playtest.runs.watcher import Watcher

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
def watching(for_program: bool) -> Iterator[Watcher]:
    """A bar in a terminal. Elsewhere there are only notices, and no first results if the report is `for_program`."""
    if sys.stderr.isatty():
        watcher = _Bar()
        with watcher.bar:
            yield watcher
    else:
        yield _Notice(for_program)
