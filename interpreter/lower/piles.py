"""A card's place in its pile, and which way up it lies."""

from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.types import TURNED
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.ir.program import Program


def by_place(op: UnaryOp, card: ir.Expr) -> ir.Expr:
    if op is UnaryOp.POSITION:
        return call("position_of", card)
    upwards = int(op in (UnaryOp.ABOVE, UnaryOp.AND_ABOVE))
    return call("next_to" if op in (UnaryOp.ABOVE, UnaryOp.BELOW) else "and_beyond", card, upwards)


def turned_slot(program: Program) -> int | None:
    """Where SETS keeps the cards that are turned face up; None in a game that turns none."""
    track = program.game.tracks.get(TURNED)
    return None if track is None else program.first_slot[track]


def facing(program: Program, *, up: bool) -> ir.Expr:
    """The cards that lie face up, or else the others."""
    turned = turned_slot(program)
    cards: ir.Expr = ir.EMPTY if turned is None else slot("SETS", turned)
    for zone, first in program.first_zone.items():
        if zone.face_up:
            piles = program.piles(zone)
            cards = ir.op("or", cards, slot("HOLDS", first) if piles == 1 else call("lying_in", first, piles))
    return cards if up else ir.op("andnot", ir.Const(program.game.deck.all, True), cards)
