"""Writing statements of the integer program, and where the variables of the rules live meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed.types import Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.layout import Layout

DEPTH = slot("now.depth")


class Code:
    """A set is always held as a mask. One that is certain to have one member is `bit(member)`, which folds well."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.out: list[ir.Statement] = []
        self.values: dict[Var, ir.Expr] = {}
        self.holding_dice: list[ir.Local] = []  # the live locals that may, and that a roll has to rename
        self.rule: Rule | None = None
        self._names = count()

    def place(self, span: Span | None) -> int:
        fallback = self.rule.span if self.rule else self.layout.game.merged.title.span
        return self.layout.place(self.rule, span or fallback)

    def do(self, function: str, *args: ir.Expr | int) -> None:
        self.out.append(ir.Do(call(function, *args)))

    def emit(self, *args: ir.Expr | int, snapshot: str | None = None) -> None:
        self.out.append(ir.Emit(tuple(ir.Const(arg) if isinstance(arg, int) else arg for arg in args), snapshot))

    def set(self, place: ir.Expr, value: ir.Expr | int) -> None:
        given = ir.Const(value) if isinstance(value, int) else value
        assert isinstance(place, ir.Local | ir.Load)
        self.out.append(ir.Set(place, given) if isinstance(place, ir.Local) else ir.Store(place, given))

    def give(self, value: ir.Expr | int) -> None:
        self.out.append(ir.Return(ir.Const(value) if isinstance(value, int) else value))

    def fresh(self, value: ir.Expr, *, mask: bool | None = None) -> ir.Local:
        local = ir.Local(f"t{next(self._names)}", value.mask if mask is None else mask)
        self.set(local, value)
        return local

    def hold(self, value: ir.Expr) -> ir.Expr:
        """A value that is cheap to read twice, and that later effects leave alone."""
        if isinstance(value, ir.Const | ir.Local):
            return value
        if isinstance(value, ir.Op) and value.op == "bit":
            return ir.op("bit", self.hold(value.args[0]))
        if isinstance(value, ir.Op) and value.op == "add" and isinstance(value.args[1], ir.Const):
            return ir.op("add", self.hold(value.args[0]), value.args[1])
        return self.fresh(value)

    @contextmanager
    def aside(self) -> Iterator[list[ir.Statement]]:
        """Collect what is written into a list of its own."""
        outer, self.out = self.out, []
        try:
            yield self.out
        finally:
            self.out = outer

    @contextmanager
    def when(self, condition: ir.Expr) -> Iterator[None]:
        with self.aside() as body:
            yield
        self.out += ir.branch(truth(condition), body, [])

    @contextmanager
    def loop(self, condition: ir.Expr) -> Iterator[None]:
        with self.aside() as body:
            yield
        self.out.append(ir.While(truth(condition), body))

    @contextmanager
    def each(self, among: ir.Expr, *, at_most_one: bool = False) -> Iterator[ir.Expr]:
        """Run what is written for each member of a mask, lowest first."""
        only = ir.member(among)
        if only is not None:
            yield self.hold(only)
        elif at_most_one:
            among = self.hold(among)
            with self.when(among):
                yield self.fresh(ir.op("highest", among))
        else:
            left = self.fresh(among, mask=True)
            with self.loop(left):
                member = self.fresh(ir.op("lowest", left))
                self.set(left, ir.op("rest", left))
                yield member

    def choose(self, condition: ir.Expr, then: Callable[[], ir.Expr], otherwise: Callable[[], ir.Expr]) -> ir.Expr:
        """Work out only the side that the condition asks for."""
        condition = truth(condition)
        if isinstance(condition, ir.Const):
            return then() if condition.value else otherwise()
        with self.aside() as first:
            yes = then()
        with self.aside() as second:
            no = otherwise()
        if not first and not second:
            return ir.select(condition, yes, no)
        result = ir.Local(f"t{next(self._names)}", yes.mask or no.mask)
        self.out.append(ir.If(condition, [*first, ir.Set(result, yes)], [*second, ir.Set(result, no)]))
        return result

    @contextmanager
    def binding(self, values: dict[Var, ir.Expr]) -> Iterator[None]:
        hidden = {var: self.values[var] for var in values if var in self.values}
        self.values.update(values)
        try:
            yield
        finally:
            for var in values:
                del self.values[var]
            self.values.update(hidden)

    @contextmanager
    def within(self, rule: Rule | None) -> Iterator[None]:
        outer, self.rule = self.rule, rule or self.rule
        try:
            yield
        finally:
            self.rule = outer

    @contextmanager
    def function(self, name: str, *parameters: ir.Local, mask: bool = False) -> Iterator[None]:
        with self.aside() as body:
            yield
        self.layout.program.generated[name] = ir.Function(name, parameters, body, mask)


def truth(value: ir.Expr) -> ir.Expr:
    return ir.op("ne", value, 0) if value.mask else value


def bit(member: ir.Expr | int) -> ir.Expr:
    return ir.op("bit", member)


def stored(var: Var, place: ir.Expr) -> ir.Expr:
    """The value of a variable that is kept in a frame."""
    return bit(ir.op("highest", place)) if var.exact else place
