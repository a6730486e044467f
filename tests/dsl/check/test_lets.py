"""A name made by `let` can be given more members than it started with."""

import pytest

from tests.interpreter.tables import game

RULES = """
track n: shared
to note (what)
    set n to 1 if what is King, otherwise 0
block table
    action go "Go"
        {}
        winner is me
"""


def result(*lines):
    state = game(RULES.format("\n        ".join(lines)), "3").start(1, position={"hand": [["KS", "2C"], ["5H"], []]})
    state.play("go")
    return next(each.value for each in state.view(0).readings if each.name == "n")


@pytest.mark.parametrize(
    ("count", "lines"),
    [
        (3, ["let x = each r in ranks where r is King", "set x to each r in ranks where r is above Ten"]),
        (2, ["let x = me", "set x to x plus left"]),
        (3, ["let x = me", "set x to everyone"]),
        (2, ["let x = 7H", "set x to my hand"]),
        (3, ["let x = 7H", "add my hand to x"]),
        (2, ["let x = hearts", "add spades to x"]),
        (3, ["let x = nobody", "for each p in everyone", "    add p to x"]),
        (0, ["let x = me", "subtract everyone from x"]),
        (2, ["let x = me", "if false", "    set x to left", "otherwise", "    set x to others"]),
        (3, ["let y = me", "set y to others", "let x = y", "add me to x"]),
        (3, ["let y = me", "let x = y", "repeat 3 times", "    set x to y", "    set y to y plus y's left"]),
    ],
)
def test_a_name_grows(count, lines):
    assert result(*lines, "set n to count of x") == count


@pytest.mark.parametrize(
    ("holds", "condition", "lines"),
    [
        (1, "x is King", ["let x = 7H", "set x to King in my hand"]),
        (1, "x's rank is Jack through King", ["let x = 7H", "set x to King in my hand"]),
        (1, "y is King", ["let x = 7H", "set x to King in my hand", "let y = x"]),
        (1, "n is 1", ["let x = 7H", "set x to King in my hand", "note x"]),
        (1, "x is in my hand", ["let x = Two", "set x to my hand's rank except Two"]),
        (1, "nobody is x", ["let x = me", "set x to others in me"]),
        (1, "x is everyone", ["let x = me", "if true", "    let x = others", "    add me to x"]),
        (1, "was", ["let x = KS", "let was = x is King", "add 2C to x"]),
        (0, "x is everyone", ["let x = me", "set x to others"]),
        (1, "x is others and left is x", ["let x = me", "set x to others"]),
        (0, "x is everyone", ["let x = nobody", "add me to x"]),
        (1, "count of x is 3", ["let x = me", "repeat until x is everyone", "    add x's left to x"]),
    ],
)
def test_is_reads_one_as_one_and_several_as_several(holds, condition, lines):
    assert result(*lines, f"set n to 1 if {condition}, otherwise 0") == holds
