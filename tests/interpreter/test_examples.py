"""An example passes, or says which of its lines did not hold."""

import pytest

from cardwright.interpreter.examples import run_example
from tests.interpreter.tables import game


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ('play "lay 2C"\n    expect count of pile is 1\n    refuse "lay 2C"\n    expect decider is left', None),
        ('play "lay 2C"\n    expect count of pile is 2', "this does not hold; it found 1"),
        ('play "lay 3C"', "this move is refused"),
        ('refuse "lay 2C"', "this move is allowed"),
        ('refuse "lay 2X"', "this is no move"),
        ("given pile: 2C", "2C is placed more often"),
    ],
)
def test_examples(lines, problem):
    loaded = game(
        'block hand management\n    action lay "Lay"\n        play cards\n        move card to pile\n'
        f'example "E"\n    given my hand: 2C\n    given left\'s hand: 3C\n    {lines}\n'
    )
    failure = run_example(loaded, loaded.rules.examples[0])
    assert failure is None if problem is None else problem in failure.message
