"""Everything that one seat knows, and nothing else: all that a screen or a log may show it.

The search bot is not given a view. It gets the whole state, and deals anew what its seat cannot place before each game
that it imagines (`kernel/resample.py`).
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_

from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.types import NUMBER, TURNED, Track
from cardwright.interpreter import timeline
from cardwright.interpreter.events import Event, Triggered, as_json
from cardwright.interpreter.kernel.codes import LOOK_DEPTH
from cardwright.interpreter.outcome import Outcome, outcome_of
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.notation import Plain
from cardwright.interpreter.sight.copies import Sight, markings, sees_track
from cardwright.interpreter.sight.figures import Figure, Figures


@dataclass(frozen=True)
class Reading:
    """A track, or a value that follows from what the seat knows."""

    name: str
    form: str  # track or value; or counts, for what a card counts as
    belongs_to: str
    owner: int | str | None  # for a track on a pile, the pile's word
    value: Plain
    words: str


@dataclass(frozen=True)
class Marks:
    """What sets one card apart from a plain copy of it."""

    number: int | None  # as in `Bear#2`, where its pile has copies that differ
    readings: tuple[Reading, ...]  # its own tracks, but for those that hold what they started with
    piles: tuple["Pile", ...]  # those that lie on it
    held_by: tuple[Reading, ...]  # the tracks that hold it


@dataclass(frozen=True)
class Pile:
    zone: str
    belongs_to: str  # shared, player, team or card
    owner: int | str | None  # a seat, a team, or the card that it lies on (None if that is unknown)
    ordered: bool
    in_sight: bool  # the seat sees into it, rather than remembering
    cards: tuple[str | None, ...]  # top first; None for a card that the seat cannot place
    could_be: tuple[tuple[int, ...] | None, ...]  # for each None that something is known of: indexes into game.cards
    marks: tuple[Marks | None, ...] = ()  # beside `cards`; None for a plain card, or one that the seat cannot place
    numbers: tuple[tuple[Figure, ...], ...] = ()  # beside `cards`: those that rules count with, if they do here
    position: int | None = None  # in its row, from 1
    turned: tuple[bool, ...] = ()  # beside `cards`, in a game that turns cards: face up, though its zone is face down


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
    sitting_out: tuple[int, ...] = ()  # still in the game, but with no turns for now

    def to_json(self) -> str:
        return json.dumps(vars(self) | {"events": list(map(as_json, self.events))}, default=vars)


def view_of(machine: Machine, now: timeline.Moment, origin: timeline.Origin, seat: int | None) -> View:
    game, program, slots = machine.game, machine.program, now.slots

    def read(name: str, index: int = 0) -> int:
        return machine.read(slots, name, index)

    figures = Figures(machine, slots, seat)
    table = _Table(machine, slots, seat, figures)
    player, depth = read("now.player"), read("now.depth")
    prompt = program.prompts[read("now.prompt")] if player >= 0 else None
    answering = None
    if prompt and prompt.window:
        actor = read("ME", depth)
        answering = (actor, timeline.spoken(machine, now, origin, seat)[actor, depth - 1])
    account = timeline.account_of(machine, now, seat)
    asking = prompt.place.rule if prompt else None
    if asking and asking.ability and asking.kind not in ("action", "reaction") and seat != player:
        # Its title names its card, which may be one that this seat has not seen.
        used = (event.rule for event in account.events if isinstance(event, Triggered))
        asking = asking if asking.title.text in used else None
    return View(
        seat=seat,
        player=player if player >= 0 else None,
        active=read("now.active"),
        turn=read("now.turn_number"),
        round=read("now.round_number"),
        phase=game.phases[read("now.phase")].name if read("now.phase") >= 0 else None,
        eliminated=tuple(each for each in range(game.players) if not read("now.everyone") >> each & 1),
        asking=asking.title.text if asking else None,
        answering=answering,
        piles=table.piles(),
        readings=(*table.tracks(), *_values(game, figures)),
        log=account.log,
        outcome=outcome_of(machine, slots),
        events=account.events,
        sitting_out=() if game.sitting_out.fixed else tuple(members(machine.ask(slots, game.sitting_out))),
    )


class _Table:
    """The piles and the tracks as one seat sees them. Nothing here may depend on which copy has which index."""

    def __init__(self, machine: Machine, slots: Slots, seat: int | None, figures: Figures) -> None:
        self.machine, self.program, self.deck = machine, machine.program, machine.game.deck
        self.slots, self.seat, self.known = slots, seat, figures.known
        self.figures = figures
        self.sight = Sight(machine, slots, seat)
        self.unknown = self.deck.all & ~self.known
        self.hinted = 0 if seat is None else machine.read(slots, "HINTED", seat)
        self.has_copies = bool(self.program.constants["HAS_COPIES"])
        self.tracks_on_cards, zones, self.pointers = markings(self.program)
        self.zones_on_cards = [self.program.first_zone[zone] for zone in zones]
        self.counted_as = self._counted_as()
        self.marked = self._marked()
        track = machine.game.tracks.get(TURNED)
        self.turned = None if track is None else self.sight.held(track, 0)

    def piles(self) -> tuple[Pile, ...]:
        found: list[Pile] = []
        on_unknown: list[Pile] = []
        for zone, first in self.program.first_zone.items():
            if zone.owner != "card":
                piles = range(first, first + self.program.piles(zone))
                found += [self._pile(index) for index in piles if index or self._holds(index)]
                continue
            hosts = [host for host in members(self.marked) if self._holds(first + host)]
            on_known = {host: self._pile(first + host) for host in hosts if self.known >> host & 1}
            found += [on_known[host] for host in self._in_order(on_known)]
            on_unknown += [self._pile(first + host) for host in hosts if host not in on_known]
        return (*found, *sorted(on_unknown, key=repr))

    def tracks(self) -> Iterator[Reading]:
        for track in self.program.tracks:
            owners = [at for at in range(self.program.owners(track)) if self._shows(track, at)]
            readings = {owner: self._reading(track, owner) for owner in owners}
            yield from map(readings.__getitem__, self._in_order(readings) if track.owner == "card" else owners)

    def _in_order(self, cards: Mapping[int, object]) -> list[int]:
        """Known cards, each given with what the view says of it, in the order of the deck."""
        if not self.has_copies:
            return list(cards)
        names = self.program.tables["COPIES"]
        return sorted(cards, key=lambda at: (names[at], (self.sight.look(at), repr(cards[at])) if cards[at] else ()))

    def _holds(self, index: int) -> int:
        return self.machine.read(self.slots, "HOLDS", index)

    def _pile(self, index: int, depth: int = LOOK_DEPTH) -> Pile:
        (zone, owner), holds, known = self.program.zones[index], self._holds(index), self.known
        cards = self.machine.pile(self.slots, index) if holds else []
        turned = self.turned
        special = holds & known & (-1 if zone.owner == "card" else self.marked)
        marks = {card: self._marks(card, depth) for card in members(special)}
        told = {card: mask for card in members(holds & self.hinted & ~known) if (mask := self._could_be(card))}
        if not zone.ordered and holds & (special | ~known):
            placed = self._in_order({card: marks.get(card) for card in members(holds & known)})
            cards = [*placed, *sorted(members(holds & ~known), key=lambda card: told.get(card, self.deck.all))]
        if turned and not zone.ordered:
            cards = sorted(cards, key=lambda card: not turned >> card & 1)
        game = self.machine.game
        counted = known if card_roles.counted(game) and zone in card_roles.zones_in_use(game) else 0
        names, seats = self.deck.names, self.sight.seats
        return Pile(
            zone=zone.name,
            belongs_to=zone.owner,
            owner=self._owner(zone.owner, owner),
            ordered=zone.ordered,
            in_sight=self.machine.read(self.slots, "EYES", index) & seats == seats,
            cards=tuple([names[card] if known >> card & 1 else None for card in cards]),
            could_be=tuple([tuple(members(told[card])) if card in told else None for card in cards]),
            marks=tuple(map(marks.get, cards)),
            numbers=tuple([self.figures.of(card) if counted >> card & 1 else () for card in cards]),
            position=self.program.position(index),
            turned=() if turned is None else tuple(bool(turned >> card & 1) for card in cards),
        )

    def _could_be(self, card: int) -> int:
        """For a card that the seat has a hint of; 0 if it could still be any."""
        cards = self.machine.read(self.slots, "MAYBE", (self.seat or 0) * len(self.deck.names) + card) & self.unknown
        if cards == self.unknown:
            return 0
        # As many copies of each card, but the first ones.
        for copies in self.deck.by_name.values() if self.has_copies else ():
            if copies & (copies - 1):
                cards = cards & ~copies | (copies & -copies) * (2 ** (cards & copies).bit_count() - 1)
        return cards

    def _counted_as(self) -> dict[int, Reading]:
        """Of the cards that are in use."""
        game, found = self.machine.game, {}
        in_use = card_roles.zones_in_use(game) if game.counted_as else ()
        for card in members(self.known if game.counted_as else 0):
            zone, _ = self.program.zones[self.machine.read(self.slots, "WHERE", card)]
            if (zone.played_from or zone in in_use) and (words := self.figures.counted_as(card)):
                found[card] = Reading("counts as", "counts", "card", self.deck.names[card], words, ", ".join(words))
        return found

    def _marked(self) -> int:
        """The cards that may have marks, with their copies: most have none."""
        found, count, holds = 0, len(self.deck.names), self.machine.offsets["HOLDS"]
        found |= sum(1 << card for card in self.counted_as)
        for first in self.zones_on_cards:
            found |= sum(
                1 << card for card, pile in enumerate(self.slots[holds + first : holds + first + count]) if pile
            )
        for track in self.tracks_on_cards:
            found |= sum(1 << card for card in range(count) if self.sight.held(track, card) != track.start)
        for track in self.pointers:
            for owner in range(self.program.owners(track)):
                found |= self.sight.held(track, owner)
        return reduce(or_, (self.program.tables["COPIES"][card] for card in members(found)), 0)

    def _marks(self, card: int, depth: int) -> Marks | None:
        copies = self.program.tables["COPIES"][card]
        piles = [first + card for first in self.zones_on_cards if depth and self._holds(first + card)]
        counted_as = [self.counted_as[card]] if card in self.counted_as else []
        marks = Marks(
            number=self.sight.number(card) if copies != 1 << card else None,
            readings=(
                *(self._reading(each, card) for each in self.tracks_on_cards if self._shows(each, card)),
                *counted_as,
            ),
            piles=tuple(self._pile(index, depth - 1) for index in piles),
            held_by=tuple(sorted((self._reading(*each) for each in self.sight.holders(card)), key=repr)),
        )
        return marks if any(vars(marks).values()) else None

    def _shows(self, track: Track, owner: int) -> bool:
        if self.machine.game.unlisted(track.name):
            return False
        if track.owner == "card" and not (self.known >> owner & 1 and self.sight.held(track, owner) != track.start):
            return False
        return sees_track(self.program, track, owner, self.seat)

    def _reading(self, track: Track, owner: int) -> Reading:
        held = self.sight.held(track, owner)
        value = notation.plain(self.machine.game, track.type, held)
        if track.type.kind == "cards":
            names = [*self.deck.named(held & self.known), *["?"] * (held & self.unknown).bit_count()]
            value = (names[0] if names else None) if track.type.one else names
        row = track.row and track.row.row
        whose = row.piles.labels[owner] if row else self._owner(track.owner, owner)
        return Reading(track.name, "track", track.owner, whose, value, notation.in_words(track.type, value))

    def _owner(self, kind: str, owner: int) -> int | str | None:
        if kind == "card":
            return self.deck.names[owner] if self.known >> owner & 1 else None
        return None if kind == "shared" else owner


def _values(game: Checked, figures: Figures) -> Iterator[Reading]:
    for key, value in game.values.items():
        term = value.term
        if game.unlisted(key):
            continue
        if value.form != "value" or term.type != NUMBER or value.card in term.free or key in ("payoff", "move-limit"):
            continue
        personal = value.me in term.free
        for owner in range(game.players if personal else 1):
            if (number := figures.about_player(value, owner)) is not None:
                belongs_to, whose = ("player", owner) if personal else ("shared", None)
                yield Reading(value.name, "value", belongs_to, whose, number, notation.in_words(term.type, number))
