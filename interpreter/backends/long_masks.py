"""Printing functions whose masks are too long for the stack, so that one card costs the same in a deck of any size.

A mask stays in memory, and a local one in its function's frame. Testing or changing one member touches one word, and a
loop over the members keeps a bit for each word that has any left. Calls pass addresses: the callee copies its arguments
and the caller the result, which is safe because tuning leaves no call inside a larger expression.
"""

from cardwright.dsl import limits
from cardwright.interpreter.backends.long_operations import long_operations
from cardwright.interpreter.backends.wasm_functions import TAKES_MASK, Module, Printer, result
from cardwright.interpreter.ir import nodes as ir

_BITWISE = ("and", "or", "xor", "andnot")
_FEW_WORDS = 2  # are tested one by one
_RECURSION = 2 * limits.CARDS  # frames of the kernel's; resampling may recurse once for each card


def print_functions(module: Module, entries: tuple[str, ...]) -> list[str]:
    """With all that they need. The entries take and give a mask as its words."""
    addresses, parts, frames = module.addresses, [], {}
    for name, function in module.functions.items():
        printer = _LongPrinter(module)
        parts.append(printer.function(function))
        frames[name] = printer.frame
    deepest = max((size for name, size in frames.items() if name not in addresses.program.generated), default=0)
    size = sum(frames.values()) + _RECURSION * deepest
    floor = -(-addresses.room(size + 64) // 64) * 64
    parts += [f"(global $floor i32 (i32.const {floor}))", "(global $top (mut i32) (i32.const 0))"]
    parts += [_entry(module, module.functions[name], floor + size) for name in entries]
    return parts + long_operations(addresses.words)


def _entry(module: Module, function: ir.Function, top: int) -> str:
    words, body, taken = module.addresses.words, [f"i32.const {top} global.set $top"], 0
    for parameter in function.parameters:
        if parameter.mask:
            start = module.addresses.room(8 * words)
            body += [f"i32.const {start + 8 * at} local.get {taken + at} i64.store" for at in range(words)]
        body.append(f"i64.const {start}" if parameter.mask else f"local.get {taken}")
        taken += words if parameter.mask else 1
    body.append(f"call ${function.name}")
    if function.mask:
        body += [
            "i32.wrap_i64 local.set $given",
            *(f"local.get $given i64.load offset={8 * at}" for at in range(words)),
        ]
    head = f'(export "{function.name}") (param{" i64" * taken}) {result(words if function.mask else 1)}'
    return f"(func {head} (local $given i32) {' '.join(body)})"


class _LongPrinter(Printer):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.addresses = module.addresses
        self.size = self.addresses.stride(True)
        self.places: dict[str, int] = {}  # in the frame
        self.walked: set[str] = set()  # the local masks that lose their lowest member again and again
        self.spares = 0  # locals in use in this statement

    @property
    def frame(self) -> int:
        return self.size * len(self.places)

    def _whole(self, function: ir.Function) -> None:
        sets = (each for each in ir.statements(function.body) if isinstance(each, ir.Set))
        self.walked = {each.local.name for each in sets if _drops_lowest(each)}
        for parameter in (each for each in function.parameters if each.mask):
            self._at(parameter)
            self.out.append(f"local.get ${parameter.name}.0 i32.wrap_i64 call $mask.copy")
            self._note_filled(parameter)
        super()._whole(function)
        check = "global.get $floor i32.lt_s if unreachable end" if self.frame else "drop"
        self.out.insert(
            0, f"(local $frame i32) global.get $top i32.const {self.frame} i32.sub local.tee $frame {check}"
        )

    def _statement(self, statement: ir.Statement) -> None:
        self.spares = 0
        match statement:
            case ir.Set(local) if _drops_lowest(statement):
                self._drop_lowest(local)
            case ir.Set(local, value) if local.mask:
                self._put(local, value)
                self._note_filled(local)
            case ir.Store(place, value) if place.mask:
                self._put(place, value)
            case ir.For(local, ir.Const(0), stop, [ir.Set(left) as only]) if _drops_lowest(only):
                passes = self._held(stop)
                self._at(left)
                self._value(passes, False)
                self.out.append("call $mask.drop")
                self._note_filled(left)
                self._statement(ir.If(ir.op("lt", 0, passes), [ir.Set(local, ir.op("sub", passes, 1))], []))
            case _:
                super()._statement(statement)

    def _filled(self, local: ir.Local) -> str:
        return self._names(ir.Local(f"{local.name}.filled"))[0]

    def _note_filled(self, local: ir.Local) -> None:
        if local.name in self.walked:
            self._at(local)
            self.out.append(f"call $mask.filled local.set {self._filled(local)}")

    def _first_word(self, local: ir.Local) -> None:
        """Push the address of a walked mask's first word that is not 0, or of its last word."""
        last = 1 << self.addresses.words - 1
        self._at(local)
        self.out.append(f"local.get {self._filled(local)} i64.const {last} i64.or i64.ctz")
        self.out.append("i32.wrap_i64 i32.const 3 i32.shl i32.add")

    def _drop_lowest(self, local: ir.Local) -> None:
        filled = self._filled(local)
        self._first_word(local)
        self.out.append(
            "i64.extend_i32_u local.tee $i i32.wrap_i64 local.get $i i32.wrap_i64 i64.load local.tee $a0 "
            "local.get $a0 i64.const 1 i64.sub i64.and local.tee $a0 i64.store "
            f"local.get {filled} local.get {filled} local.get $a0 i64.eqz i64.extend_i32_u i64.sub i64.and "
            f"local.set {filled}"
        )

    def _spare(self, mask: bool) -> ir.Local:
        self.spares += 1
        return ir.Local(f"spare.{self.spares}", mask)

    def _held(self, number: ir.Expr) -> ir.Expr:
        if isinstance(number, ir.Const | ir.Local):
            return number
        self._value(number, False)
        self._take(self._names(spare := self._spare(False)))
        return spare

    def _put(self, place: ir.Local | ir.Load, value: ir.Expr) -> None:
        """Work a mask out straight into its place."""
        write = self.out.append
        match value:
            case _ if value == place:
                pass
            case ir.Op("or" | "xor" | "andnot" as op, (whole, one)) if (member := ir.member(one)) and value.mask:
                self._change_member(place, op, whole, member)
            case ir.Op("or" | "xor" as op, (one, whole)) if (member := ir.member(one)) and value.mask:
                self._change_member(place, op, whole, member)
            case ir.Op(op, (first, second), True) if op in _BITWISE:
                self._at(place, first, second)
                write(f"call $mask.{op}")
            case ir.Op("rest", (whole,)):
                self._put(place, whole)
                self._at(place)
                write("i64.const 1 call $mask.drop")
            case ir.Op("below", (limit,)):
                self._at(place)
                self._value(limit, False)
                write("call $mask.below")
            case ir.Call(mask=True) | ir.Dispatch(mask=True):
                self._at(place)
                self._push(value)
                write("i32.wrap_i64 call $mask.copy")
            case _ if value.mask or isinstance(value, ir.Const):
                self._at(place, value)
                write("call $mask.copy")
            case _:
                self._at(place)
                self._value(value, False)
                write("call $mask.word")

    def _change_member(self, place: ir.Local | ir.Load, op: str, whole: ir.Expr, member: ir.Expr) -> None:
        member = self._held(member)
        if whole != place and isinstance(place, ir.Load):
            place = ir.Load(place.array, self._held(place.index), True)  # its index may read what is about to change
        self._put(place, whole)
        self._word_of(place, member)
        self.out.append("i64.extend_i32_u local.tee $i i32.wrap_i64 local.get $i i32.wrap_i64 i64.load i64.const 1")
        self._value(member, False)
        self.out.append(f"i64.shl {'i64.const -1 i64.xor i64.and' if op == 'andnot' else f'i64.{op}'} i64.store")

    def _word_of(self, mask: ir.Expr, member: ir.Expr) -> None:
        self._at(mask)
        self._value(ir.op("shr", member, 6), False)
        self.out.append("i32.wrap_i64 i32.const 3 i32.shl i32.add")

    def _at(self, *masks: ir.Expr) -> None:
        """Push the address of each, as an `i32`."""
        write = self.out.append
        for mask in masks:
            match mask:
                case ir.Const(value):
                    write(f"i32.const {self.addresses.constant(value)}")
                case ir.Local(name, True):
                    write(f"local.get $frame i32.const {self.places.setdefault(name, self.frame)} i32.add")
                case ir.Load(mask=True):
                    write(f"i32.const {self._address(mask)} i32.add")
                case ir.Op("bit", (member,)):
                    self._one_member(self._held(member))
                case ir.Select(condition, then, otherwise, True):
                    self._test(condition)
                    write("if (result i32)")
                    self._at(then)
                    write("else")
                    self._at(otherwise)
                    write("end")
                case _:
                    self._put(spare := self._spare(True), mask)
                    self._at(spare)

    def _one_member(self, member: ir.Expr) -> None:
        """Eight rows of zeros, each with one bit in its middle, hold every such mask at some offset."""
        rows = self.addresses.constant(*(mask for place in range(8) for mask in (0, 1 << place)), 0)
        self._value(ir.op("sub", ir.op("mul", ir.op("and", member, 7), 2 * self.size), ir.op("div", member, 8)), False)
        self.out.append(f"i32.wrap_i64 i32.const {rows + self.size} i32.add")

    def _value(self, node: ir.Expr, mask: bool) -> None:
        if mask:
            self._at(node)
            self.out.append("i64.extend_i32_u")
        elif node.mask and not isinstance(node, ir.Const):
            self._word(node, 0)
        else:
            super()._value(node, False)

    def _push(self, node: ir.Expr) -> int:
        if isinstance(node, ir.Call | ir.Dispatch):
            self.out.append("local.get $frame global.set $top")
        return super()._push(node)

    def _word(self, mask: ir.Expr, at: int) -> None:
        match mask:
            case ir.Const(value):
                self.out.append(f"i64.const {value >> 64 * at & ir.WORD}")
            case ir.Op(op, (first, second), True) if op in _BITWISE:
                self._word(first, at)
                self._word(second, at)
                self.out.append("i64.const -1 i64.xor i64.and" if op == "andnot" else f"i64.{op}")
            case _:
                self._at(mask)
                self.out.append(f"i64.load offset={8 * at}")

    def _test(self, node: ir.Expr) -> None:
        match node:
            case ir.Op("eq" | "ne" as op, (first, second)) if (first.mask or second.mask) and not _is_zero(second):
                differ: ir.Expr = ir.Op("xor", (first, second), True)
                if member := ir.member(second):  # one word rules out most
                    differ = ir.Select(ir.Op("has", (first, member)), differ, ir.ONE, True)
                self._test(differ)
                self.out.append("i32.eqz" if op == "eq" else "")
            case ir.Local(name, True) if name in self.walked:
                self.out.append(f"local.get {self._filled(node)} i64.const 0 i64.ne")
            case ir.Const() | ir.Select():
                super()._test(node)
            case _ if node.mask:
                self._any(node)
            case _:
                super()._test(node)

    def _any(self, mask: ir.Expr) -> None:
        write, bound = self.out.append, _bound(mask)
        words = [at for at in range(self.addresses.words) if bound >> 64 * at & ir.WORD]
        match mask:
            case ir.Op("and", (whole, ir.Op("bit", (member,))) | (ir.Op("bit", (member,)), whole)):
                self._test(ir.Op("has", (whole, member)))
            case ir.Op("andnot", (ir.Op("bit", (member,)), whole)):
                self._test(ir.Op("not", (ir.Op("has", (whole, member)),)))
            case _ if len(words) <= _FEW_WORDS:
                for at in words:
                    self._word(mask, at)
                write(f"i64.const 0 {'i64.or ' * len(words)}i64.const 0 i64.ne")
            case ir.Op("rest", (whole,)):
                self._test(ir.Op("lt", (ir.ONE, ir.Op("count", (whole,)))))
            case ir.Op(op, (first, second)) if op in _BITWISE:
                self._at(first, second)
                write(f"call $mask.any_{op}")
            case _:
                self._at(mask)
                write("call $mask.any")

    def _operation(self, node: ir.Op) -> None:
        whole = node.args[0]
        if node.op not in TAKES_MASK:
            super()._operation(node)
        elif node.op == "has":
            self._has(whole, self._held(node.args[1]))
        elif node.op == "lowest" and isinstance(whole, ir.Local) and whole.name in self.walked:
            filled = self._filled(whole)
            self.out.append("i64.const -1")
            self._first_word(whole)
            self.out.append(f"i64.load i64.ctz local.get {filled} i64.ctz i64.const 6 i64.shl i64.add")
            self.out.append(f"local.get {filled} i64.eqz select")
        else:
            self._at(whole)
            self.out.append(f"call $mask.{node.op}")

    def _has(self, whole: ir.Expr, member: ir.Expr) -> None:
        match whole:
            case ir.Op(op, parts, True) if op in _BITWISE:
                self._value(ir.Op(op, tuple(ir.Op("has", (part, member)) for part in parts)), False)
            case ir.Select(condition, then, otherwise):
                self._value(
                    ir.Select(condition, ir.Op("has", (then, member)), ir.Op("has", (otherwise, member))), False
                )
            case _ if only := ir.member(whole):
                self._value(ir.op("eq", only, member), False)
            case _:
                self._word_of(whole, member)
                self.out.append("i64.load")
                self._value(member, False)
                self.out.append("i64.shr_u i64.const 1 i64.and")


def _drops_lowest(statement: ir.Statement) -> bool:
    match statement:
        case ir.Set(local, ir.Op("rest", (whole,))):
            return local.mask and whole == local
    return False


def _is_zero(node: ir.Expr) -> bool:
    return isinstance(node, ir.Const) and not node.value


def _bound(mask: ir.Expr) -> int:
    """The members that a mask can have, as far as its constants say."""
    match mask:
        case ir.Const(value):
            return value
        case ir.Op("and", (first, second)):
            return _bound(first) & _bound(second)
        case ir.Op("andnot", (first, _)):
            return _bound(first)
    return -1
