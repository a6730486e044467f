"""Printing neighbouring blocks as one function, in which going on to the next is a jump and not a call.

So a dispatch through BLOCKS may run any number of blocks before it gives the next, which its one caller cannot tell.
"""

from collections.abc import Iterable

from cardwright.interpreter.backends.wasm_functions import Module, Printer, jump_table
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir import rewrite
from cardwright.interpreter.ir.from_kernel import slot

_CHAINED = 3000  # nodes; the time to compile a function grows faster than its size
_GUESSES = 4  # where no more blocks than this can come next, each is tested for before the jump table
_NEXT = ir.Local("next")
# Nearly every block finds its frame by this slot, so a local holds a copy of it.
_DEPTH, _DEPTH_COPY = slot("now.depth"), ir.Local("depth")


def print_blocks(module: Module, functions: list[ir.Function]) -> list[str]:
    by_name = {function.name: function for function in functions}
    blocks = [by_name[name] for name in module.addresses.program.function_tables["BLOCKS"]]
    chains: list[dict[int, ir.Function]] = []
    room = 0
    for number, block in enumerate(blocks):
        size = rewrite.size(block.body)
        if size >= room:
            chains.append({})
            room = _CHAINED
        chains[-1][number] = block
        room -= size
    if len(chains) == 1:
        return [_ChainPrinter(module, chains[0]).chain("table.BLOCKS")]
    calls = [f"local.get 0 return_call $chain.{at}" for at in range(len(chains))]
    jump = jump_table(calls, [at for at, chain in enumerate(chains) for _ in chain])
    parts = [_ChainPrinter(module, chain).chain(f"chain.{at}") for at, chain in enumerate(chains)]
    return [*parts, f"(func $table.BLOCKS (param i64) (result i64) {jump})"]


class _ChainPrinter(Printer):
    def __init__(self, module: Module, blocks: dict[int, ir.Function]) -> None:
        super().__init__(module)
        self.blocks = {number: block for number, block in blocks.items() if number}  # 0 stands for waiting
        self.ahead: set[int] = set()  # of the block that is being printed
        stores = [each for block in blocks.values() for each in ir.statements(block.body) if isinstance(each, ir.Store)]
        self.resumed, self.returned_to = (
            self._few(
                each.value.value for each in stores if each.place.array == name and isinstance(each.value, ir.Const)
            )
            for name in ("now.block", "RETURN_TO")
        )
        self.entered = self._few(module.addresses.program.tables["ENTRY"])

    def _few(self, numbers: Iterable[int]) -> list[int]:
        found = sorted(self.blocks.keys() & numbers, reverse=True)
        return found if len(found) <= _GUESSES else []

    def _guesses(self, following: ir.Expr) -> list[int]:
        if isinstance(following, ir.Const):
            return [following.value] if following.value in self.blocks else []
        return self.entered if isinstance(following, ir.Load) and following.array == "ENTRY" else self.returned_to

    def _in_order(self) -> list[int]:
        """WebAssembly jumps only forwards, so as far as can be each block comes before those that follow it in play."""
        seen: set[int] = set()
        backwards: list[int] = []

        def visit(number: int) -> None:
            if number not in seen:
                seen.add(number)
                for each in ir.statements(self.blocks[number].body):
                    for following in self._guesses(each.value) if isinstance(each, ir.Return) else ():
                        visit(following)
                backwards.append(number)

        for number in (*self.resumed, *reversed(self.blocks)):
            visit(number)
        return backwards[::-1]

    def chain(self, name: str) -> str:
        return self.function(ir.Function(name, (_NEXT,), []))

    def _whole(self, function: ir.Function) -> None:
        write, order = self.out.append, self._in_order()
        self.ahead = set(order)
        self._copy_depth()
        write("block $out loop $again")
        self.out += [f"block $block.{number}" for number in reversed(order)]
        self._jump_to_any(self.resumed)
        self._value(ir.op("sub", _NEXT, min(self.blocks, default=0)), False)
        write(f"i32.wrap_i64 br_table {' '.join(f'$block.{number}' for number in self.blocks)} $out")
        for number in order:
            write("end")
            self.ahead.remove(number)
            body = self.blocks[number].body
            # Or a local that is set and read under the same condition would seem to live on from the block before.
            used = dict.fromkeys(each.local for each in ir.statements(body) if isinstance(each, ir.Set))
            self._body([*(ir.Set(local, ir.ZERO) for local in used), *body, ir.Return(ir.ZERO)])
        write("end end")
        self._value(_NEXT, False)

    def _jump_to_any(self, numbers: list[int]) -> None:
        for number in numbers:
            if number in self.ahead:
                self._test(ir.op("eq", _NEXT, number))
                self.out.append(f"br_if $block.{number}")

    def _statement(self, statement: ir.Statement) -> None:
        match statement:
            case ir.Return(ir.Const(number)) if number in self.ahead:
                self.out.append(f"br $block.{number}")
            case ir.Return(following) if not isinstance(following, ir.Const) or following.value in self.blocks:
                self._body([ir.Set(_NEXT, following)])
                self._jump_to_any(self._guesses(following))
                self.out.append("br $again")
            case ir.Store(place, value) if place == _DEPTH:
                self._body([ir.Set(_DEPTH_COPY, value)])
                self._store(_DEPTH, _DEPTH_COPY)
            case _:
                super()._statement(statement)

    def _push(self, node: ir.Expr) -> int:
        if isinstance(node, ir.Load) and node.array == _DEPTH.array:
            return super()._push(_DEPTH_COPY)
        words = super()._push(node)
        if isinstance(node, ir.Call | ir.Dispatch):
            self._copy_depth()
        return words

    def _copy_depth(self) -> None:
        super()._push(_DEPTH)
        self._take(self._names(_DEPTH_COPY))
