"""Which moves stand out from the rest, once it is allowed for that the best of many always looks good."""

from collections.abc import Sequence
from dataclasses import replace

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.measures.estimates import FEW_PLAYS
from cardwright.playtest.lab.report import Playtest, Swing
from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure

_WORTH_SAYING = 0.05  # of the chance of winning
_MOST_RIVALS = 2


def label(swing: Swing) -> str:
    """For a table."""
    card = _card(swing)
    return f"{card} ({swing.rule})" if card else swing.rule


def csv_label(swing: Swing) -> str:
    return swing.rule if swing.card in ("", swing.rule) else f"{swing.card} as {swing.rule}"


def phrase(swing: Swing) -> str:
    card = _card(swing)
    return f'"{swing.rule}" with {card}' if card else f'"{swing.rule}"'


def _card(swing: Swing) -> str:
    name = swing.card_name or swing.card
    return "" if name == swing.rule else name


def _ranked(report: Playtest) -> list[Swing]:
    return [each for each in report.swings if each.swing.n >= FEW_PLAYS]


def careful(report: Playtest, swing: Swing) -> Estimate:
    """Plays in one game are alike, so they count for no more than the games do."""
    return stats.from_at_most(swing.swing, report.games)


def _differs(report: Playtest, swing: Swing, other: Estimate) -> bool:
    return stats.unpaired(other, careful(report, swing)).p_value * len(_ranked(report)) < stats.ALPHA


def is_clear(report: Playtest, swing: Swing) -> bool:
    """Whether the move helps or harms at all."""
    return swing.swing.n >= FEW_PLAYS and _differs(report, swing, replace(swing.swing, value=0, low=0, high=0))


def standing_out(report: Playtest) -> list[Swing]:
    """The best move, if it clearly helps, and by clearly more than the others do; then those that may be as good."""
    if report.payoffs and any(each.moves == "bluffs" for each in report.underrated):
        return []  # staying in a hand always raises the chance of winning it, whatever that costs
    ranked = _ranked(report)
    best = next((each for each in ranked if is_clear(report, each)), None)
    if best is None or (best.swing.value or 0) < _WORTH_SAYING:
        return []
    others = [each for each in ranked if each is not best]
    usual = _average(report, others)
    if others and not (_differs(report, best, usual) and (usual.value or 0) < (best.swing.value or 0)):
        return []
    return [best, *(each for each in others if not _differs(report, best, careful(report, each)))]


def _average(report: Playtest, swings: Sequence[Swing]) -> Estimate:
    return stats.pooled([careful(report, each) for each in swings])


def singled_out(report: Playtest) -> Swing | None:
    """The move that the finding names as standing out."""
    found = standing_out(report)
    return found[0] if 0 < len(found) <= 1 + _MOST_RIVALS else None


def finding(report: Playtest) -> str:
    if not (found := standing_out(report)):
        return ""
    best, *near = found
    who, rise = names.these(report.game), Figure(best.swing, "points")
    text = f"The move that stood out for {who} was {phrase(best)}: it raised their estimated chance of winning by "
    text += f"{rise}."
    if len(near) > _MOST_RIVALS:
        text = f"No one move stood out for {who}. {phrase(best)} raised their estimated chance of winning by {rise}, "
        text += f"but {len(near)} other moves may do as much."
    elif near:
        text += f" {words.some(map(phrase, near), 'or')} may do as much."
    return f"{text} That counts wins, not payoffs." if report.payoffs else text
