"""Reading `--aim`: what a search is for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.balance.dials import CannotBalance, Dial

_NAMES = {"cards": "cards", "even-cards": "cards", "seats": "seats", "fair-seats": "seats"}
_UNITS: dict[str, Literal["moves", "turns"]] = {"length": "moves", "moves": "moves", "turns": "turns"}
_LENGTH = re.compile(r"([0-9]{1,9})(?:\s*\.\.\s*([0-9]{1,9}))?")
_ABOUT = 0.05  # how far a length may be from the one number that was asked for
_ALL = "the aims are cards, seats, length=40..60 (in moves) and turns=20"


@dataclass(frozen=True)
class Length:
    """Of the average game."""

    unit: Literal["moves", "turns"]
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:,.10g} to {self.high:,.10g} {self.unit}"


@dataclass(frozen=True)
class Aims:
    cards: bool = False  # each is worth what an ordinary card at its price is
    seats: bool = False  # none does better than another
    length: Length | None = None


def read_aims(texts: Iterable[str], dials: Sequence[Dial], rules: Checked) -> Aims:
    """With no texts: even cards if their numbers are varied, and fair seats if anything else is.

    Raises CannotBalance.
    """
    named, length = set(), None
    for text in (part.strip() for each in texts for part in each.split(",")):
        name, equals, value = (part.strip() for part in fold(text).partition("="))
        name = name.replace(" ", "-")
        if name in _UNITS and length:
            raise CannotBalance("give one length to aim for")
        if name in _UNITS:
            length = _length(_UNITS[name], value, rules.move_limit)
        elif name in _NAMES and not equals:
            named.add(_NAMES[name])
        else:
            fix = _ALL if name in _NAMES else did_you_mean(name, [*_NAMES, *_UNITS], _ALL)
            raise CannotBalance(f'there is no aim "{text}"; {fix}')
    if not (named or length):
        named = {"cards" if dial.sets_worth else "seats" for dial in dials}
    if "cards" in named and not any(dial.sets_worth for dial in dials):
        raise CannotBalance("for even cards, vary a number that is printed on them, such as their cost")
    if "seats" in named and rules.sides == 1:
        raise CannotBalance("nobody plays against anybody here, so no seat can be unfair; aim for a length of game")
    return Aims("cards" in named, "seats" in named, length)


def _length(unit: Literal["moves", "turns"], text: str, limit: int) -> Length:
    found = _LENGTH.fullmatch(text)
    if not found or not int(found[2] or found[1]):
        raise CannotBalance(f"a length is a whole number of {unit} above 0, or a range such as 40..60, not {text!r}")
    low, high = sorted((int(found[1]), int(found[2] or found[1])))
    if unit == "moves" and low > limit:
        raise CannotBalance(f"a game is stopped as unfinished after {limit:,} moves, so it cannot last {low:,}")
    room = max(0.5, round(_ABOUT * low, 1)) if low == high else 0
    return Length(unit, low - room, high + room)
