"""Finding and reading rules files."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.decoding import decode_rules, split_lines
from cardwright.dsl.diagnostics import Diagnostic, Span, refusal
from cardwright.dsl.files import DISK, Files
from cardwright.dsl.shell import command_line
from cardwright.dsl.spelling import composed, did_you_mean

GAMES = palette.FOLDER.parent / "games"
LIST = "card list:"  # starts the key of a link to one
LIST_SUFFIXES = (".csv", ".tsv", ".xlsx")
# In release 1.0 these names meant the bundled game even beside a file NAME.rules. This list never grows: a game that
# is bundled later must not take its name from a file that someone already has.
_FIRST_GAMES = frozenset(
    {"cheat", "crazy-eights", "cuttle", "cuttle-partners", "cuttle-three", "cuttle-traditional", "cuttle-v17"}
    | {"go-fish", "goofspiel", "gulaam-chor", "hearts", "kuhn-poker", "leduc-poker", "mendikot", "mini-hanabi"}
    | {"oh-hell", "pick-and-pass", "pig", "satte-pe-satta"}
)


@dataclass(eq=False)
class Source:
    """A file's text, and the files that it has been found to refer to, by the words that it uses for them.

    A source without a `path` whose `links` are filled in needs no disk: that is how a save outlives its files.
    """

    name: str
    text: str
    path: Path | None = None
    links: dict[str, "Source"] = field(default_factory=dict)
    folder: Path | None = None  # where a text that has no file yet looks for the files that it names
    warnings: tuple[Diagnostic, ...] = ()  # about how its bytes were read
    sought: set[Path] = field(default_factory=set)  # the card lists that it names, even if they cannot be read
    files: Files = DISK  # where it looks for the files that it names
    _read: dict[Path, "Source"] = field(default_factory=dict, init=False, repr=False)  # a file has many spellings

    def family(self) -> list["Source"]:
        """This file and every file that it has been found to build on."""
        found, seen = [self], {self}
        for source in found:
            new = [link for link in dict.fromkeys(source.links.values()) if link not in seen]
            found += new
            seen.update(new)
        return found

    def lists(self) -> set["Source"]:
        """Those of its family that are card lists, and not rules."""
        return {link for each in self.family() for key, link in each.links.items() if key.startswith(LIST)}

    def rules_files(self) -> list["Source"]:
        lists = self.lists()
        return [each for each in self.family() if each not in lists]

    def family_warnings(self) -> list[Diagnostic]:
        return list(dict.fromkeys(warning for each in self.family() for warning in each.warnings))

    @property
    def plain_text(self) -> str:
        """What two files are compared by, since Git and editors change line ends."""
        return "\n".join(split_lines(self.text)).strip()

    @property
    def is_bundled(self) -> bool:
        return self.path is not None and self.path.parent in (GAMES, palette.FOLDER)

    @property
    def start(self) -> Span:
        return Span(self.name, 1, 1, 1)

    def follow(self, reference: str, at: Span) -> "Source":
        """The game that `remix … of` names, or the file that `from` names: one beside this file, else a bundled one."""
        if reference not in self.links:
            path = self._locate(reference, at)
            files = DISK if path.parent == GAMES else self.files
            real = files.real(path)
            self.links[reference] = self._read[real] = self._read.get(real) or read(path, at, files)
        return self.links[reference]

    def library(self, block: palette.PaletteBlock, at: Span) -> "Source | None":
        """The bundled rules of a block, if it has any."""
        reference = f"block:{block.id}"
        if reference not in self.links and block.library_file:
            self.links[reference] = read(block.library_file, at)
        return self.links.get(reference)

    def _locate(self, reference: str, at: Span) -> Path:
        file = reference if Path(reference).suffix else f"{reference}.rules"
        if Path(file).suffix.lower() != ".rules":
            raise refusal(at, "not-rules-file", f'"{reference}" is not a rules file', "its name has to end in .rules")
        folder = self.path.parent if self.path else self.folder
        beside = folder / file if folder else None
        # A remix saved under the name of the game that it changes means the bundled game, not itself.
        itself = beside and self.path and self.files.exists(beside) and self.files.same(beside, self.path)
        if beside and self.files.exists(beside) and not (itself and reference.lower() in bundled_games()):
            if self.files.real(beside).suffix.lower() != ".rules":
                raise refusal(at, "not-rules-file", f'"{reference}" is a link to something that is not a rules file')
            return beside
        if reference.lower() in bundled_games():
            return bundled_games()[reference.lower()]
        otherwise = "put it in the same folder as this file"
        fix = _other_file(Path(file).stem, self.files.names_in(beside.parent) if beside else [], otherwise)
        raise refusal(at, "missing-file", f'there is no game or file called "{reference}"', fix)


def bundled_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(GAMES.glob("*.rules"), key=lambda path: path.stem)}


def bundled_game(name: str) -> Path | None:
    """The bundled game that a name on the command line stands for, unless a file in the current folder has it."""
    if os.path.isfile(name) or (name.lower() not in _FIRST_GAMES and os.path.isfile(f"{name}.rules")):
        return None
    return bundled_games().get(name.lower())


def find(game: str | os.PathLike[str]) -> Source:
    """The source of a bundled game or of the file at a path."""
    name = os.fspath(game)
    if os.path.isfile(name):
        start = Span(name, 1, 1, 1)
        if Path(name).suffix.lower() in LIST_SUFFIXES and not _may_be_rules(DISK.read(Path(name), start)):
            fix = f"`{command_line('new', 'my-game', '--cards', name)}` writes a game round it"
            raise refusal(start, "not-rules-file", f'"{name}" is a card list, not a game', fix)
        return read(Path(name))
    if bundled := bundled_game(name):
        return read(bundled)
    if os.path.isfile(f"{name}.rules"):
        return read(Path(f"{name}.rules"))
    if os.path.exists(name):
        return read(Path(name))
    fix = _other_file(Path(name).stem, DISK.names_in(Path(name).parent), "`cardwright games` lists the bundled ones")
    raise refusal(Span(name, 1, 1, 1), "missing-file", f'there is no game or file called "{name}"', fix)


def _may_be_rules(data: bytes) -> bool:
    """Rules, or an export of them, may have been saved under any name."""
    return re.search(rb"(?i)language\s+[0-9]|```json", data.replace(b"\0", b"")) is not None


def _other_file(missing: str, nearby: list[str], otherwise: str) -> str:
    """What may have been meant by the stem of a file that is not there."""
    for name in nearby:
        if name.lower().startswith(f"{missing.lower()}.rules."):
            return f'an editor saved it as "{name}": rename it so that it ends in .rules'
    stems = [name.removesuffix(".rules") for name in nearby if name.endswith(".rules")]
    return did_you_mean(missing, [*bundled_games(), *stems], otherwise)


def read(path: Path, at: Span | None = None, files: Files = DISK) -> Source:
    start = Span(str(path), 1, 1, 1)
    decoded = decode_rules(files.read(path, at or start), start)
    text = decoded.text.rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    return Source(str(path), text if text.isascii() else composed(text), path, warnings=decoded.warnings, files=files)
