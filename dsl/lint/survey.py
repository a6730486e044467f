"""Every statement and move of a game with where it stands, and which zones hold secrets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import (
    AtOnce,
    Body,
    Checked,
    Choose,
    Effect,
    ForEach,
    Group,
    If,
    Let,
    Option,
    Statement,
    Term,
    Var,
    Zone,
    bodies,
)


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
        flow = (game.setup, game.before_round, *(phase.body for phase in game.phases), game.after_round)
        for body in (*flow, game.turn, game.endings):
            self._visit(body, None, None, None)
        for action in game.actions:
            self._visit(action.before + action.effect + action.after, action.option.rule, action.option.me, None)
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
            tested = isinstance(statement, If) and statement.condition.op != "const"
            for each in bodies(statement):
                self._visit(each, inner, mover, statement.condition if isinstance(statement, If) and tested else guard)

    def effects(self, *ops: str) -> Iterator[tuple[Effect, Site]]:
        for site in self.sites:
            if isinstance(site.statement, Effect) and site.statement.op in ops:
                yield site.statement, site

    def origins(self, term: Term, *, unheard: bool = False) -> Iterator[Term]:
        """The zones that some cards are taken from. With `unheard`, cards that were named aloud are left out."""
        waiting, seen = [term], set()
        while waiting:
            part = waiting.pop()
            if part.op == "zone":
                yield part
            elif part.op == "var":
                if part.data in self.meaning and part.data not in seen and not (unheard and part.data in self.spoken):
                    seen.add(part.data)
                    waiting.append(self.meaning[part.data])
            elif part.type.kind == "cards":
                waiting += part.args[:1] if part.op in ("except", "filter") else part.args

    def is_player(self, who: Term, me: Var | None) -> bool:
        """Whether a term stands for that player, or for their team."""
        team_of = tuple(1 << seat % self.game.sides for seat in range(self.game.players))
        if who.op == "spread" and who.data == team_of:
            who = who.args[0]
        return who.op == "var" and me is not None and self._first_name(who.data) is self._first_name(me)

    def _first_name(self, var: Var) -> Var:
        while var in self.meaning and self.meaning[var].op == "var":
            var = self.meaning[var].data
        return var

    def is_anothers(self, place: Term, me: Var | None) -> bool:
        """Whether a zone or a track can be that of a player other than `me`."""
        return place.data.owner in ("player", "team") and not self.is_player(place.args[0], me)

    @cached_property
    def sight(self) -> dict[Zone, set[str]]:
        """Who always sees into each zone: its `owner`, the `others`, both or neither."""
        game = self.game
        found = {zone: {"owner", "others"} if zone.face_up else set() for zone in game.zones.values()}
        for sight in (sight for sight in game.sights if terms.known(sight.condition)):
            seat = {sight.me: terms.const(1, sight.me.type)}
            seeing = self._at_most(terms.substitute(sight.audience, seat))
            for zone in (part for part in terms.parts(terms.substitute(sight.cards, seat)) if part.op == "zone"):
                owners = self._at_most(zone.args[0]) if zone.args else 0
                if owners & seeing or (not zone.args and seeing):
                    found[zone.data].add("owner")
                if (seeing & ~owners or (seeing and owners.bit_count() > 1) or game.players == 1) and seeing:
                    found[zone.data].add("others")
        return found

    def _at_most(self, players: Term) -> int:
        if players.op == "intersect":
            return self._at_most(players.args[0]) & self._at_most(players.args[1])
        return players.data if players.op == "const" else (1 << self.game.players) - 1

    @cached_property
    def secret_zones(self) -> set[Zone]:
        """The zones that can hold a card which somebody cannot place. A won trick, though face down, is not one."""
        closed = {zone for zone, seers in self.sight.items() if len(seers) < 2}
        found = {effect.args[0].data for effect, _ in self.effects("shuffle")} & closed
        feeds: dict[Zone, set[Zone]] = {}
        for effect, _ in self.effects("move"):
            cards, to = effect.args
            if to.data in closed:
                if cards.op == "random":
                    found.add(to.data)
                for origin in self.origins(cards, unheard=True):
                    feeds.setdefault(origin.data, set()).add(to.data)
        waiting = list(found)
        while waiting:
            more = feeds.get(waiting.pop(), set()) - found
            found |= more
            waiting += more
        return found

    def secrets_read(self, term: Term) -> Iterator[Term]:
        """The secret zones whose cards a term looks at. How many cards a zone holds is no secret."""
        waiting = [(term, False)]
        while waiting:
            part, counted = waiting.pop()
            if part.op == "zone" and not counted and part.data in self.secret_zones:
                yield part
            # Taking away a card that has been named changes a count in a way that everyone can work out.
            by_size = part.op in ("count", "any") or (counted and part.op in ("union", "top", "bottom"))
            by_size = by_size or (counted and part.op == "except" and part.args[1].op == "var")
            waiting += [(arg, by_size) for arg in part.args]
