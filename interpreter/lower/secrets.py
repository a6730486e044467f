"""`redraw_secrets`: the part of resampling that is about numbers, players and values rather than cards."""

from cardwright.dsl.typed.types import Track
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import DEPTH, bit
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.frames import Secret

VIEWER = ir.Local("viewer")


def lower_secrets(expressions: Expressions, secrets: list[Secret]) -> None:
    code = expressions.code
    with code.function("redraw_secrets", VIEWER):
        for track in expressions.program.tracks:
            for owner in range(expressions.program.owners(track) if track.secret else 0):
                mine = ir.op("has", slot("TEAM", owner) if track.owner == "team" else bit(owner), VIEWER)
                with code.when(ir.op("not", mine) if track.owner in ("player", "team") else ir.ONE):
                    code.set(expressions.track(track, bit(owner)), _guess(expressions, track))
        depth = ir.Local("depth")
        with code.aside() as each_frame:
            for secret in secrets:
                chooser = secret.owner.at(depth)
                with code.when(ir.select(chooser, ir.op("ne", chooser, ir.op("add", VIEWER, 1)), ir.ZERO)):
                    ends = [bound.at(depth) for bound in secret.bounds]
                    code.set(secret.value.at(depth), _between(*ends) if ends else _one_of(secret.among))
        if each_frame:
            code.out.append(ir.For(depth, ir.ZERO, ir.op("add", DEPTH, 1), each_frame))


def _guess(expressions: Expressions, track: Track) -> ir.Expr:
    if track.type.is_set:
        return _one_of(expressions.layout.everything(track.type))
    return _between(*map(ir.Const, track.guess))


def _between(low: ir.Expr, high: ir.Expr) -> ir.Expr:
    return ir.op("add", low, call("random_below", ir.op("add", ir.op("sub", high, low), 1)))


def _one_of(among: int) -> ir.Expr:
    return bit(call("random_member", ir.Const(among, True))) if among else ir.EMPTY
