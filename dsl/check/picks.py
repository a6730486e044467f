"""What a `play`, `pick` or `choose` line offers."""

from dataclasses import replace
from typing import NamedTuple

from cardwright.dsl.check import coercions
from cardwright.dsl.check.context import Scope
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Part
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import CARD, CARDS, NUMBER, Pick, Term, Type, Var


class Offer(NamedTuple):
    pick: Pick
    meaning: Term  # what the pick's name stands for: its variable, or the card at the position picked


def offer(check: Expressions, part: Part, name: str, scope: Scope, user: str, span: Span, secret: bool) -> Offer:
    node, scope = tree.phrase(part), replace(scope, chance=False)
    picked = user != "choose"
    if node.form == "number_of":
        least, most = (check.typed(NUMBER, end, scope, user) for end in node.parts)
        var = Var(name, NUMBER, picked=picked, secret=secret)
        return Offer(Pick("number", var, None, least, most, span), terms.read(var))
    if node.form == "position_of":
        zone = check.zone(node.parts[0], scope, "a position in", one=True, ordered=True)
        if secret:
            check.cx.fail(span, "misplaced", "a position cannot be secret: everyone sees which card is taken")
        var = Var("position", NUMBER)
        pick = Pick("number", var, None, terms.number(1), terms.make("count", NUMBER, zone), span)
        return Offer(pick, terms.make("card_at", CARD, zone, terms.read(var)))
    counts = [check.typed(NUMBER, count, scope, user) for count in node.parts[:-1]]
    one = all(terms.known(count) == 1 for count in counts)
    pool = check.members(node.parts[-1], scope, user)
    if user == "play" or not one:
        pool = coercions.fit(check.cx, pool, CARDS, tree.expr(node.parts[-1]).span, user)
    if user != "play" and pool.type.kind == "cards" and not _lies_somewhere(pool):
        # Naming a card says nothing of where it is, nor of which copy is meant.
        if not one:
            check.cx.fail(span, "wrong-type", "several cards are picked out of a zone", "name cards one at a time")
        pool = terms.spread(check.cx.deck.naming.of_card, pool, Type("values", False, check.cx.deck.naming))
    if one:
        # A choice with nothing to choose from is not asked, and leaves `chosen` empty.
        var = Var(name, pool.type.holding(one=True), exact=picked, picked=picked, secret=secret)
        return Offer(Pick("one", var, pool, None, None, span), terms.read(var))
    var = Var(name, CARDS, picked=picked, secret=secret)
    return Offer(Pick("some", var, pool, counts[0], counts[-1], span), terms.read(var))


def _lies_somewhere(cards: Term) -> bool:
    """Whether cards are given by their place, like `my hand`, and not by what they are, like `cards except Ace`."""
    if cards.op in ("intersect", "union", "choice", "by", "gather"):
        parts = cards.args[1:] if cards.op == "gather" else cards.args
        return any(_lies_somewhere(part) for part in parts if part.type.kind == "cards")
    if cards.op in ("except", "filter", "one", "with_highest", "with_lowest"):
        return _lies_somewhere(cards.args[0])
    return cards.op not in ("const", "spread") or terms.known(cards) == 0
