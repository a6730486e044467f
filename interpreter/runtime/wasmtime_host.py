"""Running WebAssembly under wasmtime. Nothing else imports wasmtime, which not every machine can load."""

import sys
import weakref
from collections.abc import Callable
from functools import cache, partial

import wasmtime

from cardwright.interpreter.runtime.wasm_engine import Trap

_STACK_BYTES = 2_000_000  # resampling may recurse once for each of 1,024 cards


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.max_wasm_stack = _STACK_BYTES
    config.wasm_tail_call = True
    if _addresses_are_limited():  # by default each memory reserves 4 GiB of them, which saves checking its bounds
        config.memory_reservation = 0
        config.memory_reservation_for_growth = config.memory_guard_size = 1 << 20
    return wasmtime.Engine(config)


def _addresses_are_limited() -> bool:
    """As by `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def compile_module(text: str) -> Callable[[], "WasmtimeInstance"]:
    module = wasmtime.Module(_engine(), text)
    instantiate = partial(WasmtimeInstance, module)
    weakref.finalize(instantiate, module.close)  # at exit, wasmtime itself may be gone before the module is collected
    return instantiate


class WasmtimeInstance:
    def __init__(self, module: wasmtime.Module) -> None:
        self._store = wasmtime.Store(_engine())
        try:
            exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError as error:  # a module imports nothing and runs nothing as it starts
            raise MemoryError(str(error)) from None
        self._functions = {name: each for name, each in exports.items() if isinstance(each, wasmtime.Func)}
        (self._memory,) = (each for each in exports.values() if isinstance(each, wasmtime.Memory))
        self._bytes = self._view()

    def call(self, function: str, *words: int) -> list[int]:
        try:
            result = self._functions[function](self._store, *words)
        except wasmtime.Trap as trap:
            raise Trap(trap.message) from None
        return result if isinstance(result, list) else [result]

    def read(self, start: int, stop: int) -> bytes:
        return bytes(self._bytes[start:stop])

    def write(self, start: int, data: bytes) -> None:
        self._bytes[start : start + len(data)] = data

    def grow(self, pages: int) -> None:
        self._memory.grow(self._store, pages)
        self._bytes = self._view()

    def _view(self) -> memoryview:
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
