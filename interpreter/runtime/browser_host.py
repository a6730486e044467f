"""Running WebAssembly on a browser's own engine, from Pyodide. The studio's worker provides `cardwright_engine`."""

from collections.abc import Callable
from functools import partial

import cardwright_engine
from pyodide.ffi import JsException

from cardwright.interpreter.runtime.wasm_engine import Trap


def compile_module(text: str) -> Callable[[], "BrowserInstance"]:
    return partial(BrowserInstance, cardwright_engine.compile(text))


class BrowserInstance:
    def __init__(self, module: object) -> None:
        try:
            instance = cardwright_engine.instantiate(module)
        except JsException as error:  # a module imports nothing and runs nothing as it starts
            raise MemoryError(str(error)) from None
        self._call, self._bytes, self._grow = instance.call, instance.bytes, instance.grow

    def call(self, function: str, *words: int) -> list[int]:
        result = self._call(function, *words)
        if isinstance(result, str):
            raise Trap(result)
        return [int(word) for word in result]

    def read(self, start: int, stop: int) -> bytes:
        return self._bytes(start, stop).to_bytes() if stop > start else b""

    def write(self, start: int, data: bytes) -> None:
        if data:
            self._bytes(start, start + len(data)).assign(data)

    def grow(self, pages: int) -> None:
        try:
            self._grow(pages)
        except JsException as error:
            raise MemoryError(str(error)) from None
