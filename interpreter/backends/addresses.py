"""Where a program's arrays lie in the linear memory of its WebAssembly module."""

import struct
from collections.abc import Iterator, Sequence

from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import Array
from cardwright.interpreter.ir.program import SAVED_STATES, UNSIGNED, Program

FAULT = 0  # two words: the fault that stopped a call, and its place
STATE = 64
PAGE = 1 << 16
SLACK = 1 << 14  # bytes after the last array, which a load may reach if its value is not used
_CACHE_LINE, _LARGE = 64, 256  # a scratch array of so many elements starts on one
_SHORT = 4  # words; a longer mask is worked on where it lies in memory


class Addresses:
    """The state comes first, then its saved copies. Tables and scratch arrays get room when they are first named."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.words = max(1, -(-program.bits // 64))  # of a mask
        self.long = self.words > _SHORT
        self.words += self.words % 2 if self.long else 0  # two are taken at a time
        self.end = STATE
        self._tables: dict[tuple[str, bool], int] = {}
        self._constants: dict[tuple[int, ...], int] = {}
        self._arrays: dict[str, Array] = {}
        for name in program.kernel.state:
            self.array(name)
        self.state_bytes = self.end - STATE
        self.saved = self.room(self.state_bytes * SAVED_STATES)

    @property
    def pages(self) -> int:
        return -(-(self.end + SLACK) // PAGE)

    def stride(self, mask: bool) -> int:
        return 8 * self.words if mask else 8

    def array(self, name: str) -> Array:
        """Its offset is in bytes."""
        if name not in self._arrays:
            space, size, mask = self.program.kernel.shape(name)
            if space == "scratch" and size >= _LARGE:
                self.room(-self.end % _CACHE_LINE)
            self._arrays[name] = Array(space, self.room(size * self.stride(mask)), size, mask)
        return self._arrays[name]

    def start(self, load: ir.Load) -> int:
        if load.array not in self.program.tables:
            return self.array(load.array).offset
        key = (load.array, load.mask)
        if key not in self._tables:
            self._tables[key] = self.room(len(self.program.tables[load.array]) * self.stride(load.mask))
        return self._tables[key]

    def constant(self, *masks: int) -> int:
        """Where these masks lie, one after another."""
        if masks not in self._constants:
            self._constants[masks] = self.room(len(masks) * self.stride(True))
        return self._constants[masks]

    def data(self) -> Iterator[tuple[int, Sequence[int], bool]]:
        """What memory starts with: an address, the values there, and whether they are masks."""
        yield from ((start, self.program.tables[name], mask) for (name, mask), start in self._tables.items())
        yield from ((start, masks, True) for masks, start in self._constants.items())

    def pack(self, values: Sequence[int], mask: bool) -> bytes:
        if mask and self.words > 1:
            return b"".join(value.to_bytes(self.stride(True), "little") for value in values)
        return struct.pack(f"<{len(values)}Q", *[value & ir.WORD for value in values])

    def unpack(self, data: bytes | bytearray, name: str) -> list[int]:
        mask = self.array(name).mask
        if mask and self.words > 1:
            stride = self.stride(True)
            return [int.from_bytes(data[at : at + stride], "little") for at in range(0, len(data), stride)]
        return list(struct.unpack(f"<{len(data) // 8}{'Q' if mask or name == UNSIGNED else 'q'}", data))

    def room(self, size: int) -> int:
        """Where so many bytes of the caller's own start."""
        self.end += size
        return self.end - size
