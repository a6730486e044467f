"""The names that lines use."""

from collections.abc import Iterable, Iterator

from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.tree import Line, Name, Part, Phrase, Text


def parts_of(given: Iterable[Part | Line]) -> Iterator[Part | Line]:
    """These, and everything in them and under them."""
    waiting = list(given)
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Phrase | Line):
            waiting += part.parts + (part.body if isinstance(part, Line) else ())


def names_in(given: Iterable[Part | Line]) -> Iterator[str]:
    for part in parts_of(given):
        match part:
            case Name():
                yield part.key
            case Phrase("card_called", (Text(name),)):
                yield key_for(name)


def reached(merged: Merged, given: Iterable[Part | Line]) -> set[str]:
    """Every name that some lines use, by themselves or through values and procedures."""
    found, waiting = set(), list(names_in(given))
    while waiting:
        key = waiting.pop()
        if key not in found:
            found.add(key)
            if key in merged.definitions and merged.definitions[key].form not in ("zone", "track"):
                waiting += names_in([merged.definitions[key].line])
    return found
