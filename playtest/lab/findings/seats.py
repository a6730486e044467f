"""What a report says of the seats: first their payoffs, where the game has them, and then their wins."""

from dataclasses import dataclass

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.report import About, Fairness, PayoffGap, Playtest, Tried
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import Voice

# A playtest asks about five things, and its reader would take up whichever looked odd.
FIRM = stats.ALPHA / 5


@dataclass(frozen=True)
class _Lead:
    leader: str
    by: str  # the figures, to follow the leader's name
    figures: str  # the same, as a clause of their own
    gap: Figure


def seats(report: Playtest, voice: Voice) -> str:
    opening = names.with_these(report.game)
    if report.payoffs:
        return f"{opening}, {_paid(report, voice)} {_wins_beside_payoffs(report)}".rstrip()
    if report.fairness is None:
        return f"{opening}, {_shared(report)}"
    fair = report.fairness
    best, worst = (names.side(report.game, index) for index in (fair.best, fair.worst))
    most, fewest = (words.percent(report.win_rates[index]) for index in (fair.best, fair.worst))
    lead = _Lead(best, f"winning {most} of games to {worst}'s {fewest}", win_rates(report), Figure(fair.gap, "points"))
    return f"{opening}, {_gap(report.game, fair, lead, voice)}"


def in_brief(report: Playtest) -> str:
    """The figures that the finding leads with, as a clause."""
    if report.payoffs:
        return averages(report) if report.payoff_gap else _paid_alike(report)
    return win_rates(report) if report.fairness else _shared(report).removesuffix(".").partition(". ")[0]


def _paid_alike(report: Playtest) -> str:
    paid, stand_in = report.payoffs[0], report.game.payoff_is
    average = Figure(stats.negated(paid) if stand_in == "minus score" else paid, "number")
    return f"the {'score' if stand_in else 'payoff'} averages {average} a game"


def what_payoff_is(game: About) -> str:
    """Empty unless the score stands in for the payoff."""
    if game.payoff_is is None:
        return ""
    payoff = "the score" if game.payoff_is == "score" else "the score with a minus sign, so that more is better"
    return f'The player cannot lose this game, so the report goes by points. Its "payoff" is {payoff}.'


def win_rates(report: Playtest | Tried) -> str:
    assert report.fairness
    ends = report.fairness.best, report.fairness.worst
    best, worst = (names.side(report.game, index) for index in ends)
    most, fewest = (words.percent(report.win_rates[index]) for index in ends)
    return f"{best} wins {most} of games and {worst} wins {fewest}"


def averages(report: Playtest | Tried) -> str:
    assert report.payoff_gap
    ends = report.payoff_gap.best, report.payoff_gap.worst
    best, worst = (payee(report, seat) for seat in ends)
    most, least = (Figure(report.payoffs[seat], "change").value for seat in ends)
    return f"the payoff averages {most} a game for {best} and {least} for {worst}"


def payee(report: Playtest | Tried, seat: int) -> str:
    teams = report.game.teams
    shared = teams and all(each == report.payoffs[at % teams] for at, each in enumerate(report.payoffs))
    return names.side(report.game, seat % teams) if shared else names.player(report.game, seat)


def _paid(report: Playtest, voice: Voice) -> str:
    gap = report.payoff_gap
    if gap is None:
        return f"{_paid_alike(report)}."
    best, worst = (payee(report, seat) for seat in (gap.best, gap.worst))
    most, least = (Figure(report.payoffs[seat], "change").value for seat in (gap.best, gap.worst))
    by = f"with an average payoff of {most} a game to {worst}'s {least}"
    return _gap(report.game, gap, _Lead(best, by, averages(report), Figure(gap.gap, "change")), voice)


def _gap(game: About, found: Fairness | PayoffGap, lead: _Lead, voice: Voice) -> str:
    if not found.clear:
        more = words.settling(found.more_games, voice)
        return f"there is no clear difference between the seats: {lead.figures}. {more}"
    if len(set(game.seats)) > 1:
        return f"{lead.figures}. But different players sat there, so it may not be the seat."
    if found.p_value < FIRM:
        return f"{lead.leader} has an advantage, {lead.by}: a gap of {lead.gap}."
    return (
        f"{lead.leader} may have an advantage, {lead.by}. Luck alone gives even seats such a gap in about 1 playtest "
        f"in {round(1 / found.p_value)}, so {voice.to_deal_afresh} before you believe it."
    )


def _wins_beside_payoffs(report: Playtest) -> str:
    fair, paid = report.fairness, report.payoff_gap
    if report.game.payoff_is:
        return what_payoff_is(report.game)
    if fair is None:
        return words.sentence(_shared(report)) if report.won or report.shared_losses else ""
    if fair.clear and paid and paid.clear and fair.best == paid.worst:
        return f"Counting wins would mislead, since they differ in size: {win_rates(report)}."
    doubt = "" if fair.p_value < FIRM else ", which may be luck"
    return f"Counting only wins, whatever their size, {win_rates(report)}{doubt}."


def _shared(report: Playtest) -> str:
    if not report.won:
        return "no game was won. That does not show that it cannot be."
    who = "the player wins" if report.game.players == 1 else "the players win together in"
    return f"{who} {Figure(report.win_rates[0], 'rate')} of games."
