"""The engine that runs the program as WebAssembly, under whichever host it is given."""

import struct
import threading
from collections.abc import Callable, Sequence
from typing import Protocol
from weakref import WeakKeyDictionary

from cardwright.dsl import limits
from cardwright.interpreter.backends.addresses import FAULT, STATE, Addresses
from cardwright.interpreter.backends.wasm import print_module
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.optimise import Purpose, tune
from cardwright.interpreter.runtime.errors import run_error
from cardwright.interpreter.runtime.machine import Machine, Slots


class Trap(Exception):
    """A call into a module was cut short."""


class Instance(Protocol):
    """A running module, with a memory of its own."""

    def call(self, function: str, *words: int) -> list[int]:
        """Arguments and results are signed 64-bit numbers. Raises Trap."""

    def read(self, start: int, stop: int) -> bytes: ...

    def write(self, start: int, data: bytes) -> None: ...

    def grow(self, pages: int) -> None:
        """Add so many pages to the memory."""


Host = Callable[[str], Callable[[], Instance]]  # compiles a module's text, and gives what makes instances of it


class _Compiled:
    def __init__(self, machine: Machine, entries: tuple[str, ...], host: Host) -> None:
        with limits.room_to_nest():
            functions = tune(machine.program, entries, Purpose())
            self.addresses = Addresses(machine.program)
            text = print_module(self.addresses, functions, entries)
        self.instance = host(text)
        self.pages = self.addresses.pages  # that an instance starts with
        self.entries = {function.name: function for function in functions if function.name in entries}
        self.lock = threading.Lock()


_compiled: WeakKeyDictionary[Machine, dict[tuple[str, ...], _Compiled]] = WeakKeyDictionary()


class WasmEngine:
    name = "wasm"

    def __init__(self, machine: Machine, entries: tuple[str, ...], host: Host) -> None:
        with machine.lock:
            modules = _compiled.setdefault(machine, {})
            if entries not in modules:
                modules[entries] = _Compiled(machine, entries, host)
        self._compiled = compiled = modules[entries]
        self._addresses = compiled.addresses
        self._state = machine.program.kernel.state
        self._instance, self._pages = compiled.instance(), compiled.pages
        self.put_state(machine.blank)

    def call(self, function: str, *args: int) -> int:
        entry, wide = self._compiled.entries[function], self._addresses.words
        words = [
            ir.signed(arg >> 64 * word)
            for arg, parameter in zip(args, entry.parameters, strict=True)
            for word in range(wide if parameter.mask else 1)
        ]
        self.write("work.steps", (limits.STEPS,))
        try:
            result = self._instance.call(function, *words)
        except Trap:
            fault, place = struct.unpack("<2q", self._instance.read(FAULT, FAULT + 16))
            if not fault:
                raise
            self._instance.write(FAULT, bytes(8))
            raise run_error(self._addresses.program, fault, place) from None
        return sum((word & ir.WORD) << 64 * at for at, word in enumerate(result)) if entry.mask else result[0]

    def put_state(self, slots: Sequence[int]) -> None:
        pack = self._addresses.pack
        data = b"".join(pack(slots[each.offset : each.offset + each.size], each.mask) for each in self._state.values())
        self._instance.write(STATE, data)

    def get_state(self) -> Slots:
        return [value for name in self._state for value in self.read(name)]

    def read(self, array: str, start: int = 0, count: int | None = None) -> list[int]:
        return self._addresses.unpack(self._instance.read(*self._find(array, start, count)), array)

    def write(self, array: str, values: Sequence[int], start: int = 0) -> None:
        address, _ = self._find(array, start, len(values))
        self._instance.write(address, self._addresses.pack(values, self._addresses.array(array).mask))

    def _find(self, name: str, start: int, count: int | None) -> tuple[int, int]:
        with self._compiled.lock:
            array, pages = self._addresses.array(name), self._addresses.pages
        if pages > self._pages:  # an array that the module itself never names
            self._instance.grow(pages - self._pages)
            self._pages = pages
        part, stride = array.part(start, count), self._addresses.stride(array.mask)
        return array.offset + part.start * stride, array.offset + part.stop * stride
