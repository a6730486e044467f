"""Warnings about a design that is well formed but probably not what was meant."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardwright.dsl.advice import Advice
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.lint import card_lines, card_play
from cardwright.dsl.lint.card_findings import Finding, warn_of
from cardwright.dsl.lint.card_texts import Texts
from cardwright.dsl.lint.leaks import warn_of_leaks
from cardwright.dsl.lint.named import reached
from cardwright.dsl.lint.precedence import warn_of_precedence
from cardwright.dsl.lint.ranges import never
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.lint.whereabouts import TooLong, Whereabouts
from cardwright.dsl.merge.merged import Definition, Merged, Rule
from cardwright.dsl.spelling import NUMBER_WORDS, listed
from cardwright.dsl.syntax.tokens import tokens
from cardwright.dsl.syntax.tree import Number
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.effects import Eliminate, MoveCards, Verdict
from cardwright.dsl.typed.nodes import (
    Act,
    Action,
    Body,
    Checked,
    ForEach,
    Group,
    If,
    Repeat,
    Settle,
    Statement,
    TakeTurns,
    walk,
)
from cardwright.dsl.typed.ops import NowOp, PartOp
from cardwright.dsl.typed.terms import Const, Now, PartOf, Pile, Random
from cardwright.dsl.typed.types import Zone


def warn_of_design(game: Checked, report: Report) -> None:
    survey = Survey(game)
    _never_fires(survey, report)
    _unused(game.merged, game.used, report)
    _unplayable(survey, report)
    _spelled_out(game.merged, report)
    warn_of(_of_cards(survey), report)
    warn_of_leaks(survey, report)
    warn_of_precedence(game.merged, report)
    _Dealer(game, report).deal(game.setup + game.before_round + tuple(s for p in game.phases for s in p.body), 1)
    if not game.endings and not any(isinstance(site.statement, Verdict | Eliminate) for site in survey.sites):
        fix = "add an `ending`, or a block such as `use most points`"
        report.warn(game.merged.title.span, "no-ending", "no rule ends this game", fix)


def _of_cards(survey: Survey) -> Iterator[Finding]:
    game, texts = survey.game, Texts(survey.game)
    yield from card_play.endless_checks(survey)
    yield from card_play.unmakeable(survey)
    if not game.merged.card_steps and not game.bearers:
        return
    yield from card_play.unshuffled(survey)
    yield from card_lines.sections_without_rows(game)
    yield from card_lines.effects_as_attributes(game)
    yield from card_lines.hidden_attributes(game)
    yield from texts.spelled_out()
    with suppress(TooLong):
        where = Whereabouts(game)
        playing = card_play.Playing(survey, where)
        yield from playing.unplayable()
        yield from playing.idle_abilities()
        yield from texts.idle(where)


def _never_fires(survey: Survey, report: Report) -> None:
    game, merged = survey.game, survey.game.merged

    def warn(rule: Rule, span: Span, why: str) -> None:
        # A rule that a setting or the number of players switches off is meant to be so.
        names = reached(merged, [line for line in rule.lines if line.span == span])
        meant = any(merged.form_of(key) == "setting" for key in names)
        meant |= game.bearers.get(rule) == 0  # so is the ability of a card that has been taken out
        if not meant and not (merged.players.fewest < merged.players.most and names & {"players", "everyone"}):
            report.warn(span, "never-fires", f'the rule "{rule.title.text}" can never apply: {why}')

    asks = [site.statement for site in survey.sites if isinstance(site.statement, Act)]
    offered = {verb for ask in asks for verb in ask.verbs or ()}
    open_to_all = any(ask.verbs is None for ask in asks)
    kinds: dict[Rule, list[Action]] = {}
    for action in game.actions:
        kinds.setdefault(action.option.rule, []).append(action)
    # One rule gives several kinds of move, where cards have picks of their own or a pick is a card or a player.
    for rule, (first, *others) in kinds.items():
        if first.answering is None and not open_to_all and first.option.verb not in offered:
            warn(rule, first.option.span, "no `take an action` offers it")
        elif (barred := _barred(game, first)) and all(_barred(game, other) for other in others):
            warn(rule, *barred)
    holds: dict[Rule, bool] = {}
    for site in survey.sites:
        test = site.statement
        if isinstance(test, If) and site.rule and test.span == site.rule.span:
            holds[site.rule] = holds.get(site.rule, False) or not never(game, [test.condition])
    for condition in dict.fromkeys(each for option in survey.options for each in option.conditions if each.forbids):
        holds[condition.rule] = holds.get(condition.rule, False) or not never(game, [build.negate(condition.term)])
    for sight in game.sights:
        holds[sight.rule] = holds.get(sight.rule, False) or not never(game, [sight.condition])
    holds |= {rule: not never(game, [condition]) for rule, condition in game.checks.items()}
    for rule in (rule for rule, can in holds.items() if not can):
        for line in [line for line in rule.lines if line.form in ("when", "during")][-1:]:
            warn(rule, line.span, "this is never true")
    if game.phases and not any(isinstance(site.statement, TakeTurns) for site in survey.sites):
        for rule in (rule for rule in merged.rules if rule.kind == "turn" and rule.span.file == merged.source.name):
            warn(rule, rule.span, "no phase says `take turns`")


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


def _unused(merged: Merged, used: frozenset[str], report: Report) -> None:
    wanted = used | reached(merged, [line for rule in merged.removed_rules for line in rule.lines])
    for key, definition in merged.definitions.items():
        form, name = definition.form, definition.name
        if key not in used and definition.line.span.file == "--set":
            report.warn(definition.line.span, "unused", f'no rule uses "{name.text}", so setting it changes nothing')
        elif form not in ("value", "value_of") and key not in wanted and name.span.file == merged.source.name:
            report.warn(name.span, "unused", f'no rule uses the {form} "{name.text}"', "use it, or take it out")


def _unplayable(survey: Survey, report: Report) -> None:
    game, playable = survey.game, 0
    pools = [pick.pool for action in game.actions for pick in action.option.picks if pick.source and pick.pool]
    if not pools or game.merged.cards is None:
        return
    for pool in pools:
        playable |= pool.value if isinstance(pool, Const) else game.deck.all
    if stuck := game.deck.all & ~game.deck.dice & ~playable & ~card_play.own_cards(game):
        names = []
        for attribute in game.deck.attributes.values():
            for label, cards in zip(attribute.labels, attribute.cards, strict=True):
                if cards and cards & stuck == cards:
                    names.append(f"any {label}")
                    stuck &= ~cards
        names += dict.fromkeys(game.deck.named(stuck))
        problem = f"no rule plays {listed(names[:8] + ['more'] * (len(names) > 8), 'or')}"
        report.warn(game.merged.cards.span, "no-play", problem, "give it an action, or take it out with `drop`")


def _spelled_out(merged: Merged, report: Report) -> None:
    for rule in merged.rules:
        said = [
            (text, re.sub(r"\{[^{}]*\}", lambda hole: "_" * len(hole[0]), text.span.text)) for text in rule.sentences
        ]
        if not any(re.search(rf"\d|\b({'|'.join(NUMBER_WORDS)})\b", plain) for _, plain in said):
            continue
        for key in sorted(reached(merged, rule.lines) & merged.definitions.keys()):
            number = _single_number(merged.definitions[key])
            # "One" and "none" are too common in sentences to say anything.
            if number is None or number < 2 or any(key in _holes(text.key) for text in rule.sentences):
                continue
            words = "|".join([str(number), *NUMBER_WORDS[number : number + 1]])
            for text, plain in said:
                if found := re.search(rf"(?<![\w.,-])({words})(?![\w-]|[.,]\d)", plain):
                    span = text.span.part(text.span.column + found.start(), text.span.column + found.end())
                    problem = f'this sentence will be wrong once the setting "{key}" changes'
                    report.warn(span, "spelled-out", problem, Advice.of(f"write {{{key}}}", f"{{{key}}}"))


def _holes(sentence: str) -> set[str]:
    return {token.text for hole in re.findall(r"\{([^{}]*)\}", sentence) for token in tokens(hole)}


def _single_number(definition: Definition) -> int | None:
    match definition.form, definition.line.parts:
        case "setting", (_, Number(value)):
            return value
    return None


class _Dealer:
    """Follows the moves that are certain, keeping the most that each shared zone or starting deck can hold."""

    def __init__(self, game: Checked, report: Report) -> None:
        self.game, self.report = game, report
        self.most: dict[Zone, int] = {zone: zone.at_first.bit_count() for zone in game.zones.values()}
        self.taken: dict[Zone, int] = dict.fromkeys(self.most, 0)
        settling = walk(game.settling)
        # One of each is enough to tell which zones may have been filled between effects.
        self.settling: list[Statement] = [
            *{each.to.zone: each for each in settling if isinstance(each, MoveCards)}.values()
        ]
        self.settling += [each for each in settling if isinstance(each, Act)][:1]

    def deal(self, body: Body, times: int) -> None:
        for statement in body:
            match statement:
                case Group():
                    self.deal(statement.body, times)
                case If(Const(holds)):
                    self.deal(statement.body if holds else statement.otherwise, times)
                case ForEach(members=Const(among)):
                    self.deal(statement.body, times * among.bit_count())
                case ForEach(members=Now(NowOp.EVERYONE)):
                    self.deal(statement.body, times * self.game.players)
                case Repeat(Const(count) as limit) if limit.type.kind == "number":
                    self.deal(statement.body, times * max(0, count))
                case MoveCards():
                    self._move(statement, times)
                case _:
                    inner = walk((statement,))
                    inner += self.settling if any(isinstance(each, Settle) for each in inner) else ()
                    anything = any(isinstance(each, Act | TakeTurns) for each in inner)
                    filled = [each.to.zone for each in inner if isinstance(each, MoveCards)]
                    for zone in self.most if anything else filled:
                        self._fill(zone)

    def _fill(self, zone: Zone) -> None:
        self.most[zone], self.taken[zone] = len(self.game.deck.names), 0

    def _move(self, move: MoveCards, times: int) -> None:
        match move.cards:
            case PartOf(PartOp.TOP | PartOp.BOTTOM, Pile(zone), amount) | Random(Pile(zone), amount) if (
                zone.owner == "shared" or zone.dealt
            ):
                self.taken[zone] += max(0, terms.known(amount) or 0) * times
                if self.taken[zone] > self.most[zone]:
                    problem = (
                        f"with {self.game.players} players this deals {self.taken[zone]} cards in all, "
                        f'and "{zone.name}" has {self.most[zone]}'
                    )
                    self.report.warn(move.span, "short-deck", problem, "deal fewer, or add cards")
                    self.taken[zone] = -(10**9)
        self._fill(move.to.zone)
