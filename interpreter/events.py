"""What happened, as data. `redact` is the one place that decides what a seat learns of it.

An event holds names and numbers only, and none that its seat may not know. A seat of None is an onlooker, who knows
what every player knows.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from operator import and_
from typing import Any

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.types import Type
from cardwright.interpreter.copies import PUBLIC, Sight, sees_track
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import Machine, RawEvent, Slots
from cardwright.interpreter.runtime.notation import Plain


@dataclass(frozen=True)
class PileName:
    zone: str
    belongs_to: str  # shared, player, team or card; nobody for the cards that are out of play
    owner: int | str | None  # a seat, a team, or the card that it lies on (None if that is unknown)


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
    cards: tuple[str, ...]  # those that the seat can place afterwards, in no telling order
    unseen: int  # how many others went with them
    source: PileName
    to: PileName
    under: bool
    back: bool  # to the pile that they came from


@dataclass(frozen=True)
class Gathered:
    """Known cards went to one pile from several."""

    cards: tuple[str, ...]
    sources: tuple[PileName, ...]  # one for each card
    to: PileName
    under: bool


@dataclass(frozen=True)
class Shuffled:
    pile: PileName


@dataclass(frozen=True)
class Shown:
    cards: tuple[str, ...]
    audience: tuple[int, ...] | None  # None for everyone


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
class TrackChanged:
    name: str
    belongs_to: str  # shared, player or team
    owner: int | None
    holds: str  # number, condition, players or values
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
    | Told
    | Announced
    | Rolled
    | TrackChanged
    | RoundBegan
    | PhaseBegan
    | TurnBegan
    | TurnGained
    | TurnMissed
    | Eliminated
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


def redact(
    machine: Machine, raw: Iterable[RawEvent], seat: int | None, move: str | None, before: Slots
) -> tuple[Event, ...]:
    """What a seat saw of all that followed from `move`, which was made in the state `before`."""
    program = machine.program
    found: list[Event] = []
    run: list[RawEvent] = []  # moves of known cards to one pile from several, one after another
    for each in raw:
        event = heard(machine, each, seat, before) if each[0] == codes.SAID else _seen(program, each, seat, move)
        if event is None:
            # Another rule or another draw starts afresh. What the seat did not see must not show by parting a run.
            run = [] if each[0] in (codes.FIRED, codes.CHANCE) else run
            continue
        if run and each[0] == codes.MOVED and _continues(run, each, seat):
            run.append(each)
            found[-1] = _gathered(program, run, seat)
        else:
            run = [each] if each[0] == codes.MOVED else []
            found.append(event)
    return tuple(event for _, alike in groupby(found, _from_cards) for event in sorted(alike, key=_by_host))


def _from_cards(event: Event) -> object:
    """The same for moves that empty the piles on several cards into one place."""
    if isinstance(event, Moved) and event.source.belongs_to == "card":
        return event.source.zone, event.to, event.under
    return None


def _by_host(event: Event) -> str:
    """Those piles go in the order of the deck, which must not show for cards that the seat cannot place."""
    unseen = isinstance(event, Moved) and event.source.belongs_to == "card" and event.source.owner is None
    return repr(event) if unseen else ""


def _seen(program: Program, raw: RawEvent, seat: int | None, move: str | None) -> Event | None:
    me = (1 << program.game.players) - 1 if seat is None or seat == PUBLIC else 1 << seat
    game = program.game
    match raw:
        case codes.COMMITTED, who:
            return Committed(who, str(move) if who == seat else None)
        case codes.MOVED, cards, source, to, under, knowledge:
            known = _known(knowledge, seat)
            ends = pile_name(program, source, known), pile_name(program, to, known)
            names = tuple(game.deck.named(cards & known))
            return Moved(names, (cards & ~known).bit_count(), *ends, bool(under), source == to)
        case codes.SHUFFLED, zone:
            return Shuffled(pile_name(program, zone, 0))
        case codes.REVEALED, cards, audience:
            seats = None if audience.bit_count() == game.players else tuple(members(audience))
            return Shown(tuple(game.deck.named(cards)), seats) if audience & me == me else None
        case codes.TOLD, audience, zone, count, positions, type, asked:
            names = tuple(notation.name(game, program.types[type], at) for at in members(asked))
            told = Told(pile_name(program, zone, 0), names, count, tuple(at + 1 for at in members(positions)))
            return told if audience & me == me else None
        case codes.STORED, index, owner, held:
            track = program.tracks[index]
            if not sees_track(program, track, owner, seat):
                return None
            value, whose = notation.plain(game, track.type, held), None if track.owner == "shared" else owner
            words = notation.in_words(track.type, value)
            return TrackChanged(track.name, track.owner, whose, track.type.kind, value, words)
        case codes.ANNOUNCED, index, *values:
            return _announced(program, program.announcements[index], iter(values))
        case codes.ROLLED, face:
            return Rolled(face)
        case codes.ROUND, number:
            return RoundBegan(number)
        case codes.PHASE, index:
            return PhaseBegan(game.phases[index].name)
        case codes.TURN, who:
            return TurnBegan(who)
        case codes.EXTRA_TURN, who:
            return TurnGained(who)
        case codes.SKIPPED, who:
            return TurnMissed(who)
        case codes.ELIMINATED, who:
            return Eliminated(who)
        case codes.BROUGHT_BACK, who:
            return BroughtBack(who)
        case (codes.REVERSED,):
            return Reversed()
        case codes.CANCELLED_MOVE, _:
            return Cancelled()
        case ((codes.FIRED | codes.CHANCE), _):  # either could give away what is hidden
            return None
    raise ValueError(f"nothing says who sees the event {raw!r}")


def _announced(program: Program, template: tuple[str | Type, ...], values: Iterator[int]) -> Announced:
    game, parts = program.game, list[str | int]()
    for part in template:
        if isinstance(part, str):
            parts.append(part)
            continue
        value, named = next(values), list[str | int]()
        if part.kind == "players":
            named += members(value)
        elif part.kind == "cards":
            named += sorted(game.cards[fold(word)].name for word in game.deck.named(value))
        elif part.is_set:
            named += (notation.name(game, part, at) for at in members(value))
        else:
            named.append(notation.in_words(part, notation.plain(game, part, value)))
        for at, each in enumerate(named):
            parts += ([" and " if at == len(named) - 1 else ", "] if at else []) + [each]
    return Announced(tuple(parts))


def heard(machine: Machine, said: RawEvent, seat: int | None, before: Slots) -> Said:
    """Which copy was meant is put as the hearer would put it: the mover's own words could tell of another copy."""
    _, who, index, _, *details = said
    option = machine.program.options[index]
    picks, piles = details[: len(option.picks)], details[len(option.picks) :]
    words: list[str | None] = []
    for level, (pick, value) in enumerate(zip(option.picks, picks, strict=True)):
        spelled = notation.spell(machine.game, pick, value)
        if pick.var.secret and who != seat:
            words += [None] * len(spelled)
        elif piles and piles[level]:
            cards = value if pick.form == "some" else 1 << value
            sight = Sight(machine, before, seat, shown=cards)
            placed = sum(1 << card for card in members(piles[level]) if sight.places(card))
            words += sorted(sight.word(card, placed) for card in members(cards))
        else:
            words += spelled
    return Said(who, option.verb, tuple(words))


def _continues(run: list[RawEvent], moved: RawEvent, seat: int | None) -> bool:
    first = run[0]
    if moved[3:5] != first[3:5] or (len(run) == 1 and moved[2] == first[2]):
        return False
    known = _known(moved[5], seat)
    return not first[1] & ~_known(first[5], seat) and not any(each[1] & ~known for each in (*run, moved))


def _gathered(program: Program, run: list[RawEvent], seat: int | None) -> Gathered:
    *_, to, under, knowledge = run[-1]
    known = _known(knowledge, seat)
    sources = {card: source for _, cards, source, *_ in reversed(run) for card in members(cards)}
    cards = sorted(sources, key=lambda card: (program.tables["COPIES"][card], sources[card]))
    return Gathered(
        tuple(program.game.deck.names[card] for card in cards),
        tuple(pile_name(program, sources[card], known) for card in cards),
        pile_name(program, to, known),
        bool(under),
    )


def _known(knowledge: Sequence[int], seat: int | None) -> int:
    return reduce(and_, knowledge[:PUBLIC]) if seat is None else knowledge[seat]


def pile_name(program: Program, zone: int, known: int) -> PileName:
    """For someone who can place the cards of `known`."""
    declared, owner = program.zones[zone]
    if declared.owner == "card":
        return PileName(declared.name, "card", program.game.deck.names[owner] if known >> owner & 1 else None)
    if zone == 0:
        return PileName(declared.name, "nobody", None)
    return PileName(declared.name, declared.owner, None if declared.owner == "shared" else owner)
