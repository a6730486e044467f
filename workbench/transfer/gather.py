"""Fitting files that came together to one another, or into a game that is open, by the names that rules give them."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.source import Source, bundled_games
from cardwright.dsl.syntax.parser import parse
from cardwright.export.incoming.references import Reference, references, rename
from cardwright.workbench.transfer.archive import MOST_FILES
from cardwright.workbench.transfer.game_files import GameFiles
from cardwright.workbench.transfer.kinds import File, Kind
from cardwright.workbench.transfer.names import last_part, likeness, plain_name


@dataclass(frozen=True)
class Fitted:
    files: GameFiles
    places: dict[File, str]  # the name that each file which found a place has there


@dataclass(frozen=True)
class Named:
    """A file that some rules of a game name."""

    file: str
    is_list: bool
    lacking: bool


def suffix_of(file: File) -> str:
    if file.kind == "list":
        return ".tsv" if file.path.lower().endswith(".tsv") else ".csv"
    return ".xlsx" if file.kind == "workbook" else ".rules"


def game_of(main: File, files: Sequence[File]) -> Fitted:
    """These rules, with those of the files that they build on."""
    name = plain_name(main.path, ".rules")
    return _fit(GameFiles(name, {name: main.stored}), files, {main: name})


def files_of(named: Iterable[tuple[str, bytes]]) -> list[File]:
    """The files of a game, whose names say what they are. Raises UnicodeDecodeError."""
    kinds: dict[str, Kind] = {".xlsx": "workbook", ".csv": "list", ".tsv": "list"}
    told = ((path, kinds.get(posixpath.splitext(path)[1].lower(), "rules"), data) for path, data in named)
    return [File(path, kind, data, "" if kind == "workbook" else data.decode()) for path, kind, data in told]


def flattened(game: GameFiles) -> GameFiles:
    """Only the files that it uses, all in one folder."""
    files = files_of(game.in_order().items())
    return game_of(files[0], files).files


def games_among(files: Sequence[File]) -> list[Fitted]:
    """One for each rules file that no other builds on. A game that came alone keeps all that came with it."""
    games = {file: game_of(file, files) for file in files if file.kind == "rules"}
    beneath = {each for main, game in games.items() for each in game.places if each != main}
    tops = [file for file in games if file not in beneath] or list(games)[:1]
    playable = [file for file in tops if not _is_library(file)] if len(tops) > 1 else tops
    found = [games[file] for file in playable or tops]
    return [_with_spares(found[0], files)] if len(found) == 1 else found


def _with_spares(game: Fitted, files: Sequence[File]) -> Fitted:
    """Files that no rules name are kept too: the line that should name one may be the line that has a mistake."""
    held = dict(game.files.files)
    for file in (file for file in files if file not in game.places):
        held[plain_name(file.path, suffix_of(file), held)] = file.stored
    return replace(game, files=GameFiles(game.files.main, held))


def put_into(game: GameFiles, files: Sequence[File]) -> Fitted:
    """The game, with those of the files that have the name of one that it holds or asks for, or nearly that name."""
    main = _likeliest(game.main, [file for file in files if file.kind == "rules"])
    if main is None:
        return _fit(game, files, {})
    return _fit(GameFiles(game.main, {**game.files, game.main: main.stored}), files, {main: game.main})


def put_in_place_of(game: GameFiles, name: str, file: File) -> GameFiles:
    return _fit(game, [replace(file, path=name)], {}).files


def named_files(game: GameFiles) -> list[Named]:
    """Those that its rules name, near or far, but for bundled games."""
    found: dict[str, Named] = {}
    owners = [game.main]
    for owner in owners:
        for reference in _references(game.files[owner]):
            name = _file_named(owner, reference)
            if name in found or (_is_bundled(reference) and (name == owner or name not in game.files)):
                continue
            found[name] = Named(name, reference.is_list, name not in game.files)
            if name in game.files and not reference.is_list and name not in owners:
                owners.append(name)
    return list(found.values())


def _fit(game: GameFiles, files: Sequence[File], places: dict[File, str]) -> Fitted:
    """Put each file where some rules of the game name it, and make them name it anew if it cannot have that name."""
    held, owners = dict(game.files), [game.main]
    for owner in owners:
        lines = split_lines(held[owner].decode())
        own = next((file for file, name in places.items() if name == owner), None)
        for reference in _references(held[owner]):
            name = wanted = _file_named(owner, reference)
            if file := _meant(reference, own, files):
                if file not in places:
                    places[file] = _place(file, wanted, held, places)
                    held[places[file]] = file.stored
                if (name := places[file]) != wanted:
                    rename(lines, reference, posixpath.relpath(f"/{name}", f"/{posixpath.dirname(owner)}"))
                    held[owner] = "\n".join(lines).encode()
                    if reference.is_list and wanted not in places.values():
                        held.pop(wanted, None)
            if name in held and not reference.is_list and name not in owners:
                owners.append(name)
    return Fitted(GameFiles(game.main, held), places)


def _place(file: File, wanted: str, held: dict[str, bytes], places: dict[File, str]) -> str:
    """The name that the rules give it, if it can have that one."""
    suffixes = (".csv", ".tsv") if file.kind == "list" else (suffix_of(file),)
    suffix = next((each for each in suffixes if wanted.lower().endswith(each)), None)
    if suffix and wanted in held and wanted not in places.values():
        return wanted
    return plain_name(wanted, suffix or suffix_of(file), held)


def _meant(reference: Reference, owner: File | None, files: Sequence[File]) -> File | None:
    fitting = [file for file in files if (file.kind != "rules") == reference.is_list and file != owner]
    wanted = _file_named(owner.path if owner else "", reference)
    if _is_bundled(reference):  # a near name is no reason to pass over the bundled game
        fitting = [file for file in fitting if last_part(file.path).casefold() == last_part(wanted).casefold()]
    return _likeliest(wanted, fitting)


def _likeliest(wanted: str, files: Sequence[File]) -> File | None:
    def ranked() -> Iterator[File]:
        yield from (file for file in files if posixpath.normpath(file.path) == wanted)
        yield from (file for file in files if last_part(file.path).casefold() == last_part(wanted).casefold())
        yield from (file for file in files if likeness(file.path) == likeness(wanted))

    return next(ranked(), None)


def _file_named(owner: str, reference: Reference) -> str:
    written = reference.named.text.replace("\\", "/")
    file = written if reference.is_list or posixpath.splitext(written)[1] else f"{written}.rules"
    return posixpath.normpath(posixpath.join(posixpath.dirname(owner), file))


def _is_bundled(reference: Reference) -> bool:
    return not reference.is_list and reference.named.text.lower() in bundled_games()


@lru_cache(MOST_FILES)  # a file is looked through for each game that might use it
def _references(rules: bytes) -> list[Reference]:
    try:
        return references(Source("", rules.decode()))
    except RulesError:
        return []


def _is_library(file: File) -> bool:
    try:
        return any(line.form == "library" for line in parse(Source(file.path, file.text), Report())[:2])
    except RulesError:
        return False
