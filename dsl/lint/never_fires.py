"""Warnings of rules that can never apply."""

from collections.abc import Iterator

from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.lint.named import reached
from cardwright.dsl.lint.ranges import never
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import (
    Act,
    Action,
    Checked,
    If,
    TakeTurns,
)
from cardwright.dsl.typed.terms import Const, Term

Reason = tuple[Rule, Span, str]  # with the line to blame


def warn_of_idle_rules(survey: Survey, report: Report) -> None:
    for rule, span, why in (*_moves(survey), *_conditions(survey), *_turns(survey)):
        if not _is_switched_off(survey.game, rule, span):
            report.warn(span, "never-fires", f'the rule "{rule.title.text}" can never apply: {why}')


def _is_switched_off(game: Checked, rule: Rule, span: Span) -> bool:
    """By a setting, by the number of players, or by taking its card out. Such a rule is meant to be idle."""
    merged = game.merged
    names = reached(merged, [line for line in rule.lines if line.span == span])
    by_players = merged.players.fewest < merged.players.most and not names.isdisjoint(("players", "everyone"))
    return by_players or game.bearers.get(rule) == 0 or any(merged.form_of(key) == "setting" for key in names)


def _moves(survey: Survey) -> Iterator[Reason]:
    game = survey.game
    asks = [site.statement for site in survey.sites if isinstance(site.statement, Act)]
    offered = {verb for ask in asks for verb in ask.verbs or ()}
    open_to_all = any(ask.verbs is None for ask in asks)
    kinds: dict[Rule, list[Action]] = {}
    for action in game.actions:
        kinds.setdefault(action.option.rule, []).append(action)
    # One rule gives several kinds of move, where cards have picks of their own or a pick is a card or a player.
    for rule, (first, *others) in kinds.items():
        if first.answering is None and not open_to_all and first.option.verb not in offered:
            yield rule, first.option.span, "no `take an action` offers it"
        elif (barred := _barred(game, first)) and all(_barred(game, other) for other in others):
            yield rule, *barred


def _barred(game: Checked, action: Action) -> tuple[Span, str] | None:
    asked = []
    for pick in action.option.picks:
        if pick.form == "one" and isinstance(pick.pool, Const):
            if not pick.pool.value:
                return pick.span, "there is nothing of this kind"
            asked.append(build.within(build.read(pick.var), pick.pool))
    conditions = action.option.conditions[:50]
    if not never(game, [*asked, *(each.term for each in conditions)]):
        return None
    for condition in conditions:
        asked.append(condition.term)
        if never(game, asked):
            why = f'"{condition.rule.title.text}" always forbids it' if condition.forbids else "this is never true"
            return condition.spans[0], why
    return None


def _conditions(survey: Survey) -> Iterator[Reason]:
    """A rule may be written out in many places, and is idle if its `when` lines hold in none."""
    game = survey.game
    tests: list[tuple[Rule, Term]] = []
    for site in survey.sites:
        if isinstance(site.statement, If) and site.rule and site.statement.span == site.rule.span:
            tests.append((site.rule, site.statement.condition))
    forbids = dict.fromkeys(each for option in survey.options for each in option.conditions if each.forbids)
    tests += [(each.rule, build.negate(each.term)) for each in forbids]
    tests += [(sight.rule, sight.condition) for sight in game.sights]
    holds: dict[Rule, bool] = {}
    for rule, test in tests:
        holds[rule] = holds.get(rule, False) or not never(game, [test])
    holds |= {rule: not never(game, [test]) for rule, test in game.checks.items()}
    for rule in (rule for rule, can in holds.items() if not can):
        for line in [line for line in rule.lines if line.form in ("when", "during")][-1:]:
            yield rule, line.span, "this is never true"


def _turns(survey: Survey) -> Iterator[Reason]:
    merged = survey.game.merged
    if survey.game.phases and not any(isinstance(site.statement, TakeTurns) for site in survey.sites):
        for rule in (rule for rule in merged.rules if rule.kind == "turn" and rule.span.file == merged.source.name):
            yield rule, rule.span, "no phase says `take turns`"
