"""The engine that runs the program as WebAssembly."""

import struct
import threading
from collections.abc import Sequence
from functools import cache
from weakref import WeakKeyDictionary

import wasmtime

from cardwright.dsl import limits
from cardwright.interpreter.backends.addresses import FAULT, STATE, Addresses
from cardwright.interpreter.backends.wasm import print_module
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.optimise import Purpose, tune
from cardwright.interpreter.runtime.errors import run_error
from cardwright.interpreter.runtime.machine import Machine, Slots

_STACK_BYTES = 2_000_000  # resampling may recurse once for each of 1,024 cards


@cache
def runtime() -> wasmtime.Engine:
    """Raises if this machine cannot compile and run a module."""
    config = wasmtime.Config()
    config.max_wasm_stack = _STACK_BYTES
    config.wasm_tail_call = True
    engine = wasmtime.Engine(config)
    wasmtime.Instance(wasmtime.Store(engine), wasmtime.Module(engine, "(module (memory 1) (func))"), [])
    return engine


class _Compiled:
    def __init__(self, machine: Machine, entries: tuple[str, ...]) -> None:
        with limits.room_to_nest():
            functions = tune(machine.program, entries, Purpose())
            self.addresses = Addresses(machine.program)
            text = print_module(self.addresses, functions, entries)
        self.module = wasmtime.Module(runtime(), text)
        self.entries = {function.name: function for function in functions if function.name in entries}
        self.lock = threading.Lock()


_compiled: WeakKeyDictionary[Machine, dict[tuple[str, ...], _Compiled]] = WeakKeyDictionary()


class WasmEngine:
    name = "wasm"

    def __init__(self, machine: Machine, entries: tuple[str, ...]) -> None:
        with machine.lock:
            modules = _compiled.setdefault(machine, {})
            if entries not in modules:
                modules[entries] = _Compiled(machine, entries)
        self._compiled = compiled = modules[entries]
        self._addresses = compiled.addresses
        self._state = machine.program.kernel.state
        self._store = wasmtime.Store(runtime())
        exports = wasmtime.Instance(self._store, compiled.module, []).exports(self._store)
        self._functions = {name: each for name in entries if isinstance(each := exports[name], wasmtime.Func)}
        memory = exports["(memory)"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        self._bytes = self._view()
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
            result = self._functions[function](self._store, *words)
        except wasmtime.Trap:
            fault, place = struct.unpack_from("<2q", self._bytes, FAULT)
            if not fault:
                raise
            struct.pack_into("<q", self._bytes, FAULT, 0)
            raise run_error(fault, self._addresses.program.places[place]) from None
        if not entry.mask:
            return int(result)
        return sum((word & ir.WORD) << 64 * at for at, word in enumerate(result if wide > 1 else [result]))

    def put_state(self, slots: Sequence[int]) -> None:
        pack = self._addresses.pack
        data = b"".join(pack(slots[each.offset : each.offset + each.size], each.mask) for each in self._state.values())
        self._bytes[STATE : STATE + self._addresses.state_bytes] = data

    def get_state(self) -> Slots:
        return [value for name in self._state for value in self.read(name)]

    def read(self, array: str, start: int = 0, count: int | None = None) -> list[int]:
        part = self._find(array, start, count)
        return self._addresses.unpack(bytes(self._bytes[part]), array)

    def write(self, array: str, values: Sequence[int], start: int = 0) -> None:
        part = self._find(array, start, len(values))
        self._bytes[part] = self._addresses.pack(values, self._addresses.array(array).mask)

    def _find(self, name: str, start: int, count: int | None) -> slice:
        with self._compiled.lock:
            array = self._addresses.array(name)
        if self._addresses.end > len(self._bytes):  # an array that the module itself never names
            self._memory.grow(self._store, self._addresses.pages - self._memory.size(self._store))
            self._bytes = self._view()
        part, stride = array.part(start, count), self._addresses.stride(array.mask)
        return slice(array.offset + part.start * stride, array.offset + part.stop * stride)

    def _view(self) -> memoryview:
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
