"""Warnings about a design that is well formed but probably not what was meant."""

from collections.abc import Iterator
from contextlib import suppress

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.lint import card_lines, card_play
from cardwright.dsl.lint.card_findings import Finding, warn_of
from cardwright.dsl.lint.card_texts import Texts
from cardwright.dsl.lint.default_deck import warn_of_default_deck
from cardwright.dsl.lint.leaks import warn_of_leaks
from cardwright.dsl.lint.named import reached
from cardwright.dsl.lint.never_fires import warn_of_idle_rules
from cardwright.dsl.lint.precedence import warn_of_precedence
from cardwright.dsl.lint.short_deck import warn_of_short_decks
from cardwright.dsl.lint.spelled_out import warn_of_spelled_settings
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.lint.whereabouts import TooLong, Whereabouts
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.effects import Eliminate, Verdict
from cardwright.dsl.typed.nodes import (
    Checked,
)
from cardwright.dsl.typed.terms import Const


def warn_of_design(game: Checked, report: Report) -> None:
    survey = Survey(game)
    warn_of_idle_rules(survey, report)
    _unused(game.merged, game.used, report)
    _unplayable(survey, report)
    warn_of_spelled_settings(game.merged, report)
    warn_of(_of_cards(survey), report)
    warn_of_leaks(survey, report)
    warn_of_precedence(game.merged, report)
    warn_of_short_decks(game, report)
    warn_of_default_deck(game, report)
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
