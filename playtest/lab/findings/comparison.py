"""A comparison in a few plain sentences."""

from collections.abc import Iterator

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.findings import cards
from cardwright.playtest.lab.findings.experts import as_bots
from cardwright.playtest.lab.findings.remarks import Cause, Remark
from cardwright.playtest.lab.findings.seats import averages, what_payoff_is, win_rates
from cardwright.playtest.lab.findings.underrated import underrated_moves
from cardwright.playtest.lab.measures.paired import worded
from cardwright.playtest.lab.report import About, Change, Comparison, RuleChange, Tried
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice

TROUBLES = {"invalid": "does not validate", "endless": "does not always end", "fails": "fails in play"}
_MOST_TOLD = 3


def conclusions(report: Comparison, voice: Voice = COMMANDS) -> list[Remark]:
    found = []
    if report.interrupted:
        done = f"{len(report.variants):,} of {words.counted(report.planned, 'variant')}"
        text = f"Stopped after {done}. Run the same command again to go on from there."
        if cards.by_worth(report) and len(report.variants) == report.planned:
            text = "Stopped while the cards were being weighed. Run the same command again to go on from there."
        if report.mode == "pair":
            text = (
                f"Stopped after {report.baseline.games:,} and {report.variants[0].games:,} of {report.games:,} games."
            )
        found.append(Remark("interrupted", text))
    if report.baseline.problem:
        found.append(_trouble(report.baseline.name if report.mode == "pair" else "As it is, the game", report.baseline))
    said = {"pair": _pair(report, voice), "each-rule": _each_rule(report), "sweep": _sweep(report, voice)}
    versions = [report.baseline, *report.variants] if report.mode == "pair" else [report.baseline]
    underrated = {each.moves: each for tried in versions if tried.length.n for each in tried.underrated}
    seated = [(each.game, each.games) for each in (report.baseline, *report.variants)]
    found += said[report.mode]
    found += cards.idle_texts(report.variants[0].game if report.mode == "pair" else report.baseline.game)
    if text := what_payoff_is(report.baseline.game):
        found.append(Remark("score", text))
    return [*found, *underrated_moves(underrated.values()), *as_bots(seated)]


def moved(change: Change, game: About) -> str:
    old, new = (Figure(each, "rate" if change.is_rate else "number").value for each in (change.before, change.after))
    return f"{worded(change, game)} went from {old} to {new}"


def _told(change: Change, tried: Tried) -> str:
    """A change in a side's wins comes after that in its payoff, which may go the other way."""
    paid = [each for each in tried.changes if each.measure == change.measure.replace("wins:", "payoff:")]
    both = {each.measure: each for each in (*paid, change)}
    return ", and ".join(moved(each, tried.game) for each in both.values())


def difference(change: Change) -> Figure:
    return Figure(change.difference, "points" if change.is_rate else "change")


def _trouble(name: str, tried: Tried, *causes: Cause) -> Remark:
    return Remark(tried.status, f"{name} {TROUBLES[tried.status]}: {tried.problem}.", causes)


def _edit(change: RuleChange) -> str:
    """For a card, `cost 2 → cost 3`."""
    if (change.kind, change.change) != ("card", "changed"):
        return change.change
    old, new = ([line for line in lines if not line.startswith("says ")] for lines in (change.removed, change.added))
    return f"{', '.join(old) or 'none'} → {', '.join(new) or 'none'}"


def _pair(report: Comparison, voice: Voice) -> Iterator[Remark]:
    [other] = report.variants
    edits = words.some(f'{each.kind} "{each.name}" ({_edit(each)})' for each in other.differences)
    text = f"What differs in the rules: {edits}." if edits else "The two have the same rules."
    yield Remark("rules", text, tuple(other.differences))
    if other.problem:
        yield _trouble(other.name, other, Cause.ENDINGS if other.status == "endless" else Cause.FAULTS)
    if not other.length.n or not report.baseline.length.n:
        return  # every measure would only say the same again
    game, opening = other.game, names.with_these(other.game)
    results = _of_kind(other, "payoff") or _of_kind(other, "wins")
    clear = _once([change for change in other.changes if change.clear], game)
    clear.sort(key=lambda change: (not change.measure.startswith("payoff:"), -change.size))
    changes = [
        Remark("change", f"{opening}, {moved(change, game)}, a clear change of {difference(change)}.")
        for change in clear[:_MOST_TOLD]
    ]
    if rest := clear[_MOST_TOLD:]:
        changes.append(Remark("change", f"Also clearly changed: {words.some(worded(each, game) for each in rest)}."))
    if other.identical:
        text = f"{opening}, every game had the same result and the same length. Other players may find a difference."
        yield Remark("no-difference", text)
    elif not clear and (nearest := other.biggest):
        text = f"{opening}, there is no clear difference. Of {words.counted(report.comparisons, 'measure')}, the "
        text += f"nearest to one is that {_told(nearest, other)}."
        yield Remark("no-difference", f"{text} {words.settling(nearest.more_games, voice)}")
    elif results and not any(change.clear for change in results):
        nearest, paid = min(results, key=lambda change: change.p_value), bool(_of_kind(other, "payoff"))
        text = f"No clear difference in {'payoffs' if paid else 'who wins'}: {moved(nearest, game)}."
        unmoved = Remark("no-difference", f"{text} {words.settling(nearest.more_games, voice)}")
        changes.insert(0 if paid else len(changes), unmoved)
    yield from changes


def _of_kind(tried: Tried, kind: str) -> list[Change]:
    return [change for change in tried.changes if change.measure.startswith(f"{kind}:")]


def _once(changes: list[Change], game: About) -> list[Change]:
    """Where what one of two sides gains the other loses, it is said of the first."""
    if game.sides != 2:
        return changes
    first = {each.measure.replace(":0", ":1"): each for each in changes if each.measure in ("wins:0", "payoff:0")}

    def mirrors(change: Change) -> bool:
        ours = first.get(change.measure)
        return ours is not None and (ours.difference.value or 0) * (change.difference.value or 0) < 0

    return [each for each in changes if not mirrors(each)]


def _each_rule(report: Comparison) -> Iterator[Remark]:
    opening = names.with_these(report.baseline.game)
    played = [(each, each.biggest) for each in report.variants if each.status == "played" and each.biggest]
    clear = [(each, biggest) for each, biggest in played if biggest.clear]
    for place, (each, biggest) in enumerate(clear[:_MOST_TOLD]):
        lead = "Then without" if place else f"{opening}, the game changes most without"
        yield Remark("change", f'{lead} "{each.name}": {_told(biggest, each)}.')
    for status, trouble in TROUBLES.items():
        # What goes wrong as the game stands is no fault of leaving a rule out.
        titles = [each.name for each in report.variants if each.status == status != report.baseline.status]
        if titles:
            which = words.titled(titles, "or")
            yield Remark(status, f"The game {trouble} without {which}.")
    if same := [each.name for each, _ in played if each.identical]:
        text = f"{opening}, every game went the same without {words.titled(same, 'or')}."
        yield Remark("no-difference", f"{text} Other players may well need {'it' if len(same) == 1 else 'them'}.")
    if unclear := [(each, biggest) for each, biggest in played if not (biggest.clear or each.identical)]:
        least = words.titled((each.name for each, _ in unclear[: -_MOST_TOLD - 1 : -1]), "or")
        (nearest, biggest), *_ = unclear
        text = f"{opening}, there is no clear difference without {least}"
        if len(unclear) > _MOST_TOLD:
            text += f", nor for {words.counted(len(unclear) - _MOST_TOLD, 'other rule')}"
        text += ". Try such a rule with people before you cut it."
        if more := biggest.more_games:
            text += f' If the gap without "{nearest.name}" is real, about {more:,} more games should show it.'
        yield Remark("no-difference", text)


def by_payoffs(report: Comparison) -> bool:
    """Whether a sweep's seats are judged by their payoffs, rather than by their wins."""
    return any(each.evenest_payoffs for each in report.variants)


def _sweep(report: Comparison, voice: Voice) -> Iterator[Remark]:
    variants, opening = report.variants, names.with_these(report.baseline.game)
    yield from (cards.of_sweep if cards.by_worth(report) else _closest)(report, voice)
    for status, trouble in TROUBLES.items():
        if broken := [each for each in variants if each.status == status]:
            yield Remark(status, f"The game {trouble} with {words.variants(broken)}.")
    changes = [(each, change) for each in variants for change in each.changes if change.clear]
    if changes:
        each, change = max(changes, key=lambda found: found[1].size)
        text = f"{opening}, the biggest change from the game as it is comes at {each.name}: {_told(change, each)}."
        yield Remark("change", text)
    elif report.comparisons:
        yield Remark("no-difference", f"{opening}, no variant is clearly different from the game as it is.")


def _closest(report: Comparison, voice: Voice) -> Iterator[Remark]:
    paid, opening = by_payoffs(report), names.with_these(report.baseline.game)
    best = next((each for each in report.variants if (each.evenest_payoffs if paid else each.fairest)), None)
    if best is None:
        if report.baseline.game.players > 1 and any(each.status == "played" for each in report.variants):
            yield Remark("fairest", "The seats are not compared, since too few games have both a winner and a loser.")
        return
    near = [each for each in report.variants if (each.near_evenest_payoffs if paid else each.near_fairest)]
    found, *others = (gap for each in (best, *near) if (gap := each.payoff_gap if paid else each.fairness))
    figures = averages(best) if paid else win_rates(best)
    left = "which is still a clear gap" if found.clear else "with no clear difference"
    came = "happened to come closest" if near else "came closest"
    text = f"{opening}, the seats {came} at {best.name}: {figures}, {left}. Other players may need another value."
    yield Remark("fairest", text)
    if near:
        widest = max((each.gap for each in others), key=lambda gap: gap.value or 0)
        parting = stats.unpaired(found.gap, widest)
        more = stats.more_needed(parting, stats.SLIGHT * (parting.spread if paid else 1), len(near))
        text = f"These games cannot tell it from {words.variants(near)}, which may be as even."
        yield Remark("no-difference", f"{text} {words.settling(more, voice)}")
