"""Warnings of a sentence that spells out the number of a setting, and so will be wrong once that changes."""

import re

from cardwright.dsl.advice import Advice
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.lint.named import reached
from cardwright.dsl.merge.merged import Definition, Merged
from cardwright.dsl.spelling import NUMBER_WORDS
from cardwright.dsl.syntax.tokens import tokens
from cardwright.dsl.syntax.tree import Number

HOLE = re.compile(r"\{([^{}]*)\}")
_ANY_NUMBER = re.compile(rf"\d|\b({'|'.join(NUMBER_WORDS)})\b")


def warn_of_spelled_settings(merged: Merged, report: Report) -> None:
    for rule in merged.rules:
        if not any(_ANY_NUMBER.search(HOLE.sub("_", text.span.text)) for text in rule.sentences):
            continue
        for key in sorted(reached(merged, rule.lines) & merged.definitions.keys()):
            number = _single_number(merged.definitions[key])
            # "One" and "none" are too common in sentences to say anything.
            if number is None or number < 2 or any(key in _holes(text.key) for text in rule.sentences):
                continue
            for span in filter(None, (place_of(number, text.span) for text in rule.sentences)):
                problem = f'this sentence will be wrong once the setting "{key}" changes'
                report.warn(span, "spelled-out", problem, Advice.of(f"write {{{key}}}", f"{{{key}}}"))


def spellings(number: int) -> list[str]:
    return [str(number), *NUMBER_WORDS[number : number + 1]]


def find_number(number: int, text: str) -> re.Match[str] | None:
    """In figures or as a word, outside braces."""
    pattern = rf"(?<![\w.,-])({'|'.join(spellings(number))})(?![\w-]|[.,]\d)"
    return re.search(pattern, HOLE.sub(lambda hole: "_" * len(hole[0]), text))


def place_of(number: int, span: Span) -> Span | None:
    found = find_number(number, span.text)
    return span.part(span.column + found.start(), span.column + found.end()) if found else None


def _holes(sentence: str) -> set[str]:
    return {token.text for hole in HOLE.findall(sentence) for token in tokens(hole)}


def _single_number(definition: Definition) -> int | None:
    match definition.form, definition.line.parts:
        case "setting", (_, Number(value)):
            return value
    return None
