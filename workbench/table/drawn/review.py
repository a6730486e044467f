"""A review in the words of a table where players have names."""

from dataclasses import dataclass

from cardwright.playtest.review import HeldBack, Play, Review
from cardwright.workbench.table.drawn.voice import Voice
from cardwright.workbench.table.result import course_of, swing_words, telling_swings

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
    course, swings = course_of(judged), telling_swings(judged)
    return Closing(
        tuple(Course(name, tuple(round(each[seat], 3) for each in course)) for seat, name in enumerate(voice.players)),
        tuple(Swing(judged.plays.index(play) + 1, _swing(voice, play)) for play in swings),
        tuple(_held(voice, each) for each in judged.held_back[-_MOST_HELD:]),
        judged.talking_points,
    )


def _swing(voice: Voice, play: Play) -> str:
    move = f"{voice.whose(play.seat)} “{voice.move(play.move)}”"
    return f"Move {play.number}: {move} took {voice.whose(play.swung)} chance {swing_words(play)}."


def _held(voice: Voice, held: HeldBack) -> str:
    move, answer = voice.phrase(held.move.split()), voice.phrase(held.answer.split())
    let = f"{voice.seat(held.seat)} let {voice.whose(held.actor)} “{move}” stand"
    return f"Move {held.number}: {let}, rather than “{answer}”."
