"""The WebAssembly functions that work on long masks. A mask is given by its address, and a result's comes first."""

_BITWISE = {"and": "v128.and", "or": "v128.or", "xor": "v128.xor", "andnot": "v128.andnot"}
_WORD_AT = "local.tee $at i32.wrap_i64 i32.const 3 i32.shl local.get $a i32.add i64.load"


def long_operations(words: int) -> list[str]:
    """`filled` gives a bit for each word that is not 0, and `drop` takes out so many of the lowest members."""
    pairs, each = range(0, 8 * words, 16), range(0, 8 * words, 8)

    def load(name: str, at: int) -> str:
        return f"local.get ${name} v128.load offset={at}"

    def stored(values: list[str]) -> str:
        return " ".join(f"local.get $to {value} v128.store offset={16 * at}" for at, value in enumerate(values))

    def any_of(values: list[str]) -> str:
        return f"{values[0]} {' '.join(f'{value} v128.or' for value in values[1:])} v128.any_true"

    one, two, to = "(param $a i32)", "(param $a i32) (param $b i32)", "(param $to i32)"
    loads, zero = [load("a", at) for at in pairs], "v128.const i64x2 0 0"
    empty = (
        f"{load('a', at)} {zero} i64x2.eq i64x2.bitmask i64.extend_i32_u i64.const {at // 8} i64.shl" for at in pairs
    )
    counts = (f"local.get $a i64.load offset={at} i64.popcnt i64.add" for at in each)
    found = (
        f"{one} (result i64) (local $at i64) local.get $a call $mask.filled local.tee $at "
        "i64.eqz if i64.const -1 return end"
    )
    functions = {
        "copy": f"{to} {one} {stored(loads)}",
        "word": f"{to} (param $word i64) {stored([zero] * len(pairs))} local.get $to local.get $word i64.store",
        "below": f"{to} (param $limit i64) {' '.join(map(_below, range(words)))}",
        "any": f"{one} (result i32) {any_of(loads)}",
        "count": f"{one} (result i64) i64.const 0 {' '.join(counts)}",
        "filled": f"{one} (result i64) i64.const {(1 << words) - 1} {' i64.xor '.join(empty)} i64.xor",
        "lowest": f"{found} local.get $at i64.ctz {_WORD_AT} i64.ctz local.get $at i64.const 6 i64.shl i64.add",
        "highest": (
            f"{found} i64.const 63 local.get $at i64.clz i64.sub {_WORD_AT} i64.clz i64.const 63 i64.xor "
            "local.get $at i64.const 6 i64.shl i64.add"
        ),
        "drop": _drop(words),
    }
    for name, code in _BITWISE.items():
        values = [f"{load('a', at)} {load('b', at)} {code}" for at in pairs]
        functions[name] = f"{to} {two} {stored(values)}"
        functions[f"any_{name}"] = f"{two} (result i32) {any_of(values)}"
    return [f"(func $mask.{name} {text})" for name, text in functions.items()]


def _below(word: int) -> str:
    part = "i64.const 1 local.get $limit i64.shl i64.const 1 i64.sub"
    return (
        f"local.get $to i64.const -1 {part} i64.const 0 local.get $limit i64.const {64 * word} i64.gt_s select "
        f"local.get $limit i64.const {64 * word + 64} i64.ge_s select i64.store offset={8 * word}"
    )


def _drop(words: int) -> str:
    whole_words = (
        "loop local.get $to i64.load local.tee $word i64.popcnt local.get $left i64.le_s if "
        "local.get $left local.get $word i64.popcnt i64.sub local.set $left local.get $to i64.const 0 i64.store "
        "local.get $to i32.const 8 i32.add local.tee $to local.get $end i32.lt_u br_if 1 return end end"
    )
    members = (
        "loop local.get $left i64.const 0 i64.gt_s if local.get $left i64.const 1 i64.sub local.set $left "
        "local.get $word local.get $word i64.const 1 i64.sub i64.and local.set $word br 1 end end"
    )
    return (
        "(param $to i32) (param $left i64) (local $end i32) (local $word i64) "
        f"local.get $to i32.const {8 * words} i32.add local.set $end {whole_words} {members} "
        "local.get $to local.get $word i64.store"
    )
