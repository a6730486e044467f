"""Effects: the statements that have no lines under them and ask nobody anything."""

from typing import ClassVar

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import node
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import Track, Var


class _Effect:
    chance: ClassVar[bool]  # it draws at random itself, whatever its terms do

    def __init_subclass__(cls, *, chance: bool) -> None:
        cls.chance = chance


@node
class MoveCards(_Effect, chance=False):
    cards: Term
    to: Pile
    under: bool
    span: Span


@node
class Exchange(_Effect, chance=False):
    """Two cards change places, if there are two."""

    first: Term
    second: Term
    span: Span


@node
class Announce(_Effect, chance=False):
    """A line of the log. It is said aloud, so the cards that it names are shown."""

    parts: tuple[str | Term, ...]
    span: Span


@node
class Shuffle(_Effect, chance=True):
    pile: Pile
    span: Span


@node
class Reveal(_Effect, chance=False):
    cards: Term
    audience: Term
    span: Span


@node
class TurnOver(_Effect, chance=False):
    cards: Term
    up: bool
    span: Span


@node
class Tell(_Effect, chance=False):
    """The audience learns which of a pile's cards are among `cards`."""

    audience: Term
    pile: Pile
    cards: Term
    asked: Term  # the same as it was written, such as a suit
    span: Span


@node
class Assign(_Effect, chance=False):
    var: Var
    value: Term
    span: Span


@node
class Store(_Effect, chance=False):
    track: Track
    owner: Term | None
    value: Term
    span: Span


@node
class Roll(_Effect, chance=True):
    var: Var
    dice: Term
    sides: Term
    span: Span


@node
class RollDice(_Effect, chance=True):
    """The dice among some cards get new faces, where they lie."""

    dice: Term
    span: Span


@node
class ExtraTurn(_Effect, chance=False):
    players: Term
    span: Span


@node
class NextTurn(_Effect, chance=False):
    player: Term
    span: Span


@node
class SkipTurn(_Effect, chance=False):
    players: Term
    span: Span


@node
class Eliminate(_Effect, chance=False):
    players: Term
    span: Span


@node
class BringBack(_Effect, chance=False):
    players: Term
    span: Span


@node
class SitOut(_Effect, chance=False):
    """The news that players sit out, or are `back` from it. The lines that follow change `Checked.sitting_out`."""

    players: Term
    back: bool
    span: Span


@node
class Verdict(_Effect, chance=False):
    """`winner is` or `loser is`."""

    wins: bool
    players: Term
    span: Span


@node
class Reverse(_Effect, chance=False):
    span: Span


@node
class Cancel(_Effect, chance=False):
    span: Span


Effect = (MoveCards | Exchange | Announce | Shuffle | Reveal | TurnOver | Tell | Assign | Store | Roll | RollDice) | (
    ExtraTurn | NextTurn | SkipTurn | Eliminate | BringBack | SitOut | Verdict | Reverse | Cancel
)
