"""Warnings of rules that give away hidden cards."""

from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed.nodes import Act, Choose, Effect, Term, Var, Zone


def warn_of_leaks(survey: Survey, report: Report) -> None:
    _moves(survey, report)
    for action in survey.game.actions:
        for condition in action.answering.decline.conditions if action.answering else ():
            fix = "write it as `only if`: then the player is asked either way"
            _warn(report, condition.spans[0], next(survey.secrets_read(condition.term), None), "who is asked", fix)
    shown: set[tuple[Rule | None, Zone]] = set()
    for site in survey.sites:
        statement = site.statement
        if isinstance(statement, Effect) and statement.op in ("reveal", "tell"):
            cards = statement.args[statement.op == "tell"]
            shown |= {(site.rule, origin.data) for origin in survey.origins(cards)}
        elif isinstance(statement, Effect) and statement.op == "store" and not statement.data.secret:
            read = survey.secrets_read(statement.args[0]) if statement.data.type.kind != "cards" else ()
            zone = next((zone for zone in read if (site.rule, zone.data) not in shown), None)
            fix = "make the track `secret`, or `reveal` the cards first"
            _warn(report, statement.span, zone, f'everyone sees the track "{statement.data.name}", which', fix)
        elif isinstance(statement, Choose | Act) and site.guard is not None:
            zone = next((z for z in survey.secrets_read(site.guard) if (site.rule, z.data) not in shown), None)
            _warn(report, statement.span, zone, "whether this is asked", "ask either way, or `reveal` the cards first")


def _moves(survey: Survey, report: Report) -> None:
    """A player is shown their legal moves, so these may depend only on what that player sees."""
    revealed = {
        (site.rule, z.data) for effect, site in survey.effects("reveal") for z in survey.origins(effect.args[0])
    }
    for option in survey.options:
        read = [(term, pick.span) for pick in option.picks for term in (pick.pool, pick.source, pick.most) if term]
        read += [(condition.term, condition.spans[0]) for condition in option.conditions]
        for term, span in read:
            unseen = (zone for zone in survey.secrets_read(term) if not _sees(survey, zone, option.me))
            zone = next((z for z in unseen if (option.rule, z.data) not in revealed), None)
            if zone is not None and zone.data.played_from and not survey.is_anothers(zone, option.me):
                problem = f'players choose from their "{zone.data.name}", and no rule lets them see it'
                report.warn(zone.data.span, "leak", problem, "add `use hidden hands`, or pick `a position in` it")
                continue
            _warn(report, span, zone, "the list of a player's moves", "pick `a position in` the zone, or use `random`")


def _sees(survey: Survey, zone: Term, me: Var) -> bool:
    return ("others" if survey.is_anothers(zone, me) else "owner") in survey.sight[zone.data]


def _warn(report: Report, span: Span, zone: Term | None, what: str, fix: str) -> None:
    if zone is not None:
        report.warn(span, "leak", f'{what} gives away hidden cards in "{zone.data.name}"', fix)
