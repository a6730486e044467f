"""Running printed Python."""

from functools import cache
from typing import Any

from cardwright.interpreter.backends.python import print_functions
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.program import Program


@cache
def _single_bits(bits: int) -> tuple[int, ...]:
    """`1 << index`, which is quicker to look up than to make."""
    return tuple(1 << index for index in range(max(bits, 64) + 1))


def define(program: Program, functions: list[ir.Function], space: dict[str, Any], *, events: bool = True) -> None:
    """Add functions to a namespace, with the tables that they read."""
    text = print_functions(program, functions, events=events)
    space.update(program.tables, BIT=_single_bits(program.bits))
    exec(compile(text, "<rules>", "exec"), space)
    for table, entries in program.function_tables.items():
        if all(member in space for member in entries):
            space[table] = tuple(space[member] for member in entries)
