"""A save after every move, in the user's own folder, so that a killed process loses nothing."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from cardwright.cli.console import Refusal, tell
from cardwright.cli.files import write_file
from cardwright.workbench.table.start import read_saved

KEPT = 30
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
    """Of any game, or of the one that `locate` gave this name. Raises Refusal."""
    for path in autosaves():
        with suppress(Refusal):
            if game is None or read_saved(path).notes.get("file") == game:
                return path
    raise Refusal(f"there is no autosave {'of that game' if game else 'yet'}; `cardwright play GAME` starts a game")


class Autosave:
    """Each game has a file of its own, so two that run at once never collide."""

    def __init__(self) -> None:
        self.written = False  # the file holds the game as it stands
        self._warned = False
        self.begin()

    def begin(self) -> None:
        self.path = folder() / _PATTERN.replace("*", f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}")
        self.written = False

    def write(self, text: str) -> None:
        first, self.written = not self.written, False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_file(self.path, text)
        except (OSError, Refusal):
            if not self._warned:
                tell(
                    f'note: there is no autosave, since "{self.path.parent}" cannot be written; `save FILE` still works'
                )
            self._warned = True
            return
        self.written = True
        for old in autosaves()[KEPT:] if first else ():
            with suppress(OSError):
                old.unlink()
