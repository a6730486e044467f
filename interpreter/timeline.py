"""The past of a state: a chain of moments that clones share and nobody changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardwright.interpreter import narration
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime.machine import Chance, Event, Slots
from cardwright.interpreter.runtime.notation import Move


class Moment(NamedTuple):
    """The state after a move, or at the start."""

    slots: Slots
    events: tuple[Event, ...]
    move: Move | None
    before: "Moment | None"
    told: dict[int | None, tuple[str, ...]]  # the events in words, by seat, once they have been asked for

    @property
    def chance(self) -> list[Chance]:
        return [event[1] for event in self.events if event[0] == codes.CHANCE]

    def lines(self, program: Program, seat: int | None) -> tuple[str, ...]:
        if seat not in self.told:
            self.told[seat] = tuple(narration.narrate(program, self.events, seat, self.move))
        return self.told[seat]

    def back(self) -> Iterator["Moment"]:
        """This moment and each earlier one, latest first."""
        moment: Moment | None = self
        while moment is not None:
            yield moment
            moment = moment.before

    def past(self) -> list["Moment"]:
        return list(self.back())[::-1]


@dataclass(frozen=True)
class Start:
    """How a game began: all that a save needs beside the moves."""

    seed: int
    position: Any = None


Spoken = dict[tuple[int, int], str]  # the latest action by each seat at each depth, as one seat heard it


@dataclass(frozen=True)
class Hearsay:
    """What a resampled state keeps of the past. It holds nothing that its viewer did not see."""

    history: tuple[str, ...]
    spoken: dict[int | None, Spoken]


Origin = Start | Hearsay


def log_of(program: Program, now: Moment, seat: int | None) -> tuple[str, ...]:
    return tuple(line for moment in now.past() for line in moment.lines(program, seat))


def spoken(program: Program, now: Moment, origin: Origin, seat: int | None) -> Spoken:
    entries = program.tables["ENTRY"]
    said = (event for moment in now.past() for event in moment.events if event[0] == codes.SAID and entries[event[2]])
    latest = {(event[1], event[3]): event for event in said}
    earlier = origin.spoken[seat] if isinstance(origin, Hearsay) else {}
    return earlier | {key: narration.heard(program, event, seat) for key, event in latest.items()}


def forget(program: Program, now: Moment, origin: Origin, viewer: int, slots: Slots) -> tuple[Moment, Hearsay]:
    """The first moment of a resampled state. The other seats' past is the one that an onlooker saw."""
    history = list(origin.history if isinstance(origin, Hearsay) else ())
    for moment in now.past()[1:]:
        kind, who, *_ = first = moment.events[0]
        history.append(
            narration.heard(program, first, viewer)
            if kind == codes.SAID
            else str(moment.move if who == viewer else "?")
        )
    others: list[int | None] = [*range(program.game.players), None]
    told = dict.fromkeys(others, log_of(program, now, None)) | {viewer: log_of(program, now, viewer)}
    heard = dict.fromkeys(others, spoken(program, now, origin, None)) | {viewer: spoken(program, now, origin, viewer)}
    return Moment(slots, (), None, None, told), Hearsay(tuple(history), heard)
