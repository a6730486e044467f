"""Filling settings into sentences: `{hand-limit}` becomes `8`. A brace that is meant as a brace is doubled."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from cardwright.dsl.check.context import Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import ORDINALS, fold, listed
from cardwright.dsl.syntax.parser import parse_expression
from cardwright.dsl.syntax.tree import Name, Text
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.terms import Const, Either, Term
from cardwright.dsl.typed.types import CARD, PLAYER, Type, Var

T = TypeVar("T")
_HOLE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\{")
_PLAIN = str.maketrans({"\u00a0": " ", "\u202f": " ", "’": "'", "‘": "'"})


def wording(check: Expressions) -> dict[Span, str]:
    cx, plain = check.cx, unchanged(check)
    found = {text.span: fill(plain, text) for texts in cx.merged.card.values() for text in texts}
    for rule in cx.merged.rules:
        found |= {text.span: fill(plain, text, rule.card_key) for text in rule.sentences}
    return found


def unchanged(check: Expressions) -> Expressions:
    """A sentence gives a number as it stands on its line; the rules that change it have sentences of their own."""
    return Expressions(
        replace(
            check.cx,
            changes={},
            aimed_changes={},
            counted_as={},
            used=set(),
            counted=set(check.cx.deck.numbers),
            eliminates=False,
        )
    )


def fill(plain: Expressions, text: Text, card: str | None = None) -> str:
    """With a card's key, the braces may speak of that card."""
    if card is not None and card not in plain.cx.deck.printed:
        return text.text
    values: dict[str, str] = {}

    def value(span: Span) -> str:
        values[span.text] = values.get(span.text) or _value(plain, span, card)
        return values[span.text]

    return "".join(_pieces(plain, text, value)).translate(_PLAIN)


def label(check: Expressions, text: Text, scope: Scope) -> str:
    """The label of a thing to choose, filled in."""
    return fill(unchanged(check), text, scope.rule.card_key if scope.rule else None)


def parts(check: Expressions, text: Text, scope: Scope) -> tuple[str | Term, ...]:
    """A text whose braces are worked out in play."""

    def term(span: Span) -> Term | str:
        node = parse_expression(span, check.cx.report)
        return "" if node is None else check.any(node, replace(scope, chance=False))

    pieces = _pieces(check, text, term)
    return tuple(side for piece in pieces if piece for side in (piece.args if isinstance(piece, Either) else (piece,)))


def _pieces(check: Expressions, text: Text, value: Callable[[Span], T]) -> list[str | T]:
    found: list[str | T] = []
    written, searched, done = text.span.text, 0, 0
    for hole in _HOLE.finditer(text.text):
        found += (text.text[done : hole.start()], hole[0])
        done = hole.end()
        if hole[0] in ("{{", "}}"):
            found[-1] = hole[0][0]
            continue
        at = written.find(hole[0], searched)
        searched = at + len(hole[0])
        span = text.span if at < 0 else text.span.part(text.span.column + at, text.span.column + searched)
        with carry_on():
            if at < 0 or not (hole[1] or "").strip():
                check.cx.fail(span, "brace", "braces hold the name of a setting", "for a plain brace, write {{")
            found[-1] = value(span.part(span.column + 1, span.end - 1))
    return [*found, text.text[done:]]


def _value(check: Expressions, span: Span, about: str | None) -> str:
    node = parse_expression(span, check.cx.report)
    if node is None:
        return ""
    me, card = Var("me", PLAYER, exact=True), Var("card", CARD, exact=True)
    scope = Scope.about(me, card)
    if about is not None:
        deck = check.cx.deck
        if isinstance(node, Name) and (printed := deck.printed[about].in_words(node.key)):
            return printed
        this = build.const(deck.by_name[about] & -deck.by_name[about], CARD)
        scope = Scope(build.read(me), {"card": this, "this": this})
    if isinstance(node, Name) and check.cx.merged.form_of(node.key) == "setting":
        entries = check.names.entries(node, scope)
        return listed(
            _words(check, term.type, term.value) if isinstance(term, Const) else at.text for term, at in entries
        )
    term = check.any(node, scope)
    return _words(check, term.type, check.constant(term, node))


def _words(check: Expressions, type: Type, value: int) -> str:
    if type.attribute:
        return listed(type.attribute.labels[each] for each in members(value)) or "none"
    deck = check.cx.deck
    match type.kind:
        case "cards":
            return listed(dict.fromkeys(deck.printed[fold(word)].name for word in deck.named(value))) or "none"
        case "players":
            return listed(f"the {ORDINALS[seat]} seat" for seat in members(value)) or "nobody"
        case "condition":
            return "yes" if value else "no"
    return str(value)
