"""A table that is pointed at: a layout with its names filled in, and a spot for everything that can be picked.

It is made from one seat's view alone. A spot says where a card lies and what it looks like, never which copy it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from cardwright.dsl.spelling import capital, fold, listed
from cardwright.interpreter import events
from cardwright.interpreter.view import Pile as Viewed
from cardwright.interpreter.view import Reading, View
from cardwright.workbench.card_numbers import Number
from cardwright.workbench.table import layout
from cardwright.workbench.table.drawn.voice import Voice, spaced
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.placing import placing
from cardwright.workbench.table.result import winners

Shape = Literal["hand", "row", "stack", "top", "column"]  # a `top` is a stack whose top card can be picked
PlayerState = Literal["", "deciding", "out", "away", "won"]
# The most cards that are spread out, in a pile that is picked from and in one that is studied.
_MOST_PICKED, _MOST_STUDIED = 60, 32
_MOST_READ = 6  # in place of `_MOST_STUDIED`, for cards with texts
_MOST_BACKS = 16  # in another player's hand; its count tells the rest
_RECENT_EVENTS = 60


@dataclass(frozen=True)
class Piece:
    """A card on the table. One that the viewer cannot place has no word and no spot."""

    word: str | None
    name: str
    spot: str | None = None
    numbers: tuple[Number, ...] = ()
    notes: tuple[str, ...] = ()  # its counters and states; for a hidden card, what has been told of it
    piles: tuple["Pile", ...] = ()  # those that lie on it
    is_die: bool = False


_BACK = Piece(None, "Hidden card")


@dataclass(frozen=True)
class InRow:
    id: str  # of the row
    title: str
    across: int  # how many of its piles stand side by side
    is_grid: bool  # they stay so, however little room there is


@dataclass(frozen=True)
class Pile:
    id: str
    name: str
    title: str  # with its owner
    shape: Shape
    count: int
    pieces: tuple[Piece, ...]  # those that are drawn: of a stack, the top one
    inside: tuple[Piece, ...] = ()  # of a stack, all that the viewer can place
    numbered: bool = False  # its cards go by their places
    row: InRow | None = None  # then its id is a spot too
    gauges: tuple[layout.Gauge, ...] = ()
    dice: bool = False


@dataclass(frozen=True)
class Area:
    name: str
    gauges: tuple[layout.Gauge, ...]
    piles: tuple[Pile, ...]


@dataclass(frozen=True)
class Player:
    seat: int
    spot: str
    is_person: bool
    team: int | None
    state: PlayerState
    area: Area


@dataclass(frozen=True)
class Scene:
    when: str  # the round and the phase, in a game that has them
    near: Player | None  # the viewer
    far: tuple[Player, ...]  # in the order of play, from the viewer's left
    middle: Area
    teams: tuple[Area, ...]
    dice: tuple[int, ...]  # as they last fell

    def piles(self) -> Iterator[Pile]:
        players = (*self.far, self.near) if self.near else self.far
        waiting = [pile for area in (self.middle, *self.teams, *(each.area for each in players)) for pile in area.piles]
        for pile in waiting:
            yield pile
            waiting += (above for piece in pile.pieces for above in piece.piles)


def pile_id(zone: str, belongs_to: str, owner: int | str | None, position: int | None = None) -> str:
    """All the piles of one zone on cards have one id, as they are one place to `copies.Sight`."""
    return f"{fold(zone)}/{owner if belongs_to in ('player', 'team') else ''}" + f":{position}" * bool(position)


def id_of(pile: layout.Stack | events.PileName | Viewed) -> str:
    return pile_id(pile.zone, pile.belongs_to, pile.owner, pile.position)


def card_spot(pile: str, word: str, number: int | None) -> str:
    return f"{pile}/{word}#{number or ''}"


def place_spot(pile: str, position: int) -> str:
    return f"{pile}@{position}"


def player_spot(seat: int) -> str:
    return f"player {seat}"


def scene_of(match: Match, voice: Voice, view: View) -> Scene:
    rules, laid = match.state.game.rules, layout.lay_out(match.state.game, match.names, view, match.seats)
    arranger, won = _Arranger(voice, view), winners(match)

    def state(each: layout.Player) -> PlayerState:
        if each.seat in won:
            return "won"
        if each.seat == view.player and not match.over:
            return "deciding"
        return "out" if each.out else "away" if each.sits_out else ""

    def player(each: layout.Player) -> Player:
        return Player(
            each.seat,
            player_spot(each.seat),
            each.kind == "human",
            each.seat % rules.teams if rules.teams > 1 else None,
            state(each),
            arranger.area(voice.players[each.seat], each.area),
        )

    first = view.seat or 0
    seated = [*laid.players[first:], *laid.players[:first]]
    pooled = (stack for each in seated for stack in each.area.stacks if arranger.is_pooled(stack))
    shared = arranger.area("Table", laid.shared)
    teams = (arranger.area(listed(voice.players[seat] for seat in team.seats), team.area) for team in laid.teams)
    when = [f"Round {laid.round}", spaced(laid.phase)] if laid.phase else []
    return Scene(
        when=" · ".join(when),
        near=None if view.seat is None else player(seated[0]),
        far=tuple(map(player, seated[view.seat is not None :])),
        middle=Area(shared.name, shared.gauges, (*shared.piles, *map(arranger.pile, (*laid.on_unseen_cards, *pooled)))),
        teams=tuple(team for team in teams if team.gauges or team.piles),
        dice=_dice(view),
    )


def _told(fact: layout.Fact) -> str:
    """A number alone could be taken for the card's position."""
    labels = listed(fact.labels, "or")
    return f"not {labels}" if not fact.has else f"is {labels}" if labels[0].isdigit() else labels


def _dice(view: View) -> tuple[int, ...]:
    found: list[int] = []
    for event in reversed(view.events[-_RECENT_EVENTS:]):
        if isinstance(event, events.Rolled):
            found.append(event.face)
        elif isinstance(event, events.DiceRolled) or (found and isinstance(event, events.Said)):
            break
    return tuple(reversed(found))


class _Arranger:
    """Gives each stack of a layout its shape, its titles and its spots."""

    def __init__(self, voice: Voice, view: View) -> None:
        self.voice, self.view, self.rules, self.placing = voice, view, voice.rules, placing(voice.rules)
        self.in_sight = {id_of(each) for each in view.piles if each.in_sight}
        arrivals = (e for e in view.events if isinstance(e, events.Moved | events.Gathered) and e.cards)
        self.latest = {id_of(e.to): e.cards[-1] for e in arrivals}

    def is_pooled(self, stack: layout.Stack) -> bool:
        return self.rules.zones[fold(stack.zone)] in self.placing.pooled

    def area(self, name: str, area: layout.Area) -> Area:
        gauges = (layout.Gauge(spaced(each.name), self._held(each), each.goal) for each in area.gauges if each.words)
        stacks = (each for each in area.stacks if not self.is_pooled(each) and self._takes_room(each))
        return Area(name, tuple(gauges), tuple(map(self.pile, stacks)))

    def _takes_room(self, stack: layout.Stack) -> bool:
        """An empty pile keeps its place only if its being empty matters."""
        zone = self.rules.zones[fold(stack.zone)]
        return bool(stack.cards) or zone in self.placing.decks or self._shape(stack) != "stack"

    def _held(self, gauge: layout.Gauge) -> str | None:
        same = (each for each in self.view.readings if (each.name, each.words) == (gauge.name, gauge.words))
        return next((self.voice.held(each.name, each.value, each.words) for each in same), gauge.words)

    def pile(self, stack: layout.Stack) -> Pile:
        key, name, shape = id_of(stack), spaced(stack.zone), self._shape(stack)
        pieces = [self._piece(key, card) for card in stack.cards]
        if stack.dice:
            pieces = [replace(each, is_die=True, name=each.name if each.word else "Hidden die") for each in pieces]
        if self.is_pooled(stack) and isinstance(stack.owner, int):
            name = self.voice.players[stack.owner] + f": {name}" * (len(self.placing.pooled) > 1)
        drawn = tuple(pieces[:1] if shape == "top" else pieces)
        pile = Pile(key, name, self._title(stack, stack.position), shape, len(pieces), drawn, dice=stack.dice)
        if stack.position is not None:
            return self._in_row(pile, stack)
        if shape == "top":
            return pile
        if stack.dice:
            return replace(pile, shape="hand" if shape == "hand" else "row")
        return self._squared_up(pile, stack) if shape == "stack" else self._spread_out(pile, stack)

    def _title(self, stack: layout.Stack, position: int | None = None) -> str:
        name = events.PileName(spaced(stack.zone), stack.belongs_to, stack.owner, position)
        return capital(self.voice.narrator.pile(name))

    def _in_row(self, pile: Pile, stack: layout.Stack) -> Pile:
        is_grid = pile.shape == "column" or stack.across < stack.size
        row = InRow(pile_id(stack.zone, stack.belongs_to, stack.owner), self._title(stack), stack.across, is_grid)
        gauges = tuple(layout.Gauge(spaced(each.name), self._held(each), None) for each in stack.gauges)
        return replace(pile, row=row, gauges=gauges)

    def _squared_up(self, pile: Pile, stack: layout.Stack) -> Pile:
        """Where cards have no order, the one that came last lies on top."""
        pieces = list(pile.pieces)
        if not stack.ordered:
            pieces.sort(key=lambda each: each.word != self.latest.get(pile.id))
        top = pieces[:1] if stack.ordered or pile.id in self.in_sight else [_BACK][: pile.count]
        return replace(pile, pieces=tuple(top), inside=tuple(each for each in pile.pieces if each.word or each.notes))

    def _spread_out(self, pile: Pile, stack: layout.Stack) -> Pile:
        pieces = pile.pieces
        numbered = stack.numbered or (self._by_position(stack) and not any(each.word for each in pieces))
        if not stack.ordered:
            pieces = pieces[: max(sum(each != _BACK for each in pieces), _MOST_BACKS)]
        return replace(pile, pieces=pieces, numbered=numbered)

    def _by_position(self, stack: layout.Stack) -> bool:
        return stack.ordered and self.rules.zones[fold(stack.zone)] in self.placing.picked

    def _shape(self, stack: layout.Stack) -> Shape:
        zone, count = self.rules.zones[fold(stack.zone)], len(stack.cards)
        if zone.row:
            is_column = stack.ordered and (zone.owner == "shared" or zone in self.placing.aimed_at)
            return "top" if not stack.spread else "column" if is_column else "row"
        if zone in self.placing.hands:
            return "hand"
        if stack.belongs_to == "card" or zone in self.placing.pooled:
            return "row"
        if zone in self.placing.picked or (count and zone in self.placing.lent):
            seen = id_of(stack) in self.in_sight
            return "row" if count <= (_MOST_PICKED if seen else _MOST_BACKS) else "stack"
        if zone in self.placing.topped:
            return "top"
        if stack.turned and count <= _MOST_BACKS:
            return "row"
        if stack.ordered or not zone.face_up or zone not in self.placing.studied:
            return "stack"
        return "row" if count <= (_MOST_READ if self.voice.names.own else _MOST_STUDIED) else "stack"

    def _piece(self, pile: str, card: layout.Card | layout.Hidden) -> Piece:
        if isinstance(card, layout.Hidden):
            return Piece(None, _BACK.name, notes=tuple(map(_told, card.facts)))
        notes = (*map(self._mark, card.marks), *(spaced(each.name) for each in card.held_by))
        spot = card_spot(pile, card.name, card.number)
        return Piece(
            card.name, self.voice.card(card.name), spot, card.numbers, notes, tuple(map(self.pile, card.piles))
        )

    def _mark(self, mark: Reading) -> str:
        if isinstance(mark.value, bool):
            return f"{'' if mark.value else 'not '}{spaced(mark.name)}"
        return f"{spaced(mark.name)} {self.voice.held(mark.name, mark.value, mark.words)}"
