"""A playtest in a few plain sentences, the most pressing first."""

from collections.abc import Iterator

from cardwright.playtest.lab import blind_spots, names, stats, swings, words
from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.remarks import Cause, Remark
from cardwright.playtest.lab.report import Playtest
from cardwright.playtest.lab.seat_findings import seats
from cardwright.playtest.lab.skill_findings import skill
from cardwright.playtest.lab.voice import COMMANDS, Voice
from cardwright.playtest.runs.jobs import Order

_MANY_TIES = 0.2
_MOST_FAULTS = 3


def remarks(report: Playtest, order: Order, voice: Voice = COMMANDS) -> list[Remark]:
    found = list(_troubles(report, order))
    if report.length.n:
        found += [
            Remark("fairness", seats(report, voice)),
            Remark("ties", _ties(report)),
            Remark("skill", skill(report), tuple(report.ladder.resignations if report.ladder else ())),
            *blind_spots.warnings(report.underrated),
            Remark("swing", swings.finding(report), tuple(swings.standing_out(report)[:1])),
            Remark("length", _length(report)),
        ]
    if not mostly_failed(report):
        found += _rules(report)
    return [each for each in found if each.text]


def mostly_failed(report: Playtest) -> bool:
    """Then a rule may be idle only because games broke off before its time."""
    return 2 * report.faulted > report.games


def _troubles(report: Playtest, order: Order) -> Iterator[Remark]:
    if report.interrupted:
        done = f"{report.games:,} of {words.counted(order.games, 'game')}"
        left = "The skill ladder is left out." if report.games == order.games else "These are the finished ones."
        yield Remark("interrupted", f"Stopped after {done}. {left}")
    for each in report.faults[:_MOST_FAULTS]:
        yield Remark("fault", f"{words.sentence(words.failure(each))}.", (each,))
    if mostly_failed(report):
        left = "The figures are of the few games that got past it" if report.length.n else "No game got to its end"
        yield Remark("mend-first", f"{left}, so mend what failed and test again before you judge the rules.")
    if report.unfinished:
        limit = order.version.game.rules.move_limit
        text = f"{report.unfinished:,} of {words.counted(report.games, 'game')} never ended, and stopped at the limit"
        text += f" of {limit:,} moves. Is an ending missing, or out of reach for {names.these(report.game)}?"
        yield Remark("unfinished", text, (Cause.ENDINGS,))


def _ties(report: Playtest) -> str:
    if report.ties < _MANY_TIES * report.games:
        return ""
    share = Figure(stats.rate(report.ties, report.games), "rate")
    return f"{names.with_these(report.game)}, {share} of games are ties."


def _length(report: Playtest) -> str:
    text = f"{names.with_these(report.game)}, a game lasts about "
    text += words.counted(round(report.length.value or 0), "move")
    if not report.choices.value:
        return f"{text}, and nobody ever had a real choice."
    text += f", {report.choices.value:,.0f} of them with a real choice."
    if report.lead and report.lead.comebacks.n and report.lead.changes.value:
        text += f" In {words.percent(report.lead.comebacks)} of their games the winner was behind half way."
    return text


def _rules(report: Playtest) -> Iterator[Remark]:
    who = names.these(report.game)
    if idle := [rule for rule in report.rules if rule.status.startswith("never")]:
        declined = [rule.title for rule in idle if rule.status == "never chosen"]
        unseen = [rule.title for rule in idle if rule.status != "never chosen"]
        said = [f"{words.titled(unseen)} never came up"] if unseen else []
        said += [f"nobody chose {words.titled(declined, 'or')} when they could"] if declined else []
        text = f"In {words.counted(report.sampled, 'game')} played by {who}, {', and '.join(said)}. "
        text += f"{'It' if len(idle) == 1 else 'They'} may well matter with other players."
        yield Remark("never-mattered", text, (*unseen, *declined))
    if always := [rule.title for rule in report.rules if rule.status == "nearly always taken"]:
        text = f"{words.sentence(who)} nearly always chose {words.titled(always)} when they could. "
        yield Remark("always-taken", f"{text}See whether people find a reason not to.", tuple(always))
