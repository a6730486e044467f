"""What crosses to boardgameBuilder, as pydantic models. `saved-state.schema.json` is `SavedState`'s schema."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, with_config
from pydantic.alias_generators import to_camel
from typing_extensions import TypedDict

from cardwright.blocks import palette
from cardwright.dsl import limits
from cardwright.dsl.merge.canvas import feelings, group_value

SCHEMA_FILE = Path(__file__).parent.with_name("saved-state.schema.json")

ROWS = ("From", "Players", "Time", "Made by", "Rules from", "This version", "Added")
ROW_LABELS = {label.lower(): label for label in ROWS} | {"credits": "Made by"}  # the rows that a reader knows

Mechanics = dict[str, str | list[str]]


def groups() -> dict[str, palette.Group]:
    """The palette's groups by id, in palette order."""
    return {block.group.id: block.group for block in palette.blocks().values()}


def mechanics_of(ids: Iterable[str]) -> Mechanics:
    """Blocks filed under their groups. Within a group they keep their order."""
    filed: dict[str, list[str]] = {group: [] for group in groups()}
    for id in ids:
        filed[palette.blocks()[id].group.id].append(id)
    return {group: group_value(group, held) for group, held in filed.items() if held}


def as_list(held: str | list[str]) -> list[str]:
    return [held] if isinstance(held, str) else held


def block_ids(mechanics: Mechanics) -> list[str]:
    return [id for held in mechanics.values() for id in as_list(held)]


def _mechanics_schema(schema: dict[str, Any]) -> None:
    def held(group: palette.Group) -> dict[str, Any]:
        one = {"enum": [id for id, block in palette.blocks().items() if block.group == group]}
        return {"type": "array", "items": one, "minItems": 1} if group.multi else one

    schema.update(properties={id: held(group) for id, group in groups().items()}, additionalProperties=False)


def _feelings_schema(schema: dict[str, Any]) -> None:
    schema["items"] = {"enum": list(feelings())}


@with_config(ConfigDict(extra="allow", strict=True))
class Feedback(TypedDict, total=False):
    """What the tool said after one Iterate, or when the design was marked complete."""

    turn: int
    narration: str
    source: str
    kind: str


@with_config(ConfigDict(extra="allow", strict=True))
class PartTest(TypedDict, total=False):
    """How one part of the game felt when it was tried."""

    feelings: list[str]
    match: Literal["yes", "partly", "no"] | None
    note: str


class SavedState(BaseModel):
    """A boardgameBuilder canvas: the JSON that Open game loads."""

    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=to_camel, populate_by_name=True)

    mechanics: Annotated[Mechanics, Field(json_schema_extra=_mechanics_schema)] = {}
    chosen_feelings: Annotated[list[str], Field(json_schema_extra=_feelings_schema)] = []
    previous_mechanics: Mechanics = {}
    previous_feelings: list[str] = []
    turn_number: Annotated[int, Field(ge=0, le=limits.NUMBER)] = 0
    locked: bool = False
    turn_history: list[Feedback] = []
    answers: dict[str, dict[str, str]] = {}
    tests: dict[str, PartTest] = {}
    narrative: str = ""

    def data(self) -> dict[str, Any]:
        """The state under boardgameBuilder's own keys."""
        return self.model_dump(by_alias=True)

    def published(self, indent: int | None = None) -> str:
        """The state as JSON, once the shipped schema has passed it."""
        check_schema(self)
        return json_text(self.data(), indent)


class ShareLink(BaseModel):
    """What a share link's code holds."""

    b: dict[str, list[str]]  # blocks: a list even in a group that takes one
    a: dict[str, dict[str, str]]  # answers
    f: list[str]  # feelings
    q: list[str]  # questions for playtesters


class Step(BaseModel, frozen=True):
    title: str
    text: str


class GameFile(BaseModel, frozen=True):
    """The prose of a game file, as plain text. `rows` is keyed by the labels of `ROWS`."""

    title: str
    tagline: str = ""
    rows: dict[str, str] = {}
    introduction: str = ""
    shows_a_designer: str = ""
    you_need: list[str] = []
    steps: list[Step] = []
    talk_about: list[str] = []
    sources: list[str] = []


def schema() -> dict[str, Any]:
    """What the shipped schema has to say."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **SavedState.model_json_schema()}


@cache
def _shipped_schema() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))
    return loaded


def check_schema(state: SavedState) -> None:
    """Raises jsonschema's ValidationError, which no rules file can cause."""
    from jsonschema import Draft202012Validator

    Draft202012Validator(_shipped_schema()).validate(state.data())


def json_text(value: object, indent: int | None = None) -> str:
    """Readable JSON, with whatever a reader could take for a line break, or a terminal obey, escaped."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub(r"[^\n -~]", lambda found: found[0] if found[0].isprintable() else json.dumps(found[0])[1:-1], text)
