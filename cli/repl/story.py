"""What has happened, in words: the log and the result."""

from collections.abc import Iterable
from itertools import groupby

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.queries import rivals
from cardwright.interpreter.events import Committed, Event, Moved, Said
from cardwright.interpreter.narration import Narrator
from cardwright.workbench.table.digest import Passage, Weight, passages
from cardwright.workbench.table.match import Match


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
        elif not _goes_without_saying(event, move):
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


def _goes_without_saying(event: Event, move: Said | Committed | None) -> bool:
    """That the card which a move names first has left its player, or that someone has shifted their unseen cards."""
    if not isinstance(event, Moved) or event.back or event.source.belongs_to != "player":
        return False
    if not event.cards:
        return not event.under and (event.to.belongs_to, event.to.owner) == ("player", event.source.owner)
    named = move.words[:1] if isinstance(move, Said) and move.seat == event.source.owner else ()
    return event.cards == named and not event.unseen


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
