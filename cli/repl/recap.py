"""A review in words and small charts."""

from collections.abc import Sequence

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.screen import Screen
from cardwright.interpreter.runtime.errors import RunError
from cardwright.playtest.review import Chances, HeldBack, Play, Review, held_back, review, talking_points
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.result import course_of, swing_words, telling_swings

_BARS = "▁▂▃▄▅▆▇█"
_FIGURES = 10  # in place of a chart, in plain mode
_MOST_HELD = 3  # outside the full review


def recap(faces: Faces, match: Match, *, every_move: bool) -> list[Text]:
    screen, state = faces.screen, match.state
    lines: list[Text] = []
    if match.is_for_score:
        lines += screen.wrap("This game cannot be lost, so there are no winning chances to judge.")
    elif state.history:
        try:
            lines += _chances(faces, match, review(state, match.origin.seed), every_move)
        except RunError as error:
            problem = f"{error.diagnostic.span}: {error.diagnostic.problem}"
            lines += screen.wrap(f"The chances cannot be judged, since a rule fails in some games. {problem}.")
    held = held_back(state)
    if held:
        shown = held if every_move or len(held) <= _MOST_HELD + 1 else held[-_MOST_HELD:]
        lines += screen.wrap("Answers held back" + f" (the last {len(shown)} of {len(held)})" * (shown != held), "bold")
        lines += [line for each in shown for line in screen.wrap(faces.paint(_held(faces, each)), indent=2, hang=2)]
    elif any(action.answering for action in state.game.rules.actions):
        lines += screen.wrap("Nobody held an answer back.")
    if points := talking_points(state):
        lines += screen.wrap("To talk about", "bold")
        lines += [line for point in points for line in screen.wrap(point, indent=2, hang=2)]
    return lines


def _chances(faces: Faces, match: Match, judged: Review, every_move: bool) -> list[Text]:
    screen, seats = faces.screen, range(len(match.seats))
    lines = screen.wrap(screen.text("Winning chances", "bold") + screen.text(", judged with every card known", "dim"))
    if every_move:
        lines += _every_move(faces, judged)
    course = course_of(judged)
    lines += [_chart(screen, seat, [chances[seat] for chances in course]) for seat in seats]
    if swings := telling_swings(judged):
        lines += screen.wrap("The plays that swung it most", "bold")
        lines += [line for play in swings for line in screen.wrap(faces.paint(_swing(faces, play)), indent=2, hang=2)]
    return lines


def _every_move(faces: Faces, judged: Review) -> list[Text]:
    def row(number: object, chances: Chances, said: str) -> Text:
        figures = "".join(f"{chance:>8.0%}" for chance in chances)
        return faces.screen.cut(Text(f"{number:>6}{figures}   ") + faces.paint(said))

    heads = faces.screen.text("  move" + "".join(f"{f'seat {seat}':>8}" for seat in range(len(judged.opening))), "dim")
    played = (row(play.number, play.after, f"seat {play.seat}: {_said(faces, play.move)}") for play in judged.plays)
    return [heads, row("", judged.opening, "at the start"), *played]


def _chart(screen: Screen, seat: int, course: Sequence[float]) -> Text:
    if screen.plain:
        return Text(f"  seat {seat}: " + " ".join(f"{chance:.0%}" for chance in _spread(course, _FIGURES)))
    room = screen.width - 22
    bars = "".join(
        _BARS[min(7, int(chance * 8))] * min(3, max(1, room // len(course))) for chance in _spread(course, room)
    )
    return Text.assemble(f"  seat {seat} {course[0]:>4.0%} ", (bars, "cyan"), f" {course[-1]:.0%}")


def _spread(course: Sequence[float], most: int) -> Sequence[float]:
    """Evenly spaced, with the first and the last."""
    return course if len(course) <= most else [course[at * (len(course) - 1) // (most - 1)] for at in range(most)]


def _swing(faces: Faces, play: Play) -> str:
    whose = "them" if play.swung == play.seat else f"seat {play.swung}"
    return f"Move {play.number}: seat {play.seat}'s {_said(faces, play.move)} took {whose} {swing_words(play)}."


def _said(faces: Faces, move: str) -> str:
    return faces.names.phrase(move.split(), None)


def _held(faces: Faces, held: HeldBack) -> str:
    move, answer = _said(faces, held.move), _said(faces, held.answer)
    return f"Move {held.number}: seat {held.seat} let seat {held.actor}'s {move} stand, rather than {answer}."
