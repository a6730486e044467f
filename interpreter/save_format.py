"""What a save holds: the rules and the moves, never the state, so it outlives the compiler and the rules file."""

import json
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.runtime.errors import SaveError
from cardwright.interpreter.timeline import Moment, Start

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
    # How many steps follow the timing of release 1.0, the start being the first. That release left it out: all do.
    old_steps: StrictInt | None = Field(default=None, ge=0)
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


def saved_files(first: Source) -> list[SavedFile]:
    sources = first.family()
    return [
        SavedFile(
            name=PurePath(source.name).name,
            text=source.text,
            links={reference: sources.index(linked) for reference, linked in source.links.items()},
        )
        for source in sources
    ]


def save_of(game: CompiledGame, origin: Start, now: Moment, notes: Mapping[str, Any]) -> Save:
    first, *later = now.past()
    return Save.model_validate(
        {
            "cardwright_save": FORMAT,
            "files": saved_files(game.rules.merged.source),
            "players": game.players,
            "settings": game.variant.settings,
            "without": game.variant.without,
            "seed": origin.seed,
            "position": origin.position,
            "chance": first.chance,
            "moves": [{"move": str(moment.move), "chance": moment.chance} for moment in later],
            "old_steps": sum(moment.old_timing for moment in (first, *later)),
            "notes": notes,
        }
    )
