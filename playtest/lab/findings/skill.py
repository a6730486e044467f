"""What a report says of chance and skill. A verdict is for a length of match, since luck evens out over a long one."""

from cardwright.playtest.lab.measures.ladder import VERDICTS, verdict
from cardwright.playtest.lab.report import Ladder, Match, Playtest
from cardwright.playtest.lab.wording import words

_LONGEST_MATCH = 1000  # games; nobody plays more
_TOP_TWO = {"strong bot": ("a strong bot", "a weak bot"), "expert": ("an expert", "a plain bot")}


def skill(report: Playtest) -> str:
    ladder = report.ladder
    if ladder is None:
        return ""
    if ladder.verdict is None:
        return _withheld(ladder)
    others = [f'"{each}"' for each in ladder.possible if each not in (ladder.verdict, ladder.claim)]
    doubt = f"With more test games it could prove to be {' or '.join(others)}." if others else ""
    agreed = ", as its file says" if ladder.agrees else ""
    moves = words.counted(round(report.length.value or 0), "move")
    who = "expert bots" if ladder.rungs[-1].stronger == "expert" else "bots"
    found = f'Over a single game of about {moves}, {who} find it "{ladder.verdict}"{agreed}: '
    return " ".join(filter(None, (f"{found}{_evidence(report, ladder)}.", doubt, _claim(ladder), _longer(ladder))))


def _withheld(ladder: Ladder) -> str:
    top = f"the {ladder.rungs[-1].stronger}"
    why = {
        "resigning": f"{words.titled(ladder.resigning_rules, 'or')} lets a player give up at any time, and random play "
        "soon does, so beating it shows nothing. Test without that rule",
        "always lost": f"{top} lost nearly every game, so it plays too badly to tell, or the game can hardly be won",
        "mostly level": f"{top} and random play nearly always finished level",
        "no edge": f"nothing is shuffled or rolled, yet {top} did little or no better than random play",
        None: "",
    }[ladder.withheld]
    return f"There is no verdict on chance and skill: {why}." if why else ""


def _evidence(report: Playtest, ladder: Ladder) -> str:
    _, far, near = (rung.ahead for rung in ladder.rungs)
    top, below = _TOP_TWO[ladder.rungs[-1].stronger]
    if far.value is None:
        return f"{top} does exactly as well as random play"
    text = f"{top} comes out ahead of random play {words.percent(far)} of the time"
    text += f", and ahead of {below} {words.percent(near)}" if near.value is not None else ""
    text += ", counting each result by its margin" if report.payoffs else ""
    return text if ladder.has_chance else f"nothing is shuffled or rolled, and {text}"


def _claim(ladder: Ladder) -> str:
    claim = ladder.claim
    if ladder.agrees is not False or ladder.verdict is None or claim not in VERDICTS:
        return ""
    said = f'Its file says "{claim}"'
    if claim in ladder.possible:
        return f"{said}, which these games do not rule out."
    if VERDICTS.index(claim) > VERDICTS.index(ladder.verdict):
        return f"{said}: more skill than bots show in one game, though better players may find it."
    near = ladder.rungs[2].ahead.value
    if near is not None and VERDICTS.index(verdict(near, near, ladder.has_chance)) <= VERDICTS.index(claim):
        return f"{said}, which fits the gap between the two bots, but not that to random play."
    return f"{said}, but skill counts for more than that."


def _longer(ladder: Ladder) -> str:
    """The match that the file's claim would take; or else the one that makes skill count for more than luck."""
    matches: dict[str, Match] = {each.verdict: each for each in ladder.matches}
    claimed = matches.get(ladder.claim or "")
    match = claimed or matches.get("skill with luck")
    if match and match.games is not None and match.games <= _LONGEST_MATCH:
        spread = f" ({match.fewest:,} to {match.most:,})" if match.fewest != match.most else ""
        spread = f" (at least {match.fewest:,}, and perhaps far more)" if (match.most or 0) > _LONGEST_MATCH else spread
        return f'Over a match of about {match.games:,} games{spread} it would be "{match.verdict}".'
    unproven = claimed and ladder.claim not in ladder.possible
    return "These games do not show that a longer match would change that." if unproven else ""
