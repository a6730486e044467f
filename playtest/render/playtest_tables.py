"""The tables of a playtest."""

from cardwright.playtest.lab import ladder, words
from cardwright.playtest.lab.estimates import FEW_PLAYS
from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.playtest_findings import play_name, prize
from cardwright.playtest.lab.report import Playtest, RuleUse
from cardwright.playtest.lab.voice import COMMANDS, Voice
from cardwright.playtest.render.tables import Cell, Sheet, Table


def playtest_sheet(report: Playtest, voice: Voice = COMMANDS) -> Sheet:
    return Sheet(
        f"Playtest of {report.game.title}",
        f"{words.counted(report.games, 'game')}, {words.setting_out(report.game, voice)}",
        [finding.text for finding in report.findings],
        [table for table in _tables(report, voice) if table.rows] if report.games else [],
        report.caveat,
    )


def _tables(report: Playtest, voice: Voice) -> list[Table]:
    results = [_results(report, voice), _payoffs(report, voice), _endings(report), _faults(report, voice)]
    return [*results, _pace(report), _choices(report), _automatic(report, voice), _swings(report), _ladder(report)]


def _seat(report: Playtest, seat: int, voice: Voice) -> str:
    game = report.game
    notes = [voice.side(game, seat % game.teams)] if game.teams else []
    notes += [game.seats[seat]] if len(set(game.seats)) > 1 else []
    return words.sentence(voice.player(seat)) + (f" ({', '.join(notes)})" if notes else "")


def _results(report: Playtest, voice: Voice) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (f"{_seat(report, seat, voice)} wins", count, Figure(report.win_rates[seat], "rate"))
        for seat, count in enumerate(report.wins)
    ]
    others = [each for each in report.other_results if each.games or each.name in ("tie", "unfinished")]
    rows += [(words.sentence(each.name), each.games, Figure(each.rate, "rate")) for each in others]
    return Table("results", "Who wins", ("Result", "Games", "Share"), rows, voice.numbering, plotted=2)


def _payoffs(report: Playtest, voice: Voice) -> Table:
    rows = [(_seat(report, seat, voice), Figure(each, "change")) for seat, each in enumerate(report.payoffs)]
    return Table("payoffs", "Payoffs", (words.sentence(voice.seat), "Average"), rows, plotted=1, mark=0)


def _endings(report: Playtest) -> Table:
    rows = [(each.name, each.games, Figure(each.rate, "rate")) for each in report.endings]
    titles = [each.name for each in report.endings]
    return Table("endings", "How games end", ("Ending", "Games", "Share"), rows, plotted=2, subjects=titles)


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
    note = f"From {report.shortest} to {report.longest} moves. A real choice has more than one legal move."
    if report.lead:
        figures["Lead changes a game"] = Figure(report.lead.changes, "number")
        figures["Comebacks"] = Figure(report.lead.comebacks, "rate")
        note += f" The lead goes by {report.lead.measure}; in a comeback, the winner was behind half way."
    rows = [(name, figure) for name, figure in figures.items() if figure.estimate.n]
    return Table("pace", "Length and pace", ("Measure", "Average"), rows, note)


def _remark(rule: RuleUse) -> str:
    return "" if rule.status == "used" else rule.status


def _sample(report: Playtest) -> str:
    return f" Counted in {report.sampled:,} of the games." if report.sampled < report.games else ""


def _choices(report: Playtest) -> Table:
    rules = sorted((rule for rule in report.rules if rule.is_choice), key=lambda rule: -(rule.taken.value or 0))
    rows = [(rule.title, rule.possible, rule.chosen, Figure(rule.taken, "rate"), _remark(rule)) for rule in rules]
    note = "Taken is how often a rule was chosen when it was possible and there was something else to do."
    columns = ("Rule", "Possible", "Chosen", "Taken", "Note")
    note, titles = note + _sample(report), [rule.title for rule in rules]
    return Table("choices", "Rules that players choose", columns, rows, note, plotted=3, subjects=titles)


def _automatic(report: Playtest, voice: Voice) -> Table:
    rows = [
        (rule.title, rule.fired, rule.barred, Figure(rule.games_used, "rate"), _remark(rule))
        for rule in report.rules
        if not rule.is_choice or rule.barred
    ]
    note = f"A rule that only shows cards or changes a value is not measured; {voice.to_test_unmeasured}."
    columns = ("Rule", "Acted", "Barred a move", "Games where it mattered", "Note")
    note, titles = note + _sample(report), [row[0] for row in rows]
    return Table("automatic", "Rules that act by themselves", columns, rows, note, plotted=3, subjects=titles)


def _swings(report: Playtest) -> Table:
    rows = [
        (play_name(each), each.swing.n, Figure(each.swing, "points"), "too few to rank" * (each.swing.n < FEW_PLAYS))
        for each in report.swings
    ]
    note = (
        f"The player's estimated {prize(report)} just after the move, less the same with some other card and a "
        "random move, in percentage points (pts). It describes the moments when bots chose the move, and is no proof "
        "that the card wins games: to test that, change the card and compare."
    )
    columns = ("Play", "Times", "Swing", "Note")
    return Table("swings", "What swings the game", columns, rows, note, plotted=2, mark=0, subjects=report.swings)


def _ladder(report: Playtest) -> Table:
    rungs = report.ladder.rungs if report.ladder else []
    rows = [
        (words.sentence(f"{each.stronger} against {each.weaker}"), each.games, Figure(each.ahead, "rate"))
        for each in rungs
    ]
    note = (
        f"The strong bot imagines {ladder.STRONG.simulations} games for each move and the weak one "
        f"{ladder.WEAK.simulations}. Seats rotate and ties are left out, so 50% is no advantage. "
        f"Against random play, a strong bot under "
        f"{ladder.MITIGATION:.0%} means mostly chance, under {ladder.SKILL:.0%} chance with mitigation, and more "
        f"skill with luck. Mostly skill takes {ladder.MOSTLY_SKILL:.0%} and also {ladder.DEPTH:.0%} against the weak "
        f"bot, or {ladder.MITIGATION:.0%} in a game with no shuffles or dice."
    )
    return Table("ladder", "Skill ladder", ("Match", "Games", "Comes out ahead"), rows, note, plotted=2, mark=0.5)
