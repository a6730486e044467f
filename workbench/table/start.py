"""Starting a match, or taking up a saved one."""

import os
import random
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import bundled_game
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import SaveError
from cardwright.playtest.seats import Seat, parse_seats
from cardwright.workbench.errors import BadSeats, Refusal
from cardwright.workbench.open import open_game
from cardwright.workbench.table.match import Match

if TYPE_CHECKING:
    from cardwright.interpreter.save_format import Save

_DEFAULT_SEATS = "human,bot"


def open_for(name: str, variant: Variant, seats: str | None) -> Game:
    """A list of seats says how many play, if nothing else does and the game allows that many. Raises RulesError."""
    if variant.players is None and seats and "," in seats:
        allowed, count = load_rules(*open_game(name, variant)).merged.players, seats.count(",") + 1
        variant = replace(variant, players=count if allowed.fewest <= count <= allowed.most else None)
    return Game.open(*open_game(name, variant))


def read_seats(text: str | None, players: int) -> tuple[Seat, ...]:
    """By default a person has seat 0, and bots the rest. Raises BadSeats."""
    try:
        return parse_seats(text, players, _DEFAULT_SEATS)
    except ValueError as error:
        raise BadSeats(str(error)) from None


def new_match(game: Game, seats: tuple[Seat, ...], seed: int | None = None, file: str | None = None) -> Match:
    """`file` is the name that the game was opened by. Raises RunError."""
    state = game.start(random.randrange(1_000_000) if seed is None else seed)
    return Match(state, seats, file and locate(file))


def is_game(name: str) -> bool:
    """Whether a name stands for a game, rather than a save."""
    if os.path.isfile(name):
        return name.lower().endswith((".rules", ".md"))
    return bool(bundled_game(name)) or name.lower().endswith(".rules") or os.path.isfile(f"{name}.rules")


def locate(game: str) -> str:
    """The name under which a game can be found again from any folder."""
    if bundled_game(game):
        return game.lower()
    return os.path.abspath(game if os.path.isfile(game) or game.endswith(".rules") else f"{game}.rules")


def read_saved(path: Path) -> "Save":
    """Raises Refusal."""
    from cardwright.interpreter.saves import read_save

    if not os.path.isfile(path):
        raise Refusal(f'there is no save called "{path}"')
    try:
        return read_save(path.read_bytes())
    except OSError as error:
        raise Refusal(f'"{path}" cannot be read: {error.strerror}') from None
    except SaveError as error:
        raise Refusal(f"{path}: {error}") from None


def is_save(path: Path) -> bool:
    try:
        read_saved(path)
    except Refusal:
        return False
    return True


def resume(path: Path, file: str | None = None, seats: str | None = None) -> Match:
    """With the save's own rules file and seats, unless others are given. Raises Refusal."""
    try:
        return take_up(read_saved(path), file, seats)
    except SaveError as error:
        raise Refusal(f"{path}: {error}") from None


def take_up(saved: "Save", file: str | None = None, seats: str | None = None) -> Match:
    """Raises SaveError. Notes that make no sense are passed over: the game is whole without them."""
    from cardwright.interpreter.saves import replay

    state = replay(saved)
    noted, conceded, people = (saved.notes.get(name) for name in ("file", "conceded", "people"))
    match = Match(
        state,
        _noted_seats(saved) if seats is None else read_seats(seats, saved.players),
        file or (noted if isinstance(noted, str) else None),
        conceded if type(conceded) is int and 0 <= conceded < saved.players else None,
    )
    match.file_is_from_save, match.spoiled = file is None, saved.notes.get("spoiled") is True
    if isinstance(people, list) and len(people) == saved.players and all(isinstance(each, str) for each in people):
        match.people = tuple(people)
    match.recall()
    return match


def _noted_seats(saved: "Save") -> tuple[Seat, ...]:
    try:
        return read_seats(str(saved.notes.get("seats")), saved.players)
    except BadSeats:
        return read_seats(None, saved.players)
