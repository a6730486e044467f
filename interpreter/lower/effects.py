"""The statements that have no lines under them and ask nobody anything."""

from cardwright.dsl.typed.nodes import Effect, Term, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import DEPTH
from cardwright.interpreter.lower.expressions import Expressions

WATCHING = slot("now.watching")
# What only one kind of effect changes.
_CHANGES = {
    "extra_turn": "EXTRA_TURNS",
    "skip": "SKIPS",
    "reverse": "now.backwards",
    "eliminate": "now.everyone",
    "cancel": "CANCELLED",
}


class Effects:
    def __init__(self, expressions: Expressions, shifting: frozenset[Zone]) -> None:
        self.expressions = expressions
        self.code = expressions.code
        self.shifting = shifting  # the zones whose sight depends on the state
        self.settled = expressions.program.settled
        self.settled |= dict.fromkeys(_CHANGES.values(), 0) | {
            "now.everyone": (1 << expressions.layout.game.players) - 1
        }

    def lower(self, effect: Effect) -> None:
        code, value, args = self.code, self.expressions.value, effect.args
        self.settled.pop(_CHANGES.get(effect.op, ""), None)
        match effect.op:
            case "move":
                self._move(effect)
            case "shuffle":
                self._look_again(args[0])
                with self.expressions.each_zone(args[0]) as zone:
                    code.do("shuffle", zone)
            case "reveal":
                code.do("reveal", self._cards(args[0]), value(args[1]))
            case "tell":
                zone = self.expressions.the_zone(args[1], effect.span)
                asked = (self.expressions.layout.type(effect.data.type), value(effect.data))
                code.do("tell", value(args[0]), zone, value(args[2]), *asked)
            case "assign":
                code.set(code.values[effect.data], value(args[0]))
            case "roll":
                total = call("roll", *map(value, args), code.place(effect.span))
                code.set(code.values[effect.data], call("in_range", total, code.place(effect.span)))
            case "store":
                self._store(effect)
            case "extra_turn" | "skip" | "eliminate":
                code.do(effect.op, value(args[0]))
            case "next_turn":
                code.set(slot("now.next_turn"), ir.op("add", ir.op("highest", value(args[0])), 1))
            case "winner" | "loser":
                code.give(call("win" if effect.op == "winner" else "lose", value(args[0]), code.place(effect.span)))
            case "reverse":
                code.set(slot("now.backwards"), ir.op("sub", 1, slot("now.backwards")))
                code.emit(codes.REVERSED)
            case "cancel":
                code.set(slot("CANCELLED", ir.op("sub", DEPTH, 1)), 1)

    def _cards(self, term: Term) -> ir.Expr:
        """Cards that are about to be moved or shown, which settles who learns of a random draw."""
        return self.expressions.draw(term) if term.op == "random" else self.expressions.value(term)

    def _look_again(self, zone: Term) -> None:
        """An effect may just have given or taken away the sight of this zone."""
        if zone.data in self.shifting:
            with self.code.when(WATCHING):
                self.code.do("refresh_sight")

    def _move(self, effect: Effect) -> None:
        code, (what, where) = self.code, effect.args
        cards = code.hold(self._cards(what))
        with code.when(cards):
            zone = self.expressions.the_zone(where, effect.span)
            if where.data.owner == "card":
                code.do("not_onto_itself", cards, zone, code.place(effect.span))
            self._look_again(where)
            blind = what.op in ("random", "with_highest", "with_lowest")
            card = ir.op("highest", cards) if what.type.one else ir.member(cards)
            code.do(
                "move_card" if card else "move",
                card or cards,
                zone,
                int(where.data.ordered),
                int(effect.data),
                int(blind),
            )

    def _store(self, effect: Effect) -> None:
        code, track = self.code, effect.data
        given = code.hold(self.expressions.value(effect.args[0]))
        owner = code.hold(self.expressions.value(effect.args[1])) if len(effect.args) > 1 else None
        place = self.expressions.track(track, owner)
        if track.owner != "card" and track.type.kind != "cards":
            with code.when(ir.op("ne", place, given)):
                index = self.expressions.program.tracks.index(track)
                code.emit(codes.STORED, index, ir.op("highest", owner) if owner else 0, given)
        code.set(place, given)
