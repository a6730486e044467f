"""Misspell one word of a bundled game and see what is reported.

python -m tests.dsl.recovery.mutation [MUTANTS_PER_GAME] [--misses]
"""

import random
import string
import sys
from dataclasses import dataclass

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.load import diagnose
from cardwright.dsl.recovery.vocabulary import words_in
from cardwright.dsl.source import Source, bundled_games, read
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import tokens


@dataclass(frozen=True)
class Mutant:
    game: str
    line: int
    word: str
    typo: str
    first: Diagnostic | None  # the first diagnostic that the game did not have before
    errors: int

    @property
    def on_the_line(self):
        return (
            self.first is not None and self.first.line == self.line and self.first.file.endswith(f"{self.game}.rules")
        )

    @property
    def names_the_word(self):
        """Only a suggestion counts: the word has to stand in the fix, after "did you mean"."""
        suggested = self.first.fix.partition("did you mean")[2] if self.first else ""
        return fold(self.word) in words_in(suggested)


def misspell(word, chance):
    """Drop, add or change one letter, or swap two neighbours."""
    while True:
        at, letter = chance.randrange(len(word)), chance.choice(string.ascii_lowercase)
        head, tail = word[:at], word[at:]
        typo = chance.choice(
            [head + tail[1:], head + letter + tail, head + letter + tail[1:], head + tail[1:2] + tail[0] + tail[2:]]
        )
        if typo and fold(typo) != fold(word):
            return typo


def misspelled(original, count, chance):
    """Every keyword and name counts, however short; numbers, cards such as 7H, comments and quoted text do not."""
    lines = split_lines(original.text)
    words = [(at, token) for at, line in enumerate(lines) for token in tokens(line) if token.kind == "NAME"]
    for at, token in chance.sample(words, min(count, len(words))):
        typo = misspell(token.text, chance)
        line = lines[at][: token.column - 1] + typo + lines[at][token.end - 1 :]
        yield at, token, typo, Source(original.name, "\n".join([*lines[:at], line, *lines[at + 1 :]]), original.path)


def mutants(game, count, seed=1):
    original = read(bundled_games()[game])
    before = {(each.line, each.code) for each in diagnose(original)}
    for at, token, typo, source in misspelled(original, count, random.Random(f"{game} {seed}")):
        found = diagnose(source)
        first = next((each for each in found if (each.line, each.code) not in before), None)
        yield Mutant(game, at + 1, token.text, typo, first, sum(each.severity == "error" for each in found))


def share(found, holds):
    return sum(map(holds, found)) / len(found)


def main(count="200", misses=False):
    found = [mutant for game in bundled_games() for mutant in mutants(game, int(count))]
    for each in found if misses else ():
        if not (each.on_the_line and each.names_the_word) or each.errors > 1:
            said = f"{each.first.line}: {each.first.message}" if each.first else "nothing"
            print(f"{each.game}:{each.line} {each.word} -> {each.typo} ({each.errors} errors) {said}")
    print(f"{len(found)} mutants of {len(bundled_games())} games")
    print(f"first diagnostic on the line: {share(found, lambda each: each.on_the_line):.1%}")
    print(f"suggests the intended word:   {share(found, lambda each: each.names_the_word):.1%}")
    print(f"no diagnostic at all:         {share(found, lambda each: each.first is None):.1%}")
    print(f"more than one error:          {share(found, lambda each: each.errors > 1):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
