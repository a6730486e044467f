"""What a `play`, `pick` or `choose` line offers."""

from dataclasses import replace
from typing import NamedTuple

from cardwright.dsl.check import coercions, combinations
from cardwright.dsl.check.context import Scope
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Part, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Pick
from cardwright.dsl.typed.ops import BinaryOp, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Choice, Const, Either, Entry, Over, Spread, Term, Unary
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYER, Type, Var


class Offer(NamedTuple):
    pick: Pick
    meaning: Term  # what the pick's name stands for: its variable, or the card at the position picked
    also: Pick | None = None  # the players, where the pick is a card or a player


def offer(check: Expressions, part: Part, name: str, scope: Scope, user: str, span: Span, secret: bool) -> Offer:
    node, scope = tree.phrase(part), replace(scope, chance=False)
    picked = user != "choose"
    if node.form == "number_of":
        least, most = (check.typed(NUMBER, end, scope, user) for end in node.parts)
        var = Var(name, NUMBER, picked=picked, secret=secret)
        return Offer(Pick("number", var, None, least, most, span), build.read(var))
    if node.form == "position_of":
        zone = check.zone(node.parts[0], scope, "a position in", one=True, ordered=True)
        if secret:
            check.cx.fail(span, "misplaced", "a position cannot be secret: everyone sees which card is taken")
        var = Var("position", NUMBER)
        pick = Pick("number", var, None, build.number(1), build.count(zone), span)
        return Offer(pick, build.part_of(PartOp.AT, zone, build.read(var)))
    if node.form == "a_combination":
        var = Var(name, CARDS, picked=picked, secret=secret)
        return Offer(_combination(check, node, var, scope, user, span), build.read(var))
    counts = [check.typed(NUMBER, count, scope, user) for count in node.parts[:-1]]
    one = all(terms.known(count) == 1 for count in counts)
    pool = check.any(node.parts[-1], scope)
    if isinstance(pool, Either) and one and user != "play":
        card, player = (Var(name, type, exact=picked, picked=picked, secret=secret) for type in (CARD, PLAYER))
        first, also = (
            Pick("one", card, pool.cards, None, None, span),
            Pick("one", player, pool.players, None, None, span),
        )
        return Offer(first, build.either(build.read(card), build.read(player)), also)
    pool = check.as_members(pool, node.parts[-1], user)
    if user == "play" or not one:
        pool = coercions.fit(check.cx, pool, CARDS, tree.expr(node.parts[-1]).span, user)
    if user != "play" and pool.type.kind == "cards" and not _lies_somewhere(pool):
        # Naming a card says nothing of where it is, nor of which copy is meant.
        if not one:
            check.cx.fail(span, "wrong-type", "several cards are picked out of a zone", "name cards one at a time")
        pool = build.spread(check.cx.deck.naming.of_card, pool, Type("values", False, check.cx.deck.naming))
    if one:
        # A choice with nothing to choose from is not asked, and leaves `chosen` empty.
        var = Var(name, pool.type.holding(one=True), exact=picked, picked=picked, secret=secret)
        return Offer(Pick("one", var, pool, None, None, span), build.read(var))
    var = Var(name, CARDS, picked=picked, secret=secret)
    return Offer(Pick("some", var, pool, counts[0], counts[-1], span), build.read(var))


def _combination(check: Expressions, node: Phrase, var: Var, scope: Scope, user: str, span: Span) -> Pick:
    name, among, deck = tree.name(node.parts[0]), node.parts[1], check.cx.deck
    sought = combinations.offered(check, combinations.after_article(check.cx, name, among=bool(among)), scope)
    pool = build.const(deck.all, CARDS) if among is None else check.typed(CARDS, among, scope, user)
    if user != "play" and not _lies_somewhere(pool):
        fix = f"write, say, `a {name.text} from my hand`"
        check.cx.fail(node.span, "wrong-type", "several cards are picked out of a zone", fix)
    return Pick("some", var, pool, build.number(1), build.number(len(deck.names)), span, sought=sought)


def _lies_somewhere(cards: Term) -> bool:
    """Whether cards are given by their place, like `my hand`, and not by what they are, like `cards except Ace`."""
    match cards:
        case Binary(BinaryOp.INTERSECT | BinaryOp.UNION) | Choice() | Entry():
            return any(_lies_somewhere(part) for part in cards.args if part.type.kind == "cards")
        case (
            Over(OverOp.GATHER, body=part) | Over(among=part) | Binary(BinaryOp.EXCEPT, part) | Unary(UnaryOp.ONE, part)
        ):
            return _lies_somewhere(part)
    return not isinstance(cards, Const | Spread) or terms.known(cards) == 0
