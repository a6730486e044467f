"""From a file to its first game: starting the command, compiling, and how both grow with the file."""

import re
from collections.abc import Iterator
from functools import partial

import cardwright
from bench.measuring import Row, command, python, seconds
from cardwright.dsl.source import GAMES, Source
from cardwright.playtest.batch import run_batch

_CUTTLE = (GAMES / "cuttle.rules").read_text(encoding="utf-8")
_START, _END = _CUTTLE.index("block take that"), _CUTTLE.index("block skill")
_TIMES = 10
_VERBS = ("scuttle", "jack", "royal", "one-off", "counter")
_COPIES = 4  # of the attacks, in the smaller of the files whose rules share verbs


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

    few, many = _crowded(_COPIES), _crowded(_TIMES * _COPIES)
    plain, small, big = seconds(*(partial(_first_game, text) for text in (_CUTTLE, few, many)), rounds=3)
    name = "The same for rules that share a verb"
    yield Row(f"{name}, 1×: {_COPIES} copies", f"{small:.2f} s", f"{plain:.2f} s, Cuttle", small / plain)
    yield Row(
        f"{name}, {_TIMES}×: {_TIMES * _COPIES} copies", f"{big:.2f} s", f"{small:.2f} s, 1×", big / small, most=12
    )


def _first_game(text: str) -> None:
    run_batch(cardwright.load(Source("bench.rules", text)), "random", 1, 1)


def _enlarged() -> str:
    """Cuttle with copies of its blocks of attacks and one-offs, under new titles and verbs."""
    text, copies = _CUTTLE[:_END], 0
    while len(text.splitlines()) < _TIMES * len(_CUTTLE.splitlines()):
        copies += 1
        text += re.sub(rf"\b({'|'.join(_VERBS)})\b", rf"\1-n{copies}", _attacks(copies))
    return text


def _crowded(copies: int) -> str:
    """The same under the old verbs. Each move and forbid gets a condition of its own, so that no copy hides another."""
    text = _CUTTLE[:_START]
    for copy in range(1, copies + 1):
        differs = f"turn-number is not {copy}"
        attacks = re.sub(
            r"^( +)play .*(\n +pick .*)?", rf"\g<0>\n\1only if {differs}", _attacks(copy), flags=re.MULTILINE
        )
        text += re.sub(r"^( +)forbid ", rf"\1when {differs}\n\g<0>", attacks, flags=re.MULTILINE)
    return text


def _attacks(copy: int) -> str:
    return re.sub(r'"$|"(?=  #)', f' {copy}"', _CUTTLE[_START:_END], flags=re.MULTILINE)
