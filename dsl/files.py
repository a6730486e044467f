"""Where the files that rules name are looked for: on the disk, or among some that are held in memory."""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span, refusal


class Files(Protocol):
    def exists(self, path: Path) -> bool: ...

    def real(self, path: Path) -> Path:
        """The one name of a file that has several."""

    def same(self, one: Path, other: Path) -> bool:
        """Whether two paths that exist lead to one file."""

    def names_in(self, folder: Path) -> list[str]:
        """In order; none if there is no such folder."""

    def read(self, path: Path, at: Span) -> bytes:
        """At least as many bytes as it takes to tell that a file is too large. Raises RulesError."""


class Disk:
    def exists(self, path: Path) -> bool:
        return os.path.exists(path)

    def real(self, path: Path) -> Path:
        return Path(os.path.realpath(path))

    def same(self, one: Path, other: Path) -> bool:
        return one.samefile(other)

    def names_in(self, folder: Path) -> list[str]:
        try:
            return sorted(os.listdir(folder))
        except (OSError, ValueError):
            return []

    def read(self, path: Path, at: Span) -> bytes:
        if not os.path.isfile(path):
            raise refusal(at, "unreadable-file", f'"{path}" is a folder or a device, not a file')
        try:
            with path.open("rb") as file:
                return file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise refusal(at, "unreadable-file", f'"{path}" cannot be read: {error.strerror}') from None


DISK = Disk()


class HeldFiles:
    """Files by name. No path leads from them to the disk."""

    def __init__(self, held: Mapping[str, bytes]) -> None:
        self._held = {held_name(Path(name)): data for name, data in held.items()}

    def exists(self, path: Path) -> bool:
        return held_name(path) in self._held

    def real(self, path: Path) -> Path:
        return Path(held_name(path))

    def same(self, one: Path, other: Path) -> bool:
        return held_name(one) == held_name(other)

    def names_in(self, folder: Path) -> list[str]:
        return sorted(Path(name).name for name in self._held if self.same(Path(name).parent, folder))

    def read(self, path: Path, at: Span) -> bytes:
        if not self.exists(path):
            raise refusal(at, "unreadable-file", f'"{path}" did not come with these rules')
        return self._held[held_name(path)]


def held_name(path: Path) -> str:
    return posixpath.normpath(path.as_posix())
