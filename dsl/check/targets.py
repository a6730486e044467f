"""Targets that are a card or a player. Whatever needs cards gets the one side, and whatever needs players the other."""

from collections.abc import Callable

from cardwright.dsl.check import coercions
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Context
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Either, Term
from cardwright.dsl.typed.types import CARDS, PLAYERS


def either(cx: Context, term: Term, span: Span, user: str) -> Either:
    if isinstance(term, Either):
        return term
    if term.type.kind == "players":
        return build.either(build.const(0, CARDS), term)
    return build.either(coercions.fit(cx, term, CARDS, span, user), build.const(0, PLAYERS))


def mixed(given: Sides, joins: bool) -> bool:
    """Whether some terms have to be taken side by side. Cards and players make such a pair only by being joined."""
    kinds = {term.type.kind for term, _ in given if not coercions.is_nothing(term)}
    return "either" in kinds or (joins and "players" in kinds and bool(kinds & {"cards", "values"}))


def combined(cx: Context, op: BinaryOp, given: Sides, user: str) -> Term:
    first, second = (either(cx, term, span, user) for term, span in given)
    return build.either(build.binary(op, first.cards, second.cards), build.binary(op, first.players, second.players))


def compared(given: Sides, same: Callable[[Sides], Term]) -> Term:
    """`target is opponent` asks about the player, and `target is Guard` about the card."""

    def side(players: bool) -> Term:
        return same([((t.players if players else t.cards) if isinstance(t, Either) else t, at) for t, at in given])

    plain = [term for term, _ in given if not isinstance(term, Either)]
    return side(plain[0].type.kind == "players") if plain else build.every([side(False), side(True)])
