"""What a report says of its experts: whether they played, and whether they were any better."""

from collections.abc import Iterator, Sequence

from cardwright.playtest.lab.findings.remarks import Remark
from cardwright.playtest.lab.measures.lesson_groups import FULL_LESSON_FROM
from cardwright.playtest.lab.report import About, Experts
from cardwright.playtest.lab.wording import words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import Voice

FEWEST_GAMES = 30  # in which two kinds of player could be told apart

_SHORT = f"They had a short lesson; a run of {FULL_LESSON_FROM} games or more gives them a full one."


def who_played(experts: Experts | None, voice: Voice) -> Iterator[Remark]:
    if experts is None or experts.absent == "interrupted":
        return
    anyway = f" {voice.to_add_experts}." if voice.to_add_experts else ""
    text = {
        None: _strength(experts),
        "no help": "Expert bots tried to learn this game, but did no better than the plain bots, so these games are "
        "the plain bots' alone. Either there is little to learn, or it is beyond both.",
        "too few games": f"Only plain bots played. Expert bots, which learn the game first, join from {FEWEST_GAMES} "
        f"games up.{anyway}",
        "too slow": "Only plain bots played. Expert bots learn the game first, which would take very long without "
        f"WebAssembly.{anyway}",
        "broken": "Only plain bots played. Expert bots will join once most games get to their end.",
    }[experts.absent]
    yield Remark("experts", f"{text} {_SHORT}" if experts.short_lesson else text)


def _strength(experts: Experts) -> str:
    opening = "The expert bots first learnt this game by playing it against themselves."
    ahead = experts.against_bot.ahead if experts.against_bot else None
    lead = f"the report leads with the {'experts' if experts.leads else 'plain bots'}' games."
    if ahead is None or ahead.low is None or ahead.high is None:
        return f"{opening} They always finished level with the plain bots, and {lead}"
    text = f"{opening} They came out ahead of the plain bots {Figure(ahead, 'rate')} of the time"
    if ahead.low <= 0.5 <= ahead.high:
        return f"{text}, so they are not clearly stronger or weaker; {lead}"
    if ahead.high < 0.5:
        return f"{text}, so learning did not help enough, and {lead}"
    return f"{text}, so {lead}" if experts.leads else f"{text}."


def as_bots(versions: Sequence[tuple[About, int]]) -> Iterator[Remark]:
    """For seats that were asked to be experts. Each version comes with the number of its games."""
    plain, games = (
        sum(game.games_as_bots for game, _ in versions),
        sum(count for game, count in versions if game.lessons),
    )
    if plain == games > 0:
        yield Remark("experts", "Learning this game did not help, so the experts played as plain bots do.")
    elif plain:
        text = f"Learning did not always help, so in {plain:,} of {words.counted(games, 'game')} the experts played "
        yield Remark("experts", f"{text}as plain bots do.")
