"""Finished batches kept on disk, so that an interrupted comparison resumes."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardwright.dsl.writing import write_atomically
from cardwright.playtest.runs.orders import Order
from cardwright.playtest.runs.runner import Played, Runner
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.stale import drop_stale
from cardwright.playtest.tally import Tally

_SUFFIX = ".tally"


class Stored:
    """A runner that plays only what is not in its folder. A damaged file is played again, and never trusted."""

    def __init__(self, runner: Runner, folder: Path, fresh: bool = False) -> None:
        self.runner, self.folder, self.fresh = runner, folder, fresh
        self.stop, self.jobs = runner.stop, runner.jobs
        self.reused = 0  # batches that an earlier run had finished
        self.recalled = 0  # games in such batches, whatever they are for
        self.trouble: OSError | None = None  # why something could not be kept
        self._written: set[str] = set()

    def play(self, orders: Sequence[Order], watcher: Watcher) -> Played:
        missing = []
        for index, order in enumerate(orders):
            if (tally := self._read(order.key)) is None:
                missing.append(index)
            else:
                later_lesson = order.has_experts and order.first > 0  # of a version that has been counted
                self.reused += order.keep_games and not later_lesson and order.key not in self._written
                self.recalled += 0 if order.key in self._written else order.games
                watcher.expect(-order.games)
                yield index, tally
        for played in self.runner.play([orders[index] for index in missing], watcher):
            if played is None:
                yield None
                continue
            place, tally = played
            order = orders[missing[place]]
            if tally.games == order.games:
                self._write(order.key, tally)
            yield missing[place], tally

    def _read(self, key: str) -> Tally | None:
        if self.fresh and key not in self._written:
            return None
        path = self.folder / f"{key}{_SUFFIX}"
        try:
            check, _, text = path.read_text(encoding="utf-8").partition("\n")
            tally = Tally.from_json(text) if check == _check(key, text) else None
        except (OSError, ValueError):
            return None
        with suppress(OSError):
            os.utime(path)
        return tally

    def _write(self, key: str, tally: Tally) -> None:
        text = tally.to_json()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.folder / f"{key}{_SUFFIX}", f"{_check(key, text)}\n{text}")
            self._written.add(key)
        except OSError as error:
            self.trouble = error


def prune(folder: Path) -> None:
    """Forget the batches that have not been used for a month."""
    drop_stale(folder, _SUFFIX)


def _check(key: str, text: str) -> str:
    return hashlib.sha256((key + text).encode()).hexdigest()
