"""What runs by itself: cards' abilities at a moment, `whenever` checks, refills, and cards that enter or leave a zone.

docs/cards.md gives the order of the checks. Wherever several players are concerned, it starts with the player whose
turn it is and goes left, so no seat comes first for its number.
"""

from dataclasses import replace

from cardwright.dsl.check import abilities, clauses, players, refills
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.context import Scope
from cardwright.dsl.check.statements import Statements
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Assign, Reveal, Store
from cardwright.dsl.typed.nodes import Body, ForEach, Group, If, Let, Repeat, Watch
from cardwright.dsl.typed.ops import NowOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARDS, CONDITION, PLAYER, PLAYERS, Var, Zone


class Triggers:
    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.cx = cx = statements.cx
        self.span = cx.merged.title.span
        self.watches: list[Watch] = []
        self._busy = Var("busy", CONDITION)

    def at(self, rules: list[Rule], actor: Term | None, names: dict[str, Term | None] | None = None) -> Body:
        """The abilities that share one moment. `actor` is the player whose turn or move it is."""
        found: Body = ()
        names = (names or {}) | ({"actor": actor} if actor else {})
        for mine in (True, False):
            alike = [rule for rule in rules if rule.ability and rule.ability.mine == mine]
            for zone, there in abilities.by_zone(self.cx, alike).items():
                holding = Holding.new()
                if mine and actor is not None:
                    lying = abilities.usable(self.cx, zone, build.read(holding.me))
                    each = self._each_card(holding, zone, lying, there, names, settle=True)
                    found += (
                        ForEach(holding.me, build.intersection(actor, players.everyone(self.cx)), each, there[0].span),
                    )
                else:
                    lying = abilities.held(self.cx, zone, build.read(holding.me))
                    each = self._each_card(holding, zone, lying, there, names, settle=True)
                    found += self._round_the_table(holding.me, players.everyone(self.cx), each, there[0].span)
        return found

    def settling(self) -> Body:
        """What runs after every rule's effect, until nothing more comes of it."""
        cx, busy = self.cx, self._busy
        checks = [rule for rule in cx.merged.rules if rule.kind == "whenever"]
        own = [rule for rule in checks if rule.ability and rule.ability.card]
        found = tuple(each for rule in checks if rule not in own for each in self._check(rule))
        for zone, rules in abilities.by_zone(cx, own).items():
            holding = Holding.new()
            lying = abilities.held(cx, zone, build.read(holding.me))
            each = self._each_card(holding, zone, lying, rules, {}, first=self._set_busy())
            found += self._round_the_table(holding.me, players.everyone(self.cx), each, rules[0].span)
        found += refills.topping_up(self.statements.check, self._set_busy())
        if waiting := self._next_waiting():
            found += (If(build.every([self._idle(), build.has_any(self._all_waiting())]), waiting, (), self.span),)
        if not found:
            return ()
        again = (Assign(busy, build.FALSE, self.span), *found)
        return Let(busy, build.TRUE, self.span), Repeat(self._idle(), again, self.span)

    def _set_busy(self) -> Body:
        return (Assign(self._busy, build.TRUE, self.span),)

    def _idle(self) -> Term:
        return build.negate(build.read(self._busy))

    def _round_the_table(self, me: Var, among: Term, body: Body, span: Span) -> Body:
        count, seat = self.cx.players, Var("seat", PLAYER)
        left = players.beside(self.cx, build.read(seat), 1)
        each = (ForEach(me, build.intersection(build.read(seat), among), body, span), Assign(seat, left, span))
        return (
            Group((Let(seat, build.now(NowOp.ACTIVE_PLAYER), span), Repeat(build.number(count), each, span)), span),
        )

    def _each_card(
        self,
        holding: Holding,
        zone: Zone,
        lying: Term,
        rules: list[Rule],
        names: dict[str, Term | None],
        *,
        settle: bool = False,
        first: Body = (),
    ) -> Body:
        """Run the abilities of the cards that lie in a zone, but not of one that has gone when its time comes."""
        span, this = rules[0].span, holding.this
        bodies = [(rule, self._run(rule, holding, zone, names, settle, first)) for rule in rules]
        still_there = build.within(build.read(this), lying)
        each = If(still_there, abilities.for_card(self.cx, this, bodies, span), (), span)
        return (ForEach(this, build.intersection(lying, abilities.cards_of(self.cx, rules)), (each,), span),)

    def _run(
        self, rule: Rule, holding: Holding, zone: Zone, names: dict[str, Term | None], settle: bool, first: Body = ()
    ) -> Body:
        scope = holding.scope(rule, names)
        holds = clauses.holds(self.statements, rule, scope)
        effect = self._shown(clauses.effect(self.statements, rule, scope), holding, zone)
        return (If(holds, effect + first + (clauses.settle(self.cx, rule.span) if settle else ()), (), rule.span),)

    def _shown(self, effect: Body, holding: Holding, zone: Zone) -> Body:
        """As at a real table, a card that acts from a face-down zone is shown."""
        (group,) = effect
        assert isinstance(group, Group)
        if zone.face_up:
            return effect
        this = build.intersection(build.read(holding.this), abilities.usable(self.cx, zone, build.read(holding.me)))
        shown = Reveal(this, players.all_seats(self.cx), group.span)
        return (replace(group, body=(shown, *group.body)),)

    def _check(self, rule: Rule) -> Body:
        """A check runs for all that it held for when it was made, so what happens at once happens to each."""
        holding, span = Holding.new(), rule.span
        me = build.read(holding.me)
        scope = holding.scope(rule) if rule.ability else Scope(me, rule=rule)
        holds, effect = clauses.holds(self.statements, rule, scope), clauses.effect(self.statements, rule, scope)
        if rule.ability is None and "me" not in scope.asked:
            return (If(holds, effect + self._set_busy(), (), span),)
        if rule.ability is None:
            found = Var("found", PLAYERS)
            caught = build.over(OverOp.FILTER, holding.me, players.everyone(self.cx), holds)
            each = self._round_the_table(holding.me, build.read(found), effect, span)
        elif rule in self.cx.bearers and (zone := self.cx.bearers[rule].zone):
            found = Var("found", CARDS)
            lying = build.intersection(abilities.held(self.cx, zone, me), abilities.cards_of(self.cx, [rule]))
            caught = abilities.in_force(self.cx, holding, rule, holds)
            caught = build.over(OverOp.GATHER, holding.me, players.all_seats(self.cx), caught)
            cards = ForEach(
                holding.this, build.intersection(lying, build.read(found)), self._shown(effect, holding, zone), span
            )
            each = self._round_the_table(holding.me, players.all_seats(self.cx), (cards,), span)
        else:
            return ()
        return (
            Group(
                (Let(found, caught, span), If(build.has_any(build.read(found)), self._set_busy() + each, (), span)),
                span,
            ),
        )

    def _all_waiting(self) -> Term:
        found = build.const(0, CARDS)
        for track in (watch.waiting for watch in self.watches):
            for seat in range(self.cx.owners(track.owner)):
                owner = None if track.owner == "shared" else build.const(1 << seat, PLAYER)
                found = build.union(found, build.stored(track, owner))
        return found

    def _next_waiting(self) -> Body:
        """One card that has left or entered a zone: the checks come again before the next."""
        holding, each = Holding.new(), list[Body]()
        for kind in ("leaves", "enters"):
            for zone, rules in abilities.by_zone(self.cx, (r for r in self.cx.merged.rules if r.kind == kind)).items():
                each.append(self._waiting(holding, zone, rules, entering=kind == "enters"))
        in_turn = tuple(If(self._idle(), body, (), self.span) for body in each)
        return self._round_the_table(holding.me, players.all_seats(self.cx), in_turn, self.span) if each else ()

    def _waiting(self, holding: Holding, zone: Zone, rules: list[Rule], *, entering: bool) -> Body:
        cx, span, me, this = self.cx, rules[0].span, build.read(holding.me), holding.this
        # It keeps every card that came or went, so that it gives nothing away of those that nobody saw.
        track = cx.add_hidden_track(f"{'entering' if entering else 'leaving'} {zone.name}", zone.owner, CARDS, span)
        self.watches.append(Watch(zone, entering, track))
        owner = {"player": me, "team": players.team_of(cx, me)}.get(zone.owner)
        waiting = build.stored(track, owner)

        def keep(cards: Term) -> Body:
            return (Store(track, owner, cards, span),)

        due = build.intersection(waiting, abilities.cards_of(cx, rules))
        bodies = [(rule, self._run(rule, holding, zone, {}, settle=False)) for rule in rules]
        rest = keep(build.without(waiting, build.read(this)))
        run = (*rest, *self._set_busy(), *abilities.for_card(cx, this, bodies, span))
        return (
            If(
                build.has_any(due),
                (ForEach(this, build.unary(UnaryOp.FIRST, due), run, span),),
                keep(build.const(0, CARDS)),
                span,
            ),
        )
