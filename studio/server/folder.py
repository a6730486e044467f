"""The games in the studio's folder. Nothing else in the studio reads or writes a file of the user."""

import base64
import hashlib
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from cardwright.dsl import limits
from cardwright.dsl.decoding import decode, refuse_if_large, split_lines
from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span
from cardwright.dsl.files import DISK, held_name
from cardwright.dsl.source import LIST_SUFFIXES, Source
from cardwright.dsl.writing import write_atomically
from cardwright.export.incoming.references import references
from cardwright.studio.protocol.project import MOST_FILES, Project, is_binary
from cardwright.workbench.errors import Refusal
from cardwright.workbench.printing.pictures import read_picture

_SUFFIXES = (".rules", *LIST_SUFFIXES)
_MOST_LISTED = 500
_MOST_FOLDERS = 2_000  # that are looked through, since the folder may be someone's whole home
_NOT_GAMES = {"node_modules", "site-packages", "__pycache__"}

Stamps = dict[str, str | None]  # by file: a digest of its bytes, or None if it is not there


@dataclass(frozen=True)
class Stored:
    id: str  # the main file's path from the folder
    project: Project
    stamp: Stamps
    notes: tuple[str, ...] = ()  # on files that were left out, or whose letters had to be guessed


class Changed(Exception):
    """Something else has changed a file since the page read it."""


class Folder:
    """Every method raises Refusal or RulesError for a file that is out of bounds or cannot be used."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._writing = threading.RLock()  # two tabs may save at once

    def games(self) -> list[dict[str, object]]:
        found: list[dict[str, object]] = []
        for path in islice(self._rules_files(), _MOST_LISTED):
            name = path.relative_to(self.root).as_posix()
            with suppress(OSError, Refusal):
                found.append({"id": name, "file": name, "changed": self._path(name).stat().st_mtime * 1000})
        return found

    def _rules_files(self) -> Iterator[Path]:
        for folder, folders, names in islice(os.walk(self.root), _MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_GAMES)
            yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(".rules"))

    def open(self, game: str, also: Iterable[str] = ()) -> Stored:
        """With every file under the folder that it names, and the others that are asked for."""
        main = Path(game).name
        if not main.lower().endswith(".rules") or not os.path.exists(self._path(game)):
            raise Refusal(f'There is no rules file called "{game}" in this folder.')
        files, stamps, notes = dict[str, str](), Stamps(), list[str]()
        wanted = list(dict.fromkeys([main, *also]))[:MOST_FILES]
        for name in wanted:
            try:
                data = self._data(game, name)
                stamps[name] = _stamp(data)
                if data is not None:
                    files[name], warnings = _text(name, data)
                    notes += map(in_words, warnings)
                    wanted += [each for each in dict.fromkeys(_named(name, files[name])) if each not in wanted]
                    del wanted[MOST_FILES:]
            except (Refusal, RulesError) as error:
                if name == main:
                    raise
                notes.append(in_words(error.diagnostics[0]) if isinstance(error, RulesError) else str(error))
        return Stored(game, Project(main, files), stamps, tuple(notes))

    def picture(self, game: str, path: str) -> dict[str, str]:
        """A card's picture as an `address`, or the `problem` with it."""
        try:
            if not game.lower().endswith(".rules") or not os.path.isfile(self._path(game)):
                raise Refusal("is not there, as this game has no folder yet")
            return {"address": read_picture(self._path(game).parent, path).address}
        except Refusal as error:
            return {"problem": str(error)}

    def stamps(self, game: str, names: list[str]) -> Stamps:
        return {name: _stamp(self._data(game, name)) for name in names[: 2 * MOST_FILES]}

    def save(self, game: str, project: Project, known: Stamps) -> Stored:
        """Write the files that differ. Raises Changed, before any is written, if one is not as it was known."""
        with self._writing:
            now = {name: self._data(game, name) for name in project.files}
            new = {name: _bytes(project, name, data) for name, data in now.items()}
            due = [name for name in project.files if new[name] != now[name]]
            if any(now[name] is not None and _stamp(now[name]) != known.get(name) for name in due):
                raise Changed
            for name in due:
                self._check(game, name, new[name])
            for name in sorted(due, key=lambda name: name == project.main):  # a list is there before rules name it
                self._write(game, name, new[name], overwrite=now[name] is not None)
            stored = Stored(game, project, {})
            with suppress(RulesError):  # it is saved, whatever it holds
                stored = self.open(game)
        # What another editor wrote after us must not pass for ours.
        return Stored(game, stored.project, stored.stamp | {name: _stamp(data) for name, data in new.items()})

    def named(self, project: Project) -> Project:
        """A game of one file, under a name that is free."""
        if len(project.files) > 1:
            return project
        main = self._free(Path(project.main).stem, ".rules")
        return Project(main, {main: project.files[project.main]})

    def create(self, project: Project) -> Stored:
        """In the folder itself, or in a new one of its own if it has several files or its name is taken."""
        if Path(project.main).name != project.main or not project.main.lower().endswith(".rules"):
            raise Refusal(f'"{project.main}" cannot be the name of a rules file.')
        if outside := [name for name in project.files if Path(name).anchor or ".." in Path(name).parts]:
            raise Refusal(f'"{outside[0]}" would lie outside the folder of this game.')
        with self._writing:
            alone = len(project.files) == 1 and not os.path.lexists(self.root / project.main)
            place = "" if alone else self._free(Path(project.main).stem, "")
            return self.save(Path(place, project.main).as_posix(), project, {})

    def _free(self, stem: str, suffix: str) -> str:
        names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
        return next(name for name in names if not os.path.lexists(self.root / name))

    def _path(self, name: str) -> Path:
        """Only a game's file under the folder, wherever links lead."""
        try:
            path = Path(os.path.realpath(self.root / name))
        except ValueError:
            raise Refusal("That cannot be the name of a file.") from None
        if not path.is_relative_to(self.root):
            raise Refusal(f'"{name}" is outside the folder that the studio was started in.')
        hidden = any(part.startswith(".") for part in path.relative_to(self.root).parts)
        if hidden or path.suffix.lower() not in _SUFFIXES:
            raise Refusal(f'"{name}" is not a rules file or a card list.')
        return path

    def _beside(self, game: str, name: str) -> Path:
        return self._path(os.path.join(os.path.dirname(game), name))

    def _data(self, game: str, name: str) -> bytes | None:
        path = self._beside(game, name)
        return DISK.read(path, _start(name)) if os.path.exists(path) else None

    def _check(self, game: str, name: str, data: bytes) -> None:
        path = self._beside(game, name)
        if len(data) > limits.FILE_BYTES:
            raise Refusal(f'"{name}" would be larger than 1 MB, the most that a file of a game may be.')
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise Refusal(f'"{name}" is read-only.')

    def _write(self, game: str, name: str, data: bytes, overwrite: bool) -> None:
        path = self._beside(game, name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data, overwrite=overwrite)
        except OSError as error:
            raise Refusal(f'"{name}" cannot be written: {error.strerror}.') from None


def _named(name: str, text: str) -> Iterator[str]:
    """The files that rules name, even if they have mistakes."""
    if not name.lower().endswith(".rules"):
        return
    with suppress(RulesError), limits.room_to_nest():
        for named in (each.named.text for each in references(Source(name, text))):
            file = named if Path(named).suffix else f"{named}.rules"
            yield held_name(Path(name).parent / file.replace("\\", "/"))


def in_words(found: Diagnostic) -> str:
    return f"{found.file}: {found.message}."


def _start(name: str) -> Span:
    return Span(name, 1, 1, 1)


def _stamp(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _text(name: str, data: bytes) -> tuple[str, tuple[Diagnostic, ...]]:
    """As the page holds it. Rules have plain line ends there, as in its editor, which says if they are no rules."""
    refuse_if_large(len(data), _start(name))
    if is_binary(name):
        return base64.b64encode(data).decode(), ()
    read = decode(data, _start(name))
    return "\n".join(split_lines(read.text)) if name.lower().endswith(".rules") else read.text, read.warnings


def _bytes(project: Project, name: str, old: bytes | None) -> bytes:
    """A file keeps its line ends and its encoding, unless that has no way to write the new text."""
    text = project.files[name]
    if old is not None and not is_binary(name):
        with suppress(RulesError):
            if _text(name, old)[0] == text:
                return old
            saved = decode(old, _start(name))
            if name.lower().endswith(".rules"):
                text = text.replace("\n", saved.line_end)
            with suppress(UnicodeEncodeError):
                return saved.mark + text.encode(saved.encoding)
    return project.with_files({name: text}).data(name)
