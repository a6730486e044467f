"""Widening: the WebAssembly for operations on masks of two to four words.

A wide mask is that many values on the stack, lowest word first. Each operation takes its arguments into the locals
`$a0…` and `$b0…` and works without a branch. Nothing else runs meanwhile, so one set of those locals serves a function.
"""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Wide:
    takes: tuple[str, ...]  # the locals for its arguments, in order
    body: str


_BITWISE = {"and": "i64.and", "or": "i64.or", "xor": "i64.xor", "andnot": "i64.const -1 i64.xor i64.and"}
_INDEX_BIT = "i64.const 1 local.get $i i64.shl"


def registers(letter: str, words: int) -> tuple[str, ...]:
    return tuple(f"${letter}{word}" for word in range(words))


def _index_is_in(word: int) -> str:
    return f"local.get $i i64.const 6 i64.shr_u i64.const {word} i64.eq"


@cache
def wide_operations(words: int) -> dict[str, Wide]:
    a, b, every = registers("a", words), registers("b", words), range(words)
    found = {
        name: Wide((*a, *b), " ".join(f"local.get $a{k} local.get $b{k} {code}" for k in every))
        for name, code in _BITWISE.items()
    }
    bit = (f"{_INDEX_BIT} i64.const 0 {_index_is_in(k)} select" for k in every)
    below = (
        f"{_INDEX_BIT} i64.const 1 i64.sub "
        f"i64.const -1 i64.const 0 local.get $i i64.const {64 * k} i64.gt_s select {_index_is_in(k)} select"
        for k in every
    )
    has = (f"local.get $a{k} local.get $i i64.const {64 * k} i64.lt_u select" for k in every[1:])
    count = (f"local.get $a{k} i64.popcnt i64.add" for k in every)
    highest = (f"i64.const {64 * k + 63} local.get $a{k} i64.clz i64.sub local.get $a{k} i64.eqz select" for k in every)
    lowest = (f"i64.const {64 * k} local.get $a{k} i64.ctz i64.add local.get $a{k} i64.eqz select" for k in every[::-1])
    # `$i` is the borrow: 1 while every lower word is empty.
    rest = (
        f"local.get $a{k} local.get $a{k} local.get $i i64.sub i64.and "
        f"local.get $i i64.const 0 local.get $a{k} i64.eqz select local.set $i"
        for k in every
    )
    return found | {
        "bit": Wide(("$i",), " ".join(bit)),
        "below": Wide(("$i",), " ".join(below)),
        "has": Wide((*a, "$i"), f"local.get $a0 {' '.join(has)} local.get $i i64.shr_u i64.const 1 i64.and"),
        "count": Wide(a, f"i64.const 0 {' '.join(count)}"),
        "highest": Wide(a, f"i64.const -1 {' '.join(highest)}"),
        "lowest": Wide(a, f"i64.const -1 {' '.join(lowest)}"),
        "rest": Wide(a, f"i64.const 1 local.set $i {' '.join(rest)}"),
    }
