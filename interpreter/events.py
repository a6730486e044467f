"""What happened, as data. `sight/redaction.py` decides what a seat learns of it.

An event holds names and numbers only, and none that its seat may not know. A seat of None is an onlooker, who knows
what every player knows.
"""

from dataclasses import dataclass
from typing import Any

from cardwright.interpreter.runtime.notation import Plain


@dataclass(frozen=True)
class PileName:
    zone: str
    belongs_to: str  # shared, player, team or card; nobody for out of play; aside for bookkeeping, which has no name
    owner: int | str | None  # a seat, a team, or the card that it lies on (None if that is unknown)
    position: int | None = None  # in its row, from 1


@dataclass(frozen=True)
class Said:
    """A move."""

    seat: int
    verb: str
    words: tuple[str | None, ...]  # None for each word of another seat's secret pick

    @property
    def move(self) -> str:
        return " ".join([self.verb, *("?" if word is None else word for word in self.words)])


@dataclass(frozen=True)
class Committed:
    """A move that waits, unseen, until everyone has chosen. It is then said."""

    seat: int
    move: str | None  # None for another seat's


@dataclass(frozen=True)
class Moved:
    cards: tuple[str, ...]  # those that the seat can place afterwards, in the order in which it saw them laid
    unseen: int  # how many others went with them
    source: PileName
    to: PileName
    under: bool
    back: bool  # to the pile that they came from
    dice: bool = False  # the seat sees that they all are, or they come from a zone that starts with nothing else


@dataclass(frozen=True)
class Gathered:
    """Known cards went to one pile from several."""

    cards: tuple[str, ...]
    sources: tuple[PileName, ...]  # one for each card
    to: PileName
    under: bool
    dice: bool = False  # they all are


@dataclass(frozen=True)
class Shuffled:
    pile: PileName


@dataclass(frozen=True)
class Shown:
    cards: tuple[str, ...]
    audience: tuple[int, ...] | None  # None for everyone
    dice: bool = False
    hands: tuple[tuple[int, tuple[str, ...]], ...] = ()  # the same cards by seat, if several seats hold them


@dataclass(frozen=True)
class Turned:
    cards: tuple[str, ...]
    pile: PileName
    up: bool


@dataclass(frozen=True)
class Told:
    """How many of a pile's cards are any of `asked`."""

    pile: PileName
    asked: tuple[str, ...]
    count: int
    positions: tuple[int, ...]  # from 1 at the top; none in a pile that has no order


@dataclass(frozen=True)
class Announced:
    """A line that the designer wrote."""

    parts: tuple[str | int, ...]  # a number is a seat


@dataclass(frozen=True)
class Rolled:
    face: int


@dataclass(frozen=True)
class DiceRolled:
    """Dice that lie in a pile."""

    pile: PileName
    faces: tuple[str, ...]  # of those that the seat sees
    unseen: int


@dataclass(frozen=True)
class TrackChanged:
    name: str
    belongs_to: str  # shared, player, team or pile
    owner: int | None
    holds: str  # number, condition, players or values
    value: Plain
    words: str
    pile: PileName | None = None  # for a track on a pile


@dataclass(frozen=True)
class Triggered:
    """The ability of a card that everybody can see did something, or asks something."""

    card: str
    rule: str  # its title
    effects: int  # how many of the next events are its doing


@dataclass(frozen=True)
class CardChanged:
    """A track on a card that is in use changed, or one of the card's numbers with it."""

    card: str
    pile: PileName
    name: str
    form: str  # track or number
    was: Plain
    value: Plain
    words: str


@dataclass(frozen=True)
class RoundBegan:
    number: int


@dataclass(frozen=True)
class PhaseBegan:
    name: str


@dataclass(frozen=True)
class TurnBegan:
    seat: int


@dataclass(frozen=True)
class TurnGained:
    seat: int


@dataclass(frozen=True)
class TurnMissed:
    seat: int


@dataclass(frozen=True)
class Eliminated:
    seat: int


@dataclass(frozen=True)
class SatOut:
    seat: int


@dataclass(frozen=True)
class BroughtBack:
    seat: int


@dataclass(frozen=True)
class Reversed:
    """Play changed direction."""


@dataclass(frozen=True)
class Cancelled:
    """The move that was answered has no effect."""


Event = (
    Said
    | Committed
    | Moved
    | Gathered
    | Shuffled
    | Shown
    | Turned
    | Told
    | Announced
    | Rolled
    | DiceRolled
    | TrackChanged
    | Triggered
    | CardChanged
    | RoundBegan
    | PhaseBegan
    | TurnBegan
    | TurnGained
    | TurnMissed
    | Eliminated
    | SatOut
    | BroughtBack
    | Reversed
    | Cancelled
)


def as_json(event: Event) -> dict[str, Any]:
    """Its fields, after `kind`, which is the name of its class."""
    return {"kind": type(event).__name__} | {name: _plain(value) for name, value in vars(event).items()}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return dict(vars(value)) if isinstance(value, PileName) else value
