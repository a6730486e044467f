"""What can be done with some files that a person has handed over."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.files import HeldFiles
from cardwright.dsl.spelling import listed
from cardwright.interpreter.runtime.errors import SaveError
from cardwright.workbench.errors import Refusal
from cardwright.workbench.new_from_list import game_from_list
from cardwright.workbench.transfer import gather
from cardwright.workbench.transfer.archive import MOST_BYTES, MOST_FILES, read_zip
from cardwright.workbench.transfer.carried import open_save
from cardwright.workbench.transfer.game_files import GameFiles
from cardwright.workbench.transfer.kinds import TAKEN, File, identify
from cardwright.workbench.transfer.names import name_for_title, own_name, plain_name, shown_name, title_for_name
from cardwright.workbench.transfer.sharing import game_in_link

_PARTS = ("rules", "list", "workbook")
_MOST_PROBLEMS = 3  # told of one file


@dataclass(frozen=True)
class Opening:
    """A game that can be opened as new work."""

    made_of: Literal["rules", "list", "save", "link"]
    file: str
    game: GameFiles
    notes: tuple[str, ...] = ()
    save: str | None = None


@dataclass(frozen=True)
class Offer:
    """A change to the game that is open."""

    label: str
    game: GameFiles


@dataclass(frozen=True)
class Trouble:
    file: str
    problem: str


@dataclass
class Arrival:
    openings: list[Opening] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    design: File | None = None  # it is made into a game once it is known which game to lay it onto
    troubles: list[Trouble] = field(default_factory=list)


def receive(given: Sequence[tuple[str, bytes]], work: GameFiles | None) -> Arrival:
    """`work` is the game that is open. Raises Refusal for too many files, or too many bytes."""
    arrival = Arrival()
    _within_limits(given)
    files = list(dict.fromkeys(_identified(given, arrival.troubles)))
    parts = [file for file in files if file.kind in _PARTS]
    games = gather.games_among(parts)
    arrival.openings = [_opening(game, parts if len(games) == 1 else []) for game in games]
    kept = set(parts) if len(games) == 1 else {file for game in games for file in game.places}
    for file in files:
        if file.kind == "design" and arrival.design is None:
            arrival.design = file
        elif file.kind not in _PARTS or (file.kind != "rules" and file not in kept):
            try:
                arrival.openings.append(_made_of(file))
            except (RulesError, Refusal, SaveError) as error:
                arrival.troubles += troubles_of(file.path, error)
    arrival.offers = list(_offers(work, parts)) if work and parts else []
    return arrival


def _within_limits(given: Sequence[tuple[str, bytes]]) -> None:
    if len(given) > MOST_FILES:
        raise Refusal(f"These are {len(given):,} files, and the studio takes {MOST_FILES} at a time.")
    if sum(len(data) for _, data in given) > MOST_BYTES:
        raise Refusal(f"These files come to more than {MOST_BYTES // 1_000_000} MB, the most that the studio takes.")


def _identified(given: Iterable[tuple[str, bytes]], troubles: list[Trouble]) -> list[File]:
    """With the members of each zip in its place. Raises Refusal."""
    files: list[File] = []
    for file in _each_identified(given, troubles):
        if file.kind != "zip":
            files.append(file)
            continue
        try:
            members = read_zip(file.data)
        except Refusal as error:
            troubles += troubles_of(file.path, error)
            continue
        _within_limits([*((each.path, each.data) for each in files), *members.items()])
        own: list[Trouble] = []
        inside = [each for each in _each_identified(members.items(), own) if each.kind != "zip"]
        # A folder that was zipped whole has notes, saves and exports beside its rules.
        has_rules = any(each.kind == "rules" for each in inside)
        files += [each for each in inside if each.kind in _PARTS or not has_rules]
        troubles += [each for each in own if not (inside and each.file.lower().endswith((".md", ".txt", ".json")))]
        if not inside and not own:
            troubles += troubles_of(file.path, Refusal(f"this zip holds no game; {TAKEN}"))
    return files


def _each_identified(given: Iterable[tuple[str, bytes]], troubles: list[Trouble]) -> Iterator[File]:
    for path, data in given:
        try:
            yield identify(path, data)
        except Refusal as error:
            troubles += troubles_of(path, error)


def troubles_of(path: str, error: Exception) -> list[Trouble]:
    if not isinstance(error, RulesError):
        return [Trouble(shown_name(path), str(error))]
    errors = [each for each in error.diagnostics if each.severity == "error"]
    return [Trouble(shown_name(path), each.message) for each in errors[:_MOST_PROBLEMS]]


def _opening(game: gather.Fitted, with_it: Sequence[File]) -> Opening:
    """`with_it` are the files that came for this game alone."""
    main = next(iter(game.places))
    spare = [file for file in with_it if file not in game.places]
    lacks = [each.file for each in gather.named_files(game.files) if each.lacking and each.is_list]
    if len(spare) == len(lacks) == 1 and spare[0].kind != "rules":
        others = [replace(file, path=lacks[0]) if file in spare else file for file in with_it]
        note = f'"{shown_name(spare[0].path)}" is used as the card list that the rules call "{lacks[0]}"'
        return Opening("rules", shown_name(main.path), gather.game_of(main, others).files, (note, *_warnings(with_it)))
    notes = [f'"{shown_name(file.path)}" is kept with the game, though its rules do not name it' for file in spare]
    return Opening("rules", shown_name(main.path), game.files, (*notes, *_warnings(with_it or game.places)))


def _warnings(files: Iterable[File]) -> list[str]:
    return [f'"{shown_name(file.path)}": {each.problem}' for file in files for each in file.warnings]


def _made_of(file: File) -> Opening:
    """Raises RulesError, Refusal and SaveError."""
    match file.kind:
        case "save":
            game, save = open_save(file.text)
            return Opening("save", shown_name(file.path), game, save=save)
        case "link":
            return Opening("link", shown_name(file.path), game_in_link(file.text))
        case "design":
            raise Refusal("boardgameBuilder files open one at a time")
    name, title = plain_name(file.path, gather.suffix_of(file)), title_for_name(file.path)
    main, held = own_name(name_for_title(title)), {name: file.stored}
    made = game_from_list(title, Path(name), Path(main), HeldFiles(held))
    notes = _warnings([file]) + [f"About a new game of these cards: {' '.join(made.caveats)}"] * bool(made.caveats)
    return Opening("list", shown_name(file.path), GameFiles(main, {main: made.text.encode(), **held}), tuple(notes))


def _offers(work: GameFiles, parts: Sequence[File]) -> Iterator[Offer]:
    fitted = gather.put_into(work, parts)
    named = gather.named_files(work)
    if fitted.places:
        held = {*work.files}
        old = [each.file for each in named if each.file in held - fitted.files.files.keys()]
        old += [name for name in fitted.places.values() if name in held]
        new = listed(shown_name(file.path) for file in fitted.places)
        if fitted.files != work:
            yield Offer(_label(new, listed(old)), fitted.files)
    elif len(parts) == 1:
        is_list = parts[0].kind != "rules"
        for each in (each for each in named if each.is_list == is_list and (is_list or each.lacking)):
            changed = gather.put_in_place_of(work, each.file, parts[0])
            yield Offer(_label(shown_name(parts[0].path), each.file), changed)


def _label(new: str, old: str) -> str:
    return f"Add {new}" if not old else f"Replace {old}" if old == new else f"Use {new} in place of {old}"
