"""The engine that runs the program as Python. It is not tuned, so it is also the yardstick for what tuning does."""

from collections.abc import Sequence
from typing import Any

from cardwright.dsl import limits
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.program import FATES, FIRST_WATCHED, SAVED_STATES, UNSIGNED
from cardwright.interpreter.runtime.errors import run_error
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.python_host import define


class PythonEngine:
    name = "python"

    def __init__(self, machine: Machine, entries: tuple[str, ...]) -> None:
        self._machine, self._program = machine, machine.program
        self._state = machine.blank.copy()
        self._work: list[int] = []
        self._saved = [[0] * len(self._state)] * SAVED_STATES
        space: dict[str, Any] = {
            "S": self._state,
            "W": self._work,
            "fail": self._fail,
            "save_state": self._save_state,
            "load_state": self._load_state,
            "save_unwatched": self._save_state,
            "load_unwatched": self._load_unwatched,
        }
        with machine.lock, limits.room_to_nest():
            functions = [*self._program.reachable(entries), *map(self._program.function, FATES)]
            define(self._program, functions, space, events=False)
        self._entries = {each.name: (space[each.name], each.mask) for each in functions if each.name in entries}
        self._steps = self._find("work.steps", 0, 1)[1].start

    def call(self, function: str, *args: int) -> int:
        run, mask = self._entries[function]
        self._work[self._steps] = limits.STEPS
        with limits.room_to_nest():
            result = int(run(*args))
        return result if mask else ir.signed(result)

    def put_state(self, slots: Sequence[int]) -> None:
        self._state[:] = slots

    def get_state(self) -> Slots:
        return list(map(int, self._state))

    def read(self, array: str, start: int = 0, count: int | None = None) -> list[int]:
        space, part = self._find(array, start, count)
        return list(map(int if array == UNSIGNED or self._program.array(array).mask else ir.signed, space[part]))

    def write(self, array: str, values: Sequence[int], start: int = 0) -> None:
        space, part = self._find(array, start, len(values))
        space[part] = values

    def _find(self, name: str, start: int, count: int | None) -> tuple[list[int], slice]:
        with self._machine.lock:
            array = self._program.array(name)
        part = array.part(start, count)
        self._work += [0] * (self._program.kernel.sizes["scratch"] - len(self._work))
        space = self._state if array.space == "state" else self._work
        return space, slice(array.offset + part.start, array.offset + part.stop)

    def _save_state(self, slot: int) -> int:
        self._saved[slot] = self._state.copy()
        return 0

    def _load_state(self, slot: int) -> int:
        self.put_state(self._saved[slot])
        return 0

    def _load_unwatched(self, slot: int) -> int:
        end = self._machine.offsets[FIRST_WATCHED]
        self._state[:end] = self._saved[slot][:end]
        return 0

    def _fail(self, fault: int, place: int) -> None:
        raise run_error(self._program, fault, place)
