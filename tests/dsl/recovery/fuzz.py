"""Damage bundled games, and the small broken files further. Only RulesError may come of it.

test_fuzz.py drives this with hypothesis. With atheris installed: python -m tests.dsl.recovery.fuzz -max_total_time=120
"""

import sys
from functools import cache
from pathlib import Path

SIGNS = ['"', "(", ")", "'s", "{", "}", '"{}"', '"{goal"', "0", "99999999999", "#", "\t", "\n", "\n    ", ">", ".", "“"]


@cache
def material():
    from cardwright.dsl.source import bundled_games
    from cardwright.dsl.syntax.grammar import GRAMMAR

    small = sorted(Path(__file__).with_name("broken").glob("*.rules"))
    games = [path.read_text(encoding="utf-8").splitlines() for path in (*bundled_games().values(), *small)]
    return games, [line for game in games for line in game], [*sorted(GRAMMAR.keywords), *SIGNS]


def damaged(game, edits):
    """Each edit is four whole numbers: its kind, a line, a word of that line, and what to put there."""
    games, any_line, any_word = material()
    lines = list(games[game % len(games)])
    own_words = " ".join(line for line in lines if '"' not in line).split()
    for kind, at, place, choice in edits:
        at %= len(lines)
        margin, words = lines[at][: -len(lines[at].lstrip())], lines[at].split() or [""]
        place %= len(words)
        word = (own_words if choice % 2 else any_word)[choice // 2 % len(own_words if choice % 2 else any_word)]
        other = any_line[choice % len(any_line)]
        lines[at] = [
            margin + " ".join([*words[:place], word, *words[place + 1 :]]),
            margin + " ".join([*words[:place], word, *words[place:]]),
            margin + " ".join([*words[:place], *words[place + 1 :]]),
            margin + " ".join([*words[:place], *other.split()[place:]]),
            " " * (choice % 13) + lines[at].lstrip(),
            f"{lines[at]}\n{margin}{other.lstrip()}",
            f"{lines[at]}\n{other}",
            "",
        ][kind % 8]
    return "\n".join(lines)


def survives(data, line=0, column=0):
    from cardwright.dsl.decoding import decode
    from cardwright.dsl.diagnostics import RulesError, Span
    from cardwright.dsl.source import GAMES, Source
    from cardwright.dsl.tools.editor import Document
    from cardwright.dsl.tools.formatter import formatted

    try:
        source = Source("fuzz.rules", decode(data, Span("fuzz.rules", 1, 1, 1)).text, folder=GAMES)
        document = Document(source)
        line = line % len(document.texts) + 1
        column = column % (len(document.texts[line - 1]) + 1) + 1
        document.symbol_at(line, column)
        document.completions(line, column)
        text = formatted(source)
    except RulesError as error:
        assert error.diagnostics[0].severity == "error"
        assert error.diagnostics[0].code != "cannot-format"
        assert str(error)
    else:
        assert formatted(Source("fuzz.rules", text, folder=GAMES)) == text


def _from_bytes(data):
    numbers = [int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2)] + [0] * 3
    edits = list(zip(*[iter(numbers[3:27])] * 4, strict=False))
    survives(damaged(numbers[0], edits).encode() if numbers[0] % 29 else b"language 1\n" + data[6:], *numbers[1:3])


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["cardwright"]):
        import cardwright.dsl.tools.editor
        import cardwright.dsl.tools.formatter  # noqa: F401
    atheris.Setup(sys.argv, _from_bytes)
    atheris.Fuzz()
