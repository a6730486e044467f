"""A save after every move, in the user's own folder, so that a killed process loses nothing."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from cardwright.cli.console import tell
from cardwright.cli.files import write_file
from cardwright.workbench.errors import Refusal
from cardwright.workbench.table.start import read_saved

KEPT = 30  # autosaves of finished games; those of unfinished ones are never thrown away
_FINISHED = "-finished.json"
_PATTERN = "autosave-*.json"


def folder() -> Path:
    return user_state_path("cardwright", appauthor=False) / "autosaves"


def autosaves() -> list[Path]:
    """Latest first."""
    dated = []
    with suppress(OSError):
        for path in folder().glob(_PATTERN):
            with suppress(OSError):  # another game may be pruning
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def latest(game: str | None = None) -> Path:
    """The latest autosave of any game, or of the one whose file, as `start.locate` names it, is `game`.

    Raises Refusal.
    """
    for path in autosaves():
        with suppress(Refusal):
            if game is None or read_saved(path).notes.get("file") == game:
                return path
    raise Refusal(f"there is no autosave {'of that game' if game else 'yet'}; `cardwright play GAME` starts a game")


def is_autosave(path: Path) -> bool:
    return path.match(_PATTERN) and os.path.realpath(path.parent) == os.path.realpath(folder())


def amend(path: Path, text: str) -> None:
    """Write an autosave again, keeping its place among the others."""
    with suppress(OSError, Refusal):
        before = path.stat()
        write_file(path, text)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


class Autosave:
    """Each game has a file of its own, so two that run at once never collide.

    One that was taken up from an autosave takes that one's place, unless it has been played on elsewhere meanwhile.
    """

    def __init__(self, resumed: Path | None = None) -> None:
        self._warned = False
        self._earlier: tuple[Path, bytes] | None  # the file that the next write replaces, and what it held
        self.begin()
        if resumed is not None and is_autosave(resumed):
            with suppress(OSError):
                self._earlier = resumed, resumed.read_bytes()

    def begin(self) -> None:
        """Leave what has been written as it is, and write elsewhere from now on."""
        self._name = _PATTERN.replace("*", f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}")
        self._earlier = None
        self.written = False  # there is a file that holds the game as it stands

    def write(self, text: str, *, finished: bool = False) -> None:
        path, self.written = folder() / (self._name.replace(".json", _FINISHED) if finished else self._name), False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, text)
        except (OSError, Refusal):
            if not self._warned:
                tell(f'note: there is no autosave, since "{path.parent}" cannot be written; `save FILE` still works')
            self._warned = True
            return
        self.written = True
        with suppress(OSError):
            if self._earlier and self._earlier[0] != path and self._earlier[0].read_bytes() == self._earlier[1]:
                self._earlier[0].unlink()
        self._earlier = path, text.encode()
        if finished:
            _prune()


def _prune() -> None:
    for old in [path for path in autosaves() if path.name.endswith(_FINISHED)][KEPT:]:
        with suppress(OSError):
            old.unlink()
