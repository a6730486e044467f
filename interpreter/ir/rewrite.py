"""Measuring and reshaping bodies of the integer program, for the optimiser and the back ends."""

from collections import Counter
from collections.abc import Callable

from cardwright.interpreter.ir import nodes as ir

Body = list[ir.Statement]
_COPIED = 8  # the most nodes that are written twice to get rid of an early exit


def size(body: Body) -> int:
    return len(ir.expressions(body))


def assigned(body: Body) -> set[str]:
    return {each.local.name for each in ir.statements(body) if isinstance(each, ir.Set | ir.For)}


def has_loop(body: Body) -> bool:
    return any(isinstance(each, ir.While | ir.For) for each in ir.statements(body))


def breaks_out(statement: ir.Statement) -> bool:
    if isinstance(statement, ir.If):
        return any(map(breaks_out, (*statement.body, *statement.otherwise)))
    return isinstance(statement, ir.Break)


def stops(body: Body) -> bool:
    """Whether running never goes on past the end."""
    last = body[-1] if body else None
    if isinstance(last, ir.If):
        return stops(last.otherwise) and stops(last.body)
    if isinstance(last, ir.Do):
        return isinstance(last.call, ir.Call) and last.call.function == "fail"
    return isinstance(last, (ir.Return, ir.Break))


def without_returns(body: Body, result: ir.Local) -> Body | None:
    """The same body, leaving its result in a local; None if `if` alone cannot say that."""

    def returns(statement: ir.Statement) -> bool:
        return any(isinstance(each, ir.Return) for each in ir.statements([statement]))

    return _flatten([*body, ir.Return(ir.ZERO)], returns, lambda end: [ir.Set(result, *ir.operands(end))])


def without_breaks(body: Body) -> Body | None:
    """The same for the passes of a loop, written one after another."""
    return _flatten(body, breaks_out, lambda end: [])


def _flatten(body: Body, leaves: Callable[[ir.Statement], bool], last: Callable[[ir.Statement], Body]) -> Body | None:
    for at, statement in enumerate(body):
        if not leaves(statement):
            continue
        if isinstance(statement, ir.Return | ir.Break):
            return [*body[:at], *last(statement)]
        if not isinstance(statement, ir.If):
            return None
        rest, sides = body[at + 1 :], (statement.body, statement.otherwise)
        if not any(map(stops, sides)) and size(rest) > _COPIED:
            return None
        then, otherwise = (_flatten(side if stops(side) else [*side, *rest], leaves, last) for side in sides)
        return None if then is None or otherwise is None else [*body[:at], ir.If(statement.condition, then, otherwise)]
    return body


def pruned(body: Body) -> Body:
    """Without the locals that nobody reads, and without empty branches. Calls have to be whole statements' values."""
    reads = Counter(each.name for each in ir.expressions(body) if isinstance(each, ir.Local))

    def forget(statement: ir.Statement) -> None:
        reads.subtract(each.name for each in ir.expressions([statement]) if isinstance(each, ir.Local))

    def prune(body: Body) -> Body:
        kept: Body = []
        for statement in reversed(body):
            match statement:
                case ir.Set() if reads[statement.local.name]:
                    pass
                case ir.Set(_, ir.Call() | ir.Dispatch() as call):
                    statement = ir.Do(call)
                case ir.Set():
                    forget(statement)
                    continue
                case ir.If(condition, then, otherwise):
                    otherwise, then = prune(otherwise), prune(then)
                    if not then and not otherwise:
                        forget(ir.Do(condition))
                        continue
                    flipped = ir.op("not", condition), otherwise, then
                    statement = ir.If(condition, then, otherwise) if then else ir.If(*flipped)
                case ir.While(condition, inner):
                    statement = ir.While(condition, prune(inner))
                case ir.For(local, start, stop, inner):
                    statement = ir.For(local, start, stop, prune(inner))
            kept.append(statement)
        return kept[::-1]

    return prune(body)
