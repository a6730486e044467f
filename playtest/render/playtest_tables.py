"""The tables of a playtest."""

from dataclasses import replace

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.findings import swings
from cardwright.playtest.lab.findings.playtest import mostly_failed
from cardwright.playtest.lab.measures import card_rows, ladder
from cardwright.playtest.lab.measures.estimates import FEW_PLAYS
from cardwright.playtest.lab.report import Count, Playtest, RuleStatus, RuleUse, Swing
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice
from cardwright.playtest.render.card_tables import card_table
from cardwright.playtest.render.tables import Cell, Labels, Sheet, Table, side_by_side, worth_showing

_NOTES: dict[RuleStatus, str] = {
    "used": "",
    "never possible": "not possible in these games",
    "never chosen": "not chosen in these games",
    "never applied": "not applied in these games",
}
_NOTE_LABELS: Labels = {("Note", note): status for status, note in _NOTES.items() if note}


def playtest_sheet(report: Playtest, voice: Voice = COMMANDS) -> Sheet:
    """People read the stronger players' games, with the others' beside them. Programs find the experts' apart."""
    sheet = _both_kinds(report, voice)
    filed = sheet.for_programs or sheet
    shown = [each for each in sheet.tables if not (each.key == "swings" and card_rows.replaces_swings(report))]
    early = report.card_games and report.card_games.own_cards and report.card_games.games
    at = sum(each.key in ("payoffs", "results") if early else each.key != "ladder" for each in shown)
    shown[at:at] = worth_showing([card_table(report)] if report.games else [])
    filed = replace(filed, tables=[*filed.tables, *worth_showing([card_table(report, for_programs=True)])])
    return replace(sheet, tables=shown, for_programs=filed)


def _both_kinds(report: Playtest, voice: Voice) -> Sheet:
    alone = _sheet(report, voice)
    leader, other = report.by_strength
    if other is None:
        return alone
    experts = other if leader is report else leader
    said = [(number, finding.text) for number, finding in enumerate(experts.findings, 1)]
    filed = [Table("findings", "", ("Finding", ""), said), *_sheet(experts, voice).tables]
    filed = [*alone.tables, *(replace(table, key=f"expert_{table.key}") for table in filed)]
    kinds = names.kind(leader.game), names.kind(other.game)
    theirs = {table.key: table for table in _tables(_with_rows_of(other, leader), voice)}
    tables = [
        _ladder(report, experts) if table.key == "ladder" else side_by_side(table, theirs.get(table.key, table), kinds)
        for table in _tables(_with_rows_of(leader, other), voice)
    ]
    played = " and ".join(_played(each, voice) for each in (leader, other))
    return Sheet(
        alone.title,
        f"{played}, {words.setting_out(report.game, voice, seated=False)}",
        [finding.text for finding in leader.findings],
        worth_showing(tables),
        f"{report.caveat} Counts, notes and bars are of the {kinds[0]}' games.",
        replace(alone, tables=filed),
    )


def _with_rows_of(report: Playtest, other: Playtest) -> Playtest:
    """An ending that only the others reached has a row too, with its share of none."""
    reached = {each.name for each in report.endings}
    more = [Count(each.name, 0, stats.rate(0, report.games)) for each in other.endings if each.name not in reached]
    return replace(report, endings=[*report.endings, *more])


def _played(report: Playtest, voice: Voice) -> str:
    seat = report.game.seats[0]
    exactly = "" if seat in voice.seated else f" ({seat})"
    return f"{words.counted(report.games, 'game')} between {names.kind(report.game)}{exactly}"


def _sheet(report: Playtest, voice: Voice) -> Sheet:
    return Sheet(
        f"Playtest of {report.game.title}",
        f"{words.counted(report.games, 'game')}, {words.setting_out(report.game, voice)}",
        [finding.text for finding in report.findings],
        worth_showing(_tables(report, voice)) if report.games else [],
        report.caveat,
    )


def _tables(report: Playtest, voice: Voice) -> list[Table]:
    results = [_payoffs(report), _results(report), _endings(report), _faults(report, voice), _pace(report)]
    if report.faulted == report.games and not report.decisions:
        return results
    return [*results, _choices(report), _automatic(report, voice), _swings(report), _ladder(report)]


def _seats(report: Playtest) -> dict[str, str]:
    """By what each seat is called, its label in CSV."""
    game, found = report.game, {}
    for seat in range(game.players):
        who = [game.seats[seat]] if len(set(game.seats)) > 1 else []
        team = [names.side(game, seat % game.teams).removeprefix("the ")] if game.teams > 1 else []
        number = [names.numbered(game, seat % game.teams)] if game.teams else []
        found[_noted(words.sentence(names.player(game, seat)), team + who)] = _noted(f"Seat {seat}", number + who)
    return found


def _noted(name: str, notes: list[str]) -> str:
    return f"{name} ({', '.join(notes)})" if notes else name


def _results(report: Playtest) -> Table:
    seats = _seats(report)
    rows: list[tuple[Cell, ...]] = [
        (f"{seat} wins", count, Figure(rate, "rate"))
        for seat, count, rate in zip(seats, report.wins, report.win_rates, strict=True)
    ]
    others = [each for each in report.other_results if each.games or each.name in ("tie", "unfinished")]
    rows += [(words.sentence(each.name), each.games, Figure(each.rate, "rate")) for each in others]
    note = "Players are named by where they sit, in order round the table." if report.game.players > 2 else ""
    labels: Labels = {("Result", f"{seat} wins"): f"{label} wins" for seat, label in seats.items()}
    return Table("results", "Who wins", ("Result", "Games", "Share"), rows, note, plotted=2, labels=labels, compared=2)


def _payoffs(report: Playtest) -> Table:
    seats = _seats(report)
    rows = [(seat, Figure(each, "change")) for seat, each in zip(seats, report.payoffs, strict=False) if each.n]
    labels: Labels = {("Player", seat): label for seat, label in seats.items()}
    # The bars are scaled to fill the chart, so those of mere noise would look like a gulf.
    plotted = 1 if report.payoff_gap and report.payoff_gap.clear else None
    return Table("payoffs", "Payoffs", ("Player", "Average"), rows, plotted=plotted, mark=0, labels=labels, compared=1)


def _endings(report: Playtest) -> Table:
    rows = [(each.name, each.games, Figure(each.rate, "rate")) for each in report.endings]
    titles = [each.name for each in report.endings]
    return Table("endings", "How games end", ("Ending", "Games", "Share"), rows, plotted=2, subjects=titles, compared=2)


def _faults(report: Playtest, voice: Voice) -> Table:
    rows = [
        (each.rule or "", each.games, f"{place}: {each.message}")
        for each in report.faults
        for place in [f"{each.file}:{each.line}" if voice.whole_paths else words.place(each)]
    ]
    return Table("faults", "Rules that failed", ("Rule", "Games", "What went wrong"), rows, subjects=report.faults)


def _pace(report: Playtest) -> Table:
    figures = {"Moves a game": Figure(report.length, "number")}
    if report.turns.value:
        figures["Turns a game"] = Figure(report.turns, "number")
        figures["Real choices a turn"] = Figure(report.choices_a_turn, "number")
    figures["Real choices a game"] = Figure(report.choices, "number")
    span = f"From {report.shortest} to" if report.shortest != report.longest else "Always"
    note = f"{span} {words.counted(report.longest or 0, 'move')}. A real choice has more than one legal move."
    if report.lead:
        figures["Lead changes a game"] = Figure(report.lead.changes, "number")
        figures["Comebacks"] = Figure(report.lead.comebacks, "rate")
        note += f" The lead goes by {report.lead.measure}; in a comeback, the winner was behind half way."
    rows = [(name, figure) for name, figure in figures.items() if figure.estimate.n]
    return Table("pace", "Length and pace", ("Measure", "Average"), rows, note, compared=1)


def _remark(rule: RuleUse) -> str:
    return _NOTES.get(rule.status, rule.status)


def _sample(report: Playtest) -> str:
    counted = f" Counted in {report.sampled:,} of the games." if report.sampled < report.games else ""
    return counted + (" Most games broke off, so a rule may never have had its time." if mostly_failed(report) else "")


def _choices(report: Playtest) -> Table:
    rules = sorted((rule for rule in report.rules if rule.is_choice), key=lambda rule: -(rule.taken.value or 0))
    rows = [(rule.title, rule.possible, rule.chosen, Figure(rule.taken, "rate"), _remark(rule)) for rule in rules]
    note = f"Taken is how often {names.these(report.game)} chose a rule when they could, and had something else to do."
    columns = ("Rule", "Possible", "Chosen", "Taken", "Note")
    note, titles = note + _sample(report), [rule.title for rule in rules]
    return Table(
        "choices",
        "Rules that players choose",
        columns,
        rows,
        note,
        plotted=3,
        subjects=titles,
        labels=_NOTE_LABELS,
        compared=3,
    )


def _automatic(report: Playtest, voice: Voice) -> Table:
    rows = [
        (rule.title, rule.fired, rule.barred, Figure(rule.games_used, "rate"), _remark(rule))
        for rule in report.rules
        if not rule.is_choice or rule.barred
    ]
    note = f"A rule that only shows cards or changes a value is not measured; {voice.to_test_rules}."
    columns = ("Rule", "Acted", "Barred a move", "Games where it came up", "Note")
    labels = {**_NOTE_LABELS, (columns[3], None): "Games where it mattered"}
    note, titles = note + _sample(report), [row[0] for row in rows]
    return Table(
        "automatic",
        "Rules that act by themselves",
        columns,
        rows,
        note,
        plotted=3,
        subjects=titles,
        labels=labels,
        compared=3,
    )


def _swings(report: Playtest) -> Table:
    rows = [
        (swings.label(each), each.swing.n, Figure(each.swing, "points"), _doubt(report, each)) for each in report.swings
    ]
    note = (
        "The player's estimated chance of winning just after the move, less the same with some other card and a "
        "random move, in percentage points (pts). It describes the moments when bots chose the move, and is no proof "
        "that the card wins games: to test that, change the card and compare."
    )
    note += " It counts wins, not payoffs." if report.payoffs else ""
    columns, plotted = ("Play", "Times", "Swing", "Note"), 2 if any(not row[3] for row in rows) else None
    labels: Labels = {("Play", swings.label(each)): swings.csv_label(each) for each in report.swings}
    return Table("swings", "What swung these games", columns, rows, note, plotted, 0, report.swings, labels, compared=2)


def _doubt(report: Playtest, swing: Swing) -> str:
    if swing.swing.n < FEW_PLAYS:
        return "too few to rank"
    return "" if swings.is_clear(report, swing) else "no clear effect"


def _ladder(*reports: Playtest) -> Table:
    rungs = list(dict.fromkeys(rung for each in reports if each.ladder for rung in each.ladder.rungs))
    rows = [
        (words.sentence(f"{each.stronger} against {each.weaker}"), each.games, Figure(each.ahead, "rate"))
        for each in rungs
    ]
    note = (
        f"The strong bot imagines {ladder.STRONG.simulations} games for each move and the weak one "
        f"{ladder.WEAK.simulations}. Seats rotate and ties are left out, so 50% is no advantage. "
        f"For a single game against random play, a strong bot under "
        f"{ladder.MITIGATION:.0%} means mostly chance, under {ladder.SKILL:.0%} chance with mitigation, and more "
        f"skill with luck. Mostly skill takes {ladder.MOSTLY_SKILL:.0%} and also {ladder.DEPTH:.0%} of games, "
        f"whatever their margins, against a weak bot that itself gets {ladder.MITIGATION:.0%}; or "
        f"{ladder.MITIGATION:.0%} in a game with no shuffles or dice."
    )
    if any(each.stronger == "expert" for each in rungs):
        note += (
            f" The expert imagines {ladder.EXPERT.simulations} games, and judges them by what it learnt. It is held to "
            "the same marks, with the strong bot, which played the plain bots' games, "
            "in the place of the weak one."
        )
    return Table("ladder", "Skill ladder", ("Match", "Games", "Comes out ahead"), rows, note, plotted=2, mark=0.5)
