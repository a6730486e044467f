"""Making a program pay for what it does, so that a caller can bound the work whatever the rules ask for.

A unit of work is about one node of the program, run once. The same run always costs the same.
"""

from dataclasses import replace

from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.rewrite import Body

CHARGE = "charge"  # the host's function, which takes the units and may raise

_CALL = 8  # with a function that is too small to pay for itself
_LONG = 10  # arithmetic on all 64 bits, which Python does slowly
_EVENT, _SNAPSHOT = 150, 300  # more than their time, as they are kept
_SMALL = 60  # a branch up to this size is paid for whether or not it is taken, which saves a call


def metered(function: ir.Function) -> ir.Function:
    body, work = _priced(function.body)
    return replace(function, body=body if work <= 2 * _CALL else [_charge(work), *body])


def _charge(work: ir.Expr | int) -> ir.Statement:
    return ir.Do(ir.Call(CHARGE, (ir.Const(work) if isinstance(work, int) else work,)))


def _priced(body: Body) -> tuple[Body, int]:
    """The body, in which loops and large branches pay their own way, and what it costs besides."""
    out: Body = []
    total = 0
    for statement in body:
        own = _cost(statement)
        total += own
        match statement:
            case ir.If(condition, then, otherwise):
                sides = [_priced(then), _priced(otherwise)]
                total += max(work if work <= _SMALL else 0 for _, work in sides) // 2
                then, otherwise = (side if work <= _SMALL else [_charge(work), *side] for side, work in sides)
                out.append(ir.If(condition, then, otherwise))
            case ir.While(body=inner) | ir.For(body=inner):
                inner, work = _priced(inner)
                out.append(replace(statement, body=[_charge(own + work + _CALL), *inner]))
            case _:
                out.append(statement)
    return out, total


def _cost(statement: ir.Statement) -> int:
    """Without the statements under it."""
    nodes = list(ir.operands(statement))
    for node in nodes:
        nodes += ir.operands(node)
    kept = _EVENT + _SNAPSHOT * bool(statement.snapshot) if isinstance(statement, ir.Emit) else 0
    return 1 + kept + sum(map(_weight, nodes))


def _weight(node: ir.Expr) -> int:
    if isinstance(node, ir.Op):
        return _LONG if node.op in ("wrapadd", "wrapmul", "shr") else 1
    return _CALL if isinstance(node, ir.Call | ir.Dispatch) else 1
