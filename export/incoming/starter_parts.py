"""The lines that turn library blocks into a whole game. `blocks/starter.toml` holds them, and says how it is read."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from cardwright.blocks import palette

CARD, TABLE, RULES = "card", "table", "rules"
Answers = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class Part:
    text: str
    under: str  # CARD, TABLE, RULES or a block's id
    needs: frozenset[str]
    unless: frozenset[str]
    answer: tuple[str, ...]
    fills: str
    restates: bool

    @property
    def lines(self) -> list[str]:
        return self.text.splitlines()

    @property
    def key(self) -> str:
        """How it begins: a rule's kind and title, a definition's form and name, or a card line's label."""
        return re.split(r' ["\d]' if self.under == CARD else r" =|:|\n", self.text)[0]

    @property
    def title(self) -> str:
        return self.key.partition('"')[2].removesuffix('"')

    @property
    def always(self) -> bool:
        return not self.needs and not self.unless

    def suits(self, ids: Collection[str], answers: Answers) -> bool:
        if self.answer and answers.get(self.answer[0], {}).get(self.answer[1]) != self.answer[2]:
            return False
        return self.needs.issubset(ids) and self.unless.isdisjoint(ids)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((palette.FOLDER / "starter.toml").read_text(encoding="utf-8"))


@cache
def every_part() -> tuple[Part, ...]:
    return tuple(map(_part, _data()["part"]))


def _part(entry: dict[str, Any]) -> Part:
    under, answer = entry.get("under", TABLE), tuple(entry.get("answer", ()))
    needs = frozenset([*entry.get("with", ()), *answer[:1], under]) - {CARD, TABLE, RULES}
    unless, fills = frozenset(entry.get("unless", ())), entry.get("fills", "")
    return Part(entry.get("text", ""), under, needs, unless, answer, fills, entry.get("restates", False))


def parts_for(ids: Collection[str], answers: Answers) -> list[Part]:
    """What a starter with these blocks and answers has."""
    return list({part.key: part for part in every_part() if part.text and part.suits(ids, answers)}.values())


def lines_under(place: str, parts: Iterable[Part]) -> list[str]:
    return [line for part in parts if part.under == place for line in part.lines]


def clash(ids: Collection[str]) -> str | None:
    """Why two of these blocks cannot be one game, if they cannot."""
    for entry in _data()["clashes"]:
        if all(id in ids for id in entry["blocks"]):
            first, second = (palette.blocks()[id].display for id in entry["blocks"])
            return f'"{first}" and "{second}" do not make a game: {entry["reason"]}'
    return None
