"""Running kernel functions in bulk, each engine on a state and a scratch space of its own."""

import os
import sys
import threading
from collections.abc import Sequence
from functools import cache
from typing import Protocol

from cardwright.interpreter.backends.addresses import Addresses
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.python_engine import PythonEngine
from cardwright.interpreter.runtime.wasm_engine import Host, WasmEngine

_MOST_BYTES = 200 << 20  # of state; only wide masks make more, and Python shares those
_IN_BROWSER = sys.platform == "emscripten"
_TRIAL = '(module (memory (export "(memory)") 1) (func $last) (func return_call $last))'
_trying = threading.Lock()  # `cache` lets two threads each start wasmtime, and one's modules would not run in the other


class Engine(Protocol):
    """One thread at a time may use an engine; different engines may run at once.

    Events are dropped and chance cannot be dictated. Integers come back as signed 64-bit numbers, but for `now.random`
    and masks, which are never negative. A seed or any other unsigned number goes in as 0 to 2**64 - 1.
    """

    @property
    def name(self) -> str:
        """Which back end this is: wasm or python."""

    def call(self, function: str, *args: int) -> int:
        """Run one of the engine's entries on its state, with a fresh step budget.

        A fault raises RunError. The engine can still be used then, and every array holds what it held at the fault.
        """

    def put_state(self, slots: Sequence[int]) -> None:
        """Take a copy of `State.slots`. A new engine holds the state before setup, with the seed left to give."""

    def get_state(self) -> Slots: ...

    def read(self, array: str, start: int = 0, count: int | None = None) -> list[int]:
        """Elements of an array of the state or of the scratch space, or a single slot such as `work.option`."""

    def write(self, array: str, values: Sequence[int], start: int = 0) -> None: ...


def open_engine(machine: Machine, entries: tuple[str, ...], prefer: str = "wasm") -> Engine:
    """A new engine that can call these kernel functions. One game and one tuple of entries are compiled only once."""
    if prefer == "wasm" and not runs_as_python(machine):
        return WasmEngine(machine, entries, _host())
    return PythonEngine(machine, entries)


def runs_as_python(machine: Machine) -> bool:
    """Even where WebAssembly is preferred."""
    return fallback_notice() is not None or state_bytes(machine) > _MOST_BYTES


def state_bytes(machine: Machine) -> int:
    """In WebAssembly. An engine holds six copies."""
    with machine.lock:
        return Addresses(machine.program).state_bytes


def fallback_notice() -> str | None:
    """Why engines run as Python though WebAssembly is preferred; None if they do not."""
    asked = os.environ.get("CARDWRIGHT_BACKEND", "").strip().lower() == "python"
    with _trying:
        cause = "CARDWRIGHT_BACKEND is python" if asked else _trouble()
    return cause and f"Bots and playtests are running as Python, which is much slower, because {cause}."


def _host() -> Host:
    if _IN_BROWSER:
        from cardwright.interpreter.runtime import browser_host

        return browser_host.compile_module
    from cardwright.interpreter.runtime import wasmtime_host

    return wasmtime_host.compile_module


@cache
def _trouble() -> str | None:
    try:
        _host()(_TRIAL)()
    except Exception as error:  # a missing wheel, an unknown processor and a refused mapping all raise differently
        if _IN_BROWSER:
            return "this browser is too old to run them as WebAssembly"
        detail = str(error).partition("\n")[0] or type(error).__name__
        return f"wasmtime could not start ({detail})"
    return None
