"""What has happened, in words: the log and the result."""

import re
from collections.abc import Iterable

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.queries import rivals
from cardwright.interpreter.narration import is_move
from cardwright.workbench.table.match import Match

_TO_THE_VIEWER = {
    "Seat {}'s ": "Your ",
    "seat {}'s ": "your ",
    "Seat {}:": "You:",
    "Seat {} has ": "You have ",
    "Seat {} gets ": "You get ",
    "Seat {} misses ": "You miss ",
    "Seat {} is ": "You are ",
    "Shown to seat {}:": "Shown to you:",
}


def log_lines(faces: Faces, log: Iterable[str], viewer: int | None) -> list[Text]:
    """On a screen, a paragraph for each move with what followed from it. In a pipe, a line for each event."""
    screen, move = faces.screen, ""
    paragraphs: list[Text] = []
    for neutral in log:
        line = _addressed(neutral, viewer)
        if is_move(neutral):
            move = neutral
            paragraphs.append(faces.paint(line, "bold"))
        elif not screen.bounded:
            paragraphs.append(faces.paint(f"  {line}"))
        elif not paragraphs:
            paragraphs.append(faces.paint(line, "dim"))
        elif not _goes_without_saying(neutral, move):
            joint = " " if paragraphs[-1].plain.endswith(".") else screen.text(" · ", "dim")
            paragraphs[-1] = Text.assemble(paragraphs[-1], joint, faces.paint(line, "dim"))
    return [line for paragraph in paragraphs for line in screen.wrap(paragraph, hang=4)]


def _goes_without_saying(line: str, move: str) -> bool:
    """That the card which a move names first has left its player, or that someone has shifted their unseen cards."""
    if re.fullmatch(r"(?:A card goes|\d+ cards go) from (seat \d+'s) \S+ to \1 \S+", line):
        return True
    who, _, words = move.partition(": ")
    return any(line.startswith(f"{card} goes from {who.lower()}'s ") for card in words.split()[1:2])


def _addressed(line: str, viewer: int | None) -> str:
    for about, to in _TO_THE_VIEWER.items():
        line = line.replace(about.format(viewer), to)
    return line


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
    payoffs = ", ".join(f"{score} for seat {seat}" for seat, score in enumerate(outcome.scores or ()))
    return f'Game over. {said}, by the rule "{outcome.reason}".' + (f" Payoffs: {payoffs}." if payoffs else "")


def _they(seats: tuple[int, ...], viewer: int | None, verb: str) -> str:
    names = listed(f"seat {seat}" + " (you)" * (seat == viewer) for seat in seats)
    return f"S{names[1:]} {verb}{'s' * (len(seats) == 1)}"
