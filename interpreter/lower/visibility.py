"""Who sees into which zone. What never changes goes into a table, and the rest into `refresh_sight`."""

from collections.abc import Iterator

from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.effects import Assign, MoveCards
from cardwright.dsl.typed.nodes import ForEach, Let, walk
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Binary, Const, Pile, Term
from cardwright.dsl.typed.types import PLAYER, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.piles import turned_slot


def lower_sight(expressions: Expressions) -> frozenset[Zone]:
    """Gives the zones whose sight depends on the state."""
    code, program, game = expressions.code, expressions.program, expressions.layout.game
    always = [code.layout.all_seats.value if zone.face_up else 0 for zone, _ in program.zones]
    shifting: set[Zone] = set()
    with code.aside() as grants:
        for sight in game.sights:
            given = (sight.condition, sight.cards, sight.audience)
            for seat in range(game.players if any(sight.me in term.free for term in given) else 1):
                holds, cards, audience = (
                    build.substitute(t, {sight.me: build.const(1 << seat, PLAYER)}) for t in given
                )
                for part in _parts(cards):
                    owners = (terms.known(part.among) if part.among else 1) if isinstance(part, Pile) else None
                    if (
                        isinstance(part, Pile)
                        and owners is not None
                        and terms.known(holds)
                        and isinstance(audience, Const)
                    ):
                        for owner in members(owners):
                            always[program.first_zone[part.zone] + owner] |= audience.value
                        continue
                    with code.within(sight.rule), code.when(expressions.value(holds)):
                        _grant(expressions, part, code.hold(expressions.value(audience)))
                    if isinstance(part, Pile):
                        shifting.add(part.zone)
    program.tables["ALWAYS_SEEN"] = tuple(always)
    with code.function("refresh_sight"):
        for index, (zone, _) in enumerate(program.zones):
            if zone in shifting:
                code.set(slot("EYES", index), ir.Const(always[index], True))
        code.out += grants
        if (turned := turned_slot(program)) is not None:
            code.do("show", slot("SETS", turned), code.layout.all_seats)
    return frozenset(shifting)


def shows_order(loop: ForEach) -> bool:
    """Whether a seat could follow the order in which a loop takes its cards, without seeing them all."""
    if loop.var.type.kind != "cards" or loop.members.type.one:
        return False
    derived = {loop.var}
    for statement in walk(loop.body):
        match statement:
            case Let(var, term) | Assign(var, term) | ForEach(var, term) if term.free & derived:
                derived.add(var)
            case MoveCards(cards, to) if (cards.free | to.free) & derived:
                if not (terms.is_read(cards, loop.var) and to.zone.face_up and to.zone.owner != "card"):
                    return True
    return False


def _grant(expressions: Expressions, part: Term, audience: ir.Expr) -> None:
    if isinstance(part, Pile):
        with expressions.each_zone(part) as zone:
            expressions.code.do("grant", zone, audience)
    else:
        expressions.code.do("show", expressions.value(part), audience)


def _parts(cards: Term) -> Iterator[Term]:
    if isinstance(cards, Binary) and cards.op is BinaryOp.UNION:
        yield from _parts(cards.left)
        yield from _parts(cards.right)
    else:
        yield cards
