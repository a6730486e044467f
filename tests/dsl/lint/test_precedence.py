"""Sets that are joined in another order than they seem to be."""

import re

import pytest

import cardwright
from cardwright.dsl.load import load_rules
from tests.support import on_a_table

POSITION = {"deck": ["2C", "3H", "4C", "5H", "6H"], "hand": [["KS", "9D"], ["QS"]]}


def run(*lines):
    """How many cards the lines lay on the pile, and the warnings."""
    file = on_a_table('block table\n    action go "Go"\n' + "".join(f"        {line}\n" for line in lines))
    state = cardwright.load(file).start(1, position=POSITION)
    state.play("go")
    laid = next(len(pile.cards) for pile in state.view(0).piles if pile.zone == "pile")
    return laid, [each for each in load_rules(file).warnings if each.code == "precedence"]


@pytest.mark.parametrize(
    ("written", "advice", "laid"),
    [
        ("random 3 of hearts in deck", "random 3 of (hearts in deck)", 3),
        ("random 3 of deck except clubs", "random 3 of (deck except clubs)", 3),
        ("random 2 of deck except clubs in hearts", "random 2 of (deck except clubs in hearts)", 2),
        ("random of (deck) plus (my hand)", "random of ((deck) plus (my hand))", 1),
        ("random of deck with highest rank", "random of (deck with highest rank)", 1),
        ("King in my hand plus Queen in left's hand", "(King in my hand) plus (Queen in left's hand)", 2),
    ],
)
def test_the_advice_works(written, advice, laid):
    _, (warning,) = run(f"move {written} to pile")
    assert warning.span.text == written and f"write `{advice}`" in warning.fix
    assert run(f"move {advice} to pile") == (laid, [])


@pytest.mark.parametrize("join", ["in hearts", "except clubs"])
def test_the_top_is_taken_first(join):
    laid, (warning,) = run(f"move top 2 of deck {join} to pile")
    loop, kept = re.findall("`(.*?)`", warning.fix)
    assert laid == 1 and run(f"move {kept} {join} to pile") == (1, [])
    assert run(loop, "    if count of pile is below 2", "        move one to pile") == (2, [])


@pytest.mark.parametrize(
    "written",
    [
        "(random 2 of deck) in hearts",
        "hearts in top 2 of deck",
        "top of deck plus my hand",
        "top 3 of deck with highest rank",
        "random of deck plus random of my hand",
        "deck in hearts plus clubs",
        "top (count of top 2 of deck in hearts) of deck",
    ],
)
def test_what_reads_as_it_means(written):
    assert run(f"move {written} to pile")[1] == []
