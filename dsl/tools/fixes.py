"""A diagnostic's advice as an edit of its file, for an editor to make at a click."""

import re
from dataclasses import dataclass
from typing import assert_never

from cardwright.dsl.advice import Mend
from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.attempt import named
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tokens import LETTER, quote, tokens, unquote

_LONGEST_SHOWN = 40
_LONGEST_LINE = 10_000


@dataclass(frozen=True)
class Fix:
    title: str
    span: Span
    text: str  # in the span's place

    @property
    def line(self) -> str:
        """The span's line, mended."""
        return self.span.source_line[: self.span.column - 1] + self.text + self.span.source_line[self.span.end - 1 :]


def fix_for(found: Diagnostic) -> Fix | None:
    """None where the advice leaves something to the author, and for a card list."""
    span, mend = found.span, found.mend
    if mend is None or span.cell or not 0 < len(span.source_line) <= _LONGEST_LINE:
        return None
    match mend.where:
        case "indent":
            indent = len(span.source_line) - len(span.source_line.lstrip())
            fix: Fix | None = Fix("Line it up", span.part(1, indent + 1), mend.text)
        case "above":
            fix = Fix(f"Add {_shown(mend.text)}", span.part(1, 1), f"{mend.text}\n\n")
        case "before" | "after":
            at = span.column if mend.where == "before" else span.end
            fix = _spaced(f"Add {_shown(mend.text)}", span.part(at, at), mend.text)
        case "over":
            fix = _word_changed(span, mend) if mend.instead_of else _changed(span, mend.text)
        case _:
            assert_never(mend.where)
    return fix if fix and fix.line != span.source_line else None


def _changed(span: Span, text: str) -> Fix:
    if not text:
        before = span.source_line[: span.column - 1]
        after = span.source_line[span.end - 1 :]
        if before.strip() and (not after or after[0] in " ,:)"):
            return Fix(f"Take out {_shown(span.text)}", span.part(len(before.rstrip()) + 1, span.end), "")
        return _spaced(f"Take out {_shown(span.text)}", span, "")
    return _spaced(f"Change to {_shown(text)}", span, text)


def _word_changed(span: Span, mend: Mend) -> Fix | None:
    title, old, found = f"Change to {_shown(mend.text)}", mend.instead_of, tokens(span.text)
    if [token.kind for token in found] == ["STRING"]:
        if key_for(unquote(span.text)) == key_for(old):
            return Fix(title, span, quote(mend.text))
    elif fold(span.text) == fold(old):
        if len(found) > 1 and fold(old).startswith(f"{fold(mend.text)} "):  # the rest is a title without its quotes
            return _changed(span, f"{mend.text} {quote(span.text.split(None, len(mend.text.split()))[-1])}")
        return Fix(title, span, mend.text)
    # A name of several words runs on past its span, and a card's word may come before its number.
    pattern = re.compile(rf"(?<!{LETTER}|-){re.escape(old)}(?!{LETTER}|-)", re.IGNORECASE)
    word = pattern.search(span.source_line, span.column - 1)
    return (
        Fix(title, span.part(word.start() + 1, word.end() + 1), mend.text) if word and word.start() < span.end else None
    )


def _spaced(title: str, span: Span, text: str) -> Fix:
    """With a space on either side where the words would run together, as they would for `score>3`."""
    before, after = span.source_line[: span.column - 1], span.source_line[span.end - 1 :]
    if text.startswith("{") or before.endswith("{"):
        return Fix(title, span, text)
    if text and before[-1:].strip(" \t(") and not text.startswith((",", ":", ")", "'")):
        text = f" {text}"
    if (before + text)[-1:].strip(" \t(") and after[:1].strip(" \t,:)}'’"):
        text = f"{text} "
    return Fix(title, span, text)


def _shown(text: str) -> str:
    if len(text) == 1 and named(text) != f'"{text}"':
        return named(text)
    short = text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 10]}…{text[-9:]}"
    return short if short.startswith('"') else f"“{short}”"
