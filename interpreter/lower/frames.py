"""Blocks and frames: what lets an effect stop at a decision and go on later.

A block is a function that gives the number of the next block, or 0 to wait. A variable whose scope holds a decision
lives in the frame, and is zeroed when the scope ends, so that a dead slot says nothing of the past.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cardwright.dsl.records import record
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import Pick
from cardwright.dsl.typed.types import NUMBER, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.code import DEPTH, stored
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.layout import FrameSlot


@record
class Secret:
    """A secret pick that is not a card, with what `resample` needs to draw it anew."""

    value: FrameSlot
    owner: FrameSlot  # the seat plus 1, while it is live
    bounds: tuple[FrameSlot, ...]  # of a number
    among: int  # of anything else


@dataclass
class _Scope:
    lasting: bool
    slots: list[FrameSlot] = field(default_factory=list)


class Frames:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.code = expressions.code
        self.layout = expressions.layout
        self.blocks: list[list[ir.Statement]] = [[]]
        self.secrets: list[Secret] = []
        self.clocks: list[FrameSlot] = []
        self._scopes: list[_Scope] = []
        self._live = 0

    def block(self) -> int:
        self.blocks.append([])
        return len(self.blocks) - 1

    def start(self, block: int) -> None:
        self.code.out = self.blocks[block]

    def go_on(self, block: int | None = None) -> int:
        """Jump to a block, by default a new one, and write there."""
        block = block or self.block()
        self.code.give(block)
        self.start(block)
        return block

    @contextmanager
    def scope(self, lasting: bool) -> Iterator[None]:
        live, holding_dice = self._live, len(self.code.holding_dice)
        self._scopes.append(_Scope(lasting))
        yield
        for dead in self._scopes.pop().slots:
            self.code.set(dead.at(DEPTH), 0)
        self._live = live
        del self.code.holding_dice[holding_dice:]

    def variable(self, var: Var, value: ir.Expr) -> ir.Expr:
        """Make a variable in the innermost scope, and give the place that holds it."""
        if self._scopes[-1].lasting:
            place = self._slot(var, value).at(DEPTH)
            self.code.values[var] = stored(var, place)
            return place
        if var.type.kind == "cards" and self.layout.game.deck.dice:
            self.code.holding_dice.append(local := self.code.fresh(value, mask=True))
            self.code.values[var] = stored(var, local)
            return local
        self.code.values[var] = self.code.hold(value) if var.exact else self.code.fresh(value, mask=var.type.is_set)
        return self.code.values[var]

    def clock(self) -> ir.Expr:
        """A lasting variable for the count of moves. It shares no slot, since it is no part of a position."""
        self.clocks.append(self._slot(Var("", NUMBER), ir.ZERO, ("clock", self._live)))
        return self.clocks[-1].at(DEPTH)

    def picked(self, pick: Pick, value: ir.Expr, asked: ir.Expr = ir.ONE) -> None:
        """Make the variable of a pick that `now.player` has just made."""
        var = pick.var
        if not (var.secret and var.type.kind != "cards" and self._scopes[-1].lasting):
            self.variable(var, value)
            return
        kept = self._slot(var, value)
        self.code.values[var] = stored(var, kept.at(DEPTH))
        ends = [self.expressions.value(end) for end in pick.ends]
        details = [ir.select(asked, ir.op("add", slot("now.player"), 1), ir.ZERO), *ends]
        owner, *bounds = (self._slot(Var("", NUMBER), each, (var, at)) for at, each in enumerate(details))
        among = (terms.known(pick.pool) or self.layout.everything(var.type)) if pick.pool else 0
        self.secrets.append(Secret(kept, owner, tuple(bounds), among))

    def _slot(self, var: Var, value: ir.Expr, key: object = None) -> FrameSlot:
        # An answer finds a pick by its name. Other variables share slots by how many are live.
        self._live += 1
        found = self.layout.frame_slot(var, key or (var.name if var.picked else self._live))
        self._scopes[-1].slots.append(found)
        self.code.set(found.at(DEPTH), value)
        return found
