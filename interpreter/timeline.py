"""The past of a state: a chain of moments that clones share and nobody changes.

The modules that put the past into words are imported only when needed, since `validate` and batches never need them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime.machine import PUBLIC, Chance, Machine, RawEvent, Slots
from cardwright.interpreter.runtime.notation import Move

if TYPE_CHECKING:
    from cardwright.interpreter.events import Event
    from cardwright.interpreter.sight.arrivals import Arrivals

_ANCHORED = 256  # moments from one anchor to the next


class Account(NamedTuple):
    """Part of a game as one seat saw it."""

    events: "tuple[Event, ...]"
    log: tuple[str, ...]
    arrivals: "Arrivals"  # at its end


class Moment(NamedTuple):
    """The state after a move, or at the start."""

    slots: Slots
    raw_events: tuple[RawEvent, ...]
    move: Move | None
    # Python frees a chain by recursion, and a tuple from its end. A browser's stack is too small for a long game, so
    # each moment also holds on to an earlier one, at which the recursion stops and comes back up.
    anchor: "Moment | None"
    before: "Moment | None"
    number: int  # of the moments before it
    told: dict[int | None, Account]  # by seat, once it has been asked for
    old_timing: bool = False  # it was reached under the timing of release 1.0

    @staticmethod
    def first(slots: Slots, raw_events: tuple[RawEvent, ...] = (), old_timing: bool = False) -> "Moment":
        return Moment(slots, raw_events, None, None, None, 0, {}, old_timing)

    def then(self, move: Move, slots: Slots, raw_events: tuple[RawEvent, ...], old_timing: bool) -> "Moment":
        anchor = self.anchor if self.number % _ANCHORED else self
        return Moment(slots, raw_events, move, anchor, self, self.number + 1, {}, old_timing)

    @property
    def chance(self) -> list[Chance]:
        return [event[1] for event in self.raw_events if event[0] == codes.CHANCE]

    def account(self, machine: Machine, seat: int | None) -> Account:
        """Each moment's account goes on from the one before, so any earlier ones that are missing are made too."""
        for moment in reversed(list(takewhile(lambda each: seat not in each.told, self.back()))):
            moment._tell(machine, seat)
        return self.told[seat]

    def _tell(self, machine: Machine, seat: int | None) -> None:
        from cardwright.interpreter.narration import Narrator
        from cardwright.interpreter.sight.arrivals import in_order_laid
        from cardwright.interpreter.sight.redaction import redact

        seen = redact(machine, self.raw_events, seat, self.move, (self.before or self).slots)
        seen, arrivals = in_order_laid(machine.game, seen, self.before.told[seat].arrivals if self.before else {})
        self.told[seat] = Account(seen, Narrator().log(seen), arrivals)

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


def account_of(machine: Machine, now: Moment, seat: int | None) -> Account:
    """The whole game so far."""
    seen: list[Event] = []
    log: list[str] = []
    for moment in now.past():
        part = moment.told.get(seat) or moment.account(machine, seat)
        seen += part.events
        log += part.log
    return Account(tuple(seen), tuple(log), now.told[seat].arrivals)


def spoken(machine: Machine, now: Moment, origin: Origin, seat: int | None) -> Spoken:
    from cardwright.interpreter.sight import redaction

    entries = machine.program.tables["ENTRY"]
    latest = {
        (raw[1], raw[3]): (raw, (moment.before or moment).slots)
        for moment in now.past()
        for raw in moment.raw_events
        if raw[0] == codes.SAID and entries[raw[2]]
    }
    earlier = origin.spoken[seat] if isinstance(origin, Hearsay) else {}
    return earlier | {key: redaction.heard(machine, raw, seat, before).move for key, (raw, before) in latest.items()}


def forget(machine: Machine, now: Moment, origin: Origin, viewer: int, slots: Slots) -> tuple[Moment, Hearsay]:
    """The first moment of a resampled state. The other seats' past is what was shown to all."""
    from cardwright.interpreter.sight import redaction

    history = list(origin.history if isinstance(origin, Hearsay) else ())
    for before, moment in pairwise(now.past()):
        kind, who, *_ = first = moment.raw_events[0]
        if who == viewer:
            history.append(str(moment.move))
        else:
            history.append(redaction.heard(machine, first, viewer, before.slots).move if kind == codes.SAID else "?")
    others: list[int | None] = [*range(machine.game.players), None, PUBLIC]
    told = dict.fromkeys(others, account_of(machine, now, PUBLIC)) | {viewer: account_of(machine, now, viewer)}
    heard = dict.fromkeys(others, spoken(machine, now, origin, PUBLIC)) | {viewer: spoken(machine, now, origin, viewer)}
    return Moment.first(slots)._replace(told=told), Hearsay(tuple(history), heard)
