"""Which piles a seat is sure to have been shown, by the time that a line runs or a move is offered.

It follows the game's flow, once for each seat that can be acting. A `reveal` of a whole pile counts until the pile is
shuffled, drawn from unseen or given hidden cards. Where it cannot tell, it says that nothing has been shown.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property
from typing import NamedTuple

from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.effects import Announce, Exchange, MoveCards, Reveal, RollDice, Shuffle, Store, TurnOver
from cardwright.dsl.typed.nodes import (
    Act,
    Action,
    AtOnce,
    Body,
    Choose,
    ForEach,
    Group,
    If,
    Option,
    Repeat,
    Settle,
    Statement,
    TakeTurns,
)
from cardwright.dsl.typed.ops import BinaryOp, NowOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Now, Over, Pile, Random, Read, Spread, Stored, Term, Unary
from cardwright.dsl.typed.types import PLAYER, Track, Var, Zone

_MOST_STEPS = 200_000
_DEEPEST = 50  # moves within moves

Who = int | Track  # a seat, or whoever a shared track holds
Shape = tuple[object, ...]


class Fact(NamedTuple):
    zone: Zone
    owner: Who  # 0 for a shared zone
    seer: int
    provided: Shape | None = None  # it is so only where this condition holds
    reads: frozenset[Track | Zone] = frozenset()  # what that condition looks at


Facts = frozenset[Fact]


@record
class _Place:
    seats: Mapping[Var, Who] = field(default_factory=dict)
    phase: str | None = None
    holding: frozenset[Shape] = frozenset()  # the conditions that it stands under
    depth: int = 0

    def seating(self, var: Var, who: Who) -> "_Place":
        return replace(self, seats={**self.seats, var: who})


class _TooLong(Exception):
    pass


class Shown:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.game = survey, survey.game
        self.seats = range(self.game.players)
        self.reactions = [action for action in self.game.actions if action.answering]
        self.steps = 0
        self.found: dict[Statement | Option, list[tuple[_Place, Facts]]] = {}
        self.pauses: set[tuple[str | None, Facts]] = set()  # where endings are checked
        self.moves: dict[tuple[object, ...], Facts] = {}

    def seen(self, pile: Pile, at: Statement | Option, seer: Var | None = None) -> bool:
        """Whether `seer`, or else every seat, has been shown a pile whenever play gets there."""
        for place, facts in self._visits.get(at, ()):
            facts |= self._in_sight(place)
            seers = self._concrete(self._seats(build.read(seer), place)[1]) if seer else self.seats
            owners = self._owners(pile, place)[1]
            if not all(self._knows(facts, pile.zone, owner, each) for owner in owners for each in seers):
                return False
        return at in self._visits and pile.zone.owner != "card"

    def _knows(self, facts: Facts, zone: Zone, owner: Who, seer: int) -> bool:
        def knows(seat: int) -> bool:
            own = zone.owner != "shared" and seat == (seer % self.game.sides if zone.owner == "team" else seer)
            return Fact(zone, seat, seer) in facts or (own and "owner" in self.survey.sight[zone])

        if isinstance(owner, int):
            return knows(owner)
        return Fact(zone, owner, seer) in facts or all(map(knows, self.seats))

    @cached_property
    def _visits(self) -> dict[Statement | Option, list[tuple[_Place, Facts]]]:
        if self.game.sights or any(self.survey.effects(Reveal)):
            with suppress(_TooLong):
                self._loop(self._round, self._run(self.game.setup, _Place(), frozenset()))
                for phase, facts in list(self.pauses):
                    self._run(self.game.endings, _Place(phase=phase), facts)
                return self.found
        return {}

    def _round(self, facts: Facts) -> Facts:
        facts = self._run(self.game.before_round, _Place(), facts)
        for phase in self.game.phases:
            place = _Place(phase=phase.name)
            facts = self._run(phase.body, place, facts | self._in_sight(place))
        if not self.game.phases:
            facts = self._turns(_Place(), facts)
        facts = self._run(self.game.after_round, _Place(), facts)
        self.pauses.add((None, facts))
        return facts

    def _turns(self, place: _Place, facts: Facts) -> Facts:
        places = [_Place({self.game.turn_player: seat}, place.phase) for seat in self.seats]
        return self._loop(lambda now: now.intersection(*(self._run(self.game.turn, at, now) for at in places)), facts)

    def _loop(self, once: Callable[[Facts], Facts], facts: Facts) -> Facts:
        """What is still so after any number of passes."""
        while not facts <= (after := once(facts)):
            facts &= after
        return facts

    def _run(self, body: Body, place: _Place, facts: Facts) -> Facts:
        for statement in body:
            self.steps += 1 + len(facts) // 16
            if self.steps > _MOST_STEPS:
                raise _TooLong
            self.found.setdefault(statement, []).append((place, facts))
            facts = self._step(statement, place, facts)
        return facts

    def _step(self, statement: Statement, place: _Place, facts: Facts) -> Facts:
        match statement:
            case Group(body):
                return self._run(body, place, facts)
            case If():
                return self._if(statement, place, facts)
            case ForEach(var, among, body):
                return self._for_each(var, among, body, place, facts)
            case AtOnce(var, among, decision, body):
                return self._for_each(var, among, (decision, *body), place, facts)
            case Repeat(_, body):
                return self._loop(lambda now: self._run(body, place, now), facts)
            case TakeTurns():
                return self._turns(place, facts)
            case Choose(who):
                self.pauses.add((place.phase, facts))
                for seat in self._concrete(self._seats(who, place)[1]):
                    for option in statement.options:
                        self.found.setdefault(option, []).append((place.seating(option.me, seat), facts))
            case Settle():
                return self._settle(place, facts)
            case Exchange() | Announce() | TurnOver():
                return self._run(self.survey.implied.get(statement, ()), place, facts)
            case Act():
                return self._act(statement, place, facts)
            case Reveal(cards, audience):
                return facts | self._showing(cards, audience, place)
            case Shuffle(pile):
                return self._without(pile, place, facts)
            case RollDice():
                return frozenset()
            case MoveCards():
                return self._move(statement, place, facts)
            case Store(track):
                return frozenset(fact for fact in facts if fact.owner is not track and track not in fact.reads)
        return facts

    def _settle(self, place: _Place, facts: Facts) -> Facts:
        key = (place.phase, facts)
        if key not in self.moves:
            if place.depth > _DEEPEST:
                raise _TooLong
            self.moves[key] = facts
            self.moves[key] = self._run(self.game.settling, _Place(phase=place.phase, depth=place.depth + 1), facts)
        return self.moves[key]

    def _if(self, test: If, place: _Place, facts: Facts) -> Facts:
        if isinstance(test.condition, Const):
            return self._run(test.body if test.condition.value else test.otherwise, place, facts)
        inner = replace(place, holding=place.holding | set(self._conditions(test.condition, place)))
        given = {Fact(*fact[:3]) for fact in facts if fact.provided in inner.holding}
        then, otherwise = self._run(test.body, inner, facts | given), self._run(test.otherwise, place, facts)
        if self._in_phase(test.condition, place):
            return then
        parts = list(terms.parts(test.condition))
        reads = frozenset(p.zone if isinstance(p, Pile) else p.track for p in parts if isinstance(p, Pile | Stored))
        steady = not test.condition.free and not any(
            isinstance(p, Now) and p.op is not NowOp.ROUND_NUMBER for p in parts
        )
        shape = _shape(test.condition, place)
        gained = {Fact(*fact[:3], shape, reads) for fact in then - otherwise if steady and fact.provided is None}
        return then & otherwise | gained

    def _in_phase(self, condition: Term, place: _Place) -> bool:
        """Whether a condition is a `during` line that names the present phase."""
        match condition:
            case Binary(BinaryOp.OR, left, right):
                return self._in_phase(left, place) or self._in_phase(right, place)
            case Binary(BinaryOp.EQUAL, Now(NowOp.PHASE), Const(index)):
                return self.game.phases[index].name == place.phase
        return False

    def _conditions(self, condition: Term, place: _Place) -> Iterator[Shape]:
        yield _shape(condition, place)
        if isinstance(condition, Binary) and condition.op is BinaryOp.AND:
            yield from self._conditions(condition.left, place)
            yield from self._conditions(condition.right, place)

    def _for_each(self, var: Var, among: Term, body: Body, place: _Place, facts: Facts) -> Facts:
        if among.type.kind != "players":
            return self._loop(lambda now: self._run(body, place, now), facts)
        surely, perhaps = self._seats(among, place)
        for who in perhaps:
            after = self._run(body, place.seating(var, who), facts)
            facts = after if who in surely else after & facts
        return facts

    def _act(self, act: Act, place: _Place, facts: Facts) -> Facts:
        self.pauses.add((place.phase, facts))
        offered = [
            action
            for action in self.game.actions
            if not action.answering and (act.verbs is None or action.option.verb in act.verbs)
        ]
        facts &= self._run(act.once_chosen, place, facts)
        results = [self._run(act.otherwise, place, facts)] if act.otherwise is not None else []
        for seat in self._concrete(self._seats(act.who, place)[1]):
            results += [self._make(each, seat, place, facts) for each in offered if _during(each.option.rule, place)]
        return frozenset.intersection(*results) if results else facts

    def _make(self, action: Action, seat: int, outer: _Place, facts: Facts, actor: int = 0) -> Facts:
        self.steps += 1
        key = (action, seat, actor, outer.phase, facts)
        if key in self.moves:
            return self.moves[key]
        if outer.depth > _DEEPEST:
            raise _TooLong
        self.moves[key] = facts  # a move within itself changes nothing that the outer one does not
        option, answering = action.option, action.answering
        place = _Place({option.me: seat} | ({answering.actor: actor} if answering else {}), outer.phase)
        holding = frozenset(shape for each in option.conditions for shape in self._conditions(each.term, place))
        place = replace(place, holding=holding, depth=outer.depth + 1)
        facts |= {Fact(*fact[:3]) for fact in facts if fact.provided in holding}
        self.found.setdefault(option, []).append((place, facts))
        facts = self._run(action.before, place, facts)
        answers = [each for each in self.reactions if each.answering and option.verb in each.answering.verbs]
        for answer in answers:
            facts = facts.intersection(*(self._make(answer, other, place, facts, seat) for other in self.seats))
        done = self._run(action.effect, place, facts)
        self.moves[key] = self._run(action.after, place, done & facts if answers else done)
        return self.moves[key]

    def _move(self, move: MoveCards, place: _Place, facts: Facts) -> Facts:
        if not facts:
            return facts
        sources = list(self.survey.origins(move.cards, unheard=True))
        blind = any(
            isinstance(part, Random) or (isinstance(part, Read) and part.var.secret) for part in terms.parts(move.cards)
        )
        hidden = [pile for pile in sources if pile.zone in self.survey.secret_zones]
        unseen = {
            seer
            for pile in hidden
            for owner in self._owners(pile, place)[1]
            for seer in self.seats
            if not self._knows(facts, pile.zone, owner, seer)
        }
        if blind or (not sources and move.cards.fixed and not move.cards.free):
            unseen = set(self.seats)
        for pile in sources if blind and move.to.zone in self.survey.secret_zones else ():
            facts = self._without(pile, place, facts)
        kept = self._without(move.to, place, facts) | {fact for fact in facts if fact.seer not in unseen}
        return frozenset(fact for fact in kept if not any(isinstance(each, Zone) for each in fact.reads))

    def _without(self, pile: Pile, place: _Place, facts: Facts) -> Facts:
        owners = self._concrete(self._owners(pile, place)[1])
        return frozenset(
            f for f in facts if f.zone is not pile.zone or (isinstance(f.owner, int) and f.owner not in owners)
        )

    def _in_sight(self, place: _Place) -> Facts:
        found: set[Fact] = set()
        for sight in self.game.sights:
            for inner in (place.seating(sight.me, seat) for seat in self.seats):
                if self._holds(sight.condition, inner):
                    found |= self._showing(sight.cards, sight.audience, inner)
        return frozenset(found)

    def _holds(self, condition: Term, place: _Place) -> bool:
        if isinstance(condition, Binary) and condition.op is BinaryOp.AND:
            return self._holds(condition.left, place) and self._holds(condition.right, place)
        known = terms.known(condition)
        return bool(known) or self._in_phase(condition, place) or _shape(condition, place) in place.holding

    def _showing(self, cards: Term, audience: Term, place: _Place) -> set[Fact]:
        match cards:
            case Binary(BinaryOp.UNION, left, right):
                return self._showing(left, audience, place) | self._showing(right, audience, place)
            case Pile(zone) if zone.owner != "card":
                seers = [seat for seat in self._seats(audience, place)[0] if isinstance(seat, int)]
                return {Fact(zone, owner, seer) for owner in self._owners(cards, place)[0] for seer in seers}
        return set()

    def _owners(self, pile: Pile, place: _Place) -> tuple[list[Who], list[Who]]:
        return ([0], [0]) if pile.owners is None or pile.zone.owner == "card" else self._seats(pile.owners, place)

    def _concrete(self, players: list[Who]) -> list[int]:
        seats = [who for who in players if isinstance(who, int)]
        return seats if len(seats) == len(players) else list(self.seats)

    def _seats(self, players: Term, place: _Place) -> tuple[list[Who], list[Who]]:
        """Those who are surely among some players, and those who may be."""
        if (track := _track_in(players, place)) is not None:
            return [track], [track]
        tracks = {track for part in terms.parts(players) if (track := _track_in(part, place))}
        surely, perhaps = -1, 0
        for holder in self.seats if len(tracks) == 1 else (None,):
            least, most = self._masks(players, place, holder)
            surely, perhaps = surely & least, perhaps | most
        return list(members(surely)), list(members(perhaps))

    def _masks(self, players: Term, place: _Place, holder: int | None) -> tuple[int, int]:
        """The same as masks, supposing that the one track in them holds `holder`. Those who are out are ignored."""
        table = (1 << self.game.players) - 1
        match players:
            case Const(mask):
                return mask, mask
            case Now(NowOp.EVERYONE):
                return table, table
            case Read(var) if isinstance(seat := place.seats.get(var), int):
                return 1 << seat, 1 << seat
            case _ if holder is not None and _track_in(players, place):
                return 1 << holder, 1 << holder
            case Unary(UnaryOp.ONE, of):
                return self._masks(of, place, holder)
            case Unary(UnaryOp.LEFT | UnaryOp.RIGHT as op, of):
                step = 1 if op is UnaryOp.LEFT else -1
                beside = tuple(1 << (seat + step) % len(self.seats) for seat in self.seats)
                return self._masks(build.spread(beside, of, PLAYER), place, holder)
            case Spread(of, each) if of.type.kind == "players":
                least, most = (build.const(mask, of.type) for mask in self._masks(of, place, holder))
                ends = [terms.known(build.spread(each, end, players.type)) or 0 for end in (least, most)]
                return ends[0], ends[1]
            case Binary(BinaryOp.UNION | BinaryOp.INTERSECT | BinaryOp.EXCEPT as op, left, right):
                (a, b), (c, d) = self._masks(left, place, holder), self._masks(right, place, holder)
                return {BinaryOp.UNION: (a | c, b | d), BinaryOp.INTERSECT: (a & c, b & d)}.get(op, (a & ~d, b & ~c))
        return 0, table


def _track_in(players: Term, place: _Place) -> Track | None:
    """The shared track whose one player a term stands for."""
    match players:
        case Stored(track, None) if track.type == PLAYER:
            return track
        case Read(var) if isinstance(who := place.seats.get(var), Track):
            return who
    return None


def _during(rule: Rule, place: _Place) -> bool:
    lines = (line for line in rule.lines if line.form == "during")
    return all(any(name.key == place.phase for name in line.names(0)) for line in lines)


def _shape(term: Term, place: _Place) -> Shape:
    """Equal for conditions that are written alike about the same seats."""
    if isinstance(term, Over):
        # A loop's own variable is new each time, so it goes by how deep it is.
        place = place.seating(term.var, -1 - sum(isinstance(who, int) and who < 0 for who in place.seats.values()))
    detail = place.seats.get(term.var, term.var) if isinstance(term, Read) else terms.detail(term)
    return (term.declared, None if isinstance(term, Over) else detail, *(_shape(arg, place) for arg in term.args))
