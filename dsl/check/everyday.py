"""Everyday effects, written out in plainer ones: drawing, swapping, passing round, making a token, announcing."""

from collections.abc import Callable

from cardwright.dsl.check import coercions, places, players, refills, rows, seats, sentences
from cardwright.dsl.check.context import Scope
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Announce, Assign, Exchange, MoveCards, Store
from cardwright.dsl.typed.nodes import Body, ForEach, Group, If, Let, Repeat, Statement
from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.terms import Pile
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYER, Var


def draw(check: Expressions, line: Line, scope: Scope) -> Body:
    """`draw 2`, and `draw 2 from stock to my row`. It reads as a procedure's use, so a game's own `draw` hides it."""
    cx, span = check.cx, line.span
    given = {tree.names(joint)[0].key: part for joint, part in zip(line.parts[2::2], line.parts[3::2], strict=True)}
    if given.keys() - {"from", "to"} or len(given) < len(line.parts[2::2]):
        cx.fail(
            span, "wrong-arguments", 'this does not match how "draw" is used', "write `draw 2 from deck to my hand`"
        )
    ends = []
    for joint, usual in (("from", "deck"), ("to", "hand")):
        if joint not in given and usual not in cx.merged.definitions:
            problem = f'`draw` goes {joint} the zone "{usual}", and this game has none'
            cx.fail(line.name(0).span, "unknown-name", problem, f"name a zone after `{joint}`")
        ends.append(check.zone(given.get(joint) or Name(usual, line.name(0).span), scope, "draw", one=True))
    amount = check.typed(NUMBER, line.parts[1], scope, "draw") if line.parts[1] else build.number(1)
    return refills.move(check, refills.take(ends[0], amount), ends[1], False, span)


def swap(check: Expressions, line: Line, scope: Scope) -> Body:
    """Two zones change contents, or two cards change places."""
    span, sides = line.span, [rows.cards_in(check.cx, check.any(part, scope)) for part in line.parts]
    if not all(isinstance(side, Pile) for side in sides):
        first, second = (
            build.unary(UnaryOp.ONE, coercions.fit(check.cx, side, CARDS, span, "swap"), line.expr(at).span)
            for at, side in enumerate(sides)
        )
        return (Exchange(first, second, span),)
    lets: list[Statement] = []
    piles, held = [], [Var("held", CARDS), Var("held", CARDS)]
    for part, cards in zip(line.parts, held, strict=True):
        pile = check.zone(part, scope, "swap", one=True)
        if pile.among is not None:
            lets.append(Let(owner := Var("owner", pile.among.type), pile.among, span))
            pile = (build.some_piles if pile.which else build.pile)(pile.zone, build.read(owner))
        lets.append(Let(cards, pile, span))
        piles.append(pile)
    moves = tuple(MoveCards(build.read(cards), to, False, span) for cards, to in zip(held, piles[::-1], strict=True))
    owned = [build.has_any(pile.among) for pile in piles if pile.among]
    return (Group((*lets, If(build.every(owned), moves, (), span)), span),)


def pass_round(check: Expressions, line: Line, scope: Scope) -> Body:
    """Every player who is still in gives a whole zone to a neighbour, all at once."""
    cx, span, everyone = check.cx, line.span, players.everyone(check.cx)
    if isinstance(what := line.parts[0], Name) and what.key in scope.names:
        fix = f"for some of its cards, write `move {what.text} to {line.names(1)[0].key}'s hand`"
        cx.fail(what.span, "wrong-type", "`pass` hands on a whole zone", fix)
    zone = check.zone(line.parts[0], Scope(build.const(1, PLAYER)), "pass").zone
    if zone.owner != "player" or zone.row:
        cx.fail(line.expr(0).span, "wrong-type", "only a zone of which each player has one pile can be passed round")
    way = UnaryOp.LEFT if line.names(1)[0].key == "left" else UnaryOp.RIGHT
    lets, moves = [], []
    for seat in (build.const(1 << at, PLAYER) for at in range(cx.players)):
        lets.append(Let(held := Var("held", CARDS), build.pile(zone, seat), span))
        move = MoveCards(build.read(held), build.pile(zone, build.unary(way, seat)), False, span)
        moves.append(If(build.within(seat, everyone), (move,), (), span))
    return (Group((*lets, *moves), span),)


def make(check: Expressions, line: Line, scope: Scope) -> Body:
    """Bring cards in from out of play, as new: while any are left there."""
    cx, span, count = check.cx, line.span, line.expr(0)
    article = isinstance(count, Name) and count.key in ("a", "an") and count.key not in scope.names
    amount = build.number(1) if article else check.typed(NUMBER, count, scope, "make")
    kind = check.typed(CARDS, line.parts[1], scope, "make")
    to = check.zone(line.parts[2], scope, "make", one=True)
    made, card = Var("made", CARDS), Var("token", CARD, exact=True)
    scope.names["made"] = build.read(made)
    tracks = (track for track in cx.tracks.values() if track.owner == "card")
    one: Body = (
        *(Store(track, build.read(card), build.const(track.start, track.type), span) for track in tracks),
        MoveCards(build.read(card), to, False, span),
        Assign(made, build.union(build.read(made), build.read(card)), span),
    )
    spare = build.intersection(kind, build.pile(cx.zones["out-of-play"]))
    each = ForEach(card, build.unary(UnaryOp.FIRST, spare), one, span)
    cx.tokens.append((kind, span))
    return Let(made, build.const(0, CARDS), span), Repeat(amount, (each,), span)


def announce(check: Expressions, line: Line, scope: Scope) -> Body:
    return (Announce(sentences.parts(check, line.text(0), scope), line.span),)


FORMS: dict[str, Callable[[Expressions, Line, Scope], Body]] = {
    "swap": swap,
    "pass_round": pass_round,
    "make": make,
    "turn_over": places.turn_over,
    "announce": announce,
    "sit_out": seats.sit_out,
    "bring_back": seats.bring_back,
    "next_place": seats.next_place,
}
# What reads as the use of a procedure, and is one that every game has unless it has its own.
PROCEDURES: dict[str, Callable[[Expressions, Line, Scope], Body]] = {"sit": seats.sit_out, "draw": draw}
