"""Telling a mistake from the complaints that only follow from another one."""

import re
from dataclasses import replace

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.recovery.vocabulary import words_in
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tokens import tokens

# What the parser says of a line. It reads each line alone, so none of these follows from another line.
OF_THE_TEXT = frozenset(
    {"syntax", "misspelled", "unfinished-line", "other-wording", "indentation", "unclosed-quote"}
    | {"missing-quotes", "missing-sign", "missing-word", "extra-quotes", "extra-sign", "extra-word"}
)
# The names that a line gives without spelling them, by its first word.
_GIVES = {
    "play": ("card", "played", "answered-card", "answered-cards"),
    "answers": ("answered-card", "answered-cards"),
    "choose": ("chosen",),
    "once": ("chosen",),
    "roll": ("rolled",),
    "make": ("made",),
    "you": ("otherwise",),
    "if": ("otherwise",),
    "otherwise": ("otherwise",),
    "take": ("otherwise", "once"),
}
_CARD_NAME = re.compile(r'(?:^card\W+|["“])([^"”,]+)', re.IGNORECASE)
_UNKNOWNS = (
    "unknown-card",
    "unknown-name",
    "unknown-verb",
    "unknown-effect",
    "unknown-phase",
    "unknown-title",
    "unmet-need",
)
# What may be reported anywhere in a game that lacks a line, by the line's first word.
_UPSETS = {
    "players": ("teams", "no-seat", "player-count", "no-players"),
    "play": ("no-card",),
    "pick": ("no-card",),
    "answers": ("incomplete-reaction",),
    "ask": ("incomplete-reaction",),
    "use": _UNKNOWNS,
    "cards": ("unknown-name", "unknown-card"),
    "card": ("unknown-card", "too-few-copies"),
    "attribute": ("unknown-name", "incomplete-order"),
    "keep": ("incomplete-order",),
    "drop": ("incomplete-order",),
    "order": ("backwards",),
}


def independent(found: list[Diagnostic], unread: list[Span]) -> list[Diagnostic]:
    """Hold back what may vanish once the unread lines are mended. At least one error always stays."""
    # What this version cannot read in a later version's file may be no mistake at all.
    if later := [each for each in found if each.code == "unknown-language"]:
        return later
    no_blocks = [each.span for each in found if each.code == "unknown-block"]
    unread = unread + [span.part(1, span.end) for span in no_blocks]
    if not unread:
        return found
    lines = {(span.file, span.line) for span in unread}
    firsts = {token.key for span in unread for token in tokens(span.text[:200])[:1]}
    lost = {word for span in unread for word in words_in(span.text)}
    lost |= {key_for(name) for span in unread for name in _CARD_NAME.findall(span.text[:200])}
    lost |= {name for first in firsts for name in _GIVES.get(first, ())}
    upset = {code for first in firsts for code in _UPSETS.get(first, ())}
    guessed = {word for span in unread for word in _defined_value(words_in(span.text))}
    strays = [each.span for each in found if each.code == "misplaced" and (each.file, each.line) in lines]
    misread = {(each.file, each.line) for each in found if each.code in OF_THE_TEXT}

    def follows(each: Diagnostic) -> bool:
        place = (each.file, each.line)
        if each.code == "indentation" and place in lines:
            return any(stray.file == each.file and stray.line < each.line for stray in strays)
        if each.code in OF_THE_TEXT or each.severity != "error":
            return each.severity != "error"
        if place in lines:
            return place in misread
        if each.code == "unmet-need":
            return "use" in firsts or any(fold(word) in lost for word in each.problem.split('"')[3:4])
        if each.code in _UNKNOWNS:
            return each.code in upset or lost.issuperset(words_in(each.span.text))
        if each.code == "wrong-type":
            return fold(each.span.text) in guessed
        if each.code == "misplaced":
            return each.span.text.lower().startswith(tuple(lost & {"otherwise", "once"}))
        return each.code in upset or (each.code == "empty" and (each.file, each.line + 1) in lines)

    return [each for each in found if not follows(each)] or found


def once_each(found: list[Diagnostic]) -> list[Diagnostic]:
    """A name that is given nowhere, and is no slip for another, is one mistake however many lines use it."""
    uses: dict[str | int, list[Diagnostic]] = {}
    for at, each in enumerate(found):
        uses.setdefault(fold(each.problem) if each.code == "unknown-name" and not each.fix else at, []).append(each)
    return [
        replace(first, fix=f"it is used in {1 + len(others)} places, and no line gives it") if others else first
        for first, *others in uses.values()
    ]


def _defined_value(words: list[str]) -> list[str]:
    return words[1:2] if words[:1] in (["value"], ["setting"], ["kind"], ["let"], ["combination"], ["ranking"]) else []
