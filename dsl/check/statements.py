"""From the lines of an effect to typed statements."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardwright.dsl.check import (
    assignments,
    choices,
    coercions,
    dice,
    everyday,
    lets,
    picks,
    procedures,
    refills,
    seats,
    turns,
)
from cardwright.dsl.check.context import Scope, Skip, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.syntax.tree import Line, Part
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import (
    Cancel,
    Effect,
    Eliminate,
    ExtraTurn,
    NextTurn,
    Reveal,
    Reverse,
    Roll,
    Shuffle,
    SkipTurn,
    Tell,
    Verdict,
)
from cardwright.dsl.typed.nodes import (
    Act,
    AtOnce,
    Body,
    Choose,
    ForEach,
    If,
    Let,
    Option,
    Repeat,
    Statement,
    TakeTurns,
    decides,
)
from cardwright.dsl.typed.terms import Either, Read, Term
from cardwright.dsl.typed.types import CARDS, CONDITION, NUMBER, PLAYER, PLAYERS, Type, Var

CLAUSES = (
    "says",
    "play",
    "pick",
    "only_if",
    "when",
    "during",
    "answers",
    "ask",
    "forbid",
    "show",
    "change",
    "change_of",
    "count_as",
)
_NAMES_MADE = {"choose": "chosen", "roll": "rolled", "roll_dice": "rolled", "make": "made"}


class Statements:
    def __init__(self, check: Expressions) -> None:
        self.check = check
        self.cx = check.cx

    def body(self, written: Sequence[Line], scope: Scope) -> Body:
        scope = replace(scope, chance=True, names=dict(scope.names))
        found: list[Statement] = []
        own: set[Var] = set()
        for lines in _grouped(written):
            line, before = lines[0], len(found)
            found += lets.make_room(self.cx, lines, own, scope)
            try:
                with self.cx.deeper(line.span):
                    found += self._lines(lines, scope)
            except Skip:
                made = line.name(0).key if line.form == "let" else _NAMES_MADE.get(line.form)
                if made:
                    scope.names[made] = None
            own |= {each.var for each in found[before:] if isinstance(each, Let) and each.var in self.cx.assignable}
        return tuple(found)

    def condition(self, part: Part, scope: Scope, user: str) -> Term:
        """A condition; or, once its mistake is reported, a stand-in, so that the lines under it are checked too."""
        with carry_on():
            return self.check.typed(CONDITION, part, replace(scope, chance=False), user)
        return build.FALSE

    def _under(self, line: Line, scope: Scope) -> Body:
        if not line.body:
            self.cx.report.error(line.span, "empty", "nothing is indented under this line", "indent what it does")
        return self.body(line.body, scope)

    def _lines(self, lines: Sequence[Line], scope: Scope) -> Body:
        if lines[0].form == "you_may":
            return choices.you_may(self.check, lines, scope, self.body)
        return self._if(lines, scope) if lines[0].form == "if" else self._line(lines[0], scope)

    def _if(self, lines: Sequence[Line], scope: Scope) -> Body:
        if not lines:
            return ()
        line = lines[0]
        if line.form == "otherwise":
            return self._under(line, scope)
        with self.cx.deeper(line.span):
            holds = self.condition(line.parts[0], scope, "if")
            return (If(holds, self._under(line, scope), self._if(lines[1:], scope), line.span),)

    def _line(self, line: Line, scope: Scope) -> Body:
        check, parts, span = self.check, line.parts, line.span
        match line.form:
            case "broken":
                return ()
            case "let":
                name, term, kept = line.name(0), check.any(parts[1], scope), list[Let]()
                if not isinstance(term, Either):
                    return (lets.let(self.cx, name.key, term, scope, span),)
                scope.names[name.key] = procedures.argument(name, term, kept)
                return tuple(kept)
            case "roll":
                count, sides = (check.typed(NUMBER, part, scope, "roll") for part in parts)
                scope.names["rolled"] = build.read(var := Var("rolled", NUMBER))
                return Let(var, build.number(0), span), Roll(var, count, sides, span)
            case "roll_dice":
                return dice.roll(self.cx, check.any(parts[0], scope), scope, line.expr(0).span, span)
            case "move" | "move_under":
                return self._move(line, scope)
            case "choose":
                return self._choose(line, scope)
            case "set" | "add" | "subtract":
                return assignments.assign(check, line, scope)
            case "for_each":
                return self._for_each(line, scope)
            case "as" | "as_from":
                return self._as(line, scope)
            case "repeat_until":
                return (Repeat(self.condition(parts[0], scope, "repeat until"), self._under(line, scope), span),)
            case "repeat_times":
                return (Repeat(check.typed(NUMBER, parts[0], scope, "repeat"), self._under(line, scope), span),)
            case "act":
                return (self._act(line, scope),)
            case "take_actions":
                return turns.take_actions(self.cx, self._act(replace(line, parts=(None, *parts)), scope), scope)
            case "end_turn":
                return turns.note(self.cx, True, span)
            case "choose_one":
                return choices.choose_one(check, line, scope, self.body)
            case form if form in everyday.FORMS:
                return everyday.FORMS[form](check, line, scope)
            case "take_turns":
                return (self._take_turns(line, scope),)
            case "call":
                return procedures.call(check, line, scope, self._under)
        return (self._effect(line, scope),)

    def _effect(self, line: Line, scope: Scope) -> Effect:
        check, form, parts, span = self.check, line.form, line.parts, line.span
        match form:
            case "shuffle":
                return Shuffle(check.zone(parts[0], scope, form), span)
            case "reveal":
                cards = check.typed(CARDS, parts[0], scope, form)
                return Reveal(cards, check.typed(PLAYERS, parts[1], scope, form), span)
            case "tell":
                audience = check.typed(PLAYERS, parts[0], scope, form)
                zone = check.zone(parts[1], scope, form, one=True)
                asked = dice.as_face(self.cx, check.any(parts[2], replace(scope, chance=False)), span)
                asked = check.as_members(asked, parts[2], form)
                cards = coercions.fit(self.cx, asked, CARDS, line.expr(2).span, form)
                return Tell(audience, zone, cards, asked, span)
            case "extra_turn":
                return ExtraTurn(self._players(line, scope), span)
            case "next_turn":
                return NextTurn(self._players(line, scope, PLAYER), span)
            case "skip":
                return SkipTurn(self._players(line, scope), span)
            case "eliminate":
                return Eliminate(self._players(line, scope), span)
            case "winner" | "loser":
                return Verdict(form == "winner", self._players(line, scope), span)
            case "cancel" if scope.rule is None or scope.rule.kind not in ("reaction", "procedure"):
                self.cx.fail(span, "misplaced", "only a reaction can `cancel`: it cancels the move that it answers")
            case "cancel":
                return Cancel(span)
            case "reverse":
                return Reverse(span)
            case "otherwise" | "otherwise_if":
                self.cx.fail(span, "misplaced", "`otherwise` follows an `if`", "line it up with its `if`")
            case "option":
                fix = "for a sentence, write `says` before it"
                self.cx.fail(span, "misplaced", "a label by itself is indented under `choose one`", fix)
            case "once_chosen":
                self.cx.fail(span, "misplaced", "`once chosen` is indented under `take an action`")
            case _ if form in CLAUSES:
                problem = f"`{form.replace('_', ' ')}` belongs directly under a rule's title"
                fix = "among effects, use `if` for a condition and `choose` for a pick"
                if form == "count_as":
                    problem, fix = "`count` belongs directly under a standing `rule`", "give that rule a `when` line"
                self.cx.fail(span, "misplaced", problem, fix)
        raise NotImplementedError(f"the grammar has a step that nothing checks: {form}")

    def _players(self, line: Line, scope: Scope, type: Type = PLAYERS) -> Term:
        return self.check.typed(type, line.parts[0], scope, line.span.text.split()[0])

    def _move(self, line: Line, scope: Scope) -> Body:
        span, under = line.span, line.form == "move_under"
        cards = self.check.typed(CARDS, line.parts[0], scope, "move")
        zone = self.check.zone(line.parts[1], scope, "move", one=True, ordered=under)
        return refills.move(self.check, cards, zone, under, span)

    def _choose(self, line: Line, scope: Scope) -> Body:
        who, me = self.check.names.speaker(line, scope), Var("me", PLAYER, exact=True)
        inner = replace(scope, me=build.read(me))
        pick, meaning, also = picks.offer(
            self.check, line.parts[0], "chosen", inner, "choose", line.span, bool(line.parts[2])
        )
        assert scope.rule is not None
        choose = Choose(who, Option(line.name(1).key, scope.rule, me, (pick,), (), line.span), line.span)
        choose = replace(choose, also=replace(choose.option, picks=(also,)) if also else None)
        if isinstance(meaning, Read | Either):
            scope.names["chosen"] = meaning
            return (choose,)
        scope.names["chosen"] = build.read(card := Var("chosen", meaning.type))
        return choose, Let(card, build.substitute(meaning, {me: who}), line.span)

    def _for_each(self, line: Line, scope: Scope) -> Body:
        name = line.name(0).key
        try:
            among = self.check.members(line.parts[1], scope, "for each")
        except Skip:
            self.body(line.body, scope.naming(name, None))
            raise
        var = Var(name, among.type.holding(one=True), exact=True)
        first = seats.first_of(self.check, among, line, scope)
        return (ForEach(var, among, self._under(line, scope.naming(name, build.read(var))), line.span, first),)

    def _as(self, line: Line, scope: Scope) -> Body:
        group = seats.group(self.check, line.expr(0), scope)
        var = Var("me", PLAYER, exact=True)
        body = self._under(line, replace(scope, me=build.read(var), asked=set()))
        if line.parts[1] is None or line.form == "as_from" or not body:
            return (ForEach(var, group, body, line.span, seats.first_of(self.check, group, line, scope)),)
        first = body[0]
        if not isinstance(first, Choose | Act) or (isinstance(first, Act) and first.source):
            if self.cx.report.failed:
                raise Skip
            problem = "what players do at once starts with a `choose` or a plain `take an action`"
            self.cx.fail(line.body[0].span, "misplaced", problem)
        return (AtOnce(var, group, first, body[1:], line.span),)

    def _act(self, line: Line, scope: Scope) -> Act:
        who, steady = self.check.names.speaker(line, scope), replace(scope, chance=False)
        source = self.check.zone(line.parts[0], steady, "playing from", one=True) if line.parts[0] else None
        verbs = frozenset(verb.key for verb in line.names(1) if self.cx.verb_exists(verb, self.cx.verbs))
        chosen = Var("chosen", CARDS)
        found: dict[str, Body] = {}
        for part in line.body:
            if part.form not in ("once_chosen", "otherwise") or part.form in found:
                if part.form != "broken":
                    problem = "under `take an action` go one `once chosen` and one `otherwise`"
                    self.cx.report.error(part.span, "misplaced", problem, "line this up with `take an action`")
            elif part.form == "otherwise":
                found[part.form] = self._under(part, scope)
            else:
                found[part.form] = self._under(part, scope.naming("chosen", build.read(chosen)))
                if decides(found[part.form]):
                    self.cx.report.error(part.span, "misplaced", "nobody can be asked anything under `once chosen`")
        once = found.get("once_chosen", ())
        return Act(who, verbs if line.parts[1] else None, source, chosen, once, found.get("otherwise"), line.span)

    def _take_turns(self, line: Line, scope: Scope) -> TakeTurns:
        rule = scope.rule
        assert rule is not None
        of_phases = all(name.key == "round" or name.key in self.cx.phases for name in rule.names)
        between_turns = rule.kind in ("setup", "phase", "procedure") or (rule.kind in ("before", "after") and of_phases)
        if rule.ability or not between_turns:
            self.cx.fail(line.span, "misplaced", "turns are taken in a `phase`, not inside a turn or an ending")
        first = self.check.typed(PLAYER, line.parts[0], scope, "take turns") if line.parts[0] else None
        return TakeTurns(first, self.condition(line.parts[1], scope, "until"), line.span)


def _grouped(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each line, with the `otherwise` lines that belong to it."""
    group: list[Line] = []
    for line in lines:
        if group and not _goes_on(group, line):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _goes_on(group: list[Line], line: Line) -> bool:
    first = group[0]
    if group[-1].form == "otherwise":
        return False
    if line.form == "option":  # labels that are out of place together are one mistake
        return first.form == "option" or (first.form == "choose_one" and not first.body)
    return (first.form, line.form) in (("if", "otherwise"), ("if", "otherwise_if"), ("you_may", "otherwise"))
