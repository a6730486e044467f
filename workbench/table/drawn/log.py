"""What has happened, move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardwright.interpreter import events
from cardwright.interpreter.events import Event
from cardwright.workbench.table.digest import goes_without_saying
from cardwright.workbench.table.drawn.voice import Voice


@dataclass
class Entry:
    """A move and what came of it; or, without a seat, what the game did by itself."""

    number: int  # of its first event, which tells it from every other entry
    seat: int | None
    line: str
    details: list[str] = field(default_factory=list)


def entries(voice: Voice, happened: Sequence[Event], most: int | None = None) -> list[Entry]:
    """With `most`, only about so many of the latest."""
    moves = [at for at, event in enumerate(happened) if isinstance(event, events.Said | events.Committed)]
    first = moves[-most] if most and len(moves) > most else 0
    found = [Entry(0, None, "The game begins")] if first == 0 else []
    move: events.Said | events.Committed | None = None
    for number, event in enumerate(happened[first:], first + 1):
        if (line := voice.sentence(event)) is None:
            continue
        if isinstance(event, events.Said | events.Committed):
            move = event
            found.append(Entry(number, event.seat, line))
        elif not goes_without_saying(event, move):
            found[-1].details.append(line)
    return found
