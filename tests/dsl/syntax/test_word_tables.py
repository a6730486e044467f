"""The tables that say more of a word or a form than the grammar does keep step with it."""

import pytest

from cardwright.dsl.check import builtin_names
from cardwright.dsl.recovery import cascades
from cardwright.dsl.syntax import line_edits, line_errors
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import BUILT_IN, PHRASEBOOK
from cardwright.dsl.tools import editor, outline
from editors import textmate

STARTS = [start for start in GRAMMAR.starts if start != "braces"]


@pytest.mark.parametrize("start", STARTS)
def test_each_word_that_starts_a_line_has_an_example_and_a_meaning(start):
    assert sorted(word for place, word in PHRASEBOOK if place == start) == GRAMMAR.starters(start)


def test_each_built_in_has_a_meaning():
    assert set(builtin_names.ALL) <= BUILT_IN.keys()


def test_each_sort_of_line_has_a_place_to_be_sent_to():
    assert sorted(line_errors.PLACES) == sorted(STARTS)


def test_each_item_is_in_the_outline_or_is_left_out_on_purpose():
    assert outline.KINDS.keys() == GRAMMAR.forms("item")


def test_no_table_speaks_of_a_word_or_a_form_that_the_grammar_lacks():
    assert {*cascades._GIVES, *cascades._UPSETS} <= {word for start in STARTS for word in GRAMMAR.starters(start)}
    assert {*line_edits._JOINERS, *editor._BEFORE_MOVES, *textmate.MOSTLY_NAMES} <= GRAMMAR.keywords
    assert {*editor._NAMING, *editor._IMPLIED} <= GRAMMAR.forms("step")
