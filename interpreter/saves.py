"""Saves. A save holds the rules and the moves, never the state, so it outlives the compiler and the rules file."""

import json
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import IllegalMove, PositionError, RunError, SaveError
from cardwright.interpreter.state import State
from cardwright.interpreter.timeline import Start

FORMAT = 1
Chances = list[StrictInt | str | list[str]]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True)


class SavedFile(_Model):
    name: str
    text: str
    links: dict[str, int] = {}  # by the words that the file uses for another: that one's index


class SavedMove(_Model):
    move: str
    chance: Chances = []


class Save(_Model):
    cardwright_save: int  # the format's version
    files: list[SavedFile] = Field(min_length=1)  # the game's own comes first
    players: int
    settings: dict[str, str] = {}
    without: list[str] = []
    seed: int
    position: dict[str, Any] | None = None
    chance: Chances = []  # before the first move
    moves: list[SavedMove]
    notes: dict[str, Any] = {}  # whatever the program that saved it wants back, such as who sat where

    def source(self) -> Source:
        sources = [Source(file.name, file.text) for file in self.files]
        for file, source in zip(self.files, sources, strict=True):
            if not all(0 <= index < len(sources) for index in file.links.values()):
                raise SaveError("this save is damaged: one of its rules files is missing")
            source.links.update({reference: sources[index] for reference, index in file.links.items()})
        return sources[0]

    @property
    def variant(self) -> Variant:
        return Variant(self.players, dict(self.settings), tuple(self.without))

    def text(self) -> str:
        return json.dumps(self.model_dump(mode="json", exclude_defaults=True))


def _files(first: Source) -> list[SavedFile]:
    sources = first.family()
    return [
        SavedFile(
            name=PurePath(source.name).name,
            text=source.text,
            links={reference: sources.index(linked) for reference, linked in source.links.items()},
        )
        for source in sources
    ]


def save_of(state: State, origin: Start) -> Save:
    game = state.game
    return Save.model_validate(
        {
            "cardwright_save": FORMAT,
            "files": _files(game.rules.merged.source),
            "players": game.players,
            "settings": game.variant.settings,
            "without": game.variant.without,
            "seed": origin.seed,
            "position": origin.position,
            "chance": state.opening_chance,
            "moves": [{"move": str(played.move), "chance": played.chance} for played in state.record],
        }
    )


def save(state: State, origin: Start) -> str:
    return save_of(state, origin).text()


def read_save(text: str | bytes) -> Save:
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, TypeError, RecursionError):
        raise SaveError("this is not a Cardwright save, or it is damaged: it is not whole JSON") from None
    version = data.get("cardwright_save") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise SaveError("this is not a Cardwright save")
    if version > FORMAT:
        raise SaveError(f"this save is from a newer Cardwright (format {version}; this one reads {FORMAT}): upgrade it")
    try:
        return Save.model_validate(data)
    except ValidationError as error:
        part = ".".join(map(str, error.errors()[0]["loc"][:3]))
        raise SaveError(f'this save is damaged: "{part}" is missing or of the wrong kind') from None


def replay(saved: Save) -> State:
    doing = "its rules"
    try:
        game = Game.open(saved.source(), saved.variant)
        doing = "its start"
        state = game.start(saved.seed, position=saved.position, chance=saved.chance)
        for number, played in enumerate(saved.moves, 1):
            doing = f"move {number}"
            state.play(played.move, played.chance)
    except (RulesError, RunError) as error:
        first = error.diagnostics[0] if isinstance(error, RulesError) else error.diagnostic
        raise SaveError(f"this save is damaged in {doing}: {first.span}: {first.message}") from error
    except (IllegalMove, PositionError) as error:
        raise SaveError(f"this save is damaged in {doing}: {error}") from error
    return state


def restore(text: str | bytes) -> State:
    """The state that `State.save` wrote. Raises SaveError."""
    return replay(read_save(text))
