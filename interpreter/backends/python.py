"""Printing the integer program as Python. Only numbers and names made by the compiler reach the text.

The state is the list `S` and the scratch space the list `W`. A mask takes one element however wide it is, as Python's
integers have no limit.
"""

from itertools import count, pairwise

from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.ir.rewrite import assigned, breaks_out

_TEMPLATES = {
    "add": "({} + {})",
    "sub": "({} - {})",
    "mul": "({} * {})",
    "div": "({} // {})",
    "mod": "({} % {})",
    "wrapadd": f"({{}} + {{}} & {ir.WORD})",
    "wrapmul": f"({{}} * {{}} & {ir.WORD})",
    "shr": "({} >> {})",
    "and": "({} & {})",
    "or": "({} | {})",
    "xor": "({} ^ {})",
    "andnot": "({} & ~{})",
    "eq": "({} == {})",
    "ne": "({} != {})",
    "lt": "({} < {})",
    "le": "({} <= {})",
    "not": "(not {})",
    "bit": "BIT[{}]",
    "below": "((1 << {}) - 1)",
    "has": "({} >> {} & 1)",
    "count": "{}.bit_count()",
    "highest": "({}.bit_length() - 1)",
}
# These read their argument twice.
_TWICE = {"lowest": "(({} & -{}).bit_length() - 1)", "rest": "({} & {} - 1)"}
_DEEPEST = 12  # CPython refuses more than 20 loops, or 100 indents, inside one another


def print_functions(program: Program, functions: list[ir.Function], *, events: bool) -> str:
    """The text reads the program's tables by name, and `1 << index` from the table `BIT`."""
    return "\n".join(_Printer(program, events).function(function) for function in functions)


class _Printer:
    def __init__(self, program: Program, events: bool) -> None:
        self.program = program
        self.events = events
        self.names = count()
        self.lifted: list[str] = []
        self.locals = ""

    def function(self, function: ir.Function) -> str:
        parameters = [local.name for local in function.parameters]
        names = assigned(function.body)
        self.locals = ", ".join(sorted({*names, *parameters}))
        lines = self._body(function.body, 1)
        if self.lifted:
            lines = [*(f" {name} = 0" for name in sorted(names - {*parameters})), *self.lifted, *lines]
        return "\n".join([f"def {function.name}({', '.join(parameters)}):", *lines, " return 0\n"])

    def _body(self, body: list[ir.Statement], depth: int) -> list[str]:
        printed = (self._statement(_after(before, each), depth) for before, each in pairwise([ir.Break(), *body]))
        return [line for lines in printed for line in lines] or [" " * depth + "pass"]

    def _statement(self, statement: ir.Statement, depth: int) -> list[str]:
        indent, expr = " " * depth, self._expr
        if depth > _DEEPEST and isinstance(statement, ir.If | ir.While | ir.For) and not breaks_out(statement):
            return self._lift(statement, indent)
        match statement:
            case ir.Set(local, value):
                return [f"{indent}{local.name} = {expr(value)}"]
            case ir.Store(place, value):
                return [f"{indent}{expr(place)} = {expr(value)}"]
            case ir.If(condition, body, otherwise):
                lines = [f"{indent}if {self._test(condition)}:", *self._body(body, depth + 1)]
                return [*lines, f"{indent}else:", *self._body(otherwise, depth + 1)] if otherwise else lines
            case ir.While(condition, body):
                return [f"{indent}while {self._test(condition)}:", *self._body(body, depth + 1)]
            case ir.For(local, start, stop, body):
                return [
                    f"{indent}for {local.name} in range({expr(start)}, {expr(stop)}):",
                    *self._body(body, depth + 1),
                ]
            case ir.Break():
                return [f"{indent}break"]
            case ir.Return(value):
                return [f"{indent}return {expr(value)}"]
            case ir.Do(call):
                return [indent + expr(call)]
            case ir.Emit() if not self.events:
                return []
            case ir.Emit(args, snapshot):
                details = [expr(arg) for arg in args]
                if snapshot == ir.WHOLE_STATE:
                    details.append(f"{snapshot}()")
                elif snapshot:
                    array = self.program.array(snapshot)
                    details.append(f"S[{array.offset}:{array.offset + array.size}]")
                return [f"{indent}LOG(({', '.join(details)},))"]

    def _lift(self, statement: ir.Statement, indent: str) -> list[str]:
        """Move a deep statement into a function of its own, which shares the locals and passes on a `return`."""
        name = f"part{next(self.names)}"
        lines = self._statement(statement, 2)
        self.lifted += [f" def {name}():", *([f"  nonlocal {self.locals}"] if self.locals else []), *lines]
        return [f"{indent}if (returned := {name}()) is not None: return returned"]

    def _test(self, node: ir.Expr) -> str:
        match node:
            case ir.Op("ne", (value, ir.Const(0))):
                return self._expr(value)
            case ir.Op("eq", (value, ir.Const(0))) | ir.Op("not", (value,)):
                return f"(not {self._test(value)})"
            case ir.Op("or", (first, ir.Load(_, ir.Const()) as second)):
                return f"({self._test(first)} or {self._expr(second)})"
            case ir.Op("has", (among, index)):
                return f"({self._expr(among)} & {self._expr(ir.op('bit', index))})"
            case ir.Select(condition, then, ir.Const(0)):
                return f"({self._test(condition)} and {self._test(then)})"
            case ir.Select(condition, ir.Const(1), otherwise):
                return f"({self._test(condition)} or {self._test(otherwise)})"
        return self._expr(node)

    def _sum(self, node: ir.Expr, more: int) -> str:
        if isinstance(node, ir.Op) and node.op == "add" and isinstance(node.args[1], ir.Const):
            return self._sum(node.args[0], node.args[1].value + more)
        if isinstance(node, ir.Op) and node.op == "highest":
            text, more = f"{self._expr(node.args[0])}.bit_length()", more - 1
        else:
            text = self._expr(node)
        return f"({text} {'-' if more < 0 else '+'} {abs(more)})" if more else text

    def _expr(self, node: ir.Expr) -> str:
        match node:
            case ir.Local():
                return node.name
            case ir.Const():
                return str(node.value) if node.value >= 0 else f"({node.value})"
            case ir.Load(name, index):
                if name in self.program.tables:
                    return f"{name}[{self._expr(index)}]"
                array = self.program.array(name)
                at = index.value + array.offset if isinstance(index, ir.Const) else self._sum(index, array.offset)
                return f"{'S' if array.space == 'state' else 'W'}[{at}]"
            case ir.Op("add", (first, ir.Const(more))):
                return self._sum(first, more)
            case ir.Op("andnot", (among, ir.Const(value))) if among.mask:
                return f"({self._expr(among)} & {((1 << self.program.bits) - 1) & ~value})"
            case ir.Op(op, (argument,)) if op in _TWICE:
                text = self._expr(argument)
                return _TWICE[op].format(*((text, text) if isinstance(argument, ir.Local) else (f"(_ := {text})", "_")))
            case ir.Op(op, args):
                return _TEMPLATES[op].format(*map(self._expr, args))
            case ir.Select(condition, then, otherwise):
                return f"({self._expr(then)} if {self._test(condition)} else {self._expr(otherwise)})"
            case ir.Call(function, args):
                return f"{function}({', '.join(map(self._expr, args))})"
            case ir.Dispatch(table, index):
                return f"{table}[{self._expr(index)}]()"


def _after(before: ir.Statement, statement: ir.Statement) -> ir.Statement:
    """Dropping the lowest member is quicker once it has been found."""
    match before, statement:
        case ir.Set(member, ir.Op("lowest", (among,))), ir.Set(left, ir.Op("rest", (same,))) if among == same == left:
            return ir.Set(left, ir.op("xor", left, ir.op("bit", member)))
    return statement
