"""Advice that amounts to one definite edit, which an editor can make at a click."""

from dataclasses import dataclass
from typing import Literal, Self

Where = Literal["over", "before", "after", "indent", "above"]


@dataclass(frozen=True, slots=True)
class Mend:
    """`text` goes over a diagnostic's span, before or after it, in place of its line's indent, or on a line above."""

    text: str
    where: Where = "over"
    instead_of: str = ""  # where it is not the whole span that goes, but a word or what stands in quotation marks


class Advice(str):
    """The words of a fix, which carry their edit to the `Diagnostic` through all that passes only words on."""

    mend: Mend

    @classmethod
    def of(cls, words: str, text: str, where: Where = "over", instead_of: str = "") -> Self:
        advice = cls(words)
        advice.mend = Mend(text, where, instead_of)
        return advice


def suggest(word: str, instead_of: str = "") -> Advice:
    return Advice.of(f'did you mean "{word}"?', word, instead_of=instead_of)
