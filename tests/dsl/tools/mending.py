"""Spoil one line of a bundled game, click the first fix until none is left, and see whether the game is back.

python -m tests.dsl.tools.mending [MUTANTS_PER_GAME] [--misses]
"""

import random
import re
import sys
from collections import Counter

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.load import diagnose
from cardwright.dsl.source import Source, bundled_games, read
from cardwright.dsl.tools.fixes import fix_for
from tests.dsl.recovery.mutation import misspelled

# Each is a pattern in a good line, and what people write in its place.
SLIPS = [
    (r" is at least ", ">="),
    (r" is above ", " > "),
    (r" is not (?!in)", " != "),
    (r"(?<=^zone )([\w-]+):", r"\1"),
    (r"^( *setting [\w-]+) =", r"\1:"),
    (r"^( *move .*) to ", r"\1 "),
    (r"^( *move .*) to ", r"\1 to the "),
    (r"^( *(?:if|for each|action) [^#]*)$", r"\1:"),
    (r'^( *says ".*)"$', r"\1"),
    (r'^( *says) "([^"#]*)"$', r"\1 \2"),
    (r"^( *)otherwise$", r"\1else"),
    (r"count of ", "count "),
    (r"opponent's ", "opponents "),
    (r"^(     +move )", r" \1"),
]


def slipped(original, count, chance):
    lines = split_lines(original.text)
    prose = re.compile(r'\s*(#|(?!says|action)[a-z ]+ ")')
    places = [
        (slip, [at for at, line in enumerate(lines) if re.search(slip[0], line) and not prose.match(line)])
        for slip in SLIPS
    ]
    for (pattern, written), found in chance.choices([each for each in places if each[1]], k=count):
        at = chance.choice(found)
        line = re.sub(pattern, written, lines[at], count=1)
        yield Source(original.name, "\n".join([*lines[:at], line, *lines[at + 1 :]]), original.path)


def mended(source, known=frozenset(), clicks=3):
    """The text after clicking the fix of the first new diagnostic, while it has one; and the diagnostics left."""
    for click in range(clicks + 1):
        found = [each for each in diagnose(source) if (each.line, each.code) not in known]
        fix = fix_for(found[0]) if found and click < clicks else None
        if fix is None or fix.span.file != source.name:
            return source.text, found
        lines = split_lines(source.text)
        lines[fix.span.line - 1] = fix.line
        source = Source(source.name, "\n".join(lines), source.path)


def outcomes(game, count):
    original, chance = read(bundled_games()[game]), random.Random(game)
    known = {(each.line, each.code) for each in diagnose(original)}
    spelling = [source for *_, source in misspelled(original, count, chance)]
    for kind, sources in (("spelling", spelling), ("wording", slipped(original, count, chance))):
        for source in sources:
            text, left = mended(source, known)
            if text == source.text:
                outcome = "no fix offered" if left else "no diagnostic"
            else:
                outcome = "restored" if text.lower() == original.text.lower() else "still wrong" if left else "valid"
            pairs = zip(split_lines(source.text), split_lines(text), split_lines(original.text), strict=True)
            yield kind, outcome, [lines for lines in pairs if len(set(lines)) > 1]


def main(count="20", misses=False):
    found = [each for game in bundled_games() for each in outcomes(game, int(count))]
    for kind, outcome, lines in found if misses else ():
        if outcome != "restored":
            print(kind, outcome, lines)
    totals = Counter(kind for kind, *_ in found)
    for (kind, outcome), times in sorted(Counter(each[:2] for each in found).items()):
        print(f"{kind}: {outcome}: {times} of {totals[kind]}, {times / totals[kind]:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
