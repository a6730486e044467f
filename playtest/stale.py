"""Keeping a folder of the user's cache from growing for ever."""

import time
from contextlib import suppress
from pathlib import Path

from cardwright.dsl.writing import DRAFTS

_KEPT_SECONDS = 30 * 24 * 3600


def drop_stale(folder: Path, suffix: str) -> None:
    """Delete the files of one kind that have not been used for a month, and any half-written ones as old."""
    with suppress(OSError):
        for path in (*folder.glob(f"*{suffix}"), *folder.glob(DRAFTS)):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()
