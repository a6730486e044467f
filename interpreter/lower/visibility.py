"""Who sees into which zone. What never changes goes into a table, and the rest into `refresh_sight`."""

from collections.abc import Iterator

from cardwright.dsl.typed import terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import PLAYER, Term, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.expressions import Expressions


def lower_sight(expressions: Expressions) -> frozenset[Zone]:
    """Gives the zones whose sight depends on the state."""
    code, program, game = expressions.code, expressions.program, expressions.layout.game
    always = [(1 << game.players) - 1 if zone.face_up else 0 for zone, _ in program.zones]
    shifting: set[Zone] = set()
    with code.aside() as grants:
        for sight in game.sights:
            given = (sight.condition, sight.cards, sight.audience)
            for seat in range(game.players if any(sight.me in term.free for term in given) else 1):
                holds, cards, audience = (
                    terms.substitute(t, {sight.me: terms.const(1 << seat, PLAYER)}) for t in given
                )
                for part in _parts(cards):
                    owners = (terms.known(part.args[0]) if part.args else 1) if part.op == "zone" else None
                    if terms.known(holds) and owners is not None and audience.op == "const":
                        for owner in members(owners):
                            always[program.first_zone[part.data] + owner] |= audience.data
                        continue
                    with code.within(sight.rule), code.when(expressions.value(holds)):
                        _grant(expressions, part, code.hold(expressions.value(audience)))
                    if part.op == "zone":
                        shifting.add(part.data)
    program.tables["ALWAYS_SEEN"] = tuple(always)
    with code.function("refresh_sight"):
        for index, (zone, _) in enumerate(program.zones):
            if zone in shifting:
                code.set(slot("EYES", index), ir.Const(always[index], True))
        code.out += grants
    return frozenset(shifting)


def _grant(expressions: Expressions, part: Term, audience: ir.Expr) -> None:
    if part.op == "zone":
        with expressions.each_zone(part) as zone:
            expressions.code.do("grant", zone, audience)
    else:
        expressions.code.do("show", expressions.value(part), audience)


def _parts(cards: Term) -> Iterator[Term]:
    if cards.op == "union":
        for side in cards.args:
            yield from _parts(side)
    else:
        yield cards
