"""The tables of a comparison."""

from collections.abc import Iterator
from dataclasses import replace

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.findings.cards import by_worth
from cardwright.playtest.lab.findings.comparison import TROUBLES, by_payoffs, difference, moved
from cardwright.playtest.lab.findings.seats import payee
from cardwright.playtest.lab.measures.paired import worded
from cardwright.playtest.lab.report import About, Change, Comparison, RuleChange, Tried
from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice
from cardwright.playtest.render.card_tables import sweep_table
from cardwright.playtest.render.tables import Cell, Labels, Sheet, Table, worth_showing

_GAP_COLUMNS = ("Settings", "Gap", "Favoured", "Note")
_CLOSEST, _NEAR = "CLOSEST", "may be as close"


def comparison_sheet(report: Comparison, voice: Voice = COMMANDS) -> Sheet:
    base = report.baseline
    title, tables = {
        "pair": (" against ".join(each.name for each in (base, *report.variants[:1])), _pair(report)),
        "each-rule": (f"{base.game.title} without each rule", _each_rule(report)),
        "sweep": (f"{base.game.title} with other settings", _sweep(report)),
    }[report.mode]
    seeds = [each.game.seed for each in report.variants if each.game.seed != base.game.seed]
    dealt = f" and then {seeds[0]}" if seeds else " for all"
    return Sheet(
        title,
        f"{words.counted(report.games, 'game')} each, {words.setting_out(base.game, voice)}{dealt}",
        [finding.text for finding in report.findings],
        worth_showing(tables),
        report.caveat,
    )


def _verdict(change: Change) -> str:
    return "clear" if change.clear else "maybe" if change.p_value < stats.ALPHA else "no clear difference"


def _allowance(report: Comparison) -> str:
    return (
        f'"Clear" allows for the {report.comparisons:,} comparisons made here, of which luck alone would move some; '
        '"maybe" would count only if it were the one thing tested.'
    )


def _pair(report: Comparison) -> Iterator[Table]:
    [other] = report.variants
    edits: list[tuple[Cell, ...]] = []
    subjects: list[RuleChange] = []
    for each in other.differences:
        name = f'{each.kind} "{each.name}"'
        lines = [*((name, "was", line) for line in each.removed), *((name, "now", line) for line in each.added)]
        edits += lines if each.change in ("changed", "reworded") else [(name, each.change, "")]
        subjects += [each] * (len(edits) - len(subjects))
    yield Table("differences", "Which rules differ", ("Rule", "Change", "Line"), edits, subjects=subjects)
    columns = ("Measure", "Before", "After", "Difference", "Verdict")
    note = f"Before is {report.baseline.name}, and after is {other.name}. {_allowance(report)}"
    game, changes = other.game, sorted(other.changes, key=lambda each: not each.measure.startswith("payoff:"))
    rates, means = ([_row(each, game) for each in changes if each.is_rate == kind] for kind in (True, False))
    labels: Labels = {("Measure", words.sentence(worded(each, game))): words.sentence(each.name) for each in changes}
    plotted = 3 if any(each.is_rate and each.p_value < stats.ALPHA for each in changes) else None
    results = Table("results", "What moved: results", columns, rates, plotted=plotted, mark=0, labels=labels)
    averages = Table("pace", "What moved: averages", columns, means, labels=labels)
    paid = any(each.measure.startswith("payoff:") for each in changes)
    first, second = (averages, results) if paid else (results, averages)
    yield from (replace(first, note=note), second)


def _row(change: Change, game: About) -> tuple[Cell, ...]:
    before, after = (Figure(each, "rate" if change.is_rate else "number") for each in (change.before, change.after))
    return words.sentence(worded(change, game)), before, after, difference(change), _verdict(change)


def _size(change: Change) -> Figure:
    """The change's interval on the scale of its size, turned so that the change counts upwards."""
    found = change.difference
    if not found.value or found.low is None or found.high is None:
        return Figure(Estimate(change.size, None, None, found.n), "number")
    low, high = sorted(end * change.size / found.value for end in (found.low, found.high))
    return Figure(replace(found, value=change.size, low=low, high=high), "number")


def _each_rule(report: Comparison) -> Iterator[Table]:
    rows = [
        (each.name, _size(biggest), *(("", "no difference") if each.identical else _biggest(each)))
        for each in report.variants
        if each.status == "played" and (biggest := each.biggest)
    ]
    note = (
        "Size puts all measures on one scale: 1 is as much as one game usually differs from the average, and 0.2 is "
        f"small. {_allowance(report)}"
    )
    yield Table(
        "ranking",
        "What changed in these games",
        ("Without", "Size", "Biggest change", "Verdict"),
        rows,
        note,
        plotted=1,
    )
    yield _broken(report, "Rules without which something went wrong", "Without")


def _broken(report: Comparison, title: str, heading: str) -> Table:
    rows = [(each.name, TROUBLES[each.status], each.problem) for each in report.variants if each.problem]
    return Table("broken", title, (heading, "The game", "Why"), rows)


def _sweep(report: Comparison) -> Iterator[Table]:
    game, played = report.baseline.game, [each for each in report.variants if 2 * each.unfinished < each.games]
    sides = range(min((each.game.sides for each in played), default=0))
    wins = {f"{words.sentence(names.side(game, side))} wins": names.numbered(game, side) for side in sides}
    rates: list[tuple[Cell, ...]] = [
        (each.name, *(Figure(each.win_rates[side], "rate") for side in sides)) for each in played
    ]
    if by_worth(report):  # the seats' gaps are then given, and no value is marked by them
        yield sweep_table(report)
        played = [replace(each, fairest=False, near_fairest=False) for each in played]
        played = [replace(each, evenest_payoffs=False, near_evenest_payoffs=False) for each in played]
    if by_payoffs(report):
        yield _payoff_gaps(played)
    yield _win_gaps(played)
    labels: Labels = {(column, None): f"{words.sentence(side)} wins" for column, side in wins.items()}
    yield Table("results", "Who wins", ("Settings", *wins), rates, plotted=1, labels=labels)
    rows = [(each.name, Figure(each.length, "number"), *_biggest(each)) for each in played]
    note = f"Changes are from the game as it is. {_allowance(report)}"
    yield Table("changes", "What else moved", ("Settings", "Moves a game", "Biggest change", "Verdict"), rows, note)
    yield _broken(report, "Settings that break the game", "Settings")


def _payoff_gaps(played: list[Tried]) -> Table:
    rows = [
        (
            each.name,
            Figure(paid.gap, "change"),
            payee(each, paid.best) if paid.clear else "none clearly",
            _mark(each.evenest_payoffs, each.near_evenest_payoffs),
        )
        for each in played
        if (paid := each.payoff_gap)
    ]
    note = "The gap is how much more the best seat was paid than the worst, on average."
    return Table("payoffs", "Gap in payoffs", _GAP_COLUMNS, rows, note, plotted=1, mark=0)


def _win_gaps(played: list[Tried]) -> Table:
    rows = []
    labels: dict[tuple[str, str | None], str] = {("Note", _CLOSEST): "FAIREST", ("Note", _NEAR): "may be as fair"}
    for each in played:
        if fair := each.fairness:
            best = names.side(each.game, fair.best)
            labels["Favoured", best] = names.numbered(each.game, fair.best)
            mark = _mark(each.fairest, each.near_fairest)
            rows.append((each.name, Figure(fair.gap, "points"), best if fair.clear else "none clearly", mark))
    note = "The gap is how much more often the best seat won than the worst."
    return Table("fairness", "Gap in wins", _GAP_COLUMNS, rows, note, plotted=1, mark=0, labels=labels)


def _mark(closest: bool, near: bool) -> str:
    return _CLOSEST if closest else _NEAR if near else ""


def _biggest(tried: Tried) -> tuple[str, str]:
    if tried.identical:
        return "", "no difference" if tried.differences else "the game as it is"
    return (moved(tried.biggest, tried.game), _verdict(tried.biggest)) if tried.biggest else ("", "")
