"""The words of a game's files, and how much a spelling looks like one that its author meant."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import log

from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import WORD, Token, tokens


def words_in(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(text)]


def code_words(line: str) -> Iterator[Token]:
    """The words of a line outside its comment and its prose. What a sentence has in braces is not prose."""
    for token in tokens(line):
        if token.kind in ("NAME", "CARD"):
            yield token
        elif token.kind == "STRING":
            for hole in re.finditer(r"\{([^{}]*+)\}", token.text):
                for word in WORD.finditer(hole[1]):
                    yield Token("NAME", word[0], token.column + hole.start(1) + word.start())


class Vocabulary:
    """Counts every word of a file and of the files that it builds on, in sentences and comments too."""

    def __init__(self, source: Source) -> None:
        texts = {each.name: each.text for each in source.rules_files()}
        self.counts = Counter(word for text in texts.values() for word in words_in(text))

    @cached_property
    def _runs(self) -> Counter[str]:
        return Counter(run for word in self.counts for size in (1, 2, 3) for run in _runs(word, size))

    def likelihood(self, word: str) -> float:
        """Higher for a word that is used more, and then for one whose runs of letters other words share."""
        own = Counter(run for size in (1, 2, 3) for run in _runs(word, size)) if word in self.counts else Counter()
        seen = [[self._runs[run[-size:]] - own[run[-size:]] for size in (1, 2, 3)] for run in _runs(word, 3)]
        shared = sum(log(0.1 + one / 200 + two / 10 + three) for one, two, three in seen)
        return 3 * log(1 + self.counts[word]) + shared / max(1, len(seen))


def _runs(word: str, size: int) -> list[str]:
    padded = f"-{word[:40]}-"
    return [padded[at : at + size] for at in range(len(padded) - size + 1)]
