import json

import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from tests.blocks.pairs import LIBRARY
from tests.support import cardwright, in_process, source


def test_the_command_lists_all_blocks_and_says_which_have_rules():
    listed = cardwright("blocks").stdout
    assert listed.count("\n  rules  ") == len(LIBRARY)
    assert listed.count("\n  label  ") == 219 - len(LIBRARY)
    entries = json.loads(in_process("blocks", "--json").stdout)["blocks"]
    assert [entry["id"] for entry in entries if entry["has_rules"]] == LIBRARY


def test_the_command_shows_a_block_but_not_the_table_of_its_examples():
    shown = in_process("blocks", "Most", "points").stdout
    assert 'ending "Most points"' in shown and "needs finished" in shown
    assert "action lay" not in shown


def test_the_command_searches_and_explains_a_label():
    found = in_process("blocks", "turn").stdout
    assert "rules  extra turn" in found and "label  timed turns" in found and "bidding" not in found
    assert "kept as a label" in in_process("blocks", "relay").stdout
    missed = in_process("blocks", "bluffnig")
    assert (missed.returncode, missed.stdout) == (1, "") and '"bluffing"' in missed.stderr


def test_the_command_and_a_file_both_point_to_the_nearest_block():
    shown = in_process("blocks", "deck", "building").stdout
    assert "`use grow stronger over time with rules`" in shown and "market-town" in shown
    with pytest.raises(RulesError, match='the nearest is "grow stronger over time"'):
        load_rules(source('language 1\nremix "New" of cuttle\nuse deck building\n'))
