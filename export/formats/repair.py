"""From any JSON object to a saved state: repaired as Open game repairs it, but saying what was lost."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from cardwright.blocks import palette
from cardwright.dsl import limits
from cardwright.dsl.merge.canvas import feelings, group_value
from cardwright.export.formats.models import Feedback, Mechanics, PartTest, SavedState, as_list, groups, json_text

KEYS = (*SavedState().data(), "savedAt")
_DEEPEST = 50


@dataclass
class Repairs:
    """Each entry is a phrase for people, such as `the block "x", which is not in the palette`."""

    dropped: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)

    def drop(self, what: str, value: object, why: str) -> None:
        shown = json_text(value)
        self.dropped.append(f"{what} {shown if len(shown) <= 60 else shown[:59] + '…'}, {why}")


def repair(raw: dict[str, Any], repairs: Repairs) -> SavedState:
    """Beyond what Open game drops, this drops values that it lets through and later fails on."""
    raw = _sound(raw, repairs, 0)

    def part(key: str, kind: type) -> Any:
        value = raw.get(key)
        if value is not None and not isinstance(value, kind):
            repairs.drop(f"the {key}", value, "which is the wrong kind of value")
        return value if isinstance(value, kind) else kind()

    def only(what: str, values: list[Any], fits: Callable[[Any], bool], why: str) -> list[Any]:
        for value in values:
            if not fits(value):
                repairs.drop(what, value, why)
        return list(filter(fits, values))

    only("the key", list(raw), KEYS.__contains__, "which is no part of a saved state")
    history = only("the feedback", part("turnHistory", list), _is_object, "which is not an entry")
    return SavedState(
        mechanics=_mechanics(part("mechanics", dict), repairs),
        chosen_feelings=only(
            "the feeling", part("chosenFeelings", list), list(feelings()).__contains__, "which is not in the palette"
        ),
        previous_mechanics=_previous(part("previousMechanics", dict), repairs),
        previous_feelings=only("the previous feeling", part("previousFeelings", list), _is_text, "which is not text"),
        turn_number=_turn_number(raw.get("turnNumber"), repairs),
        # JavaScript's truth, in which an empty list or object is true.
        locked=raw.get("locked") not in (None, False, ""),
        turn_history=[_fields(Feedback, entry, "a feedback entry's", repairs) for entry in history],
        answers=_answers(part("answers", dict), repairs),
        tests=_tests(part("tests", dict), repairs),
        narrative=part("narrative", str),
    )


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_object(value: object) -> bool:
    return isinstance(value, dict)


def _sound(value: Any, repairs: Repairs, depth: int) -> Any:
    """The value without what no file can hold: halves of characters, and nesting without end."""
    if isinstance(value, str):
        whole, halves = re.subn("[\ud800-\udfff]", "\ufffd", value)
        if halves:
            repairs.drop("part of a character in", whole, "which was cut in half")
        return whole
    if isinstance(value, list | dict) and depth > _DEEPEST:
        repairs.dropped.append(f"a value nested more than {_DEEPEST} deep")
        return None
    if isinstance(value, list):
        return [_sound(each, repairs, depth + 1) for each in value]
    if isinstance(value, dict):
        return {_sound(key, repairs, 0): _sound(each, repairs, depth + 1) for key, each in value.items()}
    return value


def _block(id: object) -> palette.PaletteBlock | None:
    return palette.blocks().get(id) if isinstance(id, str) else None


def _mechanics(raw: dict[str, Any], repairs: Repairs) -> Mechanics:
    filed: dict[str, list[Any]] = {key: [] for key in raw}
    strays = []
    for key, held in raw.items():
        for id in held if isinstance(held, list) else [] if held is None else [held]:
            if (block := _block(id)) and block.group.id != key:
                strays.append(block)
                repairs.moved.append(f'the block "{block.display}", from {json.dumps(key)} to "{block.group.id}"')
            else:
                filed[key].append(id)
    for block in strays:
        held = filed.setdefault(block.group.id, [])
        held.insert(len(held) if block.group.multi else 0, block.id)
    mechanics: Mechanics = {}
    for key, held in filed.items():
        room = len(held) if key not in groups() or groups()[key].multi else 1
        kept = [id for id in held[:room] if _block(id)]
        for id in held:
            if not _block(id):
                repairs.drop("the block", id, "which is not in the palette")
            elif id not in kept:
                repairs.drop("the block", id, f"since {groups()[key].display} holds only one")
        if kept:
            mechanics[key] = group_value(key, kept)
    return mechanics


def _previous(raw: dict[str, Any], repairs: Repairs) -> Mechanics:
    kept: Mechanics = {}
    for key, held in raw.items():
        if isinstance(held, str) or (isinstance(held, list) and all(map(_is_text, held))):
            kept[key] = group_value(key, as_list(held))
        elif held is not None:
            repairs.drop("the previous blocks", held, "which are not ids")
    return kept


def _turn_number(value: object, repairs: Repairs) -> int:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= limits.NUMBER and not value % 1:
        return int(value)
    if value is not None:
        repairs.drop("the turnNumber", value, "which is not a count")
    return 0


def _answers(raw: dict[str, Any], repairs: Repairs) -> dict[str, dict[str, str]]:
    kept = {}
    for block, given in raw.items():
        if not isinstance(given, dict):
            repairs.drop("the answers", {block: given}, "which name no question")
            continue
        kept[block] = {question: value for question, value in given.items() if isinstance(value, str)}
        for question in [question for question in given if question not in kept[block]]:
            repairs.drop("the answer", {question: given[question]}, "which is not text")
    return kept


def _tests(raw: dict[str, Any], repairs: Repairs) -> dict[str, PartTest]:
    kept = {}
    for key, test in raw.items():
        if not isinstance(test, dict):
            repairs.drop("the test", {key: test}, "which is not an entry")
            continue
        kept[key] = _fields(PartTest, test, "a test's", repairs)
        if key in palette.data()["part_test_keys"]:
            kept[key].setdefault("feelings", [])  # without them Save game fails
    return kept


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _fields(shape: type, entry: dict[str, Any], whose: str, repairs: Repairs) -> Any:
    """The entry without those of its known fields that hold the wrong kind of value."""
    try:
        _adapter(shape).validate_python(entry)
    except ValidationError as error:
        wrong = dict.fromkeys(str(each["loc"][0]) for each in error.errors())
        for key in wrong:
            repairs.drop(f"{whose} {key}", entry[key], "which is the wrong kind of value")
        return {key: value for key, value in entry.items() if key not in wrong}
    return entry
