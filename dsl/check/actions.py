"""Actions and reactions, each with the standing rules that forbid it and the triggers around it."""

from dataclasses import dataclass, field, replace

from cardwright.dsl.check import clauses, picks
from cardwright.dsl.check.context import Scope, Skip, carry_on
from cardwright.dsl.check.statements import Statements
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Action, Answering, Body, Condition, Let, Option, Pick
from cardwright.dsl.typed.ops import BinaryOp, NowOp, UnaryOp
from cardwright.dsl.typed.terms import Const, Read, Term
from cardwright.dsl.typed.types import CARDS, PLAYER, PLAYERS, Var


@dataclass(eq=False)
class _Move:
    """An action or a reaction, while it is being checked."""

    rule: Rule
    me: Var
    picks: list[Pick] = field(default_factory=list)
    asked: dict[str, Term | None] = field(default_factory=dict)  # what its conditions see
    held: dict[str, Term | None] = field(default_factory=dict)  # what its effects see
    own: dict[str, Var] = field(default_factory=dict)  # its picks, by name
    opening: list[Let] = field(default_factory=list)
    answering: Answering | None = None
    answered: list["_Move"] = field(default_factory=list)
    forbids: list[tuple[Rule, Line]] = field(default_factory=list)
    triggers: list[tuple[Rule, dict[str, Term | None]]] = field(default_factory=list)

    @property
    def verb(self) -> str:
        return self.rule.names[0].key

    def scope(self, names: dict[str, Term | None], rule: Rule | None = None) -> Scope:
        return Scope(build.read(self.me), dict(names), rule or self.rule)


class Actions:
    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.check = statements.check
        self.cx = statements.cx
        rules = self.cx.merged.rules
        self.moves = [_Move(r, Var("me", PLAYER, exact=True)) for r in rules if r.kind in ("action", "reaction")]
        self.forbids = [(r, line) for r in rules if r.kind == "rule" for line in clauses.lines_of(r, "forbid")]
        self._by_word: dict[str, list[_Move]] = {"action": [m for m in self.moves if m.rule.kind == "action"]}
        for move in self.moves:
            self._by_word.setdefault(move.verb, []).append(move)
        for rule, line in self.forbids:
            for move in self._named(line.names(0)):
                move.forbids.append((rule, line))

    def _named(self, names: tuple[Name, ...]) -> list[_Move]:
        return list(dict.fromkeys(move for name in names for move in self._by_word.get(name.key, ())))

    def all(self) -> tuple[Action, ...]:
        for move in sorted(self.moves, key=lambda move: move.rule.kind == "reaction"):
            if move.rule.kind == "reaction":
                self._answering(move)
            for line in clauses.lines_of(move.rule, "play", "pick"):
                self._pick(move, line)
        for move in self.moves:
            self._same_inheritance(move)
        for _, line in self.forbids:
            self._forbids_something(line)
        for rule in (rule for rule in self.cx.merged.rules if rule.kind in ("before", "after")):
            moves = self._named(rule.names)
            # A pick that only some of the named moves have is empty in the others.
            empty: dict[str, Term | None] = {v.name: build.const(0, v.type) for m in moves for v in m.own.values()}
            for move in moves:
                move.triggers.append((rule, empty))
        return tuple(map(self._action, self.moves))

    def _action(self, move: _Move) -> Action:
        rule, scope = move.rule, move.scope(move.asked)
        conditions = list(move.answering.decline.conditions if move.answering else ())
        for line in clauses.lines_of(rule, *(("only_if",) if move.answering else ("during", "only_if"))):
            conditions.append(Condition(self.check.names.clause(line, scope), rule, (line.span,)))
        for standing, line in move.forbids:
            if line.parts[1] is None or line.name(1).key in _pick_names(rule):
                barred = clauses.holds(self.statements, standing, move.scope(move.asked, standing))
                spans = tuple(each.span for each in clauses.lines_of(standing, "when", "during")) or (line.span,)
                conditions.append(Condition(build.negate(barred), standing, spans, forbids=True))
        option = Option(move.verb, rule, move.me, tuple(move.picks), tuple(conditions), rule.span)
        effect = clauses.effect(self.statements, rule, move.scope(move.held))
        before, after = self._triggers(move, "before"), self._triggers(move, "after")
        return Action(option, (*move.opening, *before), effect, after, move.answering)

    def _pick(self, move: _Move, line: Line) -> None:
        cx, name = self.cx, _pick_name(line)
        *_, offered, secretly = line.parts
        try:
            if name in move.own:
                cx.fail(line.span, "duplicate", f'this rule has picked "{name}" already', "use `pick` with a new name")
            if move.picks and move.picks[-1].form == "some":
                cx.fail(line.span, "misplaced", "a pick of several cards comes last", "move this line up")
            scope = move.scope(move.asked)
            pick, meaning = picks.offer(self.check, offered, name, scope, line.form, line.span, bool(secretly))
            if line.form == "play":
                pick = replace(pick, source=self._source(move, line, pick))
        except Skip:
            move.asked[name] = move.held[name] = None
            return
        move.picks.append(pick)
        var = pick.var
        if not isinstance(meaning, Read):
            var = Var(name, meaning.type, picked=True)
            move.opening.append(Let(var, meaning, line.span))
        move.own[var.name], move.asked[var.name], move.held[var.name] = var, meaning, build.read(var)

    def _source(self, move: _Move, line: Line, pick: Pick) -> Term:
        cx = self.cx
        if pick.form == "number":
            cx.fail(line.span, "misplaced", "`play` names cards", "for this, write `pick card: …`")
        usual = build.const(0, CARDS)
        for key in [key for key, zone in cx.zones.items() if zone.played_from]:
            zone = self.check.any(Name(key, line.span), move.scope({}))
            usual = build.binary(BinaryOp.UNION, usual, zone)
        if isinstance(usual, Const) and not cx.report.failed:
            first = next(line for each in self.moves for line in clauses.lines_of(each.rule, "play"))
            cx.fail(first.span, "no-source", "no zone is one to play from", "add `played from` to the line of the hand")
        return usual if move.answering else build.unary(UnaryOp.SOURCE, usual)

    def _answering(self, move: _Move) -> None:
        cx, rule = self.cx, move.rule
        answers, asks = clauses.lines_of(rule, "answers"), clauses.lines_of(rule, "ask")
        if (not answers or len(asks) != 1) and all(line.form not in ("broken", "call") for line in rule.lines):
            fix = "it needs, say, `answers attack` and one `ask opponent, who may say allow`"
            cx.report.error(rule.span, "incomplete-reaction", "a reaction says what it answers and who is asked", fix)
        named = tuple(name for line in answers for name in line.names(0) if cx.verb_exists(name, cx.verbs, ("action",)))
        answered = move.answered = self._named(named)
        actor, inherited = Var("actor", PLAYER, exact=True), []
        move.asked["actor"] = build.read(actor)
        for name in set.intersection(*(_pick_names(other.rule) for other in answered)) if answered else ():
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

    def _same_inheritance(self, move: _Move) -> None:
        """A reaction that answers a later reaction took the types of that one's picks on trust."""
        for var, name in move.answering.inherited if move.answering else ():
            for other in move.answered:
                theirs = other.own.get(name)
                if theirs and (theirs.type != var.type or var.exact > theirs.exact):
                    problem = f'"{name}" is a different kind of thing in each of the moves that this answers'
                    self.cx.report.error(move.rule.span, "wrong-type", problem, "give those picks different names")

    def _forbids_something(self, line: Line) -> None:
        named = tuple(name for name in line.names(0) if self.cx.verb_exists(name, self.cx.verbs, ("action",)))
        known = {name for move in self._named(named) for name in _pick_names(move.rule)}
        if line.parts[1] is not None and line.name(1).key not in known:
            pick, fix = line.name(1), did_you_mean(line.name(1).text, sorted(known))
            problem = f'none of these moves picks a "{pick.text}"'
            if fix:
                self.cx.report.error(pick.span, "unknown-name", problem, fix)
            elif named:
                self.cx.report.warn(pick.span, "dormant", problem + ", so this rule does nothing")

    def _triggers(self, move: _Move, kind: str) -> Body:
        found: Body = ()
        for rule, empty in move.triggers:
            if rule.kind == kind:
                names = empty | move.held
                if kind == "after":
                    names["cancelled"] = build.now(NowOp.CANCELLED)
                found += clauses.timed(self.statements, rule, build.read(move.me), names)
        return found


def _pick_name(line: Line) -> str:
    if line.form == "pick":
        return line.name(0).key
    counts = tree.phrase(line.parts[0]).parts[:-1]
    return "card" if all(isinstance(count, tree.Number) and count.value == 1 for count in counts) else "played"


def _pick_names(rule: Rule) -> set[str]:
    return set(map(_pick_name, clauses.lines_of(rule, "play", "pick")))
