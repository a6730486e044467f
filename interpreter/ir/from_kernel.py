"""From the kernel's Python source to the integer program, with one game's sizes folded in."""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import Literal

from cardwright.dsl.records import record
from cardwright.interpreter.ir import nodes as ir

# Read at once, in this order. Any other module of the kernel is read when one of its names is first needed.
_CORE = (
    *("codes", "memory", "hooks", "arithmetic", "flow", "chance", "draws", "knowledge"),
    *("zones", "start", "subsets", "sifting", "moves"),
)
_FOLDER = Path(__file__).parent.with_name("kernel")
_TOP_LEVEL_NAME = re.compile(r"^(def \w+|class \w+|[A-Z][A-Z_]*(?=:| =))", re.MULTILINE)
_FUNCTION = re.compile(r"^def (\w+).*\n(?:[ )].*\n|\n)*", re.MULTILINE)
_PRIMITIVES = ("bit", "below", "has", "count", "highest", "lowest", "rest", "wrapadd", "wrapmul")
_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "div",
    ast.Mod: "mod",
    ast.RShift: "shr",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
}
Space = Literal["state", "scratch"]


@record
class Array:
    space: Space
    offset: int
    size: int
    mask: bool

    def part(self, start: int, count: int | None) -> range:
        """So many indexes from `start`, or all from there on."""
        stop = self.size if count is None else start + count
        if not 0 <= start <= stop <= self.size:
            raise IndexError(f"{start} to {stop} is not within an array of {self.size}")
        return range(start, stop)


@record
class _Declaration:
    kind: str  # constant, given, table, functions, state or scratch
    mask: bool
    node: ast.expr | None = None  # a constant's value or an array's size


@dataclass
class _Names:
    declarations: dict[str, _Declaration] = field(default_factory=dict)
    functions: dict[str, str] = field(default_factory=dict)  # as text, since most runs need few of them


def _is_mask(annotation: ast.expr | None) -> bool:
    return isinstance(annotation, ast.Name) and annotation.id in ("Mask", "Masks")


@cache
def _core() -> _Names:
    names = _Names()
    for more in map(_read, _CORE):
        assert not more.declarations.keys() & names.declarations and not more.functions.keys() & names.functions
        names.declarations |= more.declarations
        names.functions |= more.functions
    return names


@cache
def _read(module: str) -> _Names:
    text = (_FOLDER / f"{module}.py").read_text(encoding="utf-8")
    names = _Names(functions={found[1]: found[0] for found in _FUNCTION.finditer(text)})
    for node in ast.parse(_FUNCTION.sub("", text)).body:
        match node:
            case ast.Assign([ast.Name(name)], value):
                names.declarations[name] = _Declaration("constant", False, value)
            case ast.AnnAssign(ast.Name(name), annotation, ast.Call(ast.Name(kind), args)):
                names.declarations[name] = _Declaration(kind, _is_mask(annotation), args[0] if args else None)
            case ast.ClassDef():
                space = "state" if node.name == "now" else "scratch"
                for slot in node.body:
                    if isinstance(slot, ast.AnnAssign) and isinstance(slot.target, ast.Name):
                        declared = _Declaration(space, _is_mask(slot.annotation), ast.Constant(1))
                        names.declarations[f"{node.name}.{slot.target.id}"] = declared
    return names


@cache
def _homes() -> dict[str, str]:
    """The module of every name in the kernel. Finding them by their look is far quicker than parsing."""
    homes: dict[str, str] = {}
    for path in _FOLDER.rglob("*.py"):
        module = path.relative_to(_FOLDER).with_suffix("").as_posix()
        for name in _TOP_LEVEL_NAME.findall(path.read_text(encoding="utf-8")) if path.stem != "basics" else ():
            assert name not in homes, f"the kernel has {name} twice"
            homes[name] = module
    return homes


def declaration(name: str) -> _Declaration:
    group, dot, _ = name.partition(".")
    return _core().declarations.get(name) or _read(_homes()[f"class {group}" if dot else name]).declarations[name]


@cache
def _definition(name: str) -> ast.FunctionDef:
    (node,) = ast.parse(_core().functions.get(name) or _read(_homes()[f"def {name}"]).functions[name]).body
    assert isinstance(node, ast.FunctionDef)
    return node


def slot(name: str, index: ir.Expr | int = 0) -> ir.Load:
    """An element of one of the kernel's arrays, or one of its single slots such as `now.player`."""
    return ir.Load(name, ir.Const(index) if isinstance(index, int) else index, declaration(name).mask)


def call(name: str, *args: ir.Expr | int) -> ir.Call:
    given = tuple(ir.Const(arg) if isinstance(arg, int) else arg for arg in args)
    return ir.Call(name, given, _is_mask(_definition(name).returns))


class Kernel:
    """The kernel for one game. Nothing may be asked of it until all of the game's constants are known."""

    def __init__(self, constants: dict[str, int]) -> None:
        self.constants = constants
        self.sizes: dict[Space, int] = {"state": 0, "scratch": 0}
        self._arrays: dict[str, Array] = {}
        self._sizes: dict[str, int] = {}
        self._functions: dict[str, ir.Function] = {}

    @property
    def state(self) -> dict[str, Array]:
        """The arrays of the state, in order."""
        names = [name for name, declared in _core().declarations.items() if declared.kind == "state"]
        return {name: self._arrays.get(name) or self._place(name) for name in names}

    def array(self, name: str) -> Array:
        """Scratch arrays get their room when they are first asked for."""
        if name not in self._arrays:
            return self.state[name] if declaration(name).kind == "state" else self._place(name)
        return self._arrays[name]

    def function(self, name: str) -> ir.Function:
        if name not in self._functions:
            self._functions[name] = _Translation(self).function(_definition(name))
        return self._functions[name]

    def shape(self, name: str) -> tuple[Space, int, bool]:
        """An array's space and size, and whether it holds masks. This gives it no room."""
        declared = declaration(name)
        assert declared.node is not None
        size = _Translation(self).expr(declared.node)
        assert isinstance(size, ir.Const)
        return "state" if declared.kind == "state" else "scratch", size.value, declared.mask

    def size(self, name: str) -> int:
        if name not in self._sizes:
            self._sizes[name] = self.shape(name)[1]
        return self._sizes[name]

    def _place(self, name: str) -> Array:
        space, size, mask = self.shape(name)
        self._arrays[name] = Array(space, self.sizes[space], size, mask)
        self.sizes[space] += size
        return self._arrays[name]


class _Translation:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.locals: dict[str, ir.Local] = {}
        self.temporaries = count()

    def function(self, node: ast.FunctionDef) -> ir.Function:
        parameters = tuple(self._local(arg.arg, _is_mask(arg.annotation)) for arg in node.args.args)
        return ir.Function(node.name, parameters, self._body(node.body), _is_mask(node.returns))

    def _local(self, name: str, mask: bool) -> ir.Local:
        # The prefix keeps a local from hiding a function of the same name.
        local = self.locals.setdefault(name, ir.Local(f"v_{name}", mask))
        assert local.mask or not mask, f"{name} has to be declared a Mask"
        return local

    def _body(self, nodes: list[ast.stmt]) -> list[ir.Statement]:
        return [statement for node in nodes for statement in self._statement(node)]

    def _statement(self, node: ast.stmt) -> list[ir.Statement]:
        match node:
            case ast.Expr(ast.Constant()):
                return []
            case ast.Expr(ast.Call(ast.Name("emit"), args)):
                return [ir.Emit(tuple(map(self.expr, args)))]
            case ast.Expr(ast.Call(ast.Name("emit_with"), [ast.Name(snapshot), *args])):
                return [ir.Emit(tuple(map(self.expr, args)), snapshot)]
            case ast.Expr(value):
                return [ir.Do(self.expr(value))]
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                given = self.expr(value)
                if isinstance(given, ir.Dispatch):
                    given = ir.Dispatch(given.table, given.index, _is_mask(annotation))
                return [ir.Set(self._local(name, _is_mask(annotation)), given)]
            case ast.Assign([target], value):
                return [self._assign(target, self.expr(value))]
            case ast.AugAssign(target, operator, value):
                return [self._assign(target, self.expr(ast.BinOp(target, operator, value)))]
            case ast.If(test, body, otherwise):
                return ir.branch(self._condition(test), self._body(body), self._body(otherwise))
            case ast.While(test, body, []):
                return [ir.While(self._condition(test), self._body(body))]
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), args), body, []):
                start, stop = [ir.ZERO, *map(self.expr, args)][-2:]
                return [ir.For(self._local(name, False), start, stop, self._body(body))]
            case ast.For(ast.Name(name), ast.Call(ast.Name("members"), [among]), body, []):
                left, mask = ir.Local(f"left{next(self.temporaries)}", True), self.expr(among)
                step = [ir.Set(self._local(name, False), ir.op("lowest", left)), ir.Set(left, ir.op("rest", left))]
                return [ir.Set(left, mask), ir.While(left, [*step, *self._body(body)])]
            case ast.Break():
                return [ir.Break()]
            case ast.Return(result):
                return [ir.Return(self.expr(result) if result else ir.ZERO)]
        raise SyntaxError(f"not in the kernel's subset of Python: {ast.unparse(node)}")

    def _assign(self, target: ast.expr, value: ir.Expr) -> ir.Statement:
        if isinstance(target, ast.Name):
            return ir.Set(self._local(target.id, value.mask), value)
        place = self.expr(target)
        assert isinstance(place, ir.Load) and (place.mask or not value.mask), ast.unparse(target)
        return ir.Store(place, value)

    def _condition(self, node: ast.expr) -> ir.Expr:
        value = self.expr(node)
        return ir.op("ne", value, 0) if value.mask else value

    def expr(self, node: ast.expr) -> ir.Expr:
        match node:
            case ast.Constant(int() as value):
                return ir.Const(int(value))
            case ast.Name(name):
                return self.locals.get(name) or self._constant(name)
            case ast.Attribute(ast.Name(group), name):
                return slot(f"{group}.{name}")
            case ast.Subscript(ast.Name(name), index):
                return slot(name, self.expr(index))
            case ast.BinOp(left, ast.BitAnd(), ast.UnaryOp(ast.Invert(), right)):
                return ir.op("andnot", self.expr(left), self.expr(right))
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                if isinstance(operator, ast.Gt | ast.GtE):
                    return ir.op("lt" if isinstance(operator, ast.Gt) else "le", self.expr(right), self.expr(left))
                return ir.op(_OPERATORS[type(operator)], self.expr(left), self.expr(right))
            case ast.UnaryOp(ast.USub(), operand):
                return ir.op("sub", 0, self.expr(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return ir.op("not", self._condition(operand))
            case ast.BoolOp(operator, [first, *others]):
                rest = self._condition(others[0] if len(others) == 1 else ast.BoolOp(operator, others))
                sides = (rest, ir.ZERO) if isinstance(operator, ast.And) else (ir.ONE, rest)
                return ir.select(self._condition(first), *sides)
            case ast.IfExp(test, then, otherwise):
                return ir.select(self._condition(test), self.expr(then), self.expr(otherwise))
            case ast.Call(ast.Subscript(ast.Name(table), index), []):
                return ir.Dispatch(table, self.expr(index))
            case ast.Call(ast.Name(name), args):
                return (ir.op if name in _PRIMITIVES else call)(name, *map(self.expr, args))
        raise SyntaxError(f"not in the kernel's subset of Python: {ast.unparse(node)}")

    def _constant(self, name: str) -> ir.Expr:
        declared = declaration(name)
        if declared.kind == "constant" and declared.node is not None:
            return self.expr(declared.node)
        return ir.Const(self.kernel.constants[name], declared.mask)
