"""The two innermost loops of the expert's network, four weights at a time.

Each stands in for the function of the same name in kernel/learn/network.py, which says what it does.
"""

from collections.abc import Callable

from cardwright.interpreter.backends.addresses import Addresses

_VECTOR = 16  # bytes


def _add_up_rows(addresses: Addresses) -> str:
    weights, sums = addresses.array("WEIGHTS").offset, addresses.array("UNIT_SUMS").offset
    each = (
        f"local.get $v{at} local.get $row v128.load offset={weights + at} local.get $amount i32x4.mul i32x4.add "
        f"local.set $v{at}"
        for at in _vectors(addresses)
    )
    after = (f"i32.const {sums + at} local.get $v{at} v128.store" for at in _vectors(addresses))
    return _for_each_input("add_up_rows", addresses, "", " ".join(each), " ".join(after))


def _nudge_rows(addresses: Addresses) -> str:
    weights, nudges = addresses.array("WEIGHTS").offset, addresses.array("NUDGES").offset
    before = (f"i32.const {nudges + at} v128.load local.set $v{at}" for at in _vectors(addresses))
    each = (
        f"local.get $row local.get $row v128.load offset={weights + at} local.get $v{at} local.get $amount "
        f"i32x4.mul i32x4.add v128.store offset={weights + at}"
        for at in _vectors(addresses)
    )
    return _for_each_input("nudge_rows", addresses, " ".join(before), " ".join(each), "")


def _vectors(addresses: Addresses) -> range:
    """Where they start in a row."""
    return range(0, 8 * addresses.array("NUDGES").size, _VECTOR)


def _for_each_input(name: str, addresses: Addresses, before: str, each: str, after: str) -> str:
    vectors = _vectors(addresses)
    rows, amounts = addresses.array("ROW_OF").offset, addresses.array("AMOUNT_OF").offset
    return f"""(func ${name} (param $inputs i64) (result i64)
        (local $at i32) (local $row i32) (local $amount v128) {" ".join(f"(local $v{at} v128)" for at in vectors)}
        {before}
        block loop
            local.get $at local.get $inputs i32.wrap_i64 i32.const 8 i32.mul i32.ge_u br_if 1
            local.get $at i32.load offset={rows} i32.const {vectors.stop} i32.mul local.set $row
            local.get $at v128.load32_splat offset={amounts} local.set $amount
            {each}
            local.get $at i32.const 8 i32.add local.set $at br 0
        end end
        {after} i64.const 0)"""


IN_LANES: dict[str, Callable[[Addresses], str]] = {"add_up_rows": _add_up_rows, "nudge_rows": _nudge_rows}
