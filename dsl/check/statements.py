"""From the lines of an effect to typed statements."""

from collections.abc import Sequence
from dataclasses import replace

from cardwright.dsl.check import (
    choices,
    coercions,
    dice,
    everyday,
    lets,
    picks,
    players,
    refills,
    rows,
    seats,
    targets,
    turns,
)
from cardwright.dsl.check.context import Scope, Skip, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.tree import Line, Name, Part, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.effects import (
    Assign,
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
    Store,
    Tell,
    Verdict,
)
from cardwright.dsl.typed.nodes import (
    Act,
    AtOnce,
    Body,
    Choose,
    ForEach,
    Group,
    If,
    Let,
    Option,
    Repeat,
    Statement,
    TakeTurns,
    decides,
)
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Const, Either, Pile, Read, Stored, Term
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
_OR_OWN = ", or make it a procedure with a `to` line"
_IDIOMS = {
    "make": "write, say, `make a Wolf in my board`",
    "deal": "write `as each player`, and under it `move top 5 of deck to my hand`",
    "swap": "write, say, `swap my hand with opponent's hand`",
    "end": "write `end the turn`",
    "pass": "write, say, `pass hand to the left`",
    "announce": 'write, say, `announce "{me} finds a coin."`',
    "you": 'write, say, `you may "Draw a card"`, and indent what it does under that',
    **dict.fromkeys(("create", "summon"), "write, say, `make a Wolf in my board`"),
    **dict.fromkeys(("gain", "heal", "earn"), f"write, say, `add 2 to my coins`{_OR_OWN}"),
    **dict.fromkeys(("lose", "pay", "spend"), f"write, say, `subtract 2 from my coins`{_OR_OWN}"),
    **dict.fromkeys(
        ("destroy", "discard", "return", "kill", "trash", "sacrifice", "put"),
        f"write `move`, the cards, `to` and a zone{_OR_OWN}",
    ),
}
_CHANGES = {  # by the line's form, and whether it changes a set
    ("add", False): BinaryOp.ADD,
    ("add", True): BinaryOp.UNION,
    ("subtract", False): BinaryOp.SUBTRACT,
    ("subtract", True): BinaryOp.EXCEPT,
}
_NAMES_MADE = {"choose": "chosen", "roll": "rolled", "roll_dice": "rolled", "make": "made"}


class Statements:
    def __init__(self, check: Expressions) -> None:
        self.check = check
        self.cx = check.cx

    def body(self, lines: Sequence[Line], scope: Scope) -> Body:
        scope = replace(scope, chance=True, names=dict(scope.names))
        found: list[Statement] = []
        own: set[Var] = set()
        at = 0
        while at < len(lines):
            line, end = lines[at], at + 1
            while line.form == "if" and end < len(lines) and lines[end].form in ("otherwise", "otherwise_if"):
                end += 1
                if lines[end - 1].form == "otherwise":
                    break
            end += line.form == "you_may" and end < len(lines) and lines[end].form == "otherwise"
            while line.form in ("choose_one", "option") and end < len(lines) and lines[end].form == "option":
                if line.form == "choose_one" and line.body:
                    break
                end += 1  # labels that are out of place together are one mistake
            before = len(found)
            found += lets.make_room(self.cx, lines[at:end], own, scope)
            try:
                with self.cx.deeper(line.span):
                    found += self._lines(lines[at:end], scope)
            except Skip:
                made = line.name(0).key if line.form == "let" else _NAMES_MADE.get(line.form)
                if made:
                    scope.names[made] = None
            own |= {each.var for each in found[before:] if isinstance(each, Let) and each.var in self.cx.assignable}
            at = end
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
        """A line, with the `otherwise` lines that belong to it."""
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
                scope.names[name.key] = _argument(name, term, kept)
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
                return self._assign(line, scope)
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
                return self._call(line, scope)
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
                audience, zone = (
                    check.typed(PLAYERS, parts[0], scope, form),
                    check.zone(parts[1], scope, form, one=True),
                )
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

    def _assign(self, line: Line, scope: Scope) -> Body:
        place, amount = line.parts if line.form == "set" else reversed(line.parts)
        node, check = tree.expr(place), self.check
        owners = None
        if isinstance(node, Phrase) and node.form == "owned" and tree.name(node.parts[1]).key in self.cx.tracks:
            owners = check.names.side(check.any(node.parts[0], scope), tree.name(node.parts[1]))
            owners = rows.owners(self.cx, owners, tree.name(node.parts[1]))
            if not owners.type.is_piles:
                owners = check.as_members(owners, node.parts[0], line.form)
                if owners.type.attribute:
                    owners = coercions.fit(self.cx, owners, CARDS, node.span, line.form)
            each, target = check.names.over(owners, tree.name(node.parts[1]), scope)
            if isinstance(target, Stored) and target.track.owner == "team":
                owners = players.team_of(self.cx, owners)  # once for a team, however many of its players are named
        else:
            target = check.any(node, scope)
        if not isinstance(target, Stored | Read) or (isinstance(target, Read) and target.var not in self.cx.assignable):
            fix = "use `move` for cards" if isinstance(target, Pile) else "only a `track` or a name made by `let` can"
            if node.span.text.split()[-1].casefold() in self.cx.deck.numbers:
                fix = (
                    "that number is printed on the card: to alter it for good, `add` to a `track bonus: each card`, "
                    f"and give a `rule` the line `change {node.span.text.split()[-1]} of cards by bonus`"
                )
            self.cx.fail(node.span, "not-a-track", f"`{line.form}` cannot change this", fix)
        type = target.type if line.form == "set" else target.type.holding(one=False)
        if line.form != "set" and (type == CONDITION or target.type.one):
            self.cx.fail(node.span, "wrong-type", f"this holds one thing, so use `set` and not `{line.form}`")
        given = check.typed(type, amount, scope, line.form)
        value = Var("amount", given.type)
        new = given if owners is None else build.read(value)
        if line.form != "set":
            new = build.binary(_CHANGES[line.form, type.is_set], target, new, line.span)
        if isinstance(target, Read):
            self.cx.meanings[target.var].append(new)
            return (Assign(target.var, new, line.span),)
        effect = Store(target.track, target.owner, new, line.span)
        if owners is None:
            return (effect,)
        return (Group((Let(value, given, line.span), ForEach(each, owners, (effect,), line.span)), line.span),)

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
        between = all(name.key == "round" or name.key in self.cx.phases for name in rule.names)
        if (
            rule.ability
            or rule.kind not in ("setup", "phase", "procedure")
            and not (rule.kind in ("before", "after") and between)
        ):
            self.cx.fail(line.span, "misplaced", "turns are taken in a `phase`, not inside a turn or an ending")
        first = self.check.typed(PLAYER, line.parts[0], scope, "take turns") if line.parts[0] else None
        return TakeTurns(first, self.condition(line.parts[1], scope, "until"), line.span)

    def _call(self, line: Line, scope: Scope) -> Body:
        name, cx = line.name(0), self.cx
        definition = cx.merged.definitions.get(name.key)
        if definition is None or definition.form != "procedure":
            if name.key in everyday.PROCEDURES:
                return everyday.PROCEDURES[name.key](self.check, line, scope)
            known = cx.merged.names_of("procedure")
            otherwise = _IDIOMS.get(name.key, f"to make it one, add `to {name.text}` to the table")
            fix = did_you_mean(
                name.text,
                known if name.key in _IDIOMS else [*GRAMMAR.starters("step"), *everyday.PROCEDURES, *known],
                otherwise,
            )
            cx.fail(name.span, "unknown-effect", f'"{name.text}" is not something that a rule can do', fix)
        if _shape(line) != _shape(definition.line):
            usage = definition.line.span.text.split(None, 1)[1]
            cx.fail(line.span, "wrong-arguments", f'this does not match how "{name.text}" is used', f"write `{usage}`")
        arguments: list[Let] = []
        names: dict[str, Term | None] = {}
        for declared, given in zip(
            *([p for p in each.parts[1::2] if p] for each in (definition.line, line)), strict=True
        ):
            parameter, term = tree.names(declared)[0], self.check.any(given, scope)
            if tree.phrase(declared).form == "either_parameter":
                term = targets.either(cx, term, tree.expr(given).span, name.text)
            names[parameter.key] = _argument(parameter, term, arguments)
        cx.meanings |= {each.var: [each.term] for each in arguments}
        with cx.inside(name):
            inner = replace(scope, names=names, use=None if scope.me else scope.use or name)
            return (Group((*arguments, *self._under(definition.line, inner)), line.span),)


def _shape(line: Line) -> list[str]:
    """The joining words of a procedure or of a use of it, after a mark for whether anything comes before them."""
    return ["" if line.parts[1] is None else "_", *(tree.names(joint)[0].key for joint in line.parts[2::2])]


def _argument(parameter: Name, term: Term, arguments: list[Let]) -> Term:
    """A procedure gets a zone itself, and anything else as it is at that moment."""
    if isinstance(term, Pile) and term.which and term.which.type.one:
        return build.some_piles(term.zone, _kept(parameter, term.which, arguments))
    if isinstance(term, Pile):
        return build.pile(term.zone, term.owners and _argument(parameter, term.owners, arguments))
    if isinstance(term, Either):
        return build.either(_kept(parameter, term.cards, arguments), _kept(parameter, term.players, arguments))
    return _kept(parameter, term, arguments)


def _kept(parameter: Name, term: Term, arguments: list[Let]) -> Term:
    if isinstance(term, Const) or (term.fixed and terms.exact(term)):
        return term
    var = Var(parameter.key, term.type, exact=terms.exact(term) if term.type.is_set else False, grown=lets.grown(term))
    arguments.append(Let(var, term, parameter.span))
    return build.read(var)
