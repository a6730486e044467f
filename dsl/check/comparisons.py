"""Comparing two things: `is`, `is in`, `is above` and their like."""

from cardwright.dsl.advice import Advice
from cardwright.dsl.check import attributes, coercions, dice, lets, numerals, targets
from cardwright.dsl.check.checker import Checker, PhraseCheckers
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Scope
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Name, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import UnaryOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import CARD, NUMBER

# Each is `less`, with the sides swapped or not, and negated or not.
ORDERINGS = {"below": (False, False), "above": (True, False), "at_least": (False, True), "at_most": (True, True)}


def _equality(check: Checker, node: Phrase, scope: Scope) -> Term:
    same = _same(check, node, scope)
    return build.negate(same) if "not" in node.form else same


def _same(check: Checker, node: Phrase, scope: Scope) -> Term:
    first, second = map(tree.expr, node.parts)
    if (now := check.names.in_phase(first, second, scope)) is not None:
        return now
    left = check.any(first, scope)
    right = _label_of(check, left, second, scope) or check.any(second, scope)
    given = [(left, first.span), (coercions.in_the_words_of(left.type, right), second.span)]
    given = dice.beside_cards(check.cx, numerals.compared(given), node.form)
    if node.form.endswith("in"):
        numerals.refuse_for_cards(check.cx, given)
    if targets.mixed(given, joins=False):
        return targets.compared(given, lambda sides: _is(check, node, sides))
    return _is(check, node, given)


def _label_of(check: Checker, other: Term, word: Expr, scope: Scope) -> Term | None:
    """In `card's type is Attack`, a listed word is that type, though a card or a number may have the name too."""
    attribute = other.type.attribute
    if not (attribute and isinstance(word, Name) and word.key in check.cx.deck.yielding) or word.key in scope.names:
        return None
    found = sum(1 << at for at, label in enumerate(attribute.labels) if fold(label) == word.key)
    return build.const(found, other.type) if found else None


def _is(check: Checker, node: Phrase, given: Sides, start: int = 0) -> Term:
    """A name that has been `set` may hold one thing or several, which `is` reads differently, so both are made."""
    cx = check.cx
    for at, (term, span) in list(enumerate(given))[start:]:
        if lets.grown(term):
            as_one = [*given[:at], (build.unary(UnaryOp.ONE, term, span), span), *given[at + 1 :]]
            readings = _is(check, node, as_one, at + 1), _is(check, node, list(given), at + 1)
            return build.choice(lets.still_one(term), *readings)
    (first, span), (second, _) = given
    if first.type == NUMBER and second.type.attribute and node.form.endswith("in"):
        given[0] = (coercions.fit(cx, first, second.type, span, "is in"), span)
    sorts = [_is_a_sort(check, term) for term, _ in given]
    type, (first, second) = coercions.common(cx, numerals.among_dice(cx, given), "is")
    # `King is in my hand` asks for any one of the Kings.
    if type.kind == "cards" and sorts[0] and (node.form.endswith("in") or second.type.one or sorts[1]):
        return build.has_any(build.intersection(first, second))
    if node.form.endswith("in") and not type.is_set:
        coercions.mismatch(cx, second, tree.expr(node.parts[1]).span, "cards or players", "is in")
    if type.attribute and attributes.several(cx, type.attribute) and second.type.one and not first.type.one:
        return build.within(second, first)  # `card's type is Attack`, where it has several
    # `card is King` asks whether it is one of the Kings.
    # So does a name that was picked, though it stands for all its copies.
    one = first.type.one or (type.kind == "cards" and sorts[0] and terms.known(second) is not None)
    if node.form.endswith("in") or (one and not second.type.one):
        return build.within(first, second)
    return build.equal(first, second)


def _is_a_sort(check: Checker, term: Term) -> bool:
    """Whether a term is one rank, suit or name, which several cards can have."""
    if term.type.kind == "cards" and not term.type.one:
        return terms.known(term) in check.cx.deck.naming.cards
    return term.type.attribute is not None and term.type.one and not term.type.is_piles


def _ordering(check: Checker, node: Phrase, scope: Scope) -> Term:
    cx = check.cx
    user = "is " + node.form.replace("_", " ")
    given = check.sides(node.parts, scope)
    if all(term.type.kind == "cards" for term, _ in given):
        coercions.refuse_pile_beside_card(cx, given, user)
        sides = [coercions.level(cx, term, span, user) for term, span in given]
    else:
        for term, span in given:
            if term.type == CARD:
                fix = Advice.of("add `'s rank` after it", "'s rank", "after")
                cx.fail(span, "wrong-type", "a card compares only with a card", fix)
        sides = [coercions.fit(cx, term, NUMBER, span, user) for term, span in given]
    return ordered(node.form, *sides)


def ordered(form: str, first: Term, second: Term) -> Term:
    """Two numbers, compared as one of the ORDERINGS says."""
    swapped, negated = ORDERINGS[form]
    less = build.less(second, first) if swapped else build.less(first, second)
    return build.negate(less) if negated else less


PHRASES: PhraseCheckers = {
    **dict.fromkeys(("is", "is_not", "is_in", "is_not_in"), _equality),
    **dict.fromkeys(ORDERINGS, _ordering),
}
