"""Filling settings into sentences: `{hand-limit}` becomes `8`. A brace that is meant as a brace is doubled."""

import re
from dataclasses import replace

from cardwright.dsl.check.context import Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.parser import parse_expression
from cardwright.dsl.syntax.tree import Name, Text
from cardwright.dsl.typed import build
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.terms import Const
from cardwright.dsl.typed.types import CARD, PLAYER, Type, Var

_HOLE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\{")
_PLAIN = str.maketrans({"\u00a0": " ", "\u202f": " ", "’": "'", "‘": "'"})


def wording(check: Expressions) -> dict[Span, str]:
    cx = check.cx
    texts = [text for texts in cx.merged.card.values() for text in texts]
    texts += [text for rule in cx.merged.rules for text in rule.sentences]
    # A sentence gives a setting as it stands on its line; the rules that change it have sentences of their own.
    quiet = Expressions(replace(cx, changes={}, used=set(), eliminates=False))
    return {text.span: _fill(quiet, text).translate(_PLAIN) for text in texts}


def _fill(check: Expressions, text: Text) -> str:
    written, searched = text.span.text, 0

    def fill(hole: re.Match[str]) -> str:
        nonlocal searched
        if hole[0] in ("{{", "}}"):
            return hole[0][0]
        at = written.find(hole[0], searched)
        searched = at + len(hole[0])
        span = text.span if at < 0 else text.span.part(text.span.column + at, text.span.column + searched)
        with carry_on():
            if at < 0 or not (hole[1] or "").strip():
                check.cx.fail(span, "brace", "braces hold the name of a setting", "for a plain brace, write {{")
            return _value(check, span.part(span.column + 1, span.end - 1))
        return hole[0]

    return _HOLE.sub(fill, text.text)


def _value(check: Expressions, span: Span) -> str:
    node = parse_expression(span, check.cx.report)
    if node is None:
        return ""
    me, card = Var("me", PLAYER, exact=True), Var("card", CARD, exact=True)
    scope = Scope(build.read(me), {"card": build.read(card)})
    definition = check.cx.merged.definitions.get(node.key) if isinstance(node, Name) else None
    if isinstance(node, Name) and definition and definition.line.form == "setting":
        entries = check.names.entries(node, scope)
        return listed(
            _words(check, term.type, term.value) if isinstance(term, Const) else at.text for term, at in entries
        )
    term = check.any(node, scope)
    return _words(check, term.type, check.constant(term, node))


def _words(check: Expressions, type: Type, value: int) -> str:
    if type.attribute:
        return listed(type.attribute.labels[each] for each in members(value)) or "none"
    match type.kind:
        case "cards":
            return listed(dict.fromkeys(check.cx.deck.named(value))) or "none"
        case "players":
            return listed(f"seat {seat}" for seat in members(value)) or "nobody"
        case "condition":
            return "yes" if value else "no"
    return str(value)
