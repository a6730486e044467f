"""Every statement and move of a game with where it stands, and which zones hold secrets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.effects import Effect, MoveCards, Shuffle
from cardwright.dsl.typed.nodes import AtOnce, Body, Checked, Choose, ForEach, Group, If, Let, Option, Statement, bodies
from cardwright.dsl.typed.ops import BinaryOp, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Over, PartOf, Pile, Random, Read, Spread, Term, Unary
from cardwright.dsl.typed.types import Var, Zone

E = TypeVar("E", bound=Effect)


@dataclass(frozen=True)
class Site:
    statement: Statement
    rule: Rule | None
    mover: Var | None  # the player whose move this is part of
    guard: Term | None  # the nearest condition that it stands under


class Survey:
    def __init__(self, game: Checked) -> None:
        self.game = game
        self.sites: list[Site] = []
        self.meaning: dict[Var, Term] = {}  # what each variable is drawn from
        self.spoken: set[Var] = set()  # picks that everyone hears
        self.options: list[Option] = [action.option for action in game.actions]
        self._visit(game.flow + game.turn + game.endings, None, None, None)
        for action in game.actions:
            self._visit(action.whole, action.option.rule, action.option.me, None)
        for pick in (pick for option in self.options for pick in option.picks):
            if pick.pool is not None:
                self.meaning[pick.var] = pick.source or pick.pool
            if not pick.var.secret:
                self.spoken.add(pick.var)

    def _visit(self, body: Body, rule: Rule | None, mover: Var | None, guard: Term | None) -> None:
        for statement in body:
            inner = statement.rule if isinstance(statement, Group) and statement.rule else rule
            if isinstance(statement, If) and statement.body and isinstance(statement.body[0], Group):
                inner = statement.body[0].rule or rule
            self.sites.append(Site(statement, inner, mover, guard))
            match statement:
                case Let():
                    self.meaning[statement.var] = statement.term
                case ForEach() | AtOnce():
                    self.meaning[statement.var] = statement.members
                case Choose():
                    self.options.append(statement.option)
                    self.meaning[statement.option.me] = statement.who
            tested = isinstance(statement, If) and not isinstance(statement.condition, Const)
            for each in bodies(statement):
                self._visit(each, inner, mover, statement.condition if isinstance(statement, If) and tested else guard)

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
        return isinstance(who, Read) and me is not None and self._first_name(who.var) is self._first_name(me)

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

    def secrets_read(self, term: Term) -> Iterator[Pile]:
        """The secret zones whose cards a term looks at. How many cards a zone holds is no secret."""
        waiting = [(term, False)]
        while waiting:
            part, counted = waiting.pop()
            match part:
                case Pile(zone) if not counted and zone in self.secret_zones:
                    yield part
                case Unary(UnaryOp.COUNT | UnaryOp.ANY):
                    counted = True
                # Taking away a card that has been named changes a count in a way that everyone can work out.
                case Binary(BinaryOp.UNION) | PartOf(PartOp.TOP | PartOp.BOTTOM) | Binary(BinaryOp.EXCEPT, _, Read()):
                    pass
                case _:
                    counted = False
            waiting += [(arg, counted) for arg in part.args]
