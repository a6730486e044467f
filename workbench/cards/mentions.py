"""Where rules name a card or an attribute. A word may also be a verb, a zone or a pick, and is then no mention."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import WORD
from cardwright.dsl.syntax.tree import Line, Name, Part, Phrase, Text
from cardwright.dsl.tools.card_table import BUILT_IN
from cardwright.workbench.cards.book import Book, key_of

# `bare` is a word in an expression, which may be a card, a tag or an attribute.
Form = Literal["bare", "attribute", "card", "section", "move", "title"]

# By the form of a line or a phrase: the parts that are no expression, and those that are attributes.
_ALL = range(1000)
_OTHER = {
    **dict.fromkeys(("names", "head", "palette", "scope", "fact", "holds", "joint", "way", "direction"), _ALL),
    **dict.fromkeys(("remix", "cards", "needs", "sheet", "column_holds", "whose_moment", "my", "traits"), _ALL),
    **dict.fromkeys(("call", "kind", "value", "setting", "procedure", "activated", "pass_round", "column_is"), (0,)),
    **dict.fromkeys(("value_of", "applied", "combination", "ranking", "class_named"), (0,)),
    **dict.fromkeys(("part_joint", "each_pile", "up_or_down", "facing"), _ALL),
    **dict.fromkeys(("choose", "ask", "forbid", "trait", "last_moves"), (1,)),
}
_ATTRIBUTES = {
    **dict.fromkeys(("change", "change_of", "its", "trait", "order", "attribute", "compare", "bookkeeping"), (0,)),
    **dict.fromkeys(("owned", "with_highest", "with_lowest", "column_is"), (1,)),
    **dict.fromkeys(("same", "different", "in_a_row", "adding_up"), (0,)),
    **dict.fromkeys(("leftovers", "best_in"), (2,)),
    "add_every": _ALL,
}
_BINDING = ("pick", "let", "for_each", "each", "parameter", "either_parameter")  # their first part is a new name


@dataclass(frozen=True)
class Mention:
    key: str
    form: Form
    span: Span


def of_card(book: Book, key: str) -> list[Mention]:
    """In the designer's files, and in the rules in force of other files."""
    forms = {"card", "section", "move"}
    if book.merged and all(rule.ability or rule.title.key != fold(key.replace("-", " ")) for rule in book.merged.rules):
        forms.add("title")
    if not means_something_else(book, key):
        forms.add("bare")
    return [each for each in _by_key(book).get(key, ()) if each.form in forms]


def of_attribute(book: Book, key: str) -> list[Mention]:
    is_hidden = book.merged is not None and key in book.merged.definitions
    forms = ("attribute",) if is_hidden else ("attribute", "bare")
    return [each for each in _by_key(book).get(key, ()) if each.form in forms]


def means_something_else(book: Book, key: str) -> bool:
    return key in BUILT_IN or key in book.attributes or (book.merged is not None and key in book.merged.definitions)


@lru_cache(maxsize=2)
def _by_key(book: Book) -> dict[str, list[Mention]]:
    found = [each for source in book.own_sources for each in _within(book.lines(source))]
    if merged := book.merged:
        lines = (merged.cards, *merged.card_lists, *(each.line for each in merged.definitions.values()))
        found += (each for line in lines if line for each in _within((line,)))
        found += (each for rule in merged.rules for each in _within(rule.lines))
        among = (rule.ability.among for rule in merged.rules if rule.ability)
        found += (each for part in among for each in _in_part(part, set()))
    grouped: dict[str, list[Mention]] = {}
    for each in dict.fromkeys(found):
        grouped.setdefault(each.key, []).append(each)
    return grouped


def _within(lines: tuple[Line, ...], outer: frozenset[str] = frozenset()) -> Iterator[Mention]:
    bound = set(outer)
    for line in lines:
        own = set(bound)
        yield from _in_line(line, own)
        yield from _within(line.body, frozenset(own))
        if line.form in ("pick", "let"):
            bound = own


def _in_line(line: Line, bound: set[str]) -> Iterator[Mention]:
    first = line.parts[0] if line.parts else None
    if line.form in ("card", "without_card", "without") and isinstance(first, Name | Text):
        yield Mention(key_of(first.text), "title" if line.form == "without" else "section", first.span)
    elif line.form in ("moves", "refuse"):
        for at, part in enumerate(line.parts):
            texts = part.parts if isinstance(part, Phrase) else (part,)
            moves = (_words(each.span) for each in texts if isinstance(each, Text))
            yield from (Mention(key, "move", span) for words in moves for key, span in words[not at :])
    elif line.form in ("says", "announce") and isinstance(first, Text):
        for hole in re.finditer(r"\{\{|\{([^{}]*)\}", first.span.text):
            start = first.span.column + hole.start()
            words = _words(first.span.part(start, start + len(hole[0])))
            yield from (Mention(key, "bare", span) for key, span in words if key not in bound)
    else:
        yield from _in_parts(line, bound)


def _in_parts(whole: Line | Phrase, bound: set[str]) -> Iterator[Mention]:
    """Adds the names that it gives to `bound`."""
    form, parts = whole.form, whole.parts
    if form == "card_called" and isinstance(parts[0], Text):
        yield Mention(key_of(parts[0].text), "card", whole.span)
    if form in ("total_for", "highest_for", "lowest_for") and isinstance(parts[1], Name):
        bound.add(parts[1].key)
    for at, part in enumerate(parts):
        if at in _ATTRIBUTES.get(form, ()):
            names = part.parts if isinstance(part, Phrase) else (part,)
            yield from (Mention(each.key, "attribute", each.span) for each in names if isinstance(each, Name))
        elif isinstance(part, Phrase) or not (at in _OTHER.get(form, ()) or (form in _BINDING and not at)):
            yield from _in_part(part, bound)
    if form in _BINDING and isinstance(parts[0], Name):
        bound.add(parts[0].key)


def _in_part(part: Part, bound: set[str]) -> Iterator[Mention]:
    if isinstance(part, Phrase):
        yield from _in_parts(part, bound)
    elif isinstance(part, Name) and part.key not in bound:
        yield Mention(part.key, "bare", part.span)


def _words(span: Span) -> list[tuple[str, Span]]:
    found = WORD.finditer(span.text)
    return [(fold(each[0]), span.part(span.column + each.start(), span.column + each.end())) for each in found]
