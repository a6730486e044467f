"""A game as the page holds it: the text of each of its files."""

import base64
import binascii
from dataclasses import dataclass
from pathlib import Path

from cardwright.dsl.files import HeldFiles
from cardwright.dsl.source import Source, read
from cardwright.workbench.errors import Refusal
from cardwright.workbench.transfer.game_files import GameFiles

MOST_FILES = 64


@dataclass(frozen=True)
class Project:
    main: str  # the rules file that is the game
    files: dict[str, str]  # by name, from the main file's folder. A workbook is held in base 64

    @staticmethod
    def from_json(data: object) -> "Project":
        """Raises Refusal."""
        main, files = (data.get("main"), data.get("files")) if isinstance(data, dict) else (None, None)
        if not (isinstance(main, str) and isinstance(files, dict) and main in files and not is_binary(main)):
            raise Refusal("This is not a game: its rules file is missing.")
        if not all(isinstance(text, str) and name and "\0" not in name for name, text in files.items()):
            raise Refusal("This game is damaged: one of its files has no name or no text.")
        if len(files) > MOST_FILES:
            raise Refusal(f"This game has {len(files):,} files, and the studio takes at most {MOST_FILES}.")
        return Project(main, files)

    @staticmethod
    def of(game: GameFiles) -> "Project":
        held = game.in_order().items()
        return Project(game.main, {name: (base64.b64encode(x) if is_binary(name) else x).decode() for name, x in held})

    def game_files(self) -> GameFiles:
        return GameFiles(self.main, {name: self.data(name) for name in self.files})

    def __hash__(self) -> int:
        return hash((self.main, frozenset(self.files.items())))

    def data(self, name: str) -> bytes:
        """A file as it would be on a disk. Raises Refusal."""
        if not is_binary(name):
            return self.files[name].encode("utf-8", "replace")
        try:
            return base64.b64decode(self.files[name], validate=True)
        except (binascii.Error, ValueError):
            raise Refusal(f'The workbook "{name}" is damaged.') from None

    def held(self) -> HeldFiles:
        return HeldFiles({name: self.data(name) for name in self.files})

    def source(self, name: str | None = None) -> Source:
        """Of the main file, unless another is named. Raises RulesError if it cannot be a rules file."""
        return read(Path(name or self.main), files=self.held())

    def with_files(self, changed: dict[str, str]) -> "Project":
        return Project(self.main, self.files | changed)


def is_binary(name: str) -> bool:
    return name.lower().endswith(".xlsx")
