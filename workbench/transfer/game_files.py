"""A game's files, held in memory."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.dsl.files import HeldFiles
from cardwright.dsl.source import Source, read


@dataclass(frozen=True)
class GameFiles:
    main: str  # the rules file that is the game
    files: dict[str, bytes]  # by name. Text is in UTF-8, with no mark before it

    def source(self) -> Source:
        """Raises RulesError."""
        return read(Path(self.main), files=HeldFiles(self.files))

    def in_order(self) -> dict[str, bytes]:
        return {self.main: b""} | self.files


def as_held(written: dict[Path, str]) -> dict[str, bytes]:
    return {path.name: text.removeprefix("\ufeff").encode("utf-8", "replace") for path, text in written.items()}
