"""Where two kinds of player really differ: by more than luck would, and by enough to matter.

Each function takes the games that a finding describes and then the other kind's, and gives what to add to it.
"""

from dataclasses import dataclass, replace

from cardwright.playtest.lab import stats
from cardwright.playtest.lab.findings import swings
from cardwright.playtest.lab.findings.remarks import Remark
from cardwright.playtest.lab.findings.seats import FIRM, in_brief
from cardwright.playtest.lab.measures.estimates import win_gap
from cardwright.playtest.lab.report import Playtest, RuleUse
from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure

MARK = "This depends on who plays:"
_RATES_APART = 0.05
_MEANS_APART = 0.1  # of the larger
_MOVES_APART = 2


@dataclass(frozen=True)
class Postscript:
    """What a finding goes on to say of the other kind of player."""

    text: str = ""
    depends: bool = False

    def after(self, remark: Remark) -> Remark:
        return replace(remark, text=f"{remark.text} {self.text}".strip(), depends=self.depends)


def _marked(theirs: Playtest, clause: str) -> Postscript:
    return Postscript(f"{MARK} with the {names.kind(theirs.game)}, {clause}.", True)


def differ(ours: Estimate, theirs: Estimate, among: int = 1, least: float = _RATES_APART) -> bool:
    """`among` is the number of figures from which this one was picked."""
    gap = stats.unpaired(ours, theirs)
    return gap.p_value * among < FIRM and abs(gap.estimate.value or 0) >= least


def _means_differ(ours: Estimate, theirs: Estimate, among: int = 1) -> bool:
    return differ(ours, theirs, among, _MEANS_APART * max(abs(ours.value or 0), abs(theirs.value or 0)))


def seats(ours: Playtest, theirs: Playtest) -> Postscript:
    paid = bool(ours.payoffs and theirs.payoffs)
    unlike = _means_differ if paid else differ
    our_gap, their_gap = (each.payoff_gap if paid else each.fairness for each in (ours, theirs))
    if not (our_gap or their_gap):  # they win or lose together
        one, other = (each.payoffs[0] if paid else each.win_rates[0] for each in (ours, theirs))
        return _marked(theirs, in_brief(theirs)) if unlike(one, other, 1) else Postscript()
    sides = ours.game.sides
    for gap in filter(None, (our_gap, their_gap)):
        one, other = (_gap(each, gap.best, gap.worst, paid) for each in (ours, theirs))
        if unlike(one, other, max(1, sides * (sides - 1) // 2)):
            return _marked(theirs, in_brief(theirs))
    if not (their_gap and their_gap.clear and their_gap.p_value < FIRM):
        return Postscript()
    said = f"With the {names.kind(theirs.game)}, {in_brief(theirs)}"
    if our_gap and our_gap.clear and our_gap.best == their_gap.best:
        return Postscript(f"{said}, which points the same way.")
    return Postscript(f"{said}: a clear gap, though these games cannot tell whether the two kinds really differ.")


def _gap(report: Playtest, side: int, rival: int, paid: bool) -> Estimate:
    return (stats.apart(report.payoffs[rival], report.payoffs[side]) if paid else win_gap(report, side, rival)).estimate


def share(theirs: Playtest, our_share: Estimate, count: int) -> Postscript:
    """Of games, such as the ties, of which the other kind had so many."""
    their_share = stats.rate(count, theirs.games)
    return _marked(theirs, _did(their_share)) if differ(our_share, their_share) else Postscript()


def _did(rate: Estimate) -> str:
    return f"it was {words.percent(rate)}" if rate.value else f"there were none in {words.counted(rate.n, 'game')}"


def length(ours: Playtest, theirs: Playtest) -> Postscript:
    said = []
    apart = abs((ours.length.value or 0) - (theirs.length.value or 0))
    if apart >= _MOVES_APART and _means_differ(ours.length, theirs.length, 2):
        said.append(f"a game lasts about {words.counted(round(theirs.length.value or 0), 'move')}")
    one, other = ours.lead, theirs.lead
    if (
        one
        and other
        and one.measure == other.measure
        and one.changes.value
        and differ(one.comebacks, other.comebacks, 2)
    ):
        said.append(f"the winner was behind half way in {words.percent(other.comebacks)} of games")
    return _marked(theirs, ", and ".join(said)) if said else Postscript()


def endings(ours: Playtest, theirs: Playtest) -> Remark:
    """The commonest ending goes unsaid where it only makes way for the others."""
    counts = [{each.name: each.games for each in report.endings} for report in (ours, theirs)]
    titles = sorted(counts[0] | counts[1], key=lambda title: (-sum(each.get(title, 0) for each in counts), title))
    rates = {title: [stats.rate(each.get(title, 0), sum(each.values())) for each in counts] for title in titles}
    unlike = [title for title, (one, other) in rates.items() if differ(one, other, max(1, len(titles) - 1))]
    if not (unlike := [title for title in unlike if title != titles[0]] or unlike):
        return Remark("endings", "")

    def ended(kind: int) -> str:
        first, *rest = ((_of_games(rates[title][kind]), f'by "{title}"') for title in unlike)
        return words.some([" of the games ended ".join(first), *map(" ".join, rest)])

    text = f"{names.with_these(ours.game)}, {ended(0)}."
    postscript = _marked(theirs, f"{_of_games(rates[unlike[0]][1])} did" if len(unlike) == 1 else ended(1))
    return postscript.after(Remark("endings", text, tuple(unlike)))


def _of_games(rate: Estimate) -> str:
    return words.percent(rate) if rate.value else "none"


def skill(ours: Playtest, theirs: Playtest) -> Postscript:
    one, other = ours.ladder, theirs.ladder
    if not (one and other and one.verdict and other.verdict) or one.verdict == other.verdict:
        return Postscript()
    if set(one.possible) & set(other.possible) and not differ(one.rungs[1].ahead, other.rungs[1].ahead):
        return Postscript()
    return _marked(theirs, f'it is "{other.verdict}"')


def best_move(ours: Playtest, theirs: Playtest) -> Postscript:
    best = swings.singled_out(ours)
    same = next((each for each in theirs.swings if best and (each.rule, each.card) == (best.rule, best.card)), None)
    if not (best and same) or same in swings.standing_out(theirs):
        return Postscript()
    if not differ(swings.careful(ours, best), swings.careful(theirs, same), len(ours.swings)):
        return Postscript()
    return _marked(theirs, f"{swings.phrase(best)} moved it by {Figure(same.swing, 'points').value}")


def rule_pairs(ours: Playtest, theirs: Playtest) -> list[tuple[RuleUse, RuleUse]]:
    return list(zip(ours.rules, theirs.rules, strict=False))  # of one game, so in one order


def is_idle(rule: RuleUse) -> bool:
    return rule.status.startswith("never")


def idle_for_one(ours: Playtest, theirs: Playtest, told: tuple[object, ...]) -> list[Remark]:
    """The rules that one kind of player never used, and the other used often; less those that have been `told` of."""
    found = []
    for idler, user in ((theirs, ours), (ours, theirs)):
        used = [
            use
            for idle, use in rule_pairs(idler, user)
            if is_idle(idle) and use.title not in told and differ(idle.games_used, use.games_used, len(ours.rules))
        ]
        if used:
            first, *rest = ((f'"{each.title}"', words.percent(each.games_used)) for each in used)
            shares = [f"{first[0]} was used in {first[1]} of games", *(" in ".join(each) for each in rest)]
            text = f"{names.with_these(user.game)}, {words.some(shares)}."
            postscript = _marked(idler, "they never were" if rest else "it never was")
            found.append(postscript.after(Remark("never-mattered", text, tuple(each.title for each in used))))
    return found


def habits(ours: Playtest, theirs: Playtest) -> Postscript:
    """Of the rules that we nearly always took."""
    unlike = [
        f'"{other.title}" was taken {words.percent(other.taken)} of the time'
        for one, other in rule_pairs(ours, theirs)
        if one.status == "nearly always taken" != other.status and differ(one.taken, other.taken, len(ours.rules))
    ]
    return _marked(theirs, words.some(unlike)) if unlike else Postscript()
