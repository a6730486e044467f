"""Printing the integer program as a WebAssembly module. Only numbers and names made by the compiler reach the text.

A fault writes its code and its place to memory, and traps.
"""

from cardwright.interpreter.backends.addresses import STATE, Addresses
from cardwright.interpreter.backends.branchless import without_small_branches
from cardwright.interpreter.backends.chains import print_blocks
from cardwright.interpreter.backends.long_masks import print_functions
from cardwright.interpreter.backends.wasm_functions import Module, Printer, jump_table, result
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.program import FIRST_WATCHED


def print_module(addresses: Addresses, functions: list[ir.Function], entries: tuple[str, ...]) -> str:
    """The functions may call only one another, `fail`, and those that save and load the state."""
    module = Module(addresses, functions)
    if addresses.long:
        parts = print_functions(module, entries)
    else:
        if module.narrow:
            functions = [without_small_branches(function, addresses) for function in functions]
        blocks = set(addresses.program.function_tables["BLOCKS"])
        parts = [Printer(module).function(function) for function in functions if function.name not in blocks]
        if module.dispatched.pop("BLOCKS", None) is not None:
            parts += print_blocks(module, functions)
        parts += [f'(export "{name}" (func ${name}))' for name in entries]
    parts += [_dispatcher(module, table) for table in module.dispatched]
    parts += _host_functions(addresses)
    for start, values, mask in addresses.data():
        data = addresses.pack(values, mask).hex("\\")
        parts.append(f'(data (i32.const {start}) "\\{data}")' if data else "")
    return "\n".join([f'(module (memory (export "(memory)") {addresses.pages})', *parts, ")"])


def _dispatcher(module: Module, table: str) -> str:
    """A jump table of direct calls, which is quicker than an indirect call."""
    members = module.addresses.program.function_tables[table]
    head = f"(func $table.{table} (param i64) {result(module.words if module.dispatched[table] else 1)}"
    return f"{head} {jump_table([f'return_call ${name}' for name in members], range(len(members)))})"


def _host_functions(addresses: Addresses) -> list[str]:
    saved = f"local.get 0 i32.wrap_i64 i32.const {addresses.state_bytes} i32.mul i32.const {addresses.saved} i32.add"
    ways = {"save": f"{saved} i32.const {STATE}", "load": f"i32.const {STATE} {saved}"}
    sizes = {"state": addresses.state_bytes, "unwatched": addresses.array(FIRST_WATCHED).offset - STATE}
    copies = [
        f"(func ${way}_{part} (param i64) (result i64) {ends} i32.const {size} memory.copy i64.const 0)"
        for way, ends in ways.items()
        for part, size in sizes.items()
    ]
    return copies
