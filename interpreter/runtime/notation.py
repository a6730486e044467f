"""Moves as text, and the names of what a move or a value can hold."""

from typing import Self

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked, Option, Pick
from cardwright.dsl.typed.types import Type

Plain = int | bool | str | None | list[str] | list[int]


class Move(str):
    """A move is its text, and also knows its parts."""

    verb: str
    words: tuple[str, ...]  # after the verb
    rule: str  # the title of the rule that offers it
    option: int
    picks: tuple[int, ...]  # a member's index, a number, or the mask of several cards

    @classmethod
    def of(
        cls, game: Checked, option: Option, index: int, picks: tuple[int, ...], words: list[str] | None = None
    ) -> Self:
        """Without `words`, each card goes by its bare name."""
        if words is None:
            words = [word for pick, value in zip(option.picks, picks, strict=True) for word in spell(game, pick, value)]
        move = cls(" ".join([option.verb, *words]))
        move.verb, move.words, move.rule = option.verb, tuple(words), option.rule.title.text
        move.option, move.picks = index, picks
        return move


def name(game: Checked, type: Type, member: int) -> str:
    """A card's name, a value's label or a seat's number."""
    if type.attribute:
        return type.attribute.labels[member]
    return game.deck.names[member] if type.kind == "cards" else str(member)


def named(game: Checked, type: Type, word: str) -> int:
    """The members that a word stands for: none, one, or every copy of a card."""
    key = fold(word)
    if type.attribute and type.is_piles and "@" not in key:  # as with copies, a bare word is anybody's
        return sum(1 << at for at, label in enumerate(type.attribute.labels) if fold(label.partition("@")[0]) == key)
    if type.attribute:
        return sum(1 << at for at, label in enumerate(type.attribute.labels) if fold(label) == key)
    if type.kind == "cards":
        return game.deck.by_name.get(key, 0)
    seat = number(key)
    return 1 << seat if seat is not None and 0 <= seat < game.players else 0


def number(word: str) -> int | None:
    digits = word.removeprefix("-")
    return int(word) if digits.isascii() and digits.isdigit() and len(digits) < 12 else None


def spell(game: Checked, pick: Pick, value: int) -> list[str]:
    if pick.form == "some":
        return sorted(game.deck.named(value))
    return [str(value) if pick.form == "number" else name(game, pick.var.type, value)]


def plain(game: Checked, type: Type, value: int) -> Plain:
    """A value as Python and JSON show it: names for cards and values, numbers for seats, a list for several."""
    if not type.is_set:
        return bool(value) if type.kind == "condition" else int(value)
    found = list(members(value)) if type.kind == "players" else [name(game, type, at) for at in members(value)]
    if type.one:
        return found[0] if found else None
    return found


def in_words(type: Type, value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type.ranking and isinstance(value, int):
        return type.ranking.words(value)
    items = value if isinstance(value, list) else [] if value is None else [value]
    if type.kind == "players":
        return ", ".join(f"seat {seat}" for seat in items) or "nobody"
    return " ".join(map(str, items)) or "none"
