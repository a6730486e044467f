"""Running one game's program as Python."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial, reduce
from operator import and_
from typing import Any

from cardwright.dsl import limits
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked, Value
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARDS, Track, numbers_on_cards
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.metering import CHARGE, metered
from cardwright.interpreter.ir.optimise import Purpose, tune
from cardwright.interpreter.ir.rewrite import size
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower import probes
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.errors import ImpossibleChance, RunError, run_error
from cardwright.interpreter.runtime.meter import Meter
from cardwright.interpreter.runtime.python_host import define

Slots = list[int]  # a state; once it has been handed out, it is never changed
RawEvent = tuple[Any, ...]  # its kind, then its details (see kernel/codes.py), with nothing hidden
Chance = str | int | Sequence[str]  # a card or another member by name, a die's face, or a shuffle's order

PUBLIC = -1  # in place of a seat: one who has seen only what was shown to all at once
WARM = 1000  # runs, after which tuning the program is worth its while
_NUMBER_WORK = 40  # to make room for a number of the state
_NODE_WORK = 800  # to lower or to compile a node of the program
_TUNING = 3  # times that
_OVERHEAD = 100  # nodes that each compiling costs, however little there is to compile
_SNAPSHOT_ROOM = 20_000_000  # numbers, in all the copies of the state that one move's events hold
_STEPPING = ("advance", "play", "walk_sets")
_UNREAD = frozenset({"FIRINGS", "UNCOUNTED"})


class Machine:
    """The generated functions read the state from one global, so whoever runs them holds `lock`."""

    def __init__(self, game: Checked, meter: Meter | None = None) -> None:
        """With a meter, which slows it, anything that runs or compiles the rules may raise OutOfWork."""
        self.meter, self._metered = meter or Meter(), meter is not None
        self.meter.afford(
            _NUMBER_WORK * numbers_on_cards([*game.zones.values(), *game.tracks.values()], len(game.deck.names))
        )
        self.game = game
        self.lowering = Lowering(game)
        self.program = self.lowering.program
        self.meter.charge(_NODE_WORK * self._nodes if self._metered else 0)
        self.lock = threading.RLock()
        self.work: list[int] = []
        self.events: list[RawEvent] = []
        self.dictated: deque[Chance] = deque()
        self.space: dict[str, Any] = {
            "W": self.work,
            "LOG": self.events.append,
            ir.WHOLE_STATE: self._snapshot,
            "fail": self._fail,
            CHARGE: self.meter.charge,
            "fate_pick": self._fate_pick,
            "fate_roll": self._fate_roll,
            "fate_order": self._fate_order,
        }
        self._probes: dict[Term | Value, str] = {}
        self.offsets = {name: array.offset for name, array in self.program.kernel.state.items()}
        self.blank: Slots = [0] * self.program.kernel.sizes["state"]
        self.runs = 0
        for table, names in self.program.function_tables.items():
            functions = self.space[table] = []
            functions += [partial(self._first_call, functions, at, name) for at, name in enumerate(names)]
        self.at("LINE")  # the busiest array goes first, where its indexes need no sum
        self.load("lay_out", "know_only_what_is_seen", *_STEPPING)
        self.steps, self._old_timing = self.at("work.steps"), self.at("work.old_timing")
        self.args, self.base, self.least, self.most, self.picked = map(
            self.at, ("ARGS", "work.base", "work.least", "work.most", "work.picked")
        )
        self.call(self.blank, "lay_out")

    def at(self, name: str) -> int:
        """Where an array or a slot starts, in the state or in `work`."""
        array = self.program.array(name)
        self._grow_work()
        return array.offset

    def _grow_work(self) -> None:
        """A scratch array gets its room when it is first named."""
        self.work += [0] * (self.program.kernel.sizes["scratch"] - len(self.work))

    def load(self, *names: str) -> None:
        """Make functions of the kernel or of the game callable, with all that they call."""
        with self.lock, limits.room_to_nest():
            self._define(self.program.reachable(names, self.space), self.space)

    def _define(self, functions: list[ir.Function], space: dict[str, Any]) -> None:
        if self._metered:
            self.meter.afford(_NODE_WORK * (_OVERHEAD + sum(size(each.body) for each in functions)))
            functions = list(map(metered, functions))
        define(self.program, functions, space)
        self._grow_work()

    def function(self, name: str) -> Callable[..., int]:
        if name not in self.space:
            self.load(name)
        function: Callable[..., int] = self.space[name]
        return function

    def _first_call(self, table: list[Callable[[], int]], at: int, name: str) -> int:
        """Most runs reach few of a game's blocks and steps, so each is compiled when it is first needed."""
        table[at] = self.function(name)
        return table[at]()

    def call(self, slots: Slots, name: str, *args: int) -> int:
        """Call a function on a state, and drop its events."""
        with self.lock:
            function = self.function(name)
            self.use(slots)
            try:
                return function(*args)
            finally:
                self.events.clear()

    def use(self, slots: Slots) -> None:
        self.space["S"] = slots
        self.work[self.steps] = limits.STEPS

    def run(
        self, slots: Slots, name: str, chance: Iterable[Chance] | None, old_timing: bool, move: str | None = None
    ) -> tuple[RawEvent, ...]:
        """Call `advance` or `play` with the lock held, and give the events."""
        self.runs += 1
        if self.runs == WARM and self._affords_tuning():
            self._tune(self.space, _STEPPING, Purpose(events=True, dictation=True, unread=_UNREAD))
        self.space["S"] = slots
        self.work[self._old_timing] = old_timing
        try:
            if chance is not None:
                self.dictated.extend([chance] if isinstance(chance, str | int) else chance)
            self.space[name]()
            if self.dictated:
                raise ImpossibleChance(f"chance was not asked for {self.dictated[0]!r}")
            return tuple(self.events)
        except RunError as error:
            error.lead_up = None if move is None else (str(move), tuple(self.events))
            raise
        finally:
            self.events.clear()
            self.dictated.clear()
            self.work[self._old_timing] = 0

    @cached_property
    def unwatched(self) -> dict[str, Any] | None:
        """A namespace whose `play` keeps neither knowledge nor events, and is about twice as quick for that.

        None if that could change the game: where the legal moves depend on what a seat knows, or where working out who
        sees what may fail, or draw at random.
        """
        with self.lock, limits.room_to_nest():
            sight = (ir.expressions(each.body) for each in self.program.reachable(["refresh_sight"]))
            called = {node.function for nodes in sight for node in nodes if isinstance(node, ir.Call)}
            if (
                self.program.constants["NEEDS_KNOWLEDGE"]
                or called & {"fail", "random_below"}
                or not self._affords_tuning()
            ):
                return None
            space = {"W": self.work, "fail": self._fail, CHARGE: self.meter.charge}
            self._tune(space, ("play",), Purpose(constant={"now.watching": 0}, unread=_UNREAD))
            return space

    def _affords_tuning(self) -> bool:
        if not self._metered:
            return True
        work = _NODE_WORK * self._nodes * _TUNING
        if affordable := work < self.meter.left // 2:
            self.meter.charge(work)
        return affordable

    @cached_property
    def _nodes(self) -> int:
        return sum(size(each.body) for each in self.program.generated.values())

    def _tune(self, space: dict[str, Any], entries: tuple[str, ...], purpose: Purpose) -> None:
        with limits.room_to_nest():
            self._define(tune(self.program, entries, purpose), space)

    def ask(self, slots: Slots, asked: Term | Value, seat: int = 0, card: int = 0) -> int:
        """What a term comes to in a state; or a value, for a seat and a card."""
        with self.lock:
            if asked not in self._probes:
                self._probes[asked] = probes.probe(self.lowering, asked)
            self.work[self.at("work.seat")], self.work[self.at("work.card")] = seat, card
            return int(self.call(slots, self._probes[asked]))

    def read(self, slots: Slots, name: str, index: int = 0) -> int:
        """An element of one of the state's arrays, or a single slot such as `now.player`."""
        return slots[self.offsets[name] + index]

    def known(self, slots: Slots, seat: int | None) -> int:
        """The cards that a seat can place; for None, those that every seat can."""
        rows = range(self.game.players) if seat is None else (self.game.players if seat == PUBLIC else seat,)
        return reduce(and_, (self.read(slots, "KNOWN", row) for row in rows))

    def track_index(self, track: Track, owner: int) -> int:
        """Where the state keeps what a track holds for one owner."""
        return self.offsets["SETS" if track.type.is_set else "NUMBERS"] + self.program.first_slot[track] + owner

    def pile(self, slots: Slots, zone: int) -> list[int]:
        """A zone's cards, top first; in the order of the deck if it has no order."""
        if not self.program.zones[zone][0].ordered:
            return list(members(self.read(slots, "HOLDS", zone)))
        cards, found, down = len(self.game.deck.names), [], self.offsets["DOWN"]
        card = slots[down + cards + zone]
        while card < cards:
            found.append(card)
            card = slots[down + card]
        return found

    def seeded(self, slots: Slots, seed: int) -> Slots:
        """A copy with its random generator set. The seed is scrambled, so that near seeds give unrelated games."""
        copy = slots.copy()
        copy[self.offsets["now.random"]] = self.call(slots, "scramble", seed & ir.WORD)
        return copy

    def with_copies_sorted(self, slots: Slots, seat: int) -> Slots:
        """A copy in which the indexes of a card's copies follow from what a seat knows, as in a search."""
        copy = slots.copy()
        if self.program.constants["HAS_COPIES"]:
            self.call(copy, "sort_copies", seat)
        return copy

    def _snapshot(self) -> Slots | None:
        """A loop that runs away must not fill the memory with copies of the state."""
        slots: Slots = self.space["S"]
        return slots.copy() if len(self.events) * len(slots) <= _SNAPSHOT_ROOM else None

    def _fail(self, fault: int, place: int) -> None:
        raise run_error(self.program, fault, place)

    def _fate_pick(self, type: int, drawn: int, among: int) -> int:
        kind = self.program.types[type]
        if self.dictated:
            entry = self.dictated.popleft()
            matches = notation.named(self.game, kind, str(entry)) & among
            if not matches:
                raise ImpossibleChance(f"chance cannot pick {entry!r} here")
            drawn = drawn if matches >> drawn & 1 else matches.bit_length() - 1
        self.events.append((codes.CHANCE, notation.name(self.game, kind, drawn)))
        return drawn

    def _fate_roll(self, face: int, sides: int) -> int:
        if self.dictated:
            entry = self.dictated.popleft()
            face = notation.number(str(entry)) or 0
            if not 1 <= face <= sides:
                raise ImpossibleChance(f"a die with {sides} sides cannot show {entry!r}")
        self.events.append((codes.CHANCE, face))
        return face

    def _fate_order(self, length: int) -> None:
        start, names = self.program.array("LINE").offset, self.game.deck.names
        line = slice(start, start + length)
        if self.dictated:
            self.work[line] = self._ordered(self.work[line], self.dictated.popleft())
        self.events.append((codes.CHANCE, tuple([names[card] for card in self.work[line]])))

    def _ordered(self, shuffled: list[int], entry: Chance) -> list[int]:
        """The cards in a dictated order. Copies keep the order of the shuffle, so a replay is the same to the slot."""
        waiting: dict[int, deque[int]] = {}
        for card in shuffled:
            waiting.setdefault(self.program.tables["COPIES"][card], deque()).append(card)
        words = entry.split() if isinstance(entry, str) else entry if isinstance(entry, Sequence) else [entry]
        order = []
        for word in words:
            copies = waiting.get(notation.named(self.game, CARDS, str(word)))
            if not copies:
                raise ImpossibleChance(f"{word!r} is not among the cards being shuffled, or is named too often")
            order.append(copies.popleft())
        if len(order) < len(shuffled):
            raise ImpossibleChance(f"a shuffle takes the order of all {len(shuffled)} cards, not of {len(order)}")
        return order
