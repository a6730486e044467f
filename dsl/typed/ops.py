"""What each operation of a term is. Every fact is stated for every operation: none has a default.

A set of cards, of players or of an attribute's values is a mask, and a condition is 0 or 1.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import field
from enum import Enum
from functools import reduce
from typing import Literal

from cardwright.dsl.records import node
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.types import CARD, CARDS, CONDITION, EITHER, NUMBER, PLAYER, PLAYERS, Type

Sort = Literal["number", "condition", "cards", "players", "set", "anything"]
Fold = Callable[..., int | None]


@node
class Op:
    takes: tuple[Sort, ...]
    gives: Type | Callable[..., Type] | None  # or how its arguments' types decide it; None if the term itself says
    fold: Fold | None  # its result for constant arguments, or None to leave that to play
    reads: bool = field(kw_only=True)  # it looks at the state itself, and not only at its arguments
    hides: bool = field(kw_only=True)  # what it looks at there may be hidden from a seat
    chance: bool = field(kw_only=True)
    word: str = field(default="", kw_only=True)  # the built-in name for it; with an argument, written `owner's word`

    def result(self, *arguments: Type) -> Type:
        assert self.gives is not None
        return self.gives if isinstance(self.gives, Type) else self.gives(*arguments)


def _pure(takes: tuple[Sort, ...], gives: Type | Callable[..., Type] | None, fold: Fold | None) -> Op:
    """An operation on its arguments alone."""
    return Op(takes, gives, fold, reads=False, hides=False, chance=False)


def _public(takes: tuple[Sort, ...], gives: Type | Callable[..., Type], word: str = "") -> Op:
    """A look at something that every seat sees."""
    return Op(takes, gives, None, reads=True, hides=False, chance=False, word=word)


def _hidden(takes: tuple[Sort, ...], gives: Type | Callable[..., Type] | None, word: str = "") -> Op:
    """A look at something that a seat may not see."""
    return Op(takes, gives, None, reads=True, hides=True, chance=False, word=word)


def _first(first: Type, *_: Type) -> Type:
    return first


def _either(_: Type, first: Type, *others: Type) -> Type:
    return first.holding(one=first.one and all(other.one for other in others))


def _image(table: Sequence[int], mask: int) -> int:
    result = 0
    for member in members(mask):
        result |= table[member]
    return result


def _those(results: dict[int, int], wanted: int) -> int:
    return sum(1 << member for member, result in results.items() if result == wanted)


class NowOp(Enum):
    """Facts about the moment."""

    ACTIVE_PLAYER = _public((), PLAYER, "active-player")
    TURN_NUMBER = _public((), NUMBER, "turn-number")
    ROUND_NUMBER = _public((), NUMBER, "round-number")
    EVERYONE = _public((), PLAYERS, "everyone")
    PHASE = _public((), NUMBER)
    CANCELLED = _public((), CONDITION)
    WINNERS = _public((), PLAYERS)
    LOSERS = _public((), PLAYERS)
    DECIDER = _public((), PLAYER)
    GAME_OVER = _public((), CONDITION)
    FACE_UP = _public((), CARDS, "face-up")
    FACE_DOWN = _public((), CARDS, "face-down")


class UnaryOp(Enum):
    NOT = _pure(("condition",), CONDITION, operator.not_)
    ANY = _pure(("set",), CONDITION, bool)
    COUNT = _pure(("set",), NUMBER, int.bit_count)
    # It fails in play if the set has several members.
    ONE = _pure(("set",), lambda of: of.holding(one=True), lambda of: of if of.bit_count() <= 1 else None)
    FIRST = _pure(("set",), lambda of: of.holding(one=True), lambda of: of & -of)
    LEFT = _public(("players",), _first, "left")
    RIGHT = _public(("players",), _first, "right")
    NEXT_PLAYER = _public(("players",), _first, "next-player")
    HOLDER = _hidden(("cards",), lambda of: PLAYERS.holding(one=of.one), "holder")
    HOST = _hidden(("cards",), _first, "host")
    POSITION = _hidden(("cards",), NUMBER, "position")
    ABOVE = _hidden(("cards",), CARD)
    BELOW = _hidden(("cards",), CARD)
    AND_ABOVE = _hidden(("cards",), CARDS)
    AND_BELOW = _hidden(("cards",), CARDS)
    # The cards that can be played: its argument, unless the action is taken `playing from` another zone.
    SOURCE = _hidden(("cards",), CARDS)


class BinaryOp(Enum):
    ADD = _pure(("number", "number"), NUMBER, operator.add)
    SUBTRACT = _pure(("number", "number"), NUMBER, operator.sub)
    MULTIPLY = _pure(("number", "number"), NUMBER, operator.mul)
    DIVIDE = _pure(("number", "number"), NUMBER, lambda a, b: a // b if b else None)
    MOD = _pure(("number", "number"), NUMBER, lambda a, b: a % b if b else None)
    LOWER = _pure(("number", "number"), NUMBER, min)
    HIGHER = _pure(("number", "number"), NUMBER, max)
    EQUAL = _pure(("anything", "anything"), CONDITION, operator.eq)
    LESS = _pure(("number", "number"), CONDITION, operator.lt)
    AND = _pure(("condition", "condition"), CONDITION, operator.and_)
    OR = _pure(("condition", "condition"), CONDITION, operator.or_)
    UNION = _pure(("set", "set"), lambda a, _: a.holding(one=False), operator.or_)
    INTERSECT = _pure(("set", "set"), lambda a, b: a.holding(one=a.one or b.one), operator.and_)
    EXCEPT = _pure(("set", "set"), _first, lambda a, b: a & ~b)
    WITHIN = _pure(("set", "set"), CONDITION, lambda a, b: a != 0 and a & ~b == 0)
    NEXT_AMONG = _public(("players", "players"), PLAYER)  # the first of a group after a player, as play goes


class PartOp(Enum):
    """Some of each pile, by place. A seat that can place a pile's cards knows their order too."""

    TOP = _public(("cards", "number"), CARDS)
    BOTTOM = _public(("cards", "number"), CARDS)
    AT = _public(("cards", "number"), CARD)


class OverOp(Enum):
    """What becomes of a term's results for each member of a set. The fold gets those results, by member."""

    FILTER = _pure(("set", "condition"), _first, lambda results: _those(results, 1))
    GATHER = _pure(
        ("set", "set"),
        lambda among, body: body.holding(one=body.one and among.one),
        lambda results: reduce(operator.or_, results.values(), 0),
    )
    TOTAL = _pure(("set", "number"), NUMBER, lambda results: sum(results.values()))
    HIGHEST = _pure(("set", "number"), NUMBER, lambda results: max(results.values(), default=0))
    LOWEST = _pure(("set", "number"), NUMBER, lambda results: min(results.values(), default=0))
    WITH_HIGHEST = _pure(("set", "number"), _first, lambda results: _those(results, max(results.values(), default=0)))
    WITH_LOWEST = _pure(("set", "number"), _first, lambda results: _those(results, min(results.values(), default=0)))


# The operations that are a kind of term by themselves. The folds of SPREAD and MEASURE get the term's table first.
CONST = _pure((), None, None)
READ = _pure((), None, None)
STREAK = _public((), NUMBER)
PILE = _hidden(("set", "set"), CARDS)
STORED = _hidden(("set",), None)
RANDOM = Op(("set", "number"), lambda among, _: among.holding(one=False), None, reads=True, hides=False, chance=True)
CHOICE = _pure(("condition", "anything", "anything"), _either, lambda holds, then, other: then if holds else other)
ENTRY = _pure(("number", "anything"), _either, lambda at, *entries: entries[max(0, min(at, len(entries) - 1))])
PAIR = _pure(("cards", "players"), EITHER, None)
MATCH = _pure(("cards", "anything"), None, None)
SPREAD = _pure(("set",), None, _image)
MEASURE = _pure(("set",), NUMBER, lambda table, of: table[of.bit_length() - 1] if of else 0)

# The built-in names that stand for an operation: alone, and as something that a card or a player has.
FACTS = {op.value.word: op for op in NowOp if op.value.word}
PROPERTIES = {op.value.word: op for op in UnaryOp if op.value.word}
