"""From a file to its first game: starting the command, compiling, and how both grow with the file."""

import re
from collections.abc import Iterator

import cardwright
from bench.measuring import Row, command, python, seconds
from cardwright.dsl.source import GAMES, Source
from cardwright.playtest.batch import run_batch

_CUTTLE = (GAMES / "cuttle.rules").read_text(encoding="utf-8")
_TIMES = 10
_VERBS = ("scuttle", "jack", "royal", "one-off", "counter")


def measure() -> Iterator[Row]:
    validate, imports = (lambda: command("validate cuttle --trials 0")), (lambda: python("-c", "import lark, typer"))
    validate()  # fills the caches
    ours, bare, first = seconds(validate, imports, lambda: _first_game(_CUTTLE), rounds=9)
    against = f"{bare:.2f} s, `import lark, typer`"
    yield Row("A warm `validate cuttle --trials 0`", f"{ours:.2f} s", against, ours / bare, most=4)
    yield Row("From Cuttle's text to a first game in WebAssembly", f"{first:.2f} s", against, first / bare)

    large = _enlarged()
    big, small = seconds(lambda: _first_game(large), lambda: _first_game(_CUTTLE), rounds=3)
    lines = f"{len(large.splitlines()) / len(_CUTTLE.splitlines()):.1f} times the lines"
    yield Row(f"The same for a file with {lines}", f"{big:.2f} s", f"{small:.2f} s, Cuttle", big / small)


def _first_game(text: str) -> None:
    run_batch(cardwright.load(Source("bench.rules", text)), "random", 1, 1)


def _enlarged() -> str:
    """Cuttle with copies of its blocks of attacks and one-offs, under new titles and verbs."""
    start, end = _CUTTLE.index("block take that"), _CUTTLE.index("block skill")
    text, copies = _CUTTLE[:end], 0
    while len(text.splitlines()) < _TIMES * len(_CUTTLE.splitlines()):
        copies += 1
        retitled = re.sub(r'"$|"(?=  #)', f' {copies}"', _CUTTLE[start:end], flags=re.MULTILINE)
        text += re.sub(rf"\b({'|'.join(_VERBS)})\b", rf"\1-n{copies}", retitled)
    return text
