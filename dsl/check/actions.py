"""Actions and reactions, each with the standing rules that forbid it and the triggers around it."""

from dataclasses import replace

from cardwright.dsl.check import abilities, clauses, targets
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.context import carry_on
from cardwright.dsl.check.moves import Move, Picker, pick_names
from cardwright.dsl.check.triggers import Triggers
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Action, Answering, Body, Condition, ForEach, If, Option
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARD, PLAYER, PLAYERS, Var


class Actions:
    def __init__(self, triggers: Triggers) -> None:
        self.triggers = triggers
        self.statements = triggers.statements
        self.check = self.statements.check
        self.cx = self.statements.cx
        rules = self.cx.merged.rules
        self.kinds = {r: [Move(r, Var("me", PLAYER, exact=True))] for r in rules if r.kind in ("action", "reaction")}
        self.forbids = [(r, line) for r in rules if r.kind == "rule" for line in clauses.lines_of(r, "forbid")]
        self._by_word: dict[str, list[Rule]] = {"action": [rule for rule in self.kinds if rule.kind == "action"]}
        for rule in self.kinds:
            self._by_word.setdefault(rule.names[0].key, []).append(rule)
        self._forbidding: dict[Move, list[tuple[Rule, Line]]] = {}
        self._around: dict[Move, list[tuple[Rule, dict[str, Term | None]]]] = {}
        self._mixed: dict[Rule, set[str]] = {}

    def _named(self, names: tuple[Name, ...]) -> list[Move]:
        rules = dict.fromkeys(rule for name in names for rule in self._by_word.get(name.key, ()))
        return [move for rule in rules for move in self.kinds[rule]]

    def all(self) -> tuple[Action, ...]:
        picker = Picker(self.check)
        for rule in sorted(self.kinds, key=lambda rule: rule.kind == "reaction"):
            (move,) = self.kinds[rule]
            if rule.kind == "reaction":
                self._answering(move)
            self.kinds[rule] = picker.kinds(move)
        moves = [move for kinds in self.kinds.values() for move in kinds]
        for move in moves:
            self._same_inheritance(move)
        for rule, line in self.forbids:
            self._forbids_something(line)
            for move in self._reached(rule, line.names(0)):
                self._forbidding.setdefault(move, []).append((rule, line))
        for rule in (rule for rule in self.cx.merged.rules if rule.kind in ("before", "after")):
            named = self._reached(rule, rule.names)
            # A pick that only some of the named moves have is empty in the others.
            empty: dict[str, Term | None] = {v.name: build.const(0, v.type) for m in named for v in m.own.values()}
            for move in named:
                self._around.setdefault(move, []).append((rule, empty))
        return tuple(map(self._action, moves))

    def _reached(self, rule: Rule, verbs: tuple[Name, ...]) -> list[Move]:
        """The moves that a rule is about. It notes the picks that are a card in some and a player in others."""
        moves, kinds = self._named(verbs), dict[str, set[str]]()
        for var in (var for move in moves for var in move.own.values()):
            kinds.setdefault(var.name, set()).add(var.type.kind)
        if any(len(self.kinds[move.rule]) > 1 or move.rule.ability for move in moves):
            self._mixed.setdefault(rule, set()).update(name for name in kinds if kinds[name] == {"cards", "players"})
        return moves

    def _seen_by(self, rule: Rule, names: dict[str, Term | None]) -> dict[str, Term | None]:
        mixed = ((name, names.get(name)) for name in self._mixed.get(rule, ()))
        return names | {name: targets.either(self.cx, term, rule.span, name) for name, term in mixed if term}

    def _action(self, move: Move) -> Action:
        rule, conditions = move.rule, list(move.answering.decline.conditions if move.answering else ())
        for asking in (rule, *move.demanding):
            for line in clauses.lines_of(asking, *(("only_if",) if move.answering else ("during", "only_if"))):
                holds = self.check.names.clause(line, move.scope(move.asked, asking))
                conditions.append(Condition(holds, asking, (line.span,)))
        for standing, line in self._forbidding.get(move, ()):
            if line.parts[1] is None or line.name(1).key in move.pick_names:
                spans = tuple(each.span for each in clauses.lines_of(standing, "when", "during")) or (line.span,)
                conditions.append(Condition(build.negate(self._barred(move, standing)), standing, spans, forbids=True))
        option = Option(move.verb, rule, move.me, tuple(move.picks), tuple(conditions), rule.span)
        effect = clauses.effect(self.statements, rule, move.scope(move.held)) + self._abilities(move)
        before, after = self._triggers(move, "before"), self._triggers(move, "after")
        return Action(
            option, (*move.opening, *before), effect + clauses.settle(self.cx, rule.span), after, move.answering
        )

    def _barred(self, move: Move, standing: Rule) -> Term:
        names = self._seen_by(standing, move.asked)
        if standing.ability is None:
            return clauses.holds(self.statements, standing, move.scope(names, standing))
        holding = Holding.new()
        scope = holding.scope(standing, names | {"actor": build.read(move.me)})
        barring = abilities.in_force(self.cx, holding, standing, clauses.holds(self.statements, standing, scope))
        holders = build.over(OverOp.FILTER, holding.me, self.check.names.everyone(), build.unary(UnaryOp.ANY, barring))
        return build.unary(UnaryOp.ANY, holders)

    def _abilities(self, move: Move) -> Body:
        """What the cards that a move plays do, after the move's own effect."""
        played = next((pick.var for pick in move.picks if pick.source), None)
        if played is None or not move.played:
            return ()
        this = played if played.exact else Var("this", CARD, exact=True)
        bodies = []
        for rule in move.played:
            scope = move.scope(move.held | {"card": build.read(this)}, rule)
            holds, effect = clauses.holds(self.statements, rule, scope), clauses.effect(self.statements, rule, scope)
            bodies.append((rule, (If(holds, effect, (), rule.span),)))
        each = abilities.for_card(self.cx, this, bodies, move.rule.span)
        return each if this is played else (ForEach(this, build.read(played), each, move.rule.span),)

    def _answering(self, move: Move) -> None:
        cx, rule = self.cx, move.rule
        answers, asks = clauses.lines_of(rule, "answers"), clauses.lines_of(rule, "ask")
        if (not answers or len(asks) != 1) and all(line.form not in ("broken", "call") for line in rule.lines):
            fix = "it needs, say, `answers attack` and one `ask opponent, who may say allow`"
            cx.report.error(rule.span, "incomplete-reaction", "a reaction says what it answers and who is asked", fix)
        named = tuple(name for line in answers for name in line.names(0) if cx.verb_exists(name, cx.verbs, ("action",)))
        answered = move.answered = self._named(named)
        actor, inherited = Var("actor", PLAYER, exact=True), []
        move.asked["actor"] = build.read(actor)
        for name in set.intersection(*(pick_names(other.rule) for other in answered)) if answered else ():
            theirs = [other.own[name] for other in answered if name in other.own]
            alias = {"card": "answered-card", "played": "answered-cards"}.get(name, name)
            move.asked[alias] = None if cx.report.failed else move.asked.get(alias)
            if theirs and all(var.type == theirs[0].type for var in theirs):
                inherited.append((Var(alias, theirs[0].type, exact=all(var.exact for var in theirs)), name))
                move.asked[alias] = build.read(inherited[-1][0])
            elif not cx.report.failed:
                del move.asked[alias]
        move.held.update(move.asked)
        conditions = []
        for line in asks[:1]:
            with carry_on():
                as_actor = replace(move.scope(move.asked), me=build.read(actor))
                asked = self.check.typed(PLAYERS, line.parts[0], as_actor, "ask")
                is_asked = build.binary(BinaryOp.WITHIN, build.read(move.me), asked)
                conditions.append(Condition(is_asked, rule, (line.span,)))
        for line in clauses.lines_of(rule, "when", "during"):
            conditions.append(Condition(self.check.names.clause(line, move.scope(move.asked)), rule, (line.span,)))
        word, span = (asks[0].name(1).key, asks[0].span) if asks else ("", rule.span)
        if word == move.verb:
            cx.report.error(asks[0].name(1).span, "duplicate", "not answering needs a word of its own, such as `allow`")
        decline = Option(word, rule, move.me, (), tuple(conditions), span)
        verbs = frozenset(other.verb for other in answered)
        move.answering = Answering(verbs, actor, tuple(sorted(inherited, key=lambda pair: pair[1])), decline)

    def _same_inheritance(self, move: Move) -> None:
        """A reaction that answers a later reaction took the types of that one's picks on trust."""
        for var, name in move.answering.inherited if move.answering else ():
            for other in move.answered:
                theirs = other.own.get(name)
                if theirs and (theirs.type != var.type or var.exact > theirs.exact):
                    problem = f'"{name}" is a different kind of thing in each of the moves that this answers'
                    self.cx.report.error(move.rule.span, "wrong-type", problem, "give those picks different names")

    def _forbids_something(self, line: Line) -> None:
        named = tuple(name for name in line.names(0) if self.cx.verb_exists(name, self.cx.verbs, ("action",)))
        known = {name for move in self._named(named) for name in move.pick_names}
        if line.parts[1] is not None and line.name(1).key not in known:
            pick, fix = line.name(1), did_you_mean(line.name(1).text, sorted(known))
            problem = f'none of these moves picks a "{pick.text}"'
            if fix:
                self.cx.report.error(pick.span, "unknown-name", problem, fix)
            elif named:
                self.cx.report.warn(pick.span, "dormant", problem + ", so this rule does nothing")

    def _triggers(self, move: Move, kind: str) -> Body:
        found: Body = ()
        of_cards, seen_by_cards = [], dict[str, Term | None]()
        cancelled: dict[str, Term | None] = {"cancelled": build.now(NowOp.CANCELLED)} if kind == "after" else {}
        for rule, empty in (each for each in self._around.get(move, ()) if each[0].kind == kind):
            names = self._seen_by(rule, empty | move.held) | cancelled
            if rule.ability:
                of_cards.append(rule)
                seen_by_cards |= names
            else:
                found += clauses.timed(self.statements, rule, build.read(move.me), names)
        return found + self.triggers.at(of_cards, build.read(move.me), seen_by_cards)
