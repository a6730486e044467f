"""Warnings of rules that give away hidden cards."""

from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed.effects import Reveal, Store, Tell
from cardwright.dsl.typed.nodes import Act, Choose
from cardwright.dsl.typed.terms import Pile
from cardwright.dsl.typed.types import Var, Zone


def warn_of_leaks(survey: Survey, report: Report) -> None:
    _moves(survey, report)
    for action in survey.game.actions:
        for condition in action.answering.decline.conditions if action.answering else ():
            fix = "write it as `only if`: then the player is asked either way"
            _warn(report, condition.spans[0], next(survey.secrets_read(condition.term), None), "who is asked", fix)
    shown: set[tuple[Rule | None, Zone]] = set()
    for site in survey.sites:
        statement = site.statement
        if isinstance(statement, Reveal | Tell):
            cards = statement.pile if isinstance(statement, Tell) else statement.cards
            shown |= {(site.rule, origin.zone) for origin in survey.origins(cards)}
        elif isinstance(statement, Store) and not statement.track.secret:
            read = survey.secrets_read(statement.value) if statement.track.type.kind != "cards" else ()
            pile = next((pile for pile in read if (site.rule, pile.zone) not in shown), None)
            fix = "make the track `secret`, or `reveal` the cards first"
            _warn(report, statement.span, pile, f'everyone sees the track "{statement.track.name}", which', fix)
        elif isinstance(statement, Choose | Act) and site.guard is not None:
            pile = next((z for z in survey.secrets_read(site.guard) if (site.rule, z.zone) not in shown), None)
            _warn(report, statement.span, pile, "whether this is asked", "ask either way, or `reveal` the cards first")


def _moves(survey: Survey, report: Report) -> None:
    """A player is shown their legal moves, so these may depend only on what that player sees."""
    revealed = {(site.rule, z.zone) for effect, site in survey.effects(Reveal) for z in survey.origins(effect.cards)}
    for option in survey.options:
        read = [(term, pick.span) for pick in option.picks for term in (pick.pool, pick.source, pick.most) if term]
        read += [(condition.term, condition.spans[0]) for condition in option.conditions]
        for term, span in read:
            unseen = (pile for pile in survey.secrets_read(term) if not _sees(survey, pile, option.me))
            pile = next((z for z in unseen if (option.rule, z.zone) not in revealed), None)
            if pile is not None and pile.zone.played_from and not survey.is_anothers(pile, option.me):
                problem = f'players choose from their "{pile.zone.name}", and no rule lets them see it'
                report.warn(pile.zone.span, "leak", problem, "add `use hidden hands`, or pick `a position in` it")
                continue
            _warn(report, span, pile, "the list of a player's moves", "pick `a position in` the zone, or use `random`")


def _sees(survey: Survey, pile: Pile, me: Var) -> bool:
    return ("others" if survey.is_anothers(pile, me) else "owner") in survey.sight[pile.zone]


def _warn(report: Report, span: Span, pile: Pile | None, what: str, fix: str) -> None:
    if pile is not None:
        report.warn(span, "leak", f'{what} gives away hidden cards in "{pile.zone.name}"', fix)
