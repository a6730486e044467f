"""A playtest in a few plain sentences, the most pressing first."""

from collections.abc import Iterator

from cardwright.playtest.lab import stats, words
from cardwright.playtest.lab.estimates import FEW_PLAYS
from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.remarks import Cause, Remark
from cardwright.playtest.lab.report import Playtest, Swing
from cardwright.playtest.lab.voice import COMMANDS, Voice
from cardwright.playtest.runs.jobs import Order

_MANY_TIES = 0.2
_MOST_FAULTS = 3


def remarks(report: Playtest, order: Order, voice: Voice = COMMANDS) -> list[Remark]:
    found = []
    if report.interrupted:
        done = f"{report.games:,} of {words.counted(order.games, 'game')}"
        left = "The skill ladder is left out." if report.games == order.games else "These are the finished ones."
        found.append(Remark("interrupted", f"Stopped after {done}. {left}"))
    faults = report.faults[:_MOST_FAULTS]
    found += [Remark("fault", f"{words.sentence(words.failure(each))}.", (each,)) for each in faults]
    if report.unfinished:
        limit = order.version.game.rules.move_limit
        text = f"{report.unfinished:,} of {words.counted(report.games, 'game')} never ended, and stopped at the limit"
        text += f" of {limit:,} moves. Is an ending missing, or out of reach?"
        found.append(Remark("unfinished", text, (Cause.ENDINGS,)))
    if report.length.n:
        said = (
            Remark("fairness", _fairness(report, voice)),
            Remark("ties", _ties(report)),
            Remark("skill", _skill(report)),
            Remark("swing", _swing(report), tuple(report.swings[:1])),
            Remark("length", _length(report)),
        )
        found += [each for each in said if each.text]
    return [*found, *_rules(report)]


def _fairness(report: Playtest, voice: Voice) -> str:
    game, fair = report.game, report.fairness
    if fair is None:
        who = "The player wins" if game.players == 1 else "The players win together in"
        return f"{who} {Figure(report.win_rates[0], 'rate')} of games." if report.won else "Nobody won any game."
    best, worst = (voice.side(game, index) for index in (fair.best, fair.worst))
    most, fewest = (words.percent(report.win_rates[index]) for index in (fair.best, fair.worst))
    rates, alike = f"{best} wins {most} of games and {worst} wins {fewest}", len(set(game.seats)) == 1
    if not fair.clear:
        return f"No clear difference between the seats: {rates}. {words.settling(fair.more_games, voice)}"
    if not alike:
        return (
            f"{words.sentence(rates)}: a clear difference, but different players sat there, so it may not be the seat."
        )
    paid = " That counts wins, not their size: see the payoffs." if report.payoffs else ""
    return f"{words.sentence(best)} has an advantage: {rates}, a gap of {Figure(fair.gap, 'points')}.{paid}"


def _ties(report: Playtest) -> str:
    many = report.ties >= _MANY_TIES * report.games
    return f"{Figure(stats.rate(report.ties, report.games), 'rate')} of games are ties." if many else ""


def _skill(report: Playtest) -> str:
    ladder = report.ladder
    if ladder is None or ladder.verdict is None:
        return ""
    _, skill, depth = (rung.ahead for rung in ladder.rungs)
    why = "a strong bot does exactly as well as random play"
    if skill.value is not None:
        why = f"a strong bot comes out ahead of random play {words.percent(skill)} of the time"
        why += f", and ahead of a weak bot {words.percent(depth)}" if depth.value is not None else ""
    if not ladder.has_chance:
        why = f"nothing is shuffled or rolled, and {why}"
    claim = {
        True: ", as its file says",
        False: f', though its file says "{ladder.claim}"',
        None: "",
    }[ladder.agrees]
    others = [f'"{each}"' for each in ladder.possible if each != ladder.verdict]
    doubt = f" More games could make it {' or '.join(others)}." if others else ""
    return f'The game plays as "{ladder.verdict}"{claim}: {why}.{doubt}'


def play_name(swing: Swing) -> str:
    return swing.rule if swing.card in ("", swing.rule) else f"{swing.card} as {swing.rule}"


def prize(report: Playtest) -> str:
    return "share of the best payoff" if report.payoffs else "chance of winning"


def _swing(report: Playtest) -> str:
    ranked = [each for each in report.swings if each.swing.n >= FEW_PLAYS]
    if not ranked or (ranked[0].swing.low or 0) <= 0:
        return ""
    first, *others = ranked
    text = f"The biggest swing is {play_name(first)}: playing it moves its player's estimated {prize(report)} by "
    text += f"{Figure(first.swing, 'points')}."
    if others and stats.unpaired(others[0].swing, first.swing).p_value >= stats.ALPHA:
        text += f" There is no clear difference between it and the next, {play_name(others[0])}."
    return text


def _length(report: Playtest) -> str:
    text = f"A game lasts about {words.counted(round(report.length.value or 0), 'move')}"
    if not report.choices.value:
        return f"{text}, and nobody ever has a real choice."
    text += f", {report.choices.value:,.0f} of them with a real choice."
    if report.lead and report.lead.comebacks.n and report.lead.changes.value:
        text += f" In {words.percent(report.lead.comebacks)} of games the winner was behind half way."
    return text


def _rules(report: Playtest) -> Iterator[Remark]:
    if dead := [rule for rule in report.rules if rule.status.startswith("never")]:
        named = words.some(f'"{rule.title}" ({rule.status})' for rule in dead)
        text = f"Never mattered in {words.counted(report.sampled, 'game')}: {named}."
        yield Remark("never-mattered", text, tuple(rule.title for rule in dead))
    if always := [rule.title for rule in report.rules if rule.status == "nearly always taken"]:
        text = f"Nearly always taken when possible, so hardly a choice: {words.titled(always)}."
        yield Remark("always-taken", text, tuple(always))
