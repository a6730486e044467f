"""The table as one seat sees it, worked out from a view and the rules alone, for any front end to draw."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles, queries
from cardwright.dsl.typed.deck import Attribute, members
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.types import Zone
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.sight.figures import Figure
from cardwright.interpreter.view import Marks, Pile, Reading, View
from cardwright.playtest.seats import Kind, Seat
from cardwright.workbench import card_numbers
from cardwright.workbench.card_numbers import Number
from cardwright.workbench.table.names import Names
from cardwright.workbench.table.placing import placing

_MOST_PLACES = 9  # a longer ordered pile is not numbered
_RESTATED = re.compile(r"[\w-]+( \* [\w-]+)?")  # a name, perhaps times a sign
_FEW = 3  # remembered cards that are still worth naming on the table


@dataclass(frozen=True)
class Fact:
    """What has been told of one attribute of an unseen card: it has one of these labels, or else none of them."""

    labels: tuple[str, ...]
    has: bool


@dataclass(frozen=True)
class Hidden:
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Card:
    name: str
    piles: tuple["Stack", ...] = ()  # those that lie on it
    marks: tuple[Reading, ...] = ()  # its own tracks
    number: int | None = None  # as in `Bear#2`, where its pile has copies that differ
    held_by: tuple[Reading, ...] = ()  # for such a copy, the tracks that hold it
    numbers: tuple[Number, ...] = ()  # those that matter where it lies, as they stand


@dataclass(frozen=True)
class Stack:
    """One pile, ready to be drawn."""

    zone: str
    belongs_to: str  # shared, player, team or card
    owner: int | str | None
    cards: tuple[Card | Hidden, ...]  # top first; or, where there is no order, as a person would hold them
    ordered: bool
    held: bool  # the viewer has cards in it to play
    numbered: bool  # moves, or what has been told, name its cards by their places, from 1
    heap: bool  # out of sight and not played from: its size matters more than what is remembered of it
    in_use: bool = False  # it holds a designer's own cards, whose numbers and texts matter here
    turned: bool = False  # some of its cards have been turned face up
    dice: bool = False  # it is a pile of dice
    # For a pile of a row:
    position: int | None = None  # from 1
    size: int = 1  # of the row
    across: int = 1  # how many of its piles stand side by side
    spread: bool = True  # more than its top card matters
    gauges: tuple["Gauge", ...] = ()  # its tracks, but for those that hold nothing


@dataclass(frozen=True)
class Gauge:
    """A track or a value, with what it has to reach to end the game."""

    name: str
    words: str | None  # None while it holds nothing
    goal: str | None


@dataclass(frozen=True)
class Area:
    """What belongs to one seat, to one team, or to all."""

    gauges: tuple[Gauge, ...]
    stacks: tuple[Stack, ...]


@dataclass(frozen=True)
class Player:
    seat: int
    kind: Kind
    is_viewer: bool
    out: bool
    area: Area
    sits_out: bool = False


@dataclass(frozen=True)
class Team:
    seats: tuple[int, ...]
    area: Area


@dataclass(frozen=True)
class Layout:
    title: str
    round: int
    phase: str | None
    turn: int
    shared: Area
    teams: tuple[Team, ...]
    players: tuple[Player, ...]
    on_unseen_cards: tuple[Stack, ...]

    @property
    def viewer(self) -> int | None:
        return next((player.seat for player in self.players if player.is_viewer), None)

    @property
    def held(self) -> list[Stack]:
        return [stack for player in self.players for stack in player.area.stacks if stack.held]


@dataclass(frozen=True)
class Seen:
    """Every card that a seat can place or has been told of, pile by pile, and then the rest."""

    piles: tuple[Stack, ...]
    unplaced: tuple[str, ...]


def lay_out(game: CompiledGame, names: Names, view: View, seats: Sequence[Seat]) -> Layout:
    sight, teams, goals = _Sight(game, names, view), game.rules.teams, queries.goals(game.rules)
    stacks = [_without_spares(game.rules, sight.stack(pile)) for pile in sight.piles if sight.takes_room(pile)]

    def area(belongs_to: str, owner: int | None) -> Area:
        own = (stack for stack in stacks if (stack.belongs_to, stack.owner) == (belongs_to, owner))
        return Area(_gauges(game, view, goals, belongs_to, owner), tuple(own))

    return Layout(
        title=game.title,
        round=view.round,
        phase=view.phase,
        turn=view.turn,
        shared=area("shared", None),
        teams=tuple(Team(tuple(range(team, game.players, teams)), area("team", team)) for team in range(teams)),
        players=tuple(
            Player(at, seat.kind, at == view.seat, at in view.eliminated, area("player", at), at in view.sitting_out)
            for at, seat in enumerate(seats)
        ),
        on_unseen_cards=area("card", None).stacks,
    )


def seen(game: CompiledGame, names: Names, view: View) -> Seen:
    sight = _Sight(game, names, view)
    piles = (sight.stack(pile, all_told=True) for pile in sight.piles if any(pile.cards) or any(pile.could_be))
    return Seen(tuple(piles), tuple(sorted(sight.unplaced.elements(), key=names.place)))


def _without_spares(rules: Checked, stack: Stack) -> Stack:
    """Cards that start out of play, such as tokens or the boxes of a score sheet, are not shown there."""
    out_of_play, *_ = rules.zones.values()
    if stack.zone != out_of_play.name:
        return stack
    spares = set(rules.deck.named(out_of_play.start))
    arrived = (each for each in stack.cards if isinstance(each, Hidden) or each.name not in spares)
    return replace(stack, cards=tuple(arrived))


def _gauges(
    game: CompiledGame, view: View, goals: Mapping[str, str | int], belongs_to: str, owner: int | None
) -> tuple[Gauge, ...]:
    """A value that is shown as another's goal is left out."""
    readings = {fold(r.name): r for r in view.readings if (r.belongs_to, r.owner) == (belongs_to, owner)}
    if "finishing-place" not in game.rules.merged.definitions:  # the built-in one is 0 until there is one
        readings = {key: r for key, r in readings.items() if key != "finishing-place" or r.value}
    folded_in = {goal for name, goal in goals.items() if name in readings}
    return tuple(
        Gauge(r.name, None if r.value in (None, []) or r.value is False else r.words, _goal(game, view, r, goals))
        for key, r in readings.items()
        if key not in folded_in and (r.form == "track" or _is_worth_showing(game.rules, key))
    )


def _is_worth_showing(rules: Checked, value: str) -> bool:
    """Not if it never changes, nor if it is only a block's name for another number, as `standing` is for the score."""
    if rules.values[value].term.fixed:
        return False
    if not any(need.defaulted and need.name.key == value for need in rules.merged.needs):
        return True
    return not _RESTATED.fullmatch(rules.merged.definitions[value].line.span.text.rpartition("=")[2].strip())


def _goal(game: CompiledGame, view: View, reading: Reading, goals: Mapping[str, str | int]) -> str | None:
    goal = goals.get(fold(reading.name))
    if not isinstance(goal, str):
        return None if goal is None else str(goal)
    named = (r.words for r in view.readings if fold(r.name) == goal and r.owner in (reading.owner, None))
    setting = {fold(name): value for name, value in game.settings.items()}.get(goal, "")
    return next(named, setting if setting.isdigit() else None)


class _Sight:
    """What one view shows of the cards."""

    def __init__(self, game: CompiledGame, names: Names, view: View) -> None:
        self.game, self.names, self.view = game, names, view
        self.piles = [pile for pile in view.piles if not game.rules.unlisted(pile.zone)]
        self.dice = set(game.rules.deck.named(game.rules.deck.dice))
        self.unplaced = Counter(name for name in game.cards if name not in self.dice) - Counter(
            card for pile in view.piles for card in pile.cards if card
        )
        self._unseen = [at for at, name in enumerate(game.cards) if name in self.unplaced]

    def takes_room(self, pile: Pile) -> bool:
        """A player's spare piles, such as those for split hands, appear when they are used."""
        zone = self.game.rules.zones[fold(pile.zone)]
        if zone.row is None or zone.owner == "shared" or zone.row.lines > 1 or pile.position == 1:
            return True
        return bool(pile.cards or self._gauges(zone, pile)) or zone in placing(self.game.rules).aimed_at

    def _gauges(self, zone: Zone, pile: Pile) -> tuple[Gauge, ...]:
        if zone.row is None or pile.position is None:
            return ()
        word = zone.row.piles.labels[int(pile.owner or 0) * zone.size + pile.position - 1]
        own = (each for each in self.view.readings if (each.belongs_to, each.owner) == ("pile", word))
        holding = (each for each in own if each.value or each.words.startswith("seat"))  # seat 0 is something
        return tuple(Gauge(each.name, each.words, None) for each in holding)

    def stack(self, pile: Pile, *, all_told: bool = False) -> Stack:
        """What an unseen card is not is worth showing only in one's own hand, or when `all_told`."""
        zone = self.game.rules.zones[fold(pile.zone)]
        dice = self._are_dice(pile, zone)
        cards = self._cards(pile, zone, all_told=all_told, dice=dice)
        return Stack(
            zone=pile.zone,
            belongs_to=pile.belongs_to,
            owner=pile.owner,
            cards=tuple(cards if pile.ordered else sorted(cards, key=self._place)),
            ordered=pile.ordered,
            held=self._is_own(pile) and zone.played_from and bool(cards) and not zone.row,
            numbered=self._is_numbered(pile, zone, cards),
            turned=any(pile.turned),
            position=pile.position,
            size=zone.size,
            across=-(-zone.size // zone.row.lines) if zone.row else 1,
            spread=zone.row is None or zone in placing(self.game.rules).spread,
            gauges=self._gauges(zone, pile),
            heap=not (pile.in_sight or pile.ordered or zone.played_from) and len(cards) > _FEW and not dice,
            in_use=self.names.own and zone in card_roles.zones_in_use(self.game.rules) and not dice,
            dice=dice,
        )

    def _is_own(self, pile: Pile) -> bool:
        return pile.belongs_to == "player" and pile.owner == self.view.seat

    def _cards(self, pile: Pile, zone: Zone, *, all_told: bool, dice: bool) -> list[Card | Hidden]:
        # What one's own deck is made of says nothing worth the room of any one card in it.
        is_picked_from = zone.played_from or zone in queries.picked_by_position(self.game.rules)
        telling = all_told or not self.names.own or is_picked_from
        in_full = (all_told or self._is_own(pile)) and not dice
        cards = [
            self._card(name, marks, figures, zone) if name else self._hidden(could_be if telling else None, in_full)
            for name, could_be, marks, figures in zip(pile.cards, pile.could_be, pile.marks, pile.numbers, strict=True)
        ]
        if pile.turned and not (all_told or pile.in_sight) and (pile.ordered or zone.row):
            # Where cards are turned, one that lies face down is drawn so, even if it has been seen.
            faced = zip(cards, pile.turned, strict=True)
            return [card if is_up or isinstance(card, Hidden) else Hidden() for card, is_up in faced]
        return cards

    def _is_numbered(self, pile: Pile, zone: Zone, cards: list[Card | Hidden]) -> bool:
        by_position = zone in queries.picked_by_position(self.game.rules)
        if by_position and pile.turned and not zone.row:
            return True
        is_short = pile.ordered and pile.belongs_to == "player" and len(cards) <= _MOST_PLACES
        is_told_of = any(isinstance(card, Hidden) and card.facts for card in cards)
        return is_short and self._blind(pile) and (is_told_of or by_position)

    def _are_dice(self, pile: Pile, zone: Zone) -> bool:
        if not self.dice or not pile.cards:
            return zone in card_roles.dice_zones(self.game.rules)
        unseen = (each for name, each in zip(pile.cards, pile.could_be, strict=True) if name is None)
        possible = {self.game.cards[at] for each in unseen for at in each or self._unseen}
        return {*filter(None, pile.cards), *possible} <= self.dice

    def _place(self, card: Card | Hidden) -> tuple[int, ...]:
        if isinstance(card, Hidden):
            return (1, not card.facts)
        labels = next((mark.value for mark in card.marks if mark.form == "counts"), None)
        return (
            0,
            *(self.names.place_as(card.name, labels) if isinstance(labels, list) else self.names.place(card.name)),
        )

    def _blind(self, pile: Pile) -> bool:
        """Whether the viewer has cards in this zone, and cannot see them."""
        twins = (other for other in self.view.piles if other.zone == pile.zone)
        return any(other.owner == self.view.seat and other.cards and not other.in_sight for other in twins)

    def _card(self, name: str, marks: Marks | None, figures: tuple[Figure, ...], zone: Zone) -> Card:
        rules = self.game.rules
        numbers = card_numbers.numbers(rules, name, figures, zone)
        if marks is None:
            return Card(name, numbers=numbers)
        piles = tuple(self.stack(pile) for pile in marks.piles if not rules.unlisted(pile.zone))
        return Card(name, piles, marks.readings, marks.number, marks.held_by if marks.number else (), numbers)

    def _hidden(self, could_be: tuple[int, ...] | None, in_full: bool) -> Hidden:
        if could_be is None:
            return Hidden()
        facts = []
        for attribute in self.game.rules.deck.attributes.values():
            if self.game.rules.unlisted(attribute.name):
                continue
            if not attribute.single:
                sure = reduce(and_, (attribute.of_card[card] for card in could_be))
                facts += [Fact((attribute.labels[value],), True) for value in members(sure)]
                continue
            possible, unseen = ({attribute.of_card[card] for card in cards} - {0} for cards in (could_be, self._unseen))
            ruled_out = unseen - possible if self._adds_to_the_others(attribute, could_be) else set()
            if len(possible) == 1 or (in_full and ruled_out):
                few = possible if len(possible) <= max(1, len(ruled_out)) else ruled_out
                labels = (attribute.labels[mask.bit_length() - 1] for mask in sorted(few))
                facts.append(Fact(tuple(labels), few is possible))
        return Hidden(tuple(facts))

    def _adds_to_the_others(self, attribute: Attribute, could_be: tuple[int, ...]) -> bool:
        """Where the only unseen Jack is a diamond, "not diamonds" says that a card is no Jack."""
        rules, left = self.game.rules, self._unseen
        for other in rules.deck.attributes.values():
            if other.single and len(other.labels) < len(attribute.labels) and not rules.unlisted(other.name):
                possible = {other.of_card[card] for card in could_be}
                left = [card for card in left if other.of_card[card] in possible]
        return not {attribute.of_card[card] for card in left} <= {attribute.of_card[card] for card in could_be}
