"""The statements that have no lines under them and ask nobody anything."""

from typing import assert_never

from cardwright.dsl.typed import card_roles, ops
from cardwright.dsl.typed.effects import (
    Announce,
    Assign,
    BringBack,
    Cancel,
    Effect,
    Eliminate,
    Exchange,
    ExtraTurn,
    MoveCards,
    NextTurn,
    Reveal,
    Reverse,
    Roll,
    RollDice,
    Shuffle,
    SitOut,
    SkipTurn,
    Store,
    Tell,
    TurnOver,
    Verdict,
)
from cardwright.dsl.typed.ops import OverOp
from cardwright.dsl.typed.terms import Pile, Random, Term
from cardwright.dsl.typed.types import SPARE, Zone
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import DEPTH
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.firings import Firings
from cardwright.interpreter.lower.piles import turned_slot

WATCHING = slot("now.watching")
# What only these effects change. In a game that has none of them, the optimiser takes it for a constant.
_CHANGES: dict[type[Effect], str] = {
    ExtraTurn: "EXTRA_TURNS",
    SkipTurn: "SKIPS",
    Reverse: "now.backwards",
    Eliminate: "now.everyone",
    BringBack: "now.everyone",
    Cancel: "CANCELLED",
}


class Effects:
    def __init__(self, expressions: Expressions, shifting: frozenset[Zone]) -> None:
        self.expressions = expressions
        self.code = expressions.code
        self.firings = Firings(self.code)
        self.shifting = shifting  # the zones whose sight depends on the state
        game = expressions.layout.game
        tracks = game.tracks.values() if card_roles.has_own_cards(game) else ()
        self._told_on_cards = {
            each for each in tracks if card_roles.shows(game, each) and not each.secret and each.type.kind != "cards"
        }
        self._turned = turned_slot(expressions.program)
        self.settled = expressions.program.settled
        self.settled |= dict.fromkeys(_CHANGES.values(), 0) | {"now.everyone": expressions.layout.all_seats.value}

    def lower(self, effect: Effect) -> None:
        code, value = self.code, self.expressions.value
        self.settled.pop(_CHANGES.get(type(effect), ""), None)
        if isinstance(effect, Tell | NextTurn | Verdict | Reverse | Cancel):
            self.firings.change()
        match effect:
            case MoveCards():
                self._move(effect)
            case Exchange():
                self._exchange(effect)
            case Announce():
                self._announce(effect)
            case Shuffle(pile):
                self._look_again(pile)
                with self.expressions.each_zone(pile) as zone:
                    self.firings.change(ir.op("rest", slot("HOLDS", zone)))
                    if self._turned is not None:
                        turned = slot("SETS", self._turned)
                        code.set(turned, ir.op("andnot", turned, slot("HOLDS", zone)))
                    code.do("shuffle", zone)
            case TurnOver(cards, up):
                assert self._turned is not None
                shown = code.hold(self._cards(cards))
                self._take_for_known(cards, shown, code.layout.all_seats)
                self.firings.change(code.fresh(call("turn_over", shown, int(up), self._turned)))
            case Reveal(cards, audience):
                shown, seats = code.hold(self._cards(cards)), code.hold(value(audience))
                self.firings.change(ir.select(shown, seats, ir.EMPTY))
                self._take_for_known(cards, shown, seats)
                code.do("reveal", shown, seats)
            case Tell(audience, pile, cards, asked, span):
                zone = self.expressions.the_zone(pile, span)
                question = (self.expressions.layout.type(asked.type), value(asked))
                code.do("tell", value(audience), zone, value(cards), *question)
            case Assign(var, given):
                code.set(code.values[var], value(given))
            case Roll(var, dice, sides, span):
                total = call("roll", value(dice), value(sides), code.place(span))
                code.set(code.values[var], call("in_range", total, code.place(span)))
            case RollDice(dice):
                self._roll(dice)
            case Store():
                self._store(effect)
            case ExtraTurn(players):
                code.do("extra_turn", self._affected(players))
            case SkipTurn(players):
                code.do("skip", self._affected(players))
            case Eliminate(players):
                seats = code.hold(value(players))
                self.firings.change(ir.op("and", seats, slot("now.everyone")))
                code.do("eliminate", seats)
            case BringBack(players):
                seats = code.hold(value(players))
                self.firings.change(ir.op("andnot", seats, slot("now.everyone")))
                code.do("bring_back", seats)
            case SitOut(players, back):
                with code.each(value(players)) as seat:
                    code.emit(codes.BROUGHT_BACK if back else codes.SAT_OUT, seat)
            case NextTurn(player):
                code.set(slot("now.next_turn"), ir.op("add", ir.op("highest", value(player)), 1))
            case Verdict(wins, players, span):
                code.give(call("win" if wins else "lose", value(players), code.place(span)))
            case Reverse():
                code.set(slot("now.backwards"), ir.op("sub", 1, slot("now.backwards")))
                code.emit(codes.REVERSED)
            case Cancel():
                code.set(slot("CANCELLED", ir.op("sub", DEPTH, 1)), 1)
            case _:
                assert_never(effect)

    def _affected(self, players: Term) -> ir.Expr:
        seats = self.code.hold(self.expressions.value(players))
        self.firings.change(seats)
        return seats

    def _cards(self, term: Term) -> ir.Expr:
        """Cards that are about to be moved or shown, which settles who learns of a random draw."""
        return self._real(self.expressions.draw(term) if isinstance(term, Random) else self.expressions.value(term))

    def _real(self, cards: ir.Expr) -> ir.Expr:
        """The name of a face stands for the spare ones too, which no line may touch."""
        program = self.expressions.program
        spare = program.game.zones.get(SPARE)
        return ir.op("andnot", cards, slot("HOLDS", program.first_zone[spare])) if spare else cards

    def _roll(self, dice: Term) -> None:
        code = self.code
        with code.when(WATCHING if self.shifting else ir.ZERO):
            code.do("refresh_sight")
        changed = code.fresh(call("roll_dice", self.expressions.value(dice), code.layout.type(dice.type)))
        self.firings.change(changed)
        for local in code.holding_dice:
            code.set(local, call("renamed", local, changed))

    def _take_for_known(self, term: Term, cards: ir.Expr, seats: ir.Expr) -> None:
        if isinstance(term, Random) and self.expressions.layout.has_copies:
            self.code.do("take_drawn_for_known", cards, seats)

    def _look_again(self, pile: Pile) -> None:
        """An effect may just have given or taken away the sight of this zone."""
        if pile.zone in self.shifting:
            with self.code.when(WATCHING):
                self.code.do("refresh_sight")

    def _move(self, effect: MoveCards) -> None:
        code, what, where = self.code, effect.cards, effect.to
        cards = code.hold(self._cards(what))
        with code.when(cards):
            zone = self.expressions.the_zone(where, effect.span)
            if where.zone.owner == "card":
                code.do("not_onto_itself", cards, zone, code.place(effect.span))
            self.firings.change(ir.ONE if where.zone.ordered else ir.op("andnot", cards, slot("HOLDS", zone)))
            self._look_again(where)
            self._watch(cards, zone, where.zone)
            self._carry_facing(cards, zone)
            self._take_for_known(what, cards, code.layout.all_seats)
            blind = what.declared in (ops.RANDOM, OverOp.WITH_HIGHEST.value, OverOp.WITH_LOWEST.value)
            card = ir.op("highest", cards) if what.type.one else ir.member(cards)
            code.do(
                "move_card" if card else "move",
                card or cards,
                zone,
                int(where.zone.ordered),
                int(effect.under),
                int(blind),
            )

    def _watch(self, cards: ir.Expr, to: ir.Expr, zone: Zone | None) -> None:
        """Before a move to pile number `to`, of this zone if that is known: note who will enter or leave."""
        program = self.expressions.program
        for watch in program.game.watches:
            for owner in range(program.owners(watch.zone) if watch.zone.row else 0):
                row = (program.first_zone[watch.zone] + owner * watch.zone.size, watch.zone.size)
                self.code.do(
                    "note_row", cards, to, *row, program.first_slot[watch.waiting] + owner, int(watch.entering)
                )
            if watch.zone.row:
                continue
            if not watch.entering or zone in (None, watch.zone):
                piles = (program.first_zone[watch.zone], program.owners(watch.zone), program.first_slot[watch.waiting])
                self.code.do("note_entering" if watch.entering else "note_leaving", cards, to, *piles)

    def _carry_facing(self, cards: ir.Expr, to: ir.Expr) -> None:
        if self._turned is not None:
            self.code.do("carry_facing", cards, to, self._turned)

    def _exchange(self, effect: Exchange) -> None:
        code = self.code
        first, second = (code.hold(self._real(self.expressions.value(card))) for card in (effect.first, effect.second))
        with code.when(first), code.when(second), code.when(ir.op("ne", first, second)):
            for card, other in ((first, second), (second, first)):
                to = code.fresh(slot("WHERE", ir.op("highest", other)))
                code.do("not_onto_itself", card, to, code.place(effect.span))
                self._watch(card, to, None)
                self._carry_facing(card, to)
            with code.when(WATCHING if self.shifting else ir.ZERO):
                code.do("refresh_sight")
            self.firings.change()
            code.do("exchange", ir.op("highest", first), ir.op("highest", second))

    def _announce(self, effect: Announce) -> None:
        code, program = self.code, self.expressions.program
        said = [(part, code.hold(self.expressions.value(part))) for part in effect.parts if not isinstance(part, str)]
        with code.when(WATCHING):
            for cards in (value for part, value in said if part.type.kind == "cards"):
                code.do("show", cards, code.layout.all_seats)
        self.firings.change()
        code.emit(codes.ANNOUNCED, len(program.announcements), *(value for _, value in said))
        program.announcements.append(tuple(part if isinstance(part, str) else part.type for part in effect.parts))

    def _store(self, effect: Store) -> None:
        code, track = self.code, effect.track
        unread = {track} - self.expressions.tracks_read  # adding to a track does not make it matter
        given = code.hold(self.expressions.value(effect.value))
        self.expressions.tracks_read -= unread
        owner = code.hold(self.expressions.value(effect.owner)) if effect.owner else None
        place = self.expressions.track(track, owner)
        self.firings.change(ir.op("ne", place, given))
        shown = not self.expressions.layout.game.unlisted(track.name)
        if shown and track.owner != "card" and track.type.kind != "cards":
            with code.when(ir.op("ne", place, given)):
                index = self.expressions.program.tracks.index(track)
                code.emit(codes.STORED, index, ir.op("highest", owner) if owner else 0, given)
        elif owner and track.owner == "card" and track in self._told_on_cards:
            with code.when(ir.op("ne", place, given)):
                index = self.expressions.program.tracks.index(track)
                code.emit(codes.STORED_ON_CARD, index, ir.op("highest", owner), given, snapshot=ir.WHOLE_STATE)
        code.set(place, given)
