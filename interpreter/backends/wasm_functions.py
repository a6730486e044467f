"""Printing one function as WebAssembly text, in which every value is an `i64`, or a few for a wide mask.

The text is the flat kind, without brackets round instructions, so that no depth of nesting troubles its parser.
"""

from collections.abc import Iterable
from itertools import count

from cardwright.interpreter.backends.addresses import FAULT, Addresses
from cardwright.interpreter.backends.lanes import IN_LANES
from cardwright.interpreter.backends.wide_masks import registers, wide_operations
from cardwright.interpreter.ir import nodes as ir

_TWO = "local.set $b0 local.tee $a0 local.get $b0"
# From the remainder of the division that rounds towards 0: 1 if that has rounded up.
_ROUNDED_UP = "i64.const 0 i64.ne local.get $a0 local.get $b0 i64.xor i64.const 0 i64.lt_s i32.and i64.extend_i32_u"
_REMAINDER = "local.get $a0 local.get $i local.get $b0 i64.mul i64.sub"  # from the quotient in $i
_ONE_WORD = {
    "add": "i64.add",
    "sub": "i64.sub",
    "mul": "i64.mul",
    "div": f"{_TWO} i64.div_s local.tee $i {_REMAINDER} {_ROUNDED_UP} i64.sub",
    "mod": f"{_TWO} i64.rem_s local.tee $i local.get $i {_ROUNDED_UP} local.get $b0 i64.mul i64.add",
    "wrapadd": "i64.add",
    "wrapmul": "i64.mul",
    "shr": "i64.shr_u",
    "and": "i64.and",
    "or": "i64.or",
    "xor": "i64.xor",
    "andnot": "i64.const -1 i64.xor i64.and",
    "bit": "local.set $i i64.const 1 local.get $i i64.shl",
    "below": "local.tee $i i64.const 64 i64.lt_u i64.extend_i32_u local.get $i i64.shl i64.const 1 i64.sub",
    "has": "i64.shr_u i64.const 1 i64.and",
    "count": "i64.popcnt",
    "highest": "local.set $i i64.const 63 local.get $i i64.clz i64.sub",
    "lowest": "local.set $i i64.const -1 local.get $i i64.ctz local.get $i i64.eqz select",
    "lowest_of_some": "i64.ctz",
    "rest": "local.tee $i local.get $i i64.const 1 i64.sub i64.and",
}
_COMPARISONS = {"eq": "i64.eq", "ne": "i64.ne", "lt": "i64.lt_s", "le": "i64.le_s"}
TAKES_MASK = ("has", "count", "highest", "lowest", "rest")


def result(words: int) -> str:
    return f"(result{' i64' * words})"


def jump_table(ways: list[str], way_by_index: Iterable[int]) -> str:
    """Code that goes one of these ways, each of which returns, by the function's first argument."""
    labels = " ".join(map(str, (*way_by_index, len(ways))))
    jump = f"{'block ' * (len(ways) + 1)} local.get 0 i32.wrap_i64 br_table {labels}"
    return " ".join([jump, *(f"end {way}" for way in ways), "end unreachable"])


class Module:
    def __init__(self, addresses: Addresses, functions: list[ir.Function]) -> None:
        self.addresses = addresses
        self.words = 1 if addresses.long else addresses.words  # that a mask takes on the stack
        self.narrow = addresses.words == 1
        self.functions = {function.name: function for function in functions}
        self.dispatched: dict[str, bool] = {}  # by table: whether its functions give masks

    def dispatch(self, table: str) -> bool:
        if table not in self.dispatched:
            members = self.addresses.program.function_tables[table]
            self.dispatched[table] = any(self.functions[name].mask for name in members)
        return self.dispatched[table]


class Printer:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.words = module.words
        self.out: list[str] = []
        self.locals = dict.fromkeys(("$i", *registers("a", self.words), *registers("b", self.words)))
        self.labels = count()
        self.loops: list[int] = []
        self.gives_mask = False

    def function(self, function: ir.Function) -> str:
        if function.name in IN_LANES:
            return IN_LANES[function.name](self.module.addresses)
        parameters = [name for local in function.parameters for name in self._names(local)]
        self.gives_mask = function.mask
        self._whole(function)
        head = [f"(func ${function.name}", *(f"(param {name} i64)" for name in parameters)]
        others = (f"(local {name} i64)" for name in self.locals if name not in parameters)
        return " ".join([*head, result(self._width(function.mask)), *others, *self.out, ")"])

    def _whole(self, function: ir.Function) -> None:
        self._body([*function.body, ir.Return(ir.ZERO)])

    def _width(self, mask: bool) -> int:
        return self.words if mask else 1

    def _names(self, local: ir.Local) -> list[str]:
        names = [f"${local.name}.{word}" for word in range(self._width(local.mask))]
        self.locals.update(dict.fromkeys(names))
        return names

    def _take(self, names: list[str] | tuple[str, ...]) -> None:
        self.out += [f"local.set {name}" for name in reversed(names)]

    def _body(self, body: list[ir.Statement]) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, statement: ir.Statement) -> None:
        write = self.out.append
        match statement:
            case ir.Set():
                self._value(statement.value, statement.local.mask)
                self._take(self._names(statement.local))
            case ir.Store(place, value):
                self._store(place, value)
            case ir.If(condition, body, otherwise):
                self._test(condition)
                write("if")
                self._body(body)
                if otherwise:
                    write("else")
                    self._body(otherwise)
                write("end")
            case ir.While(ir.Local() | ir.Op("ne", (ir.Local(), ir.Const(0))) as condition, body) if self.module.narrow:
                self._loop_over_members(condition, body)
            case ir.While(condition, body):
                self._loop(condition, body)
            case ir.For(local, start, stop, body):
                # As in Python, the variable keeps the last value that it had in the body.
                at, end = (ir.Local(f"for.{next(self.labels)}") for _ in range(2))
                self._body([ir.Set(at, start), ir.Set(end, stop)])
                self._loop(ir.op("lt", at, end), [ir.Set(local, at), *body, ir.Set(at, ir.op("add", at, 1))])
            case ir.Break():
                write(f"br $end{self.loops[-1]}")
            case ir.Return(value):
                self._value(value, self.gives_mask)
                write("return")
            case ir.Do(call):
                write("drop " * self._push(call))

    def _loop(self, condition: ir.Expr, body: list[ir.Statement]) -> None:
        self.loops.append(label := next(self.labels))
        self.out.append(f"block $end{label} loop")
        self._test(condition)
        self.out.append("i32.eqz br_if 1")
        self._body(body)
        self.out.append("br 0 end end")
        self.loops.pop()

    def _loop_over_members(self, condition: ir.Expr, body: list[ir.Statement]) -> None:
        """It is not empty within the loop, which spares `lowest` its test."""
        left = condition if isinstance(condition, ir.Local) else ir.operands(condition)[0]
        match body:
            case [ir.Set(member, ir.Op("lowest", (among,))), *others] if among == left:
                body = [ir.Set(member, ir.Op("lowest_of_some", (among,))), *others]
        self._loop(condition, body)

    def _address(self, place: ir.Load) -> int:
        """Push the part of an address that varies, and give the part that does not."""
        addresses = self.module.addresses
        start, stride = addresses.start(place), addresses.stride(place.mask)
        if isinstance(place.index, ir.Const) and place.index.value >= 0:
            self.out.append("i32.const 0")
            return start + stride * place.index.value
        self._value(place.index, False)
        self.out.append(f"i32.wrap_i64 i32.const {stride} i32.mul")
        return start

    def _store(self, place: ir.Load, value: ir.Expr) -> None:
        width = self._width(place.mask)
        if width == 1 and isinstance(place.index, ir.Const | ir.Local):
            start = self._address(place)
            self._value(value, place.mask)
            self.out.append(f"i64.store offset={start}")
            return
        # The value comes before the index, as in Python.
        self._value(value, place.mask)
        start = self._address(place)
        self.out.append("i64.extend_i32_u local.set $i")
        self._take(registers("a", width))
        for word in range(width):
            self.out.append(f"local.get $i i32.wrap_i64 local.get $a{word} i64.store offset={start + 8 * word}")

    def _test(self, node: ir.Expr) -> None:
        """Push an `i32` that is 1 if the value is not 0."""
        write = self.out.append
        match node:
            case ir.Op("not", (value,)) | ir.Op("eq", (value, ir.Const(0))):
                self._test(value)
                write("i32.eqz")
            case ir.Op("ne", (value, ir.Const(0))):
                self._test(value)
            case ir.Op("eq" | "ne" as op, (first, second)) if self._width(first.mask or second.mask) > 1:
                self._test(ir.Op("xor", (first, second), True))
                write("i32.eqz" if op == "eq" else "")
            case ir.Op(op, (first, second)) if op in _COMPARISONS:
                self._value(first, False)
                self._value(second, False)
                write(_COMPARISONS[op])
            case ir.Op("choose", (condition, then, ir.Const(0))):
                self._test(condition)
                self._test(then)
                write("i32.and")
            case ir.Op("choose", (condition, ir.Const(1), otherwise)):
                self._test(condition)
                self._test(otherwise)
                write("i32.or")
            case ir.Select(condition, then, otherwise):
                self._test(condition)
                write("if (result i32)")
                self._test(then)
                write("else")
                self._test(otherwise)
                write("end")
            case ir.Const(value):
                write(f"i32.const {int(value != 0)}")
            case _:
                write(f"{'i64.or ' * (self._push(node) - 1)}i64.const 0 i64.ne")

    def _value(self, node: ir.Expr, mask: bool) -> None:
        """Push a value as a mask or as an integer."""
        wanted = self._width(mask)
        if isinstance(node, ir.Const):
            self.out += [f"i64.const {node.value >> 64 * word & ir.WORD}" for word in range(wanted)]
        elif (width := self._push(node)) != wanted:
            self.out.append("i64.const 0 " * (wanted - width) + "drop " * (width - wanted))

    def _push(self, node: ir.Expr) -> int:
        """Push a value as what it is, and give its number of words."""
        write, width = self.out.append, self._width(node.mask)
        match node:
            case ir.Local():
                self.out += [f"local.get {name}" for name in self._names(node)]
            case ir.Const():
                self._value(node, node.mask)
            case ir.Load() if width == 1:
                write(f"i64.load offset={self._address(node)}")
            case ir.Load():
                start = self._address(node)
                write("i64.extend_i32_u local.set $i")
                self.out += [f"local.get $i i32.wrap_i64 i64.load offset={start + 8 * word}" for word in range(width)]
            case ir.Op():
                self._operation(node)
            case ir.Select(condition, then, otherwise) if width == 1 and _trivial(then) and _trivial(otherwise):
                self._value(then, False)
                self._value(otherwise, False)
                self._test(condition)
                write("select")
            case ir.Select(condition, then, otherwise):
                self._test(condition)
                write(f"if {result(width)}")
                self._value(then, node.mask)
                write("else")
                self._value(otherwise, node.mask)
                write("end")
            case ir.Call():
                return self._call(node)
            case ir.Dispatch(table, index):
                self._value(index, False)
                write(f"call $table.{table}")
                return self._width(self.module.dispatch(table))
        return width

    def _call(self, node: ir.Call) -> int:
        if node.function == "fail":  # written out, since a function that calls none is quicker to enter
            for at, argument in enumerate(node.args):
                self.out.append("i32.const 0")
                self._value(argument, False)
                self.out.append(f"i64.store offset={FAULT + 8 * at}")
            self.out.append("unreachable")
            return 1
        callee = self.module.functions.get(node.function)
        for at, argument in enumerate(node.args):
            self._value(argument, callee is not None and callee.parameters[at].mask)
        self.out.append(f"call ${node.function}")
        return self._width(callee is not None and callee.mask)

    def _operation(self, node: ir.Op) -> None:
        op, args, write = node.op, node.args, self.out.append
        if op == "choose":
            self._value(args[1], False)
            self._value(args[2], False)
            self._test(args[0])
            write("select")
        elif op == "not" or op in _COMPARISONS:
            self._test(node)
            write("i64.extend_i32_u")
        elif self.words > 1 and (node.mask or op in TAKES_MASK):
            for at, argument in enumerate(args):
                self._value(argument, op not in ("bit", "below") and (op, at) != ("has", 1))
            wide = wide_operations(self.words)[op]
            self._take(wide.takes)
            write(wide.body)
        elif op in ("div", "mod") and (shift := ir.member(args[1])) is not None and isinstance(args[1], ir.Const):
            self._value(args[0], False)
            self._value(shift if op == "div" else ir.Const(args[1].value - 1), False)
            write("i64.shr_s" if op == "div" else "i64.and")
        else:
            for argument in args:
                self._value(argument, False)
            write(_ONE_WORD[op])


def _trivial(node: ir.Expr) -> bool:
    """Whether it is quicker to work a value out than to branch round it, and can do no harm."""
    if isinstance(node, ir.Op):
        return node.op not in ("div", "mod") and all(isinstance(arg, ir.Const | ir.Local) for arg in node.args)
    return isinstance(node, ir.Const | ir.Local)
