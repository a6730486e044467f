"""A playtest in a few plain sentences, the most pressing first."""

from collections.abc import Callable, Iterator

from cardwright.interpreter.lower.playtests.batches import score
from cardwright.playtest.lab import stats
from cardwright.playtest.lab.findings import cards, disagreements, swings
from cardwright.playtest.lab.findings.disagreements import Postscript
from cardwright.playtest.lab.findings.experts import as_bots, who_played
from cardwright.playtest.lab.findings.remarks import Cause, Remark
from cardwright.playtest.lab.findings.seats import seats
from cardwright.playtest.lab.findings.skill import skill
from cardwright.playtest.lab.findings.underrated import underrated_moves
from cardwright.playtest.lab.measures import card_rows
from cardwright.playtest.lab.report import Playtest
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice
from cardwright.playtest.runs.orders import Order

_MANY_TIES = 0.2
_MOST_FAULTS = 3
_EARLY = Voice(to_deal_afresh="wait for the whole report")


def remarks(
    whole: Playtest, order: Order, voice: Voice = COMMANDS, of: Playtest | None = None, early: bool = False
) -> list[Remark]:
    """Of the stronger players' games, or `of` the others'. While it is `early`, only the first things that one asks."""
    leader, second = whole.by_strength
    report, other = (second, leader) if second and of is second else (leader, second)
    found = [*_interruption(whole, order), *_troubles(report, other, order)]
    other = other if other and other.length.n else None
    if report.length.n and early:
        found += [Remark("fairness", seats(report, _EARLY)), Remark("length", _length(report))]
    if early:
        return found
    ended = disagreements.endings(report, other) if other and report.length.n else Remark("endings", "")

    def beside(remark: Remark, compare: Callable[[Playtest, Playtest], Postscript]) -> Remark:
        return compare(report, other).after(remark) if other and remark.text else remark

    if report.length.n:
        swing = "" if card_rows.replaces_swings(whole) else swings.finding(report)
        found += [
            *cards.to_mend(whole),
            *cards.idle_texts(report.game),
            beside(Remark("fairness", seats(report, voice)), disagreements.seats),
            _uncounted_score(report, order),
            _ties(report, other, ended),
            _skill(report, other, report is leader),
            *underrated_moves(report.underrated),
            *cards.otherwise(whole, voice),
            beside(
                Remark("swing", swing, tuple(swings.standing_out(report)[:1])),
                disagreements.best_move,
            ),
            beside(Remark("length", _length(report)), disagreements.length),
            ended,
        ]
    if not mostly_failed(report):
        found += [
            _never_used(report, other),
            *(disagreements.idle_for_one(report, other, ended.subjects) if other else ()),
        ]
        found.append(beside(_always_taken(report), disagreements.habits))
    found += [*who_played(whole.expert, voice), *as_bots([(whole.game, whole.games)])]
    return [each for each in found if each.text]


def mostly_failed(report: Playtest) -> bool:
    """Then a rule may be idle only because games broke off before its time."""
    return 2 * report.faulted > report.games


def _interruption(whole: Playtest, order: Order) -> Iterator[Remark]:
    if not whole.interrupted:
        return
    text = f"Stopped after {whole.games:,} of {words.counted(order.games, 'game')}."
    experts = whole.expert.report if whole.expert else None
    absent = whole.expert is not None and whole.expert.absent == "interrupted"
    if whole.card_games and whole.card_games.interrupted:
        text = "Stopped while the cards were being weighed, so less is known of them. The rest of the report is whole."
    elif whole.games < order.games:
        text += " These are the finished ones."
    elif experts:
        text = f"Stopped after the plain bots' games, and {experts.games:,} of the experts' {order.games:,}."
        text += " The experts are left out of the skill ladder." if whole.ladder else ""
    elif not (absent and whole.ladder):
        text += " The skill ladder is left out."
    yield Remark("interrupted", text + (" The expert bots had not played yet." if absent else ""))


def _troubles(report: Playtest, other: Playtest | None, order: Order) -> Iterator[Remark]:
    """Whoever met them: a rule that fails is no habit."""
    faults = {(each.file, each.line, each.code): each for each in (*(other.faults if other else ()), *report.faults)}
    for each in sorted(faults.values(), key=lambda fault: -fault.games)[:_MOST_FAULTS]:
        whose = f"with the {names.kind((report if each in report.faults else other).game)}, " if other else ""
        yield Remark("fault", f"{words.sentence(whose + words.failure(each))}.", (each,))
    if mostly_failed(report):
        left = "The figures are of the few games that got past it" if report.length.n else "No game got to its end"
        yield Remark("mend-first", f"{left}, so mend what failed and test again before you judge the rules.")
    stuck, rest = (other, report) if other and not report.unfinished else (report, other)
    if stuck.unfinished:
        limit = order.version.game.rules.move_limit
        text = f"{stuck.unfinished:,} of {words.counted(stuck.games, 'game')} never ended, and stopped at the limit"
        text += f" of {limit:,} moves. Is an ending missing, or out of reach for {names.these(stuck.game)}?"
        share = stats.rate(stuck.unfinished, stuck.games)
        postscript = disagreements.share(rest, share, rest.unfinished) if rest else Postscript()
        yield postscript.after(Remark("unfinished", text, (Cause.ENDINGS,)))


def _uncounted_score(report: Playtest, order: Order) -> Remark:
    """Of a game for one that can be lost, so that bots play it to win."""
    if report.game.players > 1 or report.payoffs or not score(order.version.game.rules):
        return Remark("score", "")
    text = "This report counts wins, and not points. To see the score, and to have bots play for it, add the line "
    return Remark(
        "score", f"{text}`value payoff = score` to the rules, or `value payoff = 0 - score` if less is better."
    )


def _ties(report: Playtest, other: Playtest | None, ended: Remark) -> Remark:
    """Ties that are merely the games of one ending have been told of with it."""
    share = stats.rate(report.ties, report.games)
    postscript = disagreements.share(other, share, other.ties) if other else Postscript()
    told = other and any(
        all(each.ties == sum(end.games for end in each.endings if end.name == title) for each in (report, other))
        for title in ended.subjects
    )
    if report.ties < _MANY_TIES * report.games and (told or not postscript.depends):
        return Remark("ties", "")
    return postscript.after(
        Remark("ties", f"{names.with_these(report.game)}, {Figure(share, 'rate')} of games are ties.")
    )


def _skill(report: Playtest, other: Playtest | None, leading: bool) -> Remark:
    ours, theirs = report.ladder, other.ladder if other else None
    # Depth between the two plain bots is depth, however little an expert adds on top of it.
    deep = theirs and theirs.verdict == "mostly skill" and ours and ours.verdict != theirs.verdict
    if other and theirs and leading and (deep or ours is None or (theirs.verdict and not ours.verdict)):
        return _skill(other, None, leading)
    remark = Remark("skill", skill(report), tuple(ours.resigning_rules if ours else ()))
    return disagreements.skill(report, other).after(remark) if other else remark


def _length(report: Playtest) -> str:
    text = f"{names.with_these(report.game)}, a game lasts about "
    text += words.counted(round(report.length.value or 0), "move")
    if not report.choices.value:
        return f"{text}, and nobody ever had a real choice."
    text += f", {report.choices.value:,.0f} of them with a real choice."
    if report.lead and report.lead.comebacks.n and report.lead.changes.value:
        text += f" In {words.percent(report.lead.comebacks)} of their games the winner was behind half way."
    return text


def _never_used(report: Playtest, other: Playtest | None) -> Remark:
    """By either kind of player."""
    pairs = disagreements.rule_pairs(report, other or report)
    idle = {pair[0].title: {each.status for each in pair} for pair in pairs if all(map(disagreements.is_idle, pair))}
    if not idle:
        return Remark("never-mattered", "")
    declined = [title for title, statuses in idle.items() if "never chosen" in statuses]
    unseen = [title for title in idle if title not in declined]
    said = [f"{words.titled(unseen)} never came up"] if unseen else []
    said += [f"nobody chose {words.titled(declined, 'or')} when they could"] if declined else []
    games = words.counted(report.sampled + (other.sampled if other else 0), "game")
    text = f"In {games} played by {'both kinds of bot' if other else names.these(report.game)}, {', and '.join(said)}. "
    text += f"{'It' if len(idle) == 1 else 'They'} may well matter with other players."
    return Remark("never-mattered", text, (*unseen, *declined))


def _always_taken(report: Playtest) -> Remark:
    if not (always := [rule.title for rule in report.rules if rule.status == "nearly always taken"]):
        return Remark("always-taken", "")
    text = f"{words.sentence(names.these(report.game))} nearly always chose {words.titled(always)} when they could. "
    return Remark("always-taken", f"{text}See whether people find a reason not to.", tuple(always))
