"""What `change` lines add to a value, a setting or a card's number.

A plain line in a block's rule is checked anew wherever the number is read. Lines with `of`, and those of cards'
abilities, are aimed at some players or cards, and are added up once for all who read the number.
"""

from cardwright.dsl.check import abilities, coercions, conditions, players
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Change, Context, ExprChecker, Scope, carry_on
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.ops import BinaryOp, OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYER, Var


@record
class Changes:
    cx: Context
    expr: ExprChecker

    def to_number(self, name: Name, number: Term, card: Term) -> Term:
        """A card's number, with its changes."""
        if (change := self._aimed(name)) is None:
            return number
        return build.binary(BinaryOp.ADD, number, self._for(change, {change.card: card}), name.span)

    def to_value(self, name: Name, entries: Sides, scope: Scope) -> Sides:
        """Each entry of a value or a setting, with its changes."""
        cx, changing = self.cx, f"change {name.key}"
        if change := self._aimed(name):
            about = {change.player: scope.me or build.const(0, PLAYER)}
            if change.player in change.amount.free:
                scope.asked.add("me")
            if change.card in change.amount.free:
                about[change.card] = cx.the_card(name, scope)
            amount = self._for(change, about)
            entries = [(self._plus(term, span, amount, span), span) for term, span in entries]
        if name.key not in cx.changes or changing in cx.expanding:
            return entries
        with cx.inside(name, changing):
            for rule, line in cx.changes[name.key]:
                holds = conditions.of_rule(cx, self.expr, rule, scope)
                amount = build.choice(holds, self._by(line, scope), build.number(0))
                entries = [(self._plus(term, line.name(0).span, amount, line.span), line.span) for term, _ in entries]
        return entries

    def _plus(self, term: Term, blamed: Span, amount: Term, span: Span) -> Term:
        return build.binary(BinaryOp.ADD, coercions.fit(self.cx, term, NUMBER, blamed, "change"), amount, span)

    def _by(self, line: Line, scope: Scope) -> Term:
        return coercions.fit(self.cx, self.expr(line.expr(-1), scope), NUMBER, line.expr(-1).span, "change")

    def _for(self, change: Change, about: dict[Var, Term]) -> Term:
        self.cx.pieces += change.size
        return build.substitute(change.amount, about)

    def _aimed(self, name: Name) -> Change | None:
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
        amount = self._by(line, scope)
        holds = [conditions.of_rule(cx, self.expr, rule, scope)]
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
