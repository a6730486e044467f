"""Classic games that were written from the docs alone."""

import pytest

import cardwright
from cardwright.dsl.load import diagnose
from cardwright.dsl.source import Source
from cardwright.interpreter.examples import run_example
from tests.support import DATA

NAMES = ["durak", "scopa", "spades"]


def text_of(name):
    return (DATA / "classics" / f"{name}.rules").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_it_is_valid_and_passes_its_examples(name):
    file = Source(f"{name}.rules", text_of(name))
    assert diagnose(file) == []
    game = cardwright.load(file)
    assert game.rules.examples
    assert [run_example(game, each) for each in game.rules.examples] == [None] * len(game.rules.examples)


@pytest.mark.parametrize("name", NAMES)
def test_it_is_short(name):
    rules, counts = [], True
    for line in text_of(name).splitlines():
        if line[:1].isalpha():
            counts = not line.startswith(("game ", "example "))
        if counts and not line.lstrip().startswith("says "):
            rules.append(line)
    assert len(rules) < 90
    assert max(map(len, rules)) <= 120
