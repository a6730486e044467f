"""What has happened, in words: the log and the result."""

from collections.abc import Iterable

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.goals import rivals
from cardwright.cli.repl.match import Match
from cardwright.dsl.spelling import listed
from cardwright.interpreter.log import is_move


def log_lines(faces: Faces, log: Iterable[str]) -> list[Text]:
    """A paragraph for each move, with what it did after it. In plain mode each event has its own line."""
    screen = faces.screen
    paragraphs: list[Text] = []
    for line in log:
        if is_move(line):
            paragraphs.append(faces.paint(line, "bold"))
        elif paragraphs and screen.bounded:
            paragraphs[-1] = Text.assemble(paragraphs[-1], "  ", faces.paint(line, "dim"))
        else:
            paragraphs.append(faces.paint(line if screen.bounded else f"  {line}", "dim"))
    return [line for paragraph in paragraphs for line in screen.wrap(paragraph, hang=4)]


def result(match: Match, viewer: int | None) -> str:
    players, outcome = match.state.game.players, match.state.outcome
    if match.conceded is not None:
        winners = rivals(match.state.game.rules, match.conceded)
        said = f"Game over. {_they((match.conceded,), viewer, 'concede')}."
        return f"{said} {_they(winners, viewer, 'win')}." if winners else said
    assert outcome is not None
    if outcome.unfinished:
        return "Game over. It reached the move limit unfinished, and nobody wins."
    if len(outcome.winners) == players > 1:
        said = "Everyone wins"
    elif len(outcome.losers) == players > 1:
        said = "Everyone loses"
    elif outcome.winners:
        said = _they(outcome.winners, viewer, "win")
    else:
        said = _they(outcome.losers, viewer, "lose") if outcome.losers else "It is a tie, and nobody wins"
    payoffs = ", ".join(f"seat {seat} {score}" for seat, score in enumerate(outcome.scores or ()))
    return f'Game over. {said}, by the rule "{outcome.reason}".' + (f" Payoffs: {payoffs}." if payoffs else "")


def _they(seats: tuple[int, ...], viewer: int | None, verb: str) -> str:
    names = listed(f"seat {seat}" + " (you)" * (seat == viewer) for seat in seats)
    return f"S{names[1:]} {verb}{'s' * (len(seats) == 1)}"
