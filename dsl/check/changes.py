"""What `change … of` lines and cards' standing abilities add to a number."""

from collections.abc import Callable

from cardwright.dsl.check import abilities, coercions, players
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.context import Change, Context, Scope, carry_on
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.syntax.tree import Expr, Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYER, Var


@record
class Changes:
    cx: Context
    expr: Callable[[Expr, Scope], Term]
    holds: Callable[[Rule, Scope], Term]

    def of(self, name: Name) -> Change | None:
        """None if nothing changes it. A rule that changes a number reads that number unchanged."""
        cx, changing = self.cx, f"change {name.key}"
        if name.key not in cx.aimed_changes or changing in cx.expanding:
            return None
        # Inside another number's change, that number is read unchanged, so the result holds only there.
        key = (changing, *(each for each in cx.expanding if each.startswith("change ")))
        if key not in cx.worked_out:
            with cx.inside(name, changing):
                cx.worked_out[key] = self._worked_out(name)
        return cx.worked_out[key]

    def _worked_out(self, name: Name) -> Change:
        cx, holding = self.cx, Holding.new()
        asked = Change(build.number(0), Var("asked", PLAYER), Var("card", CARD))
        amounts: dict[Rule, list[Term]] = {}
        for rule, line in cx.aimed_changes[name.key]:
            with carry_on():
                amounts.setdefault(rule, []).append(self._amount(rule, line, holding, asked))
        parts = []
        for amount in (amount for rule in amounts if rule.ability is None for amount in amounts[rule]):
            personal = holding.me in amount.free
            parts.append(build.over(OverOp.TOTAL, holding.me, players.everyone(cx), amount) if personal else amount)
        for zone, rules in abilities.by_zone(cx, amounts).items():
            if own := [(rule, amount) for rule in rules for amount in amounts[rule]]:
                parts.append(abilities.over_the_table(cx, holding, zone, own))
        return Change(build.total(parts), asked.player, asked.card)

    def _amount(self, rule: Rule, line: Line, holding: Holding, asked: Change) -> Term:
        cx, card = self.cx, build.read(asked.card)
        scope = holding.scope(rule, {"card": card}) if rule.ability else Scope(build.read(holding.me), {"card": card})
        given = line.expr(len(line.parts) - 1)
        amount = coercions.fit(cx, self.expr(given, scope), NUMBER, given.span, "change")
        holds = [self.holds(rule, scope)]
        if (aim := self._aim(rule, line, holding, scope)) is not None:
            subject = card if aim.type.kind == "cards" else build.read(asked.player)
            holds.insert(0, build.within(subject, aim))
        return build.choice(build.every(holds), amount, build.number(0))

    def _aim(self, rule: Rule, line: Line, holding: Holding, scope: Scope) -> Term | None:
        """Whose number a line changes: without `of`, a card changes its own, or its holder's."""
        cx = self.cx
        of_cards = line.name(0).key not in cx.merged.definitions
        if line.form == "change_of":
            aim = self.expr(line.expr(1), scope)
            players = aim.type.kind == "players" and not of_cards
            return aim if players else coercions.fit(cx, aim, CARDS, line.expr(1).span, "change")
        zone = cx.bearers[rule].zone if rule in cx.bearers else None
        if zone is None or (zone.owner == "shared" and not of_cards):
            return None
        return build.read(holding.this if of_cards else holding.me)
