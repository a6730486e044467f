"""What a search's report says in words."""

from collections.abc import Iterator

from cardwright.dsl.spelling import listed
from cardwright.playtest.balance.report import Balance, Measure, Unmendable
from cardwright.playtest.lab.findings.cards import idle_texts
from cardwright.playtest.lab.findings.experts import as_bots
from cardwright.playtest.lab.findings.remarks import Remark
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.figures import Figure, Unit
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice

_AIMS = {"cards": "Even cards", "seats": "Fair seats", "length": "Length"}
VERDICTS = {"met": "met", "missed": "NOT met", "unclear": "not shown to be met", None: ""}
UNEVEN = ("strong", "weak")
_MOST_SKIPPED = 3


def remarks(report: Balance, voice: Voice = COMMANDS) -> Iterator[Remark]:
    if report.interrupted:
        so_far = "The changes below are not confirmed." if report.changes else "It had found no change yet."
        yield Remark("interrupted", f"The search was stopped. {so_far}")
        return
    yield Remark("result", _result(report))
    yield from idle_texts(report.game)
    for measure in report.measures:
        if measure.verdict:
            yield Remark(measure.measure, _aim(report, measure, voice))
        elif measure.gain == "worse":
            before, after = figures(measure)
            text = f"The seats were no aim, and the gap between them has grown from {before.value} to {after.value}."
            yield Remark("side-effect", text)
    for way in ("strong", "weak"):
        if beyond := [each for each in report.unmendable if each.verdict == way]:
            yield Remark("unmendable", _unmendable(beyond))
    if unweighed := [each.card for each in report.cards if each.varied and not each.after.n]:
        why = "chance seldom or never decides who gets them, or the games were too few"
        yield Remark("unweighed", f"Some cards could not be weighed, since {why}: {words.titled(unweighed)}.")
    for each in report.skipped[:_MOST_SKIPPED]:
        yield Remark("skipped", f"Left out {words.some(words.options(each.settings, ()))}: {each.problem}.")
    if more := report.skipped[_MOST_SKIPPED:]:
        yield Remark("skipped", f"Left out {words.counted(len(more), 'more version')} that could not be played.")
    yield from as_bots([(report.game, report.search_games + report.confirmation_games)])


def _unmendable(cards: list[Unmendable]) -> str:
    first, named = cards[0], listed((f'"{each.card}"' for each in cards), "or")
    alike = all(each.ranges == first.ranges for each in cards)
    ranges = (f"{name} from {low} to {high}" for name, (low, high) in first.ranges.items())
    numbers = listed(ranges, "or") if alike else "number in its range"
    stays, them = ("they stay", "what they do") if cards[1:] else ("it stays", "what it does")
    return f"No {numbers} mends {named}: {stays} too {first.verdict}. Change {them} instead."


def _result(report: Balance) -> str:
    aims = [each for each in report.measures if each.verdict]
    if not report.changes:
        if all(each.verdict == "met" for each in aims):
            return f"{names.with_these(report.game)}, the game meets the aims as it is, so nothing was changed."
        return "Nothing was changed: the search found nothing that clearly does better."
    found = f"The search changed {words.counted(len(report.changes), 'number')}"
    if report.improved:
        return f"{found}, and games on fresh deals confirm a gain, with {names.these(report.game)}."
    if any(each.gain == "worse" for each in aims):
        return f"{found}, but on fresh deals the game does worse by an aim than before. Do not take them on trust."
    return f"{found}, but games on fresh deals show no clear gain. The changes may be chasing luck."


def _aim(report: Balance, measure: Measure, voice: Voice) -> str:
    before, after = figures(measure)
    went = f"went from {before.value} to {after.value}" if report.changes else f"is {after.value}"
    if measure.measure == "cards":
        what = _cards(report, measure, went)
    elif measure.measure == "length":
        what = f"The average number of {measure.unit} {went}; the aim is {measure.wanted}."
    elif measure.after.value is None:
        what = "Hardly a game has a winner and a loser, so the seats cannot be compared."
    else:
        what = (
            f"The gap in {gap_unit(measure)} between the best seat and the worst {went}; the aim is {measure.wanted}."
        )
    return f"{_AIMS[measure.measure]}: {VERDICTS[measure.verdict]}. {what} {_next_step(measure, voice)}".rstrip()


def _next_step(measure: Measure, voice: Voice) -> str:
    if measure.verdict == "unclear":
        return f"More games would tell. {voice.to_play_more}"
    if measure.verdict == "missed":
        return f"Search again with more games, or let other numbers change too. {voice.to_play_more}"
    return ""


def _cards(report: Balance, measure: Measure, went: str) -> str:
    if measure.after.value is None:
        return "No card that was varied could be weighed."
    varied = [each for each in report.cards if each.varied]
    before, after = (
        sum(each.verdict_before in UNEVEN for each in varied),
        sum(each.verdict_after in UNEVEN for each in varied),
    )
    left = [
        f" Too {verdict}: {words.titled(found)}."
        for verdict in UNEVEN
        if (found := [each.card for each in varied if each.verdict_after == verdict])
    ]
    now = f"{words.counted(after, 'card')} {'is' if after == 1 else 'are'}" if after else "No card is"
    was = f" ({before or 'none'} before)" if report.changes else ""
    return (
        f"The aim is {measure.wanted} of an ordinary card at its price. {now} clearly further away{was}, and a "
        f"card's typical distance {went}.{''.join(left)}"
    )


def gap_unit(measure: Measure) -> str:
    return "payoffs" if measure.unit == "payoff" else "wins"


def figures(measure: Measure) -> tuple[Figure, Figure]:
    unit: Unit = "distance" if measure.measure == "cards" else "points" if measure.unit == "wins" else "number"
    return Figure(measure.before, unit), Figure(measure.after, unit)
