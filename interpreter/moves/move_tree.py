"""The moves of one option as a tree, with a level for each pick. A branch is worked out when it is asked for."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cardwright.dsl import limits
from cardwright.dsl.typed.deck import members
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.moves.card_sets import CardSets
from cardwright.interpreter.moves.speller import Speller
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.notation import Move

Picks = tuple[int, ...]  # of a move, or of its start
_OFFER_WORK = 400  # for a meter: what Python does around each branch
_A_STEP = 10  # the effort of finding what a pick offers, where that of testing a set of cards is 1


class _Offer(NamedTuple):
    members: int
    base: int  # what the lowest bit stands for


class _Effort(NamedTuple):
    steps: int
    sets: int


class Sample(NamedTuple):
    moves: list[Picks]
    complete: bool  # there are no others


class MoveTree:
    """Branches that differ only in picks which no later pick reads are worked out once."""

    def __init__(self, machine: Machine, slots: Slots, option: int, speller: Speller | None) -> None:
        """The slots must never change. An option that tells copies apart has a speller."""
        self._machine, self.slots, self.option, self._speller = machine, slots, option, speller
        tables = machine.program.tables
        self._picks = machine.program.options[option].picks
        self._first_step = first = tables["FIRST_STEP"][option]
        self._last_readers = tables["LAST_READER"][first : first + len(self._picks)]
        self._offers: dict[Picks, _Offer | CardSets] = {}
        self._counts: dict[Picks, int] = {}

    def move(self, picks: Picks) -> Move:
        if self._speller:
            return self._speller.move(self.option, picks)
        return Move.of(self._machine.game, self._machine.program.options[self.option], self.option, picks)

    def offer(self, picks: Picks) -> list[int] | CardSets:
        """What the next pick can be, whether or not a whole move follows from it."""
        self._machine.meter.charge(_OFFER_WORK)
        offer = self._offers.get(key := self._key(picks)) or self._ask(key, picks)
        return offer if isinstance(offer, CardSets) else self._in_order(len(picks), offer)

    def count(self) -> int:
        """Raises RunError where that takes more passes than a loop may have."""
        return self._count((), iter(range(limits.STEPS)))

    def nth(self, index: int) -> Picks:
        picks: Picks = ()
        passes = iter(range(limits.STEPS))
        while len(picks) < len(self._picks):
            offer = self.offer(picks)
            if isinstance(offer, CardSets):
                return (*picks, offer.nth(index))
            if self._is_unread(len(picks)):
                at, index = divmod(index, self._count((*picks, offer[0]), passes))
            else:
                at = 0
                while index >= (below := self._count((*picks, offer[at]), passes)):
                    at, index = at + 1, index - below
            picks = (*picks, offer[at])
        return picks

    def __iter__(self) -> Iterator[Picks]:
        """Raises RunError where the next move is more passes away than a loop may have."""
        barren = 0
        for found in self._walk(()):
            if not isinstance(found, _Effort):
                barren = 0
                yield found
            elif (barren := barren + found.steps) > limits.STEPS:
                self._give_up()

    def sample(self, picks: Picks, most: int, effort: int) -> Sample:
        """The first moves with some start: no more than `most`, nor than can be found with so much effort."""

        def affordable() -> Iterator[Picks]:
            nonlocal effort
            for found in self._walk(picks):
                if not isinstance(found, _Effort):
                    yield found
                elif (effort := effort - found.sets - _A_STEP * found.steps) < 0:
                    return

        moves = list(islice(affordable(), most + 1))
        return Sample(moves[:most], len(moves) <= most and effort >= 0)

    def _walk(self, picks: Picks) -> Iterator[Picks | _Effort]:
        """The moves with some start, and between them the work that it takes to find them."""
        if len(picks) == len(self._picks):
            yield picks
            return
        yield _Effort(1, 0)
        offer = self.offer(picks)
        if isinstance(offer, CardSets):
            for tested, batch in offer.batches():
                yield from ((*picks, cards) for cards in batch)
                yield _Effort(0, tested)
            return
        barren = True
        for pick in offer:
            for found in self._walk((*picks, pick)):
                barren = barren and isinstance(found, _Effort)
                yield found
            if barren and self._is_unread(len(picks)):
                return

    def _count(self, picks: Picks, passes: Iterator[int]) -> int:
        level = len(picks)
        if level == len(self._picks):
            return 1
        if (key := self._key(picks)) not in self._counts:
            offer, total = self._offers.get(key) or self._ask(key, picks), 0
            if isinstance(offer, CardSets):
                total = offer.count()
            elif offer.members and self._is_unread(level):
                first = offer.base + (offer.members & -offer.members).bit_length() - 1
                total = offer.members.bit_count() * self._count((*picks, first), passes)
            else:
                for member in members(offer.members):
                    if next(passes, None) is None:
                        self._give_up()
                    total += self._count((*picks, offer.base + member), passes)
            self._counts[key] = total
        return self._counts[key]

    def _is_unread(self, level: int) -> bool:
        return self._last_readers[level] == level

    def _key(self, picks: Picks) -> Picks:
        """A start, with 0 for each pick that does not matter to what may follow."""
        key, level = picks, len(picks)
        for at in range(level):
            if self._last_readers[at] < level:
                key = (*key[:at], 0, *key[at + 1 :])
        return key

    def _ask(self, key: Picks, picks: Picks) -> _Offer | CardSets:
        machine, level = self._machine, len(picks)
        with machine.lock:
            machine.use(self.slots)
            machine.work[machine.args : machine.args + level] = picks
            self._keep(key, picks, machine.space["STEPS"][self._first_step + level]())
        return self._offers[key]

    def start_from(self, offered: int) -> None:
        """Take what the first step has just offered to a caller who holds the lock, and so need not ask again."""
        self._machine.meter.charge(_OFFER_WORK // 2)
        if self._picks:
            self._keep((), (), offered)

    def _keep(self, key: Picks, picks: Picks, offered: int) -> None:
        machine, form = self._machine, self._picks[len(picks)].form
        if form == "some":
            self._offers[key] = CardSets(machine, self.slots, self.option, picks, offered)
        else:
            self._offers[key] = _Offer(offered, machine.work[machine.base] if form == "number" else 0)

    def _in_order(self, level: int, offer: _Offer) -> list[int]:
        found = self._speller.in_order(self.option, level, offer.members) if self._speller else members(offer.members)
        return [offer.base + member for member in found]

    def _give_up(self) -> None:
        self._machine.space["fail"](codes.RUNAWAY, self._machine.program.tables["PLACE"][self.option])
