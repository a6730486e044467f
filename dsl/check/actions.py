"""Actions and reactions, each with the standing rules that forbid it and the triggers around it."""

from dataclasses import replace
from functools import cache

from cardwright.dsl.check import abilities, clauses
from cardwright.dsl.check.context import carry_on
from cardwright.dsl.check.moves import Move, Moves, Picker
from cardwright.dsl.check.standing import Standing
from cardwright.dsl.check.triggers import Triggers
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Action, Answering, Body, Condition, ForEach, If, Option
from cardwright.dsl.typed.terms import Either
from cardwright.dsl.typed.types import CARD, PLAYER, PLAYERS, Type, Var


class Actions:
    def __init__(self, triggers: Triggers) -> None:
        self.statements = triggers.statements
        self.check = self.statements.check
        self.cx = self.statements.cx
        self.moves = Moves(self.cx.merged.rules)
        self.standing = Standing(triggers, self.moves)
        self._picked = cache(self.moves.pick_names)

    def all(self) -> tuple[Action, ...]:
        picker, kinds = Picker(self.check, self.standing.variable), self.moves.kinds
        for rule in sorted(kinds, key=lambda rule: rule.kind == "reaction"):
            (move,) = kinds[rule]
            move.me = self.standing.variable(move, move.me)
            if rule.kind == "reaction":
                self._answering(move)
            kinds[rule] = picker.kinds(move)
        moves = self.moves.all
        for each in kinds.values():
            for move in each[:1]:  # the kinds of one rule answer alike
                self._same_inheritance(move)
        for _, line in self.standing.forbids:
            self._forbids_something(line)
        return tuple(map(self._action, moves))

    def _action(self, move: Move) -> Action:
        rule, conditions = move.rule, list(move.answering.decline.conditions if move.answering else ())
        for asking in (rule, *move.demanding):
            for line in clauses.lines_of(asking, *(("only_if",) if move.answering else ("during", "only_if"))):
                holds = self.check.clause(line, move.scope(move.asked, asking))
                conditions.append(Condition(holds, asking, (line.span,)))
        conditions += self.standing.conditions(move)
        option = Option(move.verb, rule, move.me, tuple(move.picks), tuple(conditions), rule.span)
        effect = clauses.effect(self.statements, rule, move.scope(move.held)) + self._abilities(move)
        before, after = self.standing.triggers(move, "before"), self.standing.triggers(move, "after")
        return Action(
            option, (*move.opening, *before), effect + clauses.settle(self.cx, rule.span), after, move.answering
        )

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
        answered = move.answered = self.moves.named(name.key for name in named)
        actor, inherited = self.standing.variable(move, Var("actor", PLAYER, exact=True)), list[tuple[Var, str]]()
        move.asked["actor"] = build.read(actor)
        targets = self._targets(answered)
        for name, types in targets.items():
            sides = [self.standing.variable(move, Var(name, type), f"{name} {type.kind}") for type in types]
            inherited += [(var, name) for var in sides]
            move.asked[name] = build.either(*map(build.read, sides)) if sides[1:] else build.read(sides[0])
        written = {self.moves.written_picks[other.rule] for other in answered}
        for name in frozenset.intersection(*written).difference(targets) if answered else ():
            theirs = [other.own[name] for other in answered if name in other.own]
            alias = {"card": "answered-card", "played": "answered-cards"}.get(name, name)
            move.asked[alias] = None if cx.report.failed else move.asked.get(alias)
            if theirs and all(var.type == theirs[0].type for var in theirs):
                same = Var(alias, theirs[0].type, exact=all(var.exact for var in theirs))
                inherited.append((self.standing.variable(move, same, name), name))
                move.asked[alias] = build.read(inherited[-1][0])
            elif not cx.report.failed:
                del move.asked[alias]
        move.held.update(move.asked)
        conditions = []
        for line in asks[:1]:
            with carry_on():
                as_actor = replace(move.scope(move.asked), me=build.read(actor))
                asked = self.check.typed(PLAYERS, line.parts[0], as_actor, "ask")
                is_asked = build.within(build.read(move.me), asked)
                conditions.append(Condition(is_asked, rule, (line.span,)))
        for line in clauses.lines_of(rule, "when", "during"):
            conditions.append(Condition(self.check.clause(line, move.scope(move.asked)), rule, (line.span,)))
        word, span = (asks[0].name(1).key, asks[0].span) if asks else ("", rule.span)
        if word == move.verb:
            cx.report.error(asks[0].name(1).span, "duplicate", "not answering needs a word of its own, such as `allow`")
        decline = Option(word, rule, move.me, (), tuple(conditions), span)
        verbs = frozenset(other.verb for other in answered)
        move.answering = Answering(verbs, actor, tuple(sorted(inherited, key=lambda pair: pair[1])), decline)

    def _targets(self, answered: list[Move]) -> dict[str, list[Type]]:
        """The picks that are a card or a player, or that only some cards' abilities have. They can be empty."""
        names = {
            name
            for other in answered
            for name in other.own
            if name not in self.moves.written_picks[other.rule] or isinstance(other.asked[name], Either)
        }
        found = {name: {other.own[name].type for other in answered if name in other.own} for name in sorted(names)}
        return {
            name: [t for t in (CARD, PLAYER) if t in types] for name, types in found.items() if types <= {CARD, PLAYER}
        }

    def _same_inheritance(self, move: Move) -> None:
        """A reaction that answers a later reaction took the types of that one's picks on trust."""
        targets = self._targets(move.answered)
        for var, name in move.answering.inherited if move.answering else ():
            for other in () if name in targets else move.answered:
                theirs = other.own.get(name)
                if theirs and (theirs.type != var.type or var.exact > theirs.exact):
                    problem = f'"{name}" is a different kind of thing in each of the moves that this answers'
                    self.cx.report.error(move.rule.span, "wrong-type", problem, "give those picks different names")

    def _forbids_something(self, line: Line) -> None:
        named = tuple(name for name in line.names(0) if self.cx.verb_exists(name, self.cx.verbs, ("action",)))
        known = self._picked(tuple(name.key for name in named))
        if line.parts[1] is not None and line.name(1).key not in known:
            pick, fix = line.name(1), did_you_mean(line.name(1).text, sorted(known))
            problem = f'none of these moves picks a "{pick.text}"'
            if fix:
                self.cx.report.error(pick.span, "unknown-name", problem, fix)
            elif named:
                self.cx.report.warn(pick.span, "dormant", problem + ", so this rule does nothing")
