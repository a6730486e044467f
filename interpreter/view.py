"""Everything that one seat knows, and nothing else: all that a screen or a log may show it.

The search bot is not given a view. It gets the whole state, and deals anew what its seat cannot place before each game
that it imagines (`kernel/resample.py`).
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from cardwright.dsl.typed import queries, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Value
from cardwright.dsl.typed.terms import Spread, Stored, Term
from cardwright.dsl.typed.types import NUMBER
from cardwright.interpreter import timeline
from cardwright.interpreter.events import Event, as_json, sees_track
from cardwright.interpreter.outcome import Outcome, outcome_of
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.notation import Plain


@dataclass(frozen=True)
class Pile:
    zone: str
    belongs_to: str  # shared, player, team or card
    owner: int | str | None  # a seat, a team, or the card that it lies on (None if that is unknown)
    ordered: bool
    in_sight: bool  # the seat sees into it, rather than remembering
    cards: tuple[str | None, ...]  # top first; None for a card that the seat cannot place
    could_be: tuple[tuple[int, ...] | None, ...]  # for each None that something is known of: indexes into game.cards


@dataclass(frozen=True)
class Reading:
    """A track, or a value that follows from what the seat knows."""

    name: str
    form: str  # track or value
    belongs_to: str
    owner: int | str | None
    value: Plain
    words: str


@dataclass(frozen=True)
class View:
    seat: int | None  # None for an onlooker, who knows what every player knows
    player: int | None  # who decides now
    active: int  # whose turn it is
    turn: int
    round: int
    phase: str | None
    eliminated: tuple[int, ...]
    asking: str | None  # the title of the rule that waits for a decision
    answering: tuple[int, str] | None  # in an answer window: whose move is being answered, and that move
    piles: tuple[Pile, ...]  # an empty pile on a card is left out
    readings: tuple[Reading, ...]
    log: tuple[str, ...]
    outcome: Outcome | None
    events: tuple[Event, ...] = ()  # what the log puts into words

    def to_json(self) -> str:
        parts = {
            "piles": list(map(vars, self.piles)),
            "readings": list(map(vars, self.readings)),
            "outcome": self.outcome and asdict(self.outcome),
            "events": list(map(as_json, self.events)),
        }
        return json.dumps(vars(self) | parts)


def view_of(machine: Machine, now: timeline.Moment, origin: timeline.Origin, seat: int | None) -> View:
    game, program, slots = machine.game, machine.program, now.slots

    def read(name: str, index: int = 0) -> int:
        return machine.read(slots, name, index)

    known = game.deck.all
    for each in range(game.players) if seat is None else (seat,):
        known &= read("KNOWN", each)
    player, depth = read("now.player"), read("now.depth")
    prompt = program.prompts[read("now.prompt")] if player >= 0 else None
    answering = None
    if prompt and prompt.window:
        actor = read("ME", depth)
        answering = (actor, timeline.spoken(program, now, origin, seat)[actor, depth - 1])
    account = timeline.account_of(program, now, seat)
    return View(
        seat=seat,
        player=player if player >= 0 else None,
        active=read("now.active"),
        turn=read("now.turn_number"),
        round=read("now.round_number"),
        phase=game.phases[read("now.phase")].name if read("now.phase") >= 0 else None,
        eliminated=tuple(each for each in range(game.players) if not read("now.everyone") >> each & 1),
        asking=prompt.place.rule.title.text if prompt and prompt.place.rule else None,
        answering=answering,
        piles=_piles(machine, slots, seat, known),
        readings=(*_tracks(machine, slots, seat, known), *_values(machine, slots, seat, known)),
        log=account.log,
        outcome=outcome_of(machine, slots),
        events=account.events,
    )


def _piles(machine: Machine, slots: Slots, seat: int | None, known: int) -> tuple[Pile, ...]:
    deck = machine.game.deck
    found: list[Pile] = []
    on_unknown: list[Pile] = []
    unknown = deck.all & ~known
    me = (1 << machine.game.players) - 1 if seat is None else 1 << seat
    hinted = 0 if seat is None else machine.read(slots, "HINTED", seat)

    def could_be(card: int) -> int:
        told = hinted >> card & 1 and seat is not None
        return machine.read(slots, "MAYBE", (seat or 0) * len(deck.names) + card) & unknown if told else unknown

    for index, (zone, owner) in enumerate(machine.program.zones):
        if not machine.read(slots, "HOLDS", index) and (zone.owner == "card" or index == 0):
            continue
        cards = machine.pile(slots, index)
        if not zone.ordered:
            cards.sort(key=lambda card: (0, card) if known >> card & 1 else (1, could_be(card)))
        names = tuple(deck.names[card] if known >> card & 1 else None for card in cards)
        facts = (None if known >> c & 1 or could_be(c) == unknown else tuple(members(could_be(c))) for c in cards)
        whose = _owner(machine, zone.owner, owner, known)
        in_sight = machine.read(slots, "EYES", index) & me == me
        pile = Pile(zone.name, zone.owner, whose, zone.ordered, in_sight, names, tuple(facts))
        (on_unknown if zone.owner == "card" and whose is None else found).append(pile)
    return (*found, *sorted(on_unknown, key=repr))


def _owner(machine: Machine, kind: str, owner: int, known: int) -> int | str | None:
    if kind == "card":
        return machine.game.deck.names[owner] if known >> owner & 1 else None
    return None if kind == "shared" else owner


def _tracks(machine: Machine, slots: Slots, seat: int | None, known: int) -> Iterator[Reading]:
    game, program = machine.game, machine.program
    for track in (track for track in program.tracks if not game.unlisted(track.name)):
        for owner in range(program.owners(track)):
            held = machine.read(slots, "SETS" if track.type.is_set else "NUMBERS", program.first_slot[track] + owner)
            on_card = track.owner == "card"
            if not sees_track(program, track, owner, seat) or (
                on_card and not (known >> owner & 1 and held != track.start)
            ):
                continue
            value = notation.plain(game, track.type, held)
            if track.type.kind == "cards":
                names = [*game.deck.named(held & known), *["?"] * (held & ~known).bit_count()]
                value = (names[0] if names else None) if track.type.one else names
            whose = _owner(machine, track.owner, owner, known)
            yield Reading(track.name, "track", track.owner, whose, value, notation.in_words(track.type, value))


def _values(machine: Machine, slots: Slots, seat: int | None, known: int) -> Iterator[Reading]:
    game = machine.game
    for key, value in game.values.items():
        term = value.term
        if game.unlisted(key):
            continue
        if value.form != "value" or term.type != NUMBER or value.card in term.free or key in ("payoff", "move-limit"):
            continue
        personal = value.me in term.free
        for owner in range(game.players if personal else 1):
            if not all(
                _plain_to(machine, slots, read, value, owner, seat, known) for read in queries.hidden_reads(term)
            ):
                continue
            try:
                number = machine.ask(slots, value, owner)
            except RunError:  # a value need make sense only where a rule uses it
                continue
            belongs_to, whose = ("player", owner) if personal else ("shared", None)
            yield Reading(value.name, "value", belongs_to, whose, number, str(number))


def _plain_to(
    machine: Machine, slots: Slots, read: Term, value: Value, about: int, seat: int | None, known: int
) -> bool:
    if isinstance(read, terms.Const):  # the piles on all cards together say nothing of any one card
        return not read.value & ~known or read.value == machine.game.deck.all
    if not (isinstance(read, terms.Pile) or (isinstance(read, Stored) and read.track.secret)):
        return known == machine.game.deck.all
    program = machine.program
    whose = read.owners if isinstance(read, terms.Pile) else read.owner
    if isinstance(whose, Spread) and terms.is_read(whose.of, value.me):
        owners = list(members(whose.table[about]))
    elif terms.is_read(whose, value.me):
        owners = [about]
    else:
        owners = list(range(program.owners(read.zone if isinstance(read, terms.Pile) else read.track)))
    if isinstance(read, Stored):
        return all(sees_track(program, read.track, owner, seat) for owner in owners)
    return not any(machine.read(slots, "HOLDS", program.first_zone[read.zone] + owner) & ~known for owner in owners)
