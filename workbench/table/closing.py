"""A review in the words of a table where players have names."""

from dataclasses import dataclass

from cardwright.playtest.review import HeldBack, Play, Review
from cardwright.workbench.table.voice import Voice

LEAST_SWING = 0.005
_MOST_HELD = 6


@dataclass(frozen=True)
class Course:
    player: str
    chances: tuple[float, ...]  # at the start, and after each play


@dataclass(frozen=True)
class Swing:
    at: int  # its place in a course
    words: str


@dataclass(frozen=True)
class Closing:
    courses: tuple[Course, ...]
    swings: tuple[Swing, ...]
    held_back: tuple[str, ...]  # the latest
    talking_points: tuple[str, ...]


def closing(voice: Voice, judged: Review) -> Closing:
    course = [judged.opening, *(play.after for play in judged.plays)]
    swings = (play for play in judged.swings if play.swing >= LEAST_SWING)
    return Closing(
        tuple(Course(name, tuple(round(each[seat], 3) for each in course)) for seat, name in enumerate(voice.players)),
        tuple(Swing(judged.plays.index(play) + 1, _swing(voice, play)) for play in swings),
        tuple(_held(voice, each) for each in judged.held_back[-_MOST_HELD:]),
        judged.talking_points,
    )


def _swing(voice: Voice, play: Play) -> str:
    move = voice.phrase(play.move.split(), voice.options[play.move.option])
    change = f"from {play.before[play.swung]:.0%} to {play.after[play.swung]:.0%}"
    return f"Move {play.number}: {voice.whose(play.seat)} “{move}” took {voice.whose(play.swung)} chance {change}."


def _held(voice: Voice, held: HeldBack) -> str:
    move, answer = voice.phrase(held.move.split()), voice.phrase(held.answer.split())
    let = f"{voice.seat(held.seat)} let {voice.whose(held.actor)} “{move}” stand"
    return f"Move {held.number}: {let}, rather than “{answer}”."
