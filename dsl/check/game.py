"""Checking a whole game for one number of players."""

from cardwright.dsl import limits
from cardwright.dsl.check import (
    abilities,
    choices,
    clauses,
    counting,
    declarations,
    places,
    players,
    printed,
    seats,
    stock,
    turns,
    values,
)
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.actions import Actions
from cardwright.dsl.check.cards import build_deck
from cardwright.dsl.check.context import Context, Scope, carry_on
from cardwright.dsl.check.examples import examples
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.check.sentences import wording
from cardwright.dsl.check.statements import Statements
from cardwright.dsl.check.triggers import Triggers
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.merge.merged import Merged, Rule
from cardwright.dsl.spelling import did_you_mean, nearest
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import Deck
from cardwright.dsl.typed.nodes import Body, Checked, ForEach, If, Phase, Sight, TakeTurns, decides, walk
from cardwright.dsl.typed.ops import OverOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARDS, PLAYER, PLAYERS, Var

_MOMENTS = ("turn", "round", "action")


def check(merged: Merged, player_count: int, report: Report) -> Checked:
    """Raises RulesError if this or an earlier pass found a mistake."""
    with limits.room_to_nest():
        checked = _Game(merged, player_count, report).checked()
    report.stop_if_failed()
    return checked


class _Game:
    def __init__(self, merged: Merged, player_count: int, report: Report) -> None:
        self.merged = merged
        self.cx = Context(merged, report, player_count, Deck((), {}, ()))
        self.check = Expressions(self.cx)
        self.statements = Statements(self.check)
        self.triggers = Triggers(self.statements)

    def checked(self) -> Checked:
        cx = self.cx
        self._declare()
        player = Var("me", PLAYER, exact=True)
        me = build.read(player)
        afresh = turns.note(cx, False, self.merged.title.span)
        turn = afresh + self._at("before", "turn", me) + turns.until_ended(cx, self._run("turn", me))
        turn += self._at("after", "turn", me)
        setup = stock.shuffles(cx) + self._run("setup", None) + clauses.settle(cx, self.merged.title.span)
        phases = tuple(map(self._phase, cx.phases))
        before_round = seats.before_round(cx) + self._at("before", "round", None)
        after_round = self._at("after", "round", None) + seats.after(cx, "round")
        actions, endings, sights = Actions(self.triggers).all(), self._endings(), self._sights()
        settling, defined = self.triggers.settling(), values.defined(self.check)
        numbers = values.numbers_now(self.check)
        settings = {key: each for key, each in self.merged.definitions.items() if each.form == "setting"}
        # A setting whose rules a remix has taken out goes with them.
        for key, setting in list(settings.items()):
            if key not in cx.used and setting.name.span.file != self.merged.source.name:
                del settings[key]
                defined.pop(key, None)
        self._unused_procedures()
        self._has_turns(setup + before_round + after_round + tuple(each for phase in phases for each in phase.body))
        return Checked(
            merged=self.merged,
            players=cx.players,
            teams=cx.teams,
            deck=cx.deck,
            cards=printed.cards(self.check),
            numbers=numbers,
            counted_as=values.as_they_count(self.check),
            bookkeeping=frozenset(cx.bookkeeping),
            zones=cx.zones,
            tracks=cx.tracks,
            values=defined,
            settings=tuple(settings.values()),
            move_limit=values.move_limit(self.check, defined),
            setup=setup,
            before_round=before_round,
            phases=phases,
            after_round=after_round,
            turn_player=player,
            turn=turn,
            sitting_out=players.sitting_out(cx),
            settling=settling,
            watches=tuple(self.triggers.watches),
            endings=endings,
            sights=sights,
            actions=actions,
            examples=examples(self.check),
            bearers={rule: bearers.cards for rule, bearers in cx.bearers.items()},
            tokens=tuple(cx.tokens),
            checks=cx.checks,
            wording=wording(self.check),
            searches=frozenset(cx.searches),
            used=frozenset(cx.used),
        )

    def _declare(self) -> None:
        """Fill in the context with all that a line of a rule can name."""
        cx = self.cx
        cx.deck = build_deck(cx)
        lines = self._survey()
        forms = {line.form for line in lines}
        with cx.before_play():
            declarations.declare(self.check)
            abilities.find_bearers(cx, self.check.any)
        seats.declare(cx, lines)
        declarations.bookkeeping(cx)
        if not forms.isdisjoint(turns.FORMS):
            turns.declare(cx)
        if "turn_over" in forms:
            places.declare(cx)
        tops_up = any(trait.parts[0] for trait in cx.refills.values())
        cx.settles = tops_up or bool(self._of("whenever", "enters", "leaves"))
        self._changes()
        counting.declare(self.check)

    def _of(self, *kinds: str) -> list[Rule]:
        return [rule for rule in self.merged.rules if rule.kind in kinds]

    def _survey(self) -> list[Line]:
        """Gather the verbs and the phases. Gives every line that stands under a rule or a procedure."""
        cx, merged = self.cx, self.merged
        written = [rule.lines for rule in merged.rules] + [each.line.body for each in merged.definitions.values()]
        lines = [line for body in written for line, _ in every_line(body)]
        forms = {line.form for line in lines}
        cx.eliminates = "eliminate" in forms
        cx.verbs = {rule.names[0].key: rule.names[0].text for rule in self._of("action", "reaction")}
        cx.words = cx.verbs | {line.name(1).key: line.name(1).text for line in lines if line.form in ("choose", "ask")}
        if forms & {"choose_one", "you_may"}:
            cx.words.setdefault(choices.VERB, choices.VERB)
        for name in merged.round.names(0) if merged.round else ():
            if name.key in cx.phases or name.key in _MOMENTS:
                cx.report.error(name.span, "duplicate", f'"{name.text}" is taken', "give each phase its own name")
            else:
                cx.phases.append(name.key)
        moments = cx.verbs | {phase: phase for phase in cx.phases}
        for rule in merged.rules:
            clauses.check_shape(cx, rule)
            for name in rule.names:
                if rule.kind in ("before", "after"):
                    cx.verb_exists(name, moments, _MOMENTS)
                    if name.key in cx.phases and name.key in cx.verbs:
                        problem = f'"{name.text}" is both a phase and a move'
                        cx.report.error(name.span, "duplicate", problem, "rename the phase")
                elif rule.kind == "played":
                    cx.verb_exists(name, cx.verbs)
                elif rule.kind == "phase" and name.key not in cx.phases:
                    fix = did_you_mean(name.text, cx.phases, f"list it on a line such as `round: {name.text}`")
                    cx.report.error(name.span, "unknown-phase", f'the round has no phase called "{name.text}"', fix)
                elif rule.kind != "phase" and name.key in _MOMENTS:
                    cx.report.error(name.span, "reserved-name", f'a move cannot be called "{name.text}"')
        return lines

    def _changes(self) -> None:
        cx = self.cx
        changeable = ("value", "value_of", "setting")
        known = {key: each.name.text for key, each in self.merged.definitions.items() if each.form in changeable}
        numbered = (key for key, each in cx.deck.attributes.items() if each.in_figures)
        of_cards = {key: key for key in (*cx.deck.numbers, *numbered) if key not in self.merged.definitions}
        known |= of_cards
        for rule in self._of("rule"):
            for line in clauses.lines_of(rule, "change", "change_of"):
                name = line.name(0)
                if name.key in known:
                    aimed = rule.ability or line.form == "change_of" or name.key in of_cards
                    (cx.aimed_changes if aimed else cx.changes).setdefault(name.key, []).append((rule, line))
                elif name.key in self.merged.removed_definitions and not nearest(name.text, known):
                    cx.report.warn(name.span, "dormant", f'this game has no "{name.text}", so nothing is changed')
                else:
                    problem = f'there is no value or setting called "{name.text}"'
                    track = "a track is changed by `add` or `subtract`, in an effect" * (name.key in cx.tracks)
                    cx.report.error(
                        name.span, "unknown-name", problem, track or did_you_mean(name.text, known.values())
                    )

    def _run(self, kind: str, me: Term | None) -> Body:
        return tuple(each for rule in self._of(kind) for each in clauses.timed(self.statements, rule, me))

    def _at(self, kind: str, moment: str, me: Term | None) -> Body:
        rules = [rule for rule in self._of(kind) if any(name.key == moment for name in rule.names)]
        plain = tuple(each for rule in rules if not rule.ability for each in clauses.timed(self.statements, rule, me))
        return plain + self.triggers.at(rules, me)

    def _phase(self, name: str) -> Phase:
        rules = self._at("before", name, None) + self._at("phase", name, None) + self._at("after", name, None)
        return Phase(name, rules + seats.after(self.cx, "phase"))

    def _endings(self) -> Body:
        found: Body = ()
        for rule in self._of("ending"):
            me = Var("me", PLAYER, exact=True)
            scope = Scope(build.read(me), rule=rule)
            holds, effect = clauses.holds(self.statements, rule, scope), clauses.effect(self.statements, rule, scope)
            if decides(effect):
                self.cx.report.error(rule.span, "misplaced", "an ending cannot ask anything", "use `after turn`")
            body: Body = (If(holds, effect, (), rule.span),)
            found += (ForEach(me, players.everyone(self.cx), body, rule.span),) if "me" in scope.asked else body
        return found

    def _sights(self) -> tuple[Sight, ...]:
        found = []
        for rule in self._of("rule"):
            for line in clauses.lines_of(rule, "show"):
                holding = Holding.new()
                scope = holding.scope(rule) if rule.ability else Scope(build.read(holding.me), rule=rule)
                with carry_on():
                    holds = clauses.holds(self.statements, rule, scope)
                    cards = self.check.typed(CARDS, line.parts[0], scope, "show")
                    audience = self.check.typed(PLAYERS, line.parts[1], scope, "show")
                    if rule.ability:
                        showing = abilities.in_force(self.cx, holding, rule, holds)
                        holds = build.has_any(showing)
                        cards, audience = (
                            build.over(OverOp.GATHER, holding.this, showing, each)
                            if holding.this in each.free
                            else each
                            for each in (cards, audience)
                        )
                    found.append(Sight(rule, holding.me, holds, cards, audience))
        return tuple(found)

    def _unused_procedures(self) -> None:
        """Check what can be checked of a procedure that nothing uses, and so whose arguments are unknown."""
        cx = self.cx
        used = set(cx.used)
        for key, definition in self.merged.definitions.items():
            if definition.form != "procedure":
                continue
            if key in GRAMMAR.reserved_starters:
                problem = f'"{definition.name.text}" starts a line of its own kind in every game'
                cx.report.error(definition.name.span, "reserved-name", problem, "choose another name")
            elif key not in used:
                names: dict[str, Term | None] = {name.key: None for name in definition.parameters}
                anywhere = Rule("procedure", (), self.merged.title, (), definition.line.span, None)
                with carry_on(), cx.inside(definition.name):
                    me = build.read(Var("me", PLAYER, exact=True))
                    self.statements.body(definition.line.body, Scope(me, names, anywhere))
        cx.used = used

    def _has_turns(self, flow: Body) -> None:
        taken = [statement.span for statement in walk(flow) if isinstance(statement, TakeTurns)]
        if (taken or not self.cx.phases) and not self._of("turn") and not self.cx.report.failed:
            span = taken[0] if taken else self.merged.title.span
            self.cx.report.error(span, "no-turn", "no rule says what a turn is", "add the line `use take turns`")
