"""What is said of a combination or a ranking that is written or used wrongly."""

import pytest

from cardwright.dsl.load import diagnose
from tests.support import on_a_table

RULES = """
combination pair: 2 cards, same rank
combination run: 3 or more, same suit, ranks in a row
ranking brag: best 3 cards
    run
    pair
block hand management
    action go "Go"
"""
DOUBLING = "".join(f"combination c{at + 1}: c{at} and c{at}\n" for at in range(30)) + "combination c0: pair"


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("combination x: 3, same rank", "wrong-type", "write `3 cards`"),
        ("combination x: two cards", "wrong-type", "write `2`"),
        ("combination x: 3 cards, same rnak", "unknown-name", 'did you mean "rank"?'),
        ("combination x: 3 cards, same holder", "wrong-type", "this is a player"),
        ("combination x: 0 cards", "backwards", "at least 1 card"),
        ("combination x: 4 to 3 cards", "backwards", "lower to higher"),
        ("combination x: x or pair", "circular", "made out of itself"),
        ("combination x: pair, same v\nvalue v = count of run in my hand plus card", "circular", "looks for a comb"),
        ("combination x: pair and pair, ranks in a row", "misplaced", "made of parts"),
        ("combination x: 2 of run, ranks in a row", "misplaced", "sets of so many alike"),
        ("combination x: run, suits in a row", "duplicate", "`ranks in a row` already"),
        ("combination x: 3 cards, Ace low or high", "misplaced", "add `ranks in a row`"),
        ("combination x: run, Five low or high", "wrong-type", "it can be Ace or King"),
        ("combination x: run, at most 1 wild", "misplaced", "no wild cards"),
        (DOUBLING, "too-large", "more than 200 parts"),
        ("ranking y: best 9 cards\n    pair", "too-large", "7 cards at most"),
        ("ranking y: best 3 cards", "empty", "the best first"),
        ("ranking y: best 3 cards\n    flush", "not-a-combination", "`combination flush: "),
        ("ranking y: best 3 cards\n    pair\n    pair", "duplicate", "stands twice"),
        ("value v = count of pair", "wrong-type", "`any pair in my hand`"),
        ("value v = brag", "wrong-arguments", "`brag of my hand`"),
        ("value v = my hand is above pair", "wrong-type", "put it in a `ranking`"),
        ("value v = brag of my hand is an x\ncombination x: King", "wrong-type", "its classes are run and pair"),
        ("value v = longest run", "wrong-type", "`longest run in …`"),
        ("value v = length of longest run in my hand", "other-wording", "write `size of`"),
        ("value v = size of run on top of pile", "other-wording", "`at the top of`"),
        ("value v = size of run at the top of my hand", "not-ordered", "lie in no order"),
        ("value v = leftovers of my hand", "wrong-arguments", "`after meld`"),
        ("        play a King", "not-a-combination", "write `King`"),
        ("        choose a card from my hand to drop", "not-a-combination", "write `1`"),
        ("        pick two: a pair", "wrong-type", "`a pair from my hand`"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(line, code, words):
    errors = [each for each in diagnose(on_a_table(f"{RULES}{line}\n")) if each.severity == "error"]
    assert {each.code for each in errors} == {code} and words in f"{errors[0].problem} {errors[0].fix}"
