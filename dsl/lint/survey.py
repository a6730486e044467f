"""Every statement and move of a game with where it stands, and which zones hold secrets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.effects import Announce, Effect, Exchange, MoveCards, Reveal, Shuffle, Store, TurnOver
from cardwright.dsl.typed.hidden import open_part
from cardwright.dsl.typed.nodes import (
    AtOnce,
    Body,
    Checked,
    Choose,
    ForEach,
    Group,
    If,
    Let,
    Option,
    Repeat,
    Statement,
    bodies,
)
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.queries import terms_of
from cardwright.dsl.typed.terms import Binary, Const, Over, PartOf, Pile, Random, Read, Spread, Stored, Term, Unary
from cardwright.dsl.typed.types import PLAYERS, Track, Var, Zone

E = TypeVar("E", bound=Effect)


@record
class Site:
    statement: Statement
    rule: Rule | None
    mover: Var | None  # the player whose move or ability this is part of
    guard: Term | None  # the nearest condition that it stands under
    controls: tuple[Term, ...]  # all that decides whether it runs, and how often


class Survey:
    def __init__(self, game: Checked) -> None:
        self.game = game
        self.sites: list[Site] = []
        self.meaning: dict[Var, Term] = {}  # what each variable is drawn from
        self.spoken: set[Var] = set()  # picks that everyone hears
        self.options: list[Option] = [action.option for action in game.actions]
        self._shared: set[Group] = set()
        self._visit(game.flow + game.turn + game.settling + game.endings, None, None, None)
        for action in game.actions:
            self._visit(action.whole, action.option.rule, action.option.me, None)
        for pick in (pick for option in self.options for pick in option.picks):
            if pick.pool is not None:
                self.meaning[pick.var] = pick.source or pick.pool
            if not pick.var.secret:
                self.spoken.add(pick.var)
        # What swapping, turning and announcing come to, in effects that every warning knows. Each follows its site.
        self.implied = {site.statement: found for site in self.sites if (found := self._implied(site.statement))}
        self.sites = [
            each
            for site in self.sites
            for each in (site, *(replace(site, statement=effect) for effect in self.implied.get(site.statement, ())))
        ]

    def _implied(self, statement: Statement) -> Body:
        table = build.const((1 << self.game.players) - 1, PLAYERS)
        match statement:
            case Exchange(first, second, span):
                ways = ((first, second), (second, first))
                return tuple(MoveCards(one, to, False, span) for one, other in ways for to in self.origins(other))
            case TurnOver(cards, True, span):
                return (Reveal(cards, table, span),)
            case Announce(parts, span):
                named = (part for part in parts if not isinstance(part, str) and part.type.kind == "cards")
                return tuple(Reveal(cards, table, span) for cards in named)
        return ()

    def _visit(
        self,
        body: Body,
        rule: Rule | None,
        mover: Var | None,
        guard: Term | None,
        controls: tuple[Term, ...] = (),
        holder: Var | None = None,
    ) -> None:
        for statement in body:
            if isinstance(statement, Group) and statement.shared:
                if statement in self._shared:
                    continue
                self._shared.add(statement)
            inner = statement.rule if isinstance(statement, Group) and statement.rule else rule
            if isinstance(statement, If) and statement.body and isinstance(statement.body[0], Group):
                inner = statement.body[0].rule or rule
            self.sites.append(Site(statement, inner, mover, guard, controls))
            own = statement.rule if isinstance(statement, Group) else None
            acting = holder if own and own.ability and own.kind not in ("action", "played") else mover
            seated = statement.var if isinstance(statement, ForEach) and statement.var.name == "me" else holder
            match statement:
                case Let():
                    self.meaning[statement.var] = statement.term
                case ForEach() | AtOnce():
                    self.meaning[statement.var] = statement.members
                case Choose():
                    self.options += statement.options
                    self.meaning[statement.option.me] = statement.who
            tested = isinstance(statement, If) and not isinstance(statement.condition, Const)
            nearest = statement.condition if isinstance(statement, If) and tested else guard
            deciding = terms_of(statement) if isinstance(statement, If | ForEach | AtOnce | Repeat) else ()
            if isinstance(statement, ForEach) and statement.members.type.kind == "cards":
                deciding = [build.count(statement.members)]
            for each in bodies(statement):
                self._visit(each, inner, acting, nearest, (*controls, *deciding), seated)

    def effects(self, kind: type[E]) -> Iterator[tuple[E, Site]]:
        for site in self.sites:
            if isinstance(site.statement, kind):
                yield site.statement, site

    def origins(self, term: Term, *, unheard: bool = False) -> Iterator[Pile]:
        """The zones that some cards are taken from. With `unheard`, cards that were named aloud are left out."""
        waiting, seen = [term], set()
        while waiting:
            match part := waiting.pop():
                case Pile():
                    yield part
                case Read(var):
                    if var in self.meaning and var not in seen and not (unheard and var in self.spoken):
                        seen.add(var)
                        waiting.append(self.meaning[var])
                case Binary(BinaryOp.EXCEPT, among) | Over(OverOp.FILTER, among=among) if part.type.kind == "cards":
                    waiting.append(among)
                case _ if part.type.kind == "cards":
                    waiting += part.args

    def is_player(self, who: Term | None, me: Var | None) -> bool:
        """Whether a term stands for that player, or for their team."""
        team_of = tuple(1 << seat % self.game.sides for seat in range(self.game.players))
        if isinstance(who, Spread) and who.table == team_of:
            who = who.of
        if isinstance(who, Spread) and who.of.type.is_piles:
            return self.is_player(self._whose_piles(who.of), me)
        return isinstance(who, Read) and me is not None and self._first_name(who.var) is self._first_name(me)

    def _whose_piles(self, piles: Term) -> Term | None:
        """The players among whose piles these are, where the term says so."""
        match piles:
            case Spread(players):
                return players
            case Read(var) if var in self.meaning:
                return self._whose_piles(self.meaning[var])
            case Over(among=whole) | Unary(of=whole) | Binary(BinaryOp.INTERSECT | BinaryOp.EXCEPT, whole):
                return self._whose_piles(whole)
        return None

    def _first_name(self, var: Var) -> Var:
        while isinstance(meaning := self.meaning.get(var), Read):
            var = meaning.var
        return var

    def is_anothers(self, pile: Pile, me: Var | None) -> bool:
        """Whether a pile can be that of a player other than `me`."""
        return pile.zone.owner in ("player", "team") and not self.is_player(pile.owners, me)

    @cached_property
    def sight(self) -> dict[Zone, set[str]]:
        """Who always sees into each zone: its `owner`, the `others`, both or neither."""
        game = self.game
        found = {zone: {"owner", "others"} if zone.face_up else set() for zone in game.zones.values()}
        for sight in (sight for sight in game.sights if terms.known(sight.condition)):
            seat = {sight.me: build.const(1, sight.me.type)}
            seeing = self._at_most(build.substitute(sight.audience, seat))
            for pile in (part for part in terms.parts(build.substitute(sight.cards, seat)) if isinstance(part, Pile)):
                owners = self._at_most(pile.owners) if pile.owners else 0
                if owners & seeing or (not pile.owners and seeing):
                    found[pile.zone].add("owner")
                if (seeing & ~owners or (seeing and owners.bit_count() > 1) or game.players == 1) and seeing:
                    found[pile.zone].add("others")
        return found

    def _at_most(self, players: Term) -> int:
        match players:
            case Binary(BinaryOp.INTERSECT, left, right):
                return self._at_most(left) & self._at_most(right)
            case Const(seats):
                return seats
        return (1 << self.game.players) - 1

    @cached_property
    def secret_zones(self) -> set[Zone]:
        """The zones that can hold a card which somebody cannot place. A won trick, though face down, is not one."""
        closed = {zone for zone, seers in self.sight.items() if len(seers) < 2}
        found = {shuffle.pile.zone for shuffle, _ in self.effects(Shuffle)} & closed
        feeds: dict[Zone, set[Zone]] = {}
        for move, _ in self.effects(MoveCards):
            if move.to.zone in closed:
                if isinstance(move.cards, Random):
                    found.add(move.to.zone)
                for origin in self.origins(move.cards, unheard=True):
                    feeds.setdefault(origin.zone, set()).add(move.to.zone)
        waiting = list(found)
        while waiting:
            more = feeds.get(waiting.pop(), set()) - found
            found |= more
            waiting += more
        return found

    @cached_property
    def turned_zones(self) -> set[Zone]:
        return {pile.zone for each, _ in self.effects(TurnOver) if each.up for pile in self.origins(each.cards)}

    @cached_property
    def _shown_tracks(self) -> set[Track]:
        """The tracks whose cards a standing rule always shows to everyone."""
        table = (1 << self.game.players) - 1
        found = set()
        for sight in (sight for sight in self.game.sights if terms.known(sight.condition)):
            seeing = self._at_most(build.substitute(sight.audience, {sight.me: build.const(1, sight.me.type)}))
            if seeing == table or (terms.is_read(sight.audience, sight.me) and sight.me not in sight.cards.free):
                found |= {part.track for part in _united(sight.cards) if isinstance(part, Stored)}
        return {track for track in found if not track.secret}

    @cached_property
    def _marking_tracks(self) -> set[Track]:
        """The tracks that are given cards only by their place or after a `reveal`, and whose cards then stay put."""
        revealed = {var for effect, _ in self.effects(Reveal) for var in effect.cards.free}
        mixed = {each.pile.zone for each, site in self.effects(Shuffle) if site.rule and site.rule.kind != "setup"}
        found = {t for t in self.game.tracks.values() if t.type.kind == "cards" and not t.secret and not t.start}
        for store, _ in self.effects(Store):
            for part in _united(store.value):
                given = self.meaning.get(part.var, part) if isinstance(part, Read) else part
                plain = isinstance(given, PartOf) or (isinstance(part, Read) and part.var in revealed)
                same = terms.known(part) == 0 or (isinstance(part, Stored) and part.track is store.track)
                if not same and not (plain and mixed.isdisjoint(pile.zone for pile in self.origins(part))):
                    found.discard(store.track)
        return found

    def _in_view(self, cards: Term) -> bool:
        return isinstance(cards, Stored) and cards.track in self._shown_tracks

    def _pointed_at(self, cards: Term) -> bool:
        return self._in_view(cards) or (isinstance(cards, Stored) and cards.track in self._marking_tracks)

    def _open(self, card: Var) -> bool:
        zones = {pile.zone for pile in self.origins(build.read(card))}
        return card.exact and bool(zones) and (card in self.spoken or zones.isdisjoint(self.secret_zones))

    def secrets_read(self, term: Term) -> Iterator[Pile]:
        """The secret zones whose cards a term looks at. How many cards a zone holds is no secret."""
        waiting, placed = [(term, False)], set[Var]()
        while waiting:
            part, counted = waiting.pop()
            match part:
                case _ if open_part(part):
                    continue
                # Which cards are turned up is only known in play, so one that is named by its place is taken to be.
                case PartOf(pile=Pile(zone)) | Binary(BinaryOp.WITHIN, _, Pile(zone)) if zone in self.turned_zones:
                    continue
                case Pile(zone) if not counted and zone in self.secret_zones:
                    yield part
                case Over(var=var, among=among) if any(self.origins(among)):
                    placed.add(var)
                    counted = False
                # As in `change cost of my hand`: where a card lies is no secret once it is named or taken from a zone.
                case Binary(BinaryOp.WITHIN, Read(var), among) if _by_place(among) and (
                    var in placed or self._open(var)
                ):
                    continue
                case Unary(UnaryOp.COUNT | UnaryOp.ANY):
                    counted = True
                case Binary(BinaryOp.INTERSECT, left, right) if self._in_view(left) or self._in_view(right):
                    continue
                # Whether cards are among some that everyone can point to is a matter of where they lie.
                case Binary(
                    BinaryOp.WITHIN | BinaryOp.EQUAL | BinaryOp.EXCEPT | BinaryOp.INTERSECT as op, left, right
                ) if self._pointed_at(left) or self._pointed_at(right):
                    counted |= op in (BinaryOp.WITHIN, BinaryOp.EQUAL)
                # Taking away a card that has been named changes a count in a way that everyone can work out.
                case Binary(BinaryOp.UNION) | PartOf() | Binary(BinaryOp.EXCEPT, _, Read()):
                    pass
                case _:
                    counted = False
            waiting += [(arg, counted) for arg in part.args]


def _by_place(cards: Term) -> bool:
    """Whether cards are given just by their zones and their printed words."""
    if isinstance(cards, Binary):
        return _by_place(cards.left) and _by_place(cards.right)
    return cards.type.kind == "cards" and isinstance(cards, Pile | Const | Read)


def _united(cards: Term) -> list[Term]:
    """The sets that `plus` has joined."""
    match cards:
        case Binary(BinaryOp.UNION, left, right):
            return _united(left) + _united(right)
        case Over(OverOp.GATHER, body=part) | Unary(UnaryOp.ONE, part):
            return _united(part)
    return [cards]
