"""Making the integer program quicker without changing what it does.

One forward pass over each function folds constants and tables, follows copies, inlines small functions, unrolls short
loops and merges small blocks into those that jump to them. It leaves no call inside a larger expression.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count

from cardwright.dsl.records import record
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir import rewrite
from cardwright.interpreter.ir.program import FATES, HOST_FUNCTIONS, Program
from cardwright.interpreter.ir.rewrite import Body

# Sizes, in nodes.
_INLINED = 60
_SPECIALISED = 200  # a function up to this size may become small enough once its constant arguments are known
_UNROLLED = 160  # all passes together
_MERGED = 24
_PASSES = 6
_COMPARED = 3  # functions in a table
_MERGES = 3  # blocks in a row

# Kernel functions that are worth inlining though they are larger.
_HOT = ("any_move", "next_random_move", "draw_next_move")
_NEVER_INLINED = ("tell_the_move", "add_up_rows", "nudge_rows")  # one is seldom run, and a back end replaces the others
_RESULT = "result"


@record
class Purpose:
    """What the caller promises, and what it can do without."""

    events: bool = False
    dictation: bool = False  # the `fate_` hooks are the caller's own
    constant: Mapping[str, int] = field(default_factory=dict)  # single slots that always hold these values
    unread: frozenset[str] = frozenset()  # arrays that need not be written


@dataclass
class _Tuned:
    function: ir.Function

    @cached_property
    def size(self) -> int:
        return rewrite.size(self.function.body)

    @cached_property
    def flat(self) -> Body | None:
        return rewrite.without_returns(self.function.body, ir.Local(_RESULT, self.function.mask))


def tune(program: Program, entries: Iterable[str], purpose: Purpose) -> list[ir.Function]:
    """The named functions and all that they still call, but for the back end's own."""
    tuner = _Tuner(program, purpose)
    return program.reachable(entries, find=lambda name: tuner.tuned(name).function)


class _Tuner:
    def __init__(self, program: Program, purpose: Purpose) -> None:
        self.program, self.purpose = program, purpose
        self.foreign = HOST_FUNCTIONS if purpose.dictation else HOST_FUNCTIONS.difference(FATES)
        self.blocks = program.function_tables["BLOCKS"]
        self.is_block = frozenset(self.blocks).__contains__
        self.uniform = {name: table[0] for name, table in program.tables.items() if len(set(table)) == 1}
        self.uniform |= {**program.settled, **purpose.constant}
        self.source_size = cache(lambda name: rewrite.size(program.function(name).body))
        self.open: set[str] = set()  # being tuned or inlined, so a call of one is a recursion
        self._done: dict[tuple[str, tuple[tuple[int, int], ...]], _Tuned] = {}

    def tuned(self, name: str, constants: tuple[tuple[int, int], ...] = ()) -> _Tuned:
        """With `constants`, each the position and the value of an argument, a version for those alone."""
        if (name, constants) not in self._done:
            source = self.program.function(name)
            given = [ir.Set(source.parameters[at], ir.Const(value)) for at, value in constants]
            writer = _Writer(self, self.is_block(name))
            with self.inside(name):
                writer.body([*given, *source.body])
            function = ir.Function(name, source.parameters, rewrite.pruned(writer.out), source.mask)
            self._done[name, constants] = _Tuned(function)
        return self._done[name, constants]

    def to_inline(self, name: str, args: tuple[ir.Expr, ...]) -> _Tuned | None:
        if name in self.open or name in self.foreign or name in _NEVER_INLINED:
            return None
        found = self.tuned(name)
        constants = tuple((at, arg.value) for at, arg in enumerate(args) if isinstance(arg, ir.Const))
        if constants and found.size <= _SPECIALISED and (found.size > _INLINED or found.flat is None):
            found = self.tuned(name, constants)
        return found if found.size <= (_SPECIALISED if name in _HOT else _INLINED) else None

    @contextmanager
    def inside(self, name: str) -> Iterator[None]:
        self.open.add(name)
        yield
        self.open.remove(name)


class _Writer:
    def __init__(self, tuner: _Tuner, is_block: bool) -> None:
        self.tuner = tuner
        self.merges = _MERGES if is_block else 0
        self.out: Body = []
        self.prefix = ""  # of the locals of the function that is being inlined
        self.numbers = count()
        self.known: dict[str, ir.Expr] = {}  # locals that hold a constant, or something simple of one other local
        self.followers: dict[str, list[str]] = {}  # the other way round
        self.written: list[str] = []

    def body(self, body: Body) -> None:
        for statement in body:
            self._statement(statement)
            if rewrite.stops(self.out):
                return

    def _statement(self, statement: ir.Statement) -> None:
        match statement:
            case ir.Set():
                self._set(self._renamed(statement.local), self._whole(statement.value))
            case ir.Store(place, value):
                value, index = self._operands((value, place.index))
                idle = value == ir.ZERO and self.tuner.uniform.get(place.array) == 0
                if not idle and place.array not in self.tuner.purpose.unread:
                    self.out.append(ir.Store(ir.Load(place.array, index, place.mask), value))
            case ir.If(condition, then, otherwise):
                condition = self._expr(condition)
                if isinstance(condition, ir.Const):
                    self.body(then if condition.value else otherwise)
                else:
                    self.out.append(ir.If(condition, self._aside(then), self._aside(otherwise)))
            case ir.Do(call):
                if isinstance(call := self._whole(call), ir.Call | ir.Dispatch):
                    self.out.append(ir.Do(call))
            case ir.Return(value):
                self._return(self._whole(value))
            case ir.While(ir.Const(1), [ir.If(condition, [ir.Break()], []), *body]):
                self._while(_negated(condition), body)
            case ir.While(condition, body):
                self._while(condition, body)
            case ir.For():
                self._for(statement)
            case ir.Break():
                self.out.append(statement)
            case ir.Emit(args, snapshot) if self.tuner.purpose.events:
                self.out.append(ir.Emit(self._operands(args), snapshot))

    def _renamed(self, local: ir.Local) -> ir.Local:
        return ir.Local(self.prefix + local.name, local.mask) if self.prefix else local

    def _fresh(self, mask: bool) -> ir.Local:
        return ir.Local(f"held{next(self.numbers)}", mask)

    def _forget(self, names: Iterable[str]) -> None:
        for name in names:
            self.known.pop(name, None)
            for follower in self.followers.pop(name, ()):
                self.known.pop(follower, None)

    def _set(self, local: ir.Local, value: ir.Expr) -> None:
        if isinstance(value, ir.Const) and self.known.get(local.name) == value:
            return
        self.out.append(ir.Set(local, value))
        self.written.append(local.name)
        self._forget((local.name,))
        match value:
            case ir.Const(number):
                self.known[local.name] = ir.Const(number, local.mask)
            case ir.Local(name) | ir.Op("bit", (ir.Local(name),)) | ir.Op("add", (ir.Local(name), ir.Const())):
                if name != local.name and value.mask == local.mask:
                    self.known[local.name] = value
                    self.followers.setdefault(name, []).append(local.name)

    @contextmanager
    def _apart(self) -> Iterator[Body]:
        """Collect statements that may or may not run."""
        outer, self.out, mark = self.out, [], len(self.written)
        yield self.out
        self.out = outer
        self._forget(self.written[mark:])

    def _aside(self, body: Body) -> Body:
        with self._apart() as written:
            self.body(body)
        return written

    def _return(self, value: ir.Expr) -> None:
        if self.merges and isinstance(value, ir.Const) and value.value:
            block = self.tuner.program.function(self.tuner.blocks[value.value])
            if self.tuner.source_size(block.name) <= _MERGED:
                self.merges -= 1
                with self._frame():
                    self.body([*block.body, ir.Return(ir.ZERO)])
                self.merges += 1
                return
        self.out.append(ir.Return(value))

    def _while(self, condition: ir.Expr, body: Body) -> None:
        match condition:
            case (ir.Local() as left) | ir.Op("ne", (ir.Local() as left, ir.Const(0))) if left.mask:
                # A loop over a constant set. Writing out its first passes is right even if it is something else.
                among = self._expr(left)
                passes = among.value.bit_count() if isinstance(among, ir.Const) else 0
                for _ in range(passes if _short(body, passes) and not any(map(rewrite.breaks_out, body)) else 0):
                    self.body([ir.If(condition, body, [])])
                    if rewrite.stops(self.out):
                        return
                if self._expr(left) == ir.EMPTY:
                    return
        self._forget(self.prefix + name for name in rewrite.assigned(body))
        with self._apart() as written:
            condition = self._expr(condition)
            if written:
                written.append(ir.If(ir.op("not", condition), [ir.Break()], []))
                condition = ir.ONE
            self.body(body)
        if condition not in (ir.ZERO, ir.EMPTY):
            self.out.append(ir.While(condition, written))

    def _for(self, loop: ir.For) -> None:
        start, stop = self._operands((loop.start, loop.stop))
        if isinstance(start, ir.Const) and isinstance(stop, ir.Const) and _short(loop.body, stop.value - start.value):
            passes = ([ir.Set(loop.local, ir.Const(at)), *loop.body] for at in range(start.value, stop.value))
            unrolled = rewrite.without_breaks([statement for each in passes for statement in each])
            if unrolled is not None:
                return self.body(unrolled)
        self.written.append(self.prefix + loop.local.name)
        self._forget(self.prefix + name for name in rewrite.assigned([loop]))
        return self.out.append(ir.For(self._renamed(loop.local), start, stop, self._aside(loop.body)))

    @contextmanager
    def _frame(self) -> Iterator[None]:
        outer, self.prefix = self.prefix, f"in{next(self.numbers)}_"
        yield
        self.prefix = outer

    def _whole(self, node: ir.Expr) -> ir.Expr:
        """The value of a statement, which may stay a call."""
        if isinstance(node, ir.Dispatch):
            index, members = self._expr(node.index), self.tuner.program.function_tables[node.table]
            if isinstance(index, ir.Const) and 0 <= index.value < len(members):
                node = self._member(members[index.value])
            elif 0 < len(members) <= _COMPARED and not self.tuner.is_block(members[0]):
                return self._compare(index, members)
            else:
                return ir.Dispatch(node.table, index, node.mask)
        if not isinstance(node, ir.Call):
            return self._expr(node)
        args = self._operands(node.args)
        callee = self.tuner.to_inline(node.function, args)
        if callee is None or callee.flat is None:
            return ir.Call(node.function, args, node.mask)
        with self._frame(), self.tuner.inside(node.function):
            for parameter, argument in zip(callee.function.parameters, args, strict=True):
                self._set(self._renamed(parameter), argument)
            self.body(callee.flat)
            return self._expr(ir.Local(_RESULT, callee.function.mask))

    def _member(self, name: str) -> ir.Call:
        return ir.Call(name, (), self.tuner.program.function(name).mask)

    def _compare(self, index: ir.Expr, members: list[str]) -> ir.Expr:
        """A few comparisons in place of a jump through a small table."""
        at = ir.Local("at")
        choice: ir.Expr = self._member(members[-1])
        for position, name in reversed(list(enumerate(members[:-1]))):
            choice = ir.select(ir.op("eq", at, position), self._member(name), choice)
        with self._frame():
            self._set(self._renamed(at), index)
            return self._expr(choice)

    def _operands(self, nodes: tuple[ir.Expr, ...]) -> tuple[ir.Expr, ...]:
        """In order: where a later one needs statements, the earlier ones are worked out before those."""
        found: list[ir.Expr] = []
        for node in nodes:
            mark = len(self.out)
            value = self._expr(node)
            if len(self.out) > mark:
                for at, earlier in enumerate(found):
                    if not isinstance(earlier, ir.Const | ir.Local):
                        found[at] = held = self._fresh(earlier.mask)
                        self.out.insert(mark, ir.Set(held, earlier))
            found.append(value)
        return tuple(found)

    def _expr(self, node: ir.Expr) -> ir.Expr:
        # The hottest code of compiling, where class patterns would cost several times as much.
        if isinstance(node, ir.Const):
            return node
        if isinstance(node, ir.Local):
            return self.known.get(self.prefix + node.name) or self._renamed(node)
        if isinstance(node, ir.Op):
            return self._operation(node, node.op, self._operands(node.args))
        if isinstance(node, ir.Load):
            return self._load(node)
        if isinstance(node, ir.Select):
            return self._select(node)
        value = self._whole(node)
        if isinstance(value, ir.Call | ir.Dispatch):
            self.out.append(ir.Set(held := self._fresh(value.mask), value))
            return held
        return value

    def _operation(self, node: ir.Op, op: str, args: tuple[ir.Expr, ...]) -> ir.Expr:
        if args[0] is node.args[0] and args[-1] is node.args[-1]:
            return node
        last = args[-1]
        if op in ("bit", "below", "has", "shr") and isinstance(last, ir.Const) and not 0 <= last.value <= 1 << 12:
            return ir.Op(op, args, node.mask)  # in a branch that is never taken
        return ir.op(op, *args)

    def _load(self, node: ir.Load) -> ir.Expr:
        tuner, name, index = self.tuner, node.array, self._expr(node.index)
        value = tuner.uniform.get(name)
        if isinstance(index, ir.Const) and 0 <= index.value < len(tuner.program.tables.get(name, ())):
            value = tuner.program.tables[name][index.value]
        if value is not None:
            return ir.Const(value, node.mask)
        return node if index is node.index else ir.Load(name, index, node.mask)

    def _select(self, node: ir.Select) -> ir.Expr:
        condition = self._expr(node.condition)
        if isinstance(condition, ir.Const):
            return self._expr(node.then if condition.value else node.otherwise)
        with self._apart() as first:
            then = self._expr(node.then)
        with self._apart() as second:
            otherwise = self._expr(node.otherwise)
        if not first and not second:
            return ir.select(condition, then, otherwise)
        held = self._fresh(node.mask)
        self.out.append(ir.If(condition, [*first, ir.Set(held, then)], [*second, ir.Set(held, otherwise)]))
        return held


def _short(body: Body, passes: int) -> bool:
    return (
        passes <= _PASSES and not rewrite.has_loop(body) and (passes <= 1 or passes * rewrite.size(body) <= _UNROLLED)
    )


def _negated(condition: ir.Expr) -> ir.Expr:
    return condition.args[0] if isinstance(condition, ir.Op) and condition.op == "not" else ir.op("not", condition)
