"""The ways to make one pick of several cards, in the kernel's order, each made only when it is asked for."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from cardwright.dsl import limits
from cardwright.dsl.typed.deck import members
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime.machine import Machine, Slots

_TESTED_AT_ONCE = 128
_MOST_MADE_AT_ONCE = 1024


class CardSets:
    """`least` to `most` cards of `pool`, after the picks in `earlier`. A set is a mask."""

    def __init__(self, machine: Machine, slots: Slots, option: int, earlier: tuple[int, ...], pool: int) -> None:
        """To be made with the lock held, just after the step that offered the pool and left the sizes in `work`."""
        self._machine, self._slots, self._option, self._earlier = machine, slots, option, earlier
        self.pool, self.least, self.most = pool, machine.work[machine.least], machine.work[machine.most]
        self.screened = bool(machine.program.tables["SCREENED"][option])  # a condition decides which sets are legal
        self._passed: dict[int, list[int]] = {}  # by the first of the sets that were tested together
        self._total: int = machine.space["number_sets"](option, pool)  # before any condition
        self._listed: list[int] | None = None  # those that make the pick's combination, if it has one
        if machine.program.tables["LISTS"][option]:
            self._listed = machine.work[machine.at("LISTED") : machine.at("LISTED") + self._total]
        if self.screened and self._total > limits.STEPS:
            machine.space["fail"](codes.COMBINATIONS, machine.program.tables["PLACE"][option])

    def count(self) -> int:
        return len(self._legal) if self.screened else self._total

    def nth(self, index: int) -> int:
        if self.screened:
            return self._legal[index]
        with self._machine.lock:
            return self._numbering()(index)

    def __iter__(self) -> Iterator[int]:
        """Smaller sets first."""
        return (cards for _, batch in self.batches() for cards in batch)

    def __reversed__(self) -> Iterator[int]:
        """Only for a screened pick, whose sets are limited in number, or for one with few."""
        return (cards for indexes in reversed(list(self._stretches())) for cards in reversed(self._batch(indexes)))

    def batches(self) -> Iterator[tuple[int, list[int]]]:
        """The legal sets, some at a time, each time with how many had to be looked at."""
        return ((len(indexes), self._batch(indexes)) for indexes in self._stretches())

    @cached_property
    def _legal(self) -> list[int]:
        return list(self)

    def _stretches(self) -> Iterator[range]:
        start = 0
        while start < self._total:
            size = _TESTED_AT_ONCE if self.screened else min(start + 2, _MOST_MADE_AT_ONCE)
            yield range(start, min(start + size, self._total))
            start += size

    def _batch(self, indexes: range) -> list[int]:
        return self._tested(indexes) if self.screened else self._made(indexes)

    def _load(self) -> None:
        """The caller holds the lock."""
        machine = self._machine
        machine.use(self._slots)
        machine.work[machine.args : machine.args + len(self._earlier)] = self._earlier
        machine.work[machine.least], machine.work[machine.most] = self.least, self.most

    def _made(self, indexes: range) -> list[int]:
        with self._machine.lock:
            return list(map(self._numbering(), indexes))

    def _numbering(self) -> Callable[[int], int]:
        """What gives the set of each number, for as long as the caller holds the lock."""
        self._load()
        self._machine.space["number_sets"](self._option, self.pool)
        return self._machine.function("numbered_set")

    def _tested(self, indexes: range) -> list[int]:
        if indexes.start not in self._passed:
            machine, option, found = self._machine, self._option, []
            every = _every_set(self._groups, self.least, self.most) if self._listed is None else self._listed
            candidates = every[indexes.start : indexes.stop]
            with machine.lock:
                self._load()
                work, picked, steps = machine.work, machine.picked, machine.steps
                screens = machine.space["SCREENS"]
                for cards in candidates:
                    work[picked], work[steps] = cards, limits.STEPS
                    if screens[option]():
                        found.append(cards)
            self._passed[indexes.start] = found
        return self._passed[indexes.start]

    @cached_property
    def _groups(self) -> tuple[int, ...]:
        """The pool, with like copies together."""
        machine, left = self._machine, self.pool
        groups: list[int] = []
        with machine.lock:
            number = machine.function("number_grouped_sets")
            self._load()
            number(self._option, self.pool)
            first = machine.at("GROUPS")
            while left:
                groups.append(machine.work[first + len(groups)])
                left ^= groups[-1]
        return tuple(groups)


@lru_cache(maxsize=4)
def _every_set(groups: tuple[int, ...], least: int, most: int) -> list[int]:
    """What `numbered_set` gives for each number in turn, far quicker than by asking it. Do not change the list."""
    by_size = {0: [0]}  # from the groups after the one in hand
    before = sum(group.bit_count() for group in groups)
    for group in reversed(groups):
        firsts = [0]
        for card in members(group):
            firsts.append(firsts[-1] | 1 << card)
        before -= group.bit_count()
        later, by_size = by_size, {}
        for size in range(max(0, least - before), min(most, max(later) + len(firsts) - 1) + 1):
            by_size[size] = [
                firsts[taken] | rest
                for taken in range(min(size, len(firsts) - 1), 0, -1)
                for rest in later.get(size - taken, ())
            ] + later.get(size, [])
    return [cards for sets in by_size.values() for cards in sets]
