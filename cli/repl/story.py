"""What has happened, in words: the log and the result."""

from collections.abc import Iterable
from itertools import groupby

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.interpreter.events import Committed, Event, Said
from cardwright.interpreter.narration import Narrator
from cardwright.workbench.table.digest import Passage, Weight, goes_without_saying, passages
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.result import payoffs, result_of


def log_lines(faces: Faces, happened: Iterable[Event], viewer: int | None) -> list[Text]:
    """On a screen, a paragraph for each move with what followed from it. In a pipe, a line for each event."""
    screen, narrator = faces.screen, Narrator(you=viewer, times=True)
    if faces.names.own and screen.bounded:
        told = passages(faces.names.rules, faces.names, happened, viewer)
        return _wrapped(faces, _paragraphs(faces, told, viewer, Weight.ROUTINE))
    move: Said | Committed | None = None
    paragraphs: list[Text] = []
    for event in happened:
        if (line := narrator.sentence(event)) is None:
            continue
        if isinstance(event, Said | Committed):
            move = event
            if isinstance(event, Said):
                line = line.removesuffix(event.move) + faces.names.phrase(event.move.split(), viewer)
            paragraphs.append(faces.paint(line, "bold"))
        elif not screen.bounded:
            paragraphs.append(faces.paint(f"  {line}"))
        elif not paragraphs:
            paragraphs.append(faces.paint(line, "dim"))
        elif not goes_without_saying(event, move):
            joint = " " if paragraphs[-1].plain.endswith(".") else screen.text(" · ", "dim")
            paragraphs[-1] = Text.assemble(paragraphs[-1], joint, faces.paint(line, "dim"))
    return [line for paragraph in paragraphs for line in screen.wrap(paragraph, hang=4)]


def digest(faces: Faces, happened: Iterable[Event], viewer: int | None, room: int) -> list[Text]:
    """The fullest account that takes no more than `room` lines. It says so if `log` has more that matters."""
    screen, told = faces.screen, passages(faces.names.rules, faces.names, happened, viewer)
    more = screen.text("… `log` has the rest.", "dim")
    by_turn = _paragraphs(faces, told, viewer, Weight.MAJOR, by_turn=True)
    brief = _paragraphs(faces, told, viewer, Weight.VITAL, by_turn=True)
    for paragraphs in (
        _paragraphs(faces, told, viewer, Weight.MINOR),
        _paragraphs(faces, told, viewer, Weight.MAJOR),
        by_turn,
        [Text(". ").join(by_turn)],
        [*brief[:-1], Text(" ").join([*brief[-1:], more])],
        [Text(" ").join([Text(". ").join(brief), more])],
    ):
        if len(lines := _wrapped(faces, paragraphs)) <= room:
            return lines
    lines = _wrapped(faces, [Text(". ").join(brief)])
    return [more, *lines[len(lines) - room + 1 :]] if room > 1 else [more]


def _paragraphs(
    faces: Faces, told: list[Passage], viewer: int | None, least: Weight, *, by_turn: bool = False
) -> list[Text]:
    """One for each move, or for each run of moves by one seat."""
    found: list[Text] = []
    for seat, run in groupby(told, lambda each: each.seat):
        who = faces.screen.text("" if seat is None else "You: " if seat == viewer else f"Seat {seat}: ", "bold")
        moves = []
        for (move, details), alike in groupby((each.move, each.told(least)) for each in run):
            said = faces.paint(move or "", "bold") + faces.times(len(list(alike)) if move else 1)
            if details:
                said += faces.paint(details if move is None else f" ({details})" if by_turn else f" · {details}", "dim")
            moves += [said] if said else []
        found += [who + each for each in ([Text("; ").join(moves)] if by_turn and moves else moves)]
    return found


def _wrapped(faces: Faces, paragraphs: list[Text]) -> list[Text]:
    return [line for paragraph in paragraphs for line in faces.screen.wrap(paragraph, hang=2)]


def result(match: Match, viewer: int | None) -> str:
    ending = result_of(match, lambda seat: f"seat {seat}" + " (you)" * (seat == viewer))
    return f"Game over. {ending} {payoffs(match, 'seat {}'.format)}".rstrip()
