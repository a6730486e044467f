"""A comparison in a few plain sentences."""

from collections.abc import Iterator

from cardwright.playtest.lab import stats, words
from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.paired import voiced
from cardwright.playtest.lab.remarks import Cause, Remark
from cardwright.playtest.lab.report import Change, Comparison, RuleChange, Tried
from cardwright.playtest.lab.voice import COMMANDS, Voice

TROUBLES = {"invalid": "does not validate", "endless": "does not always end", "fails": "fails in play"}
_MOST_TOLD = 3


def conclusions(report: Comparison, voice: Voice = COMMANDS) -> list[Remark]:
    found = []
    if report.interrupted:
        done = f"{len(report.variants):,} of {words.counted(report.planned, 'variant')}"
        text = f"Stopped after {done}. Run the same command again to go on from there."
        if report.mode == "pair":
            text = (
                f"Stopped after {report.baseline.games:,} and {report.variants[0].games:,} of {report.games:,} games."
            )
        found.append(Remark("interrupted", text))
    if report.baseline.problem:
        found.append(_trouble(report.baseline.name if report.mode == "pair" else "As it is, the game", report.baseline))
    report = voiced(report, voice)
    said = {"pair": _pair(report, voice), "each-rule": _each_rule(report), "sweep": _sweep(report, voice)}
    return [*found, *said[report.mode]]


def moved(change: Change) -> str:
    old, new = (Figure(each, "rate" if change.is_rate else "number").value for each in (change.before, change.after))
    return f"{change.name} went from {old} to {new}"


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
    clear = sorted((change for change in other.changes if change.clear), key=lambda change: -change.size)
    if (other.game.teams or other.game.players) == 2:  # what one side gains the other loses, so say it once
        clear = [each for each in clear if each.measure != "wins:1" or all(x.measure != "wins:0" for x in clear)]
    for change in clear[:_MOST_TOLD]:
        yield Remark("change", f"{words.sentence(moved(change))}, a clear change of {difference(change)}.")
    if rest := clear[_MOST_TOLD:]:
        yield Remark("change", f"Also clearly changed: {words.some(change.name for change in rest)}.")
    if other.identical:
        yield Remark("no-difference", "No difference at all: every game had the same result and the same length.")
    elif not clear and (nearest := other.biggest):
        text = f"No clear difference. The nearest to one is that {moved(nearest)}."
        yield Remark("no-difference", f"{text} {words.settling(nearest.more_games, voice)}")
    elif clear and not any(change.measure.startswith("wins:") for change in clear):
        wins = [change for change in other.changes if change.measure.startswith("wins:")]
        if nearest := min(wins, key=lambda change: change.p_value, default=None):
            text = f"No clear difference in who wins: {moved(nearest)}."
            yield Remark("no-difference", f"{text} {words.settling(nearest.more_games, voice)}")


def _each_rule(report: Comparison) -> Iterator[Remark]:
    played = [(each, each.biggest) for each in report.variants if each.status == "played" and each.biggest]
    clear = [(each, biggest) for each, biggest in played if biggest.clear]
    for place, (each, biggest) in enumerate(clear[:_MOST_TOLD]):
        lead = "Then without" if place else "The game changes most without"
        yield Remark("change", f'{lead} "{each.name}": {moved(biggest)}.')
    for status, trouble in TROUBLES.items():
        if titles := [each.name for each in report.variants if each.status == status]:
            which = words.titled(titles, "or")
            yield Remark(status, f"The game {trouble} without {which}.")
    if same := [each.name for each, _ in played if each.identical]:
        yield Remark("no-difference", f"Every game went the same without {words.titled(same, 'or')}.")
    if unclear := [(each, biggest) for each, biggest in played if not (biggest.clear or each.identical)]:
        least = words.titled(each.name for each, _ in unclear[: -_MOST_TOLD - 1 : -1])
        (nearest, biggest), *_ = unclear
        text = f"No clear difference without {least}."
        if len(unclear) > _MOST_TOLD:
            text = f"No clear difference for {len(unclear)} rules, and the least missed are {least}."
        text += " Look there for a rule that could go."
        more = f' About {biggest.more_games:,} more games would settle "{nearest.name}".' if biggest.more_games else ""
        yield Remark("no-difference", text + more)


def _sweep(report: Comparison, voice: Voice) -> Iterator[Remark]:
    variants = report.variants
    if best := next((each for each in variants if each.fairest), None):
        yield Remark("fairest", f"The fairest is {best.name}: {_balance(best, voice)}.")
        if near := [each for each in variants if each.near_fairest]:
            text = f"There is no clear difference in fairness between it and {_named(near)}."
            yield Remark("no-difference", f"{text} {words.settling(_to_part(best, near), voice)}")
    elif any(each.status == "played" for each in variants):
        yield Remark("fairest", "None is marked fairest, since too few games have both a winner and a loser.")
    for status, trouble in TROUBLES.items():
        if broken := [each for each in variants if each.status == status]:
            yield Remark(status, f"The game {trouble} with {_named(broken)}.")
    changes = [(each, change) for each in variants for change in each.changes if change.clear]
    if changes:
        each, change = max(changes, key=lambda found: found[1].size)
        yield Remark("change", f"The biggest change from the game as it is comes with {each.name}: {moved(change)}.")
    elif report.comparisons:
        yield Remark("no-difference", "No variant is clearly different from the game as it is.")


def _named(variants: list[Tried]) -> str:
    return words.some(f"({each.name})" if ", " in each.name else each.name for each in variants)


def _balance(tried: Tried, voice: Voice) -> str:
    assert tried.fairness
    fair = tried.fairness
    most, fewest = (
        f"{voice.side(tried.game, side)} wins {words.percent(tried.win_rates[side])}"
        for side in (fair.best, fair.worst)
    )
    return f"{most} and {fewest}, " + ("which is still a clear gap" if fair.clear else "with no clear difference")


def _to_part(best: Tried, near: list[Tried]) -> int:
    """The games that would tell the fairest from the least fair of those near it."""
    fairest, *gaps = (each.fairness.gap for each in (best, *near) if each.fairness)
    widest = max(gaps, key=lambda gap: gap.value or 0)
    return stats.more_needed(stats.unpaired(fairest, widest), stats.SLIGHT, len(near))
