"""Copies of a card as one seat tells them apart, and the words for a particular one.

`Goblin@1` is seat or team 1's, `Goblin@field` the one in that zone and `Goblin@1/field` both; `Goblin@?` is one that
the seat cannot place. `Goblin#2` is the second kind of Goblin in its pile, where what is on them differs. Saves hold
these words, so the order of `Sight.look` must never change. `kernel/looks.py` draws the same distinctions.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.types import Track, Zone
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel.codes import LOOK_DEPTH
from cardwright.interpreter.runtime.machine import PUBLIC, Machine, Slots

Look = tuple[Any, ...]
_WORD = re.compile(
    r"(?P<name>[^@#]+)"
    r"(?:@(?:(?P<unplaced>\?)|(?P<owner>[0-9]{1,2})(?:/(?P<owned>[^@#/]+))?|(?P<zone>[^@#/]+)))?"
    r"(?:#(?P<number>[0-9]{1,4}))?"
)


def is_particular(word: str) -> bool:
    return "@" in word or "#" in word


def bare(word: str) -> str:
    """A word of a move, without whatever says which copy is meant."""
    return word.partition("@")[0].partition("#")[0]


def is_card(program: Program, word: str) -> bool:
    """Whether a word is well formed, and names a card of the game."""
    return _WORD.fullmatch(word) is not None and fold(bare(word)) in program.game.deck.by_name


def sees_track(program: Program, track: Track, owner: int, seat: int | None) -> bool:
    return not track.secret if seat is None or seat == PUBLIC else bool(program.watchers(track, owner) >> seat & 1)


class Markings(NamedTuple):
    """What can set one copy apart from another in its pile."""

    tracks: tuple[Track, ...]  # the open ones on each card
    zones: tuple[Zone, ...]  # those on each card
    pointers: tuple[Track, ...]  # those that hold cards


_markings: WeakKeyDictionary[Program, Markings] = WeakKeyDictionary()


def markings(program: Program) -> Markings:
    if program not in _markings:
        listed = [track for track in program.tracks if card_roles.shows(program.game, track)]
        _markings[program] = Markings(
            tuple(track for track in listed if track.owner == "card" and not track.secret),
            tuple(zone for zone in program.first_zone if zone.owner == "card"),
            tuple(track for track in listed if track.type.kind == "cards"),
        )
    return _markings[program]


class Sight:
    """What a seat can make out of the cards at one moment. A seat of None knows what every seat knows."""

    def __init__(self, machine: Machine, slots: Slots, seat: int | None, shown: int = 0) -> None:
        """`shown` are cards that the seat is just being shown."""
        self.machine, self.slots, self.seat = machine, slots, seat
        self.program = program = machine.program
        players = program.game.players
        self.seats = (1 << players) - 1 if seat in (None, PUBLIC) else 1 << (seat or 0)
        self._known = machine.known(slots, seat) | shown
        self._tracks, self._zones, self._pointers = markings(program)
        self._looks: dict[int, Look] = {}
        self._stacks: dict[tuple[int, int], Look] = {}
        self._numbers: dict[tuple[int, int], dict[Look, int]] = {}

    def places(self, card: int) -> bool:
        """Whether the seat knows where a card is. A state that runs ahead still knows who sees into each pile."""
        if self._known >> card & 1:
            return True
        return self.machine.read(self.slots, "EYES", self.where(card)) & self.seats == self.seats

    def look(self, card: int) -> Look:
        """Equal for copies that the seat cannot tell apart; and the order in which it lists them."""
        if card not in self._looks:
            chain: list[Look] = []
            on = card
            while on >= 0 and len(chain) < LOOK_DEPTH and self.places(on):
                chain.append((self._spot(on), self._stacked(on, LOOK_DEPTH)))
                on = self.program.tables["HOST"][self.where(on)]
            self._looks[card] = (self._face(card), not chain, *chain)
        return self._looks[card]

    def number(self, card: int) -> int | None:
        """Which kind it is, from 1, among the copies that the seat can place in its pile; None if all are alike."""
        key = self._face(card), self._spot(card)
        if key not in self._numbers:
            beside = list(self._beside(card, self._copies(card)))
            looks = sorted(set(map(self.look, beside))) if beside[1:] else []
            self._numbers[key] = {look: number for number, look in enumerate(looks, 1) if len(looks) > 1}
        return self._numbers[key][self.look(card)] if self._numbers[key] else None

    def word(self, card: int, among: int) -> str:
        """A card's name, and as little more as tells it from the other copies among some cards."""
        name = self.program.game.deck.names[card]
        others = among & self._copies(card) & ~(1 << card)
        rivals = [each for each in members(others) if self.look(each) != self.look(card)]
        if not rivals:
            return name
        if not self.places(card):
            return f"{name}@?"
        zone, owner = self._pile(card)
        beside = set(self._beside(card, others))
        elsewhere = [self._pile(each)[0] if self.places(each) else None for each in rivals if each not in beside]
        if zone not in elsewhere:
            where = f"@{zone}" if elsewhere else ""
        else:
            where = f"@{owner}" if all(each == zone for each in elsewhere) else f"@{owner}/{zone}"
        return name + where + (f"#{self.number(card)}" if any(each in beside for each in rivals) else "")

    def matching(self, word: str) -> int:
        """The copies that a word fits."""
        parts = _WORD.fullmatch(word)
        copies = self.program.game.deck.by_name.get(fold(parts["name"]), 0) if parts else 0
        if parts is None or not is_particular(word):
            return copies
        return sum(1 << card for card in members(copies) if self._fits(card, parts))

    def holders(self, card: int) -> Iterator[tuple[Track, int]]:
        """The tracks that the seat sees holding a card, each with its owner."""
        for track in self._pointers:
            for owner in range(self.program.owners(track)):
                holds = self.held(track, owner) >> card & 1 and sees_track(self.program, track, owner, self.seat)
                if holds and (track.owner != "card" or self.places(owner)):
                    yield track, owner

    def _fits(self, card: int, parts: re.Match[str]) -> bool:
        if parts["unplaced"] or not self.places(card):
            return bool(parts["unplaced"]) and not self.places(card) and not parts["number"]
        (zone, owner), named = self._pile(card), parts["owned"] or parts["zone"]
        return (
            (not named or fold(named) in (fold(zone), fold(self.program.zones[self.where(card)][0].name)))
            and (not parts["owner"] or int(parts["owner"]) == owner)
            and (not parts["number"] or int(parts["number"]) == (self.number(card) or 1))
        )

    def _beside(self, card: int, cards: int) -> Iterator[int]:
        spot = self._spot(card)
        return (each for each in members(cards) if self._spot(each) == spot and self.places(each))

    def where(self, card: int) -> int:
        return self.machine.read(self.slots, "WHERE", card)

    def _pile(self, card: int) -> tuple[str, int | None]:
        """Its zone's name, with the pile's position if that is a row; and its owner."""
        (zone, owner), position = self.program.zones[self.where(card)], self.program.position(self.where(card))
        return zone.name + f"-{position}" * bool(position), owner if zone.owner in ("player", "team") else None

    def _spot(self, card: int) -> int:
        """Its pile. All the piles of one zone on cards count as one."""
        where = self.where(card)
        return where - max(0, self.program.tables["HOST"][where])

    def _copies(self, card: int) -> int:
        return self.program.tables["COPIES"][card]

    def _face(self, card: int) -> int:
        return self._copies(card).bit_length()

    def held(self, track: Track, owner: int) -> int:
        return self.slots[self.machine.track_index(track, owner)]

    def _counters(self, card: int) -> Look:
        return tuple(self.held(track, card) for track in self._tracks if track.type.kind != "cards")

    def _outline(self, card: int) -> Look:
        return (self._face(card), self._spot(card), self._counters(card)) if self.places(card) else ()

    def _stacked(self, card: int, depth: int) -> Look:
        """A card with all that is on it."""
        if (card, depth) not in self._stacks:
            self._stacks[card, depth] = self._all_on(card, depth) if self.places(card) else ()
        return self._stacks[card, depth]

    def _all_on(self, card: int, depth: int) -> Look:
        pointers = (track for track in self._tracks if track.type.kind == "cards")
        holds = tuple(tuple(sorted(map(self._outline, members(self.held(track, card))))) for track in pointers)
        held_by = sorted(
            (self.program.first_slot[track], self._outline(owner) if track.owner == "card" else (owner,))
            for track, owner in self.holders(card)
        )
        piles = []
        for zone in self._zones if depth else ():
            cards = self.machine.pile(self.slots, self.program.first_zone[zone] + card)
            above = [self._stacked(each, depth - 1) for each in cards]
            piles.append((len(above), tuple(above if zone.ordered else sorted(above))))
        return (self._face(card), self._counters(card), holds, tuple(piles), tuple(held_by))
