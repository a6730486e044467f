"""The past of a state: a chain of moments that clones share and nobody changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from cardwright.interpreter import events
from cardwright.interpreter.events import Event
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.narration import Narrator
from cardwright.interpreter.runtime.machine import Chance, RawEvent, Slots
from cardwright.interpreter.runtime.notation import Move


class Account(NamedTuple):
    """Part of a game as one seat saw it."""

    events: tuple[Event, ...]
    log: tuple[str, ...]


class Moment(NamedTuple):
    """The state after a move, or at the start."""

    slots: Slots
    raw_events: tuple[RawEvent, ...]
    move: Move | None
    before: "Moment | None"
    told: dict[int | None, Account]  # by seat, once it has been asked for
    old_timing: bool = False  # it was reached under the timing of release 1.0

    @property
    def chance(self) -> list[Chance]:
        return [event[1] for event in self.raw_events if event[0] == codes.CHANCE]

    def account(self, program: Program, seat: int | None) -> Account:
        if seat not in self.told:
            seen = events.redact(program, self.raw_events, seat, self.move)
            self.told[seat] = Account(seen, Narrator().log(seen))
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


def account_of(program: Program, now: Moment, seat: int | None) -> Account:
    """The whole game so far."""
    parts = [moment.account(program, seat) for moment in now.past()]
    return Account(*(tuple(chain.from_iterable(column)) for column in zip(*parts, strict=True)))


def spoken(program: Program, now: Moment, origin: Origin, seat: int | None) -> Spoken:
    entries = program.tables["ENTRY"]
    said = (raw for moment in now.past() for raw in moment.raw_events if raw[0] == codes.SAID and entries[raw[2]])
    latest = {(raw[1], raw[3]): raw for raw in said}
    earlier = origin.spoken[seat] if isinstance(origin, Hearsay) else {}
    return earlier | {key: events.heard(program, raw, seat).move for key, raw in latest.items()}


def forget(program: Program, now: Moment, origin: Origin, viewer: int, slots: Slots) -> tuple[Moment, Hearsay]:
    """The first moment of a resampled state. The other seats' past is the one that an onlooker saw."""
    history = list(origin.history if isinstance(origin, Hearsay) else ())
    for moment in now.past()[1:]:
        kind, who, *_ = first = moment.raw_events[0]
        history.append(
            events.heard(program, first, viewer).move
            if kind == codes.SAID
            else str(moment.move if who == viewer else "?")
        )
    others: list[int | None] = [*range(program.game.players), None]
    told = dict.fromkeys(others, account_of(program, now, None)) | {viewer: account_of(program, now, viewer)}
    heard = dict.fromkeys(others, spoken(program, now, origin, None)) | {viewer: spoken(program, now, origin, viewer)}
    return Moment(slots, (), None, None, told), Hearsay(tuple(history), heard)
