import json

import pytest

from cardwright.blocks import palette
from cardwright.dsl.load import Variant, load_rules
from cardwright.workbench.validate import validate
from tests.blocks.pairs import LIBRARY
from tests.support import cardwright, source

PROMISED = """hand management; trick-taking; trump suit; set collection; drafting; push your luck; bidding;
passing cards; ask for what they hold; wild cards; one-use powers; catch-up help; handicap; swapping cards for new ones;
taking the discard pile; race to finish; most points; fewest points; last standing; finish on an exact number;
one loser; best of several games; play to lose; shared objective; direct confrontation; solo in parallel;
team vs team; fully cooperative; hidden hands; full information; bluffing; a hand laid face up; secret scores;
take turns; everyone at once; extra turn"""


def test_the_library_has_every_promised_block():
    assert {palette.find(name).id for name in PROMISED.split(";")} == set(LIBRARY)


@pytest.mark.parametrize("id", LIBRARY)
def test_a_block_has_sentences_and_examples_that_pass(id):
    file = palette.blocks()[id].library_file
    result = validate(str(file), Variant(), trials=0, blocks=False)
    assert result.diagnostics == []
    assert result.examples >= 1
    assert any(rule.sentences for rule in load_rules(file).merged.rules if rule.block and rule.block.palette.id == id)


def test_every_block_of_the_palette_can_be_named_in_a_file():
    lines = "".join(f"block {palette.written(block)}\n" for block in palette.blocks().values())
    merged = load_rules(source(f'language 1\nremix "All" of cuttle\n{lines}')).merged
    assert {block.palette.id for block in merged.blocks} == set(palette.blocks())


def test_the_command_lists_all_blocks_and_says_which_have_rules():
    listed = cardwright("blocks").stdout
    assert listed.count("\n  rules  ") == len(LIBRARY)
    assert listed.count("\n  label  ") == 219 - len(LIBRARY)
    entries = json.loads(cardwright("blocks", "--json").stdout)["blocks"]
    assert [entry["id"] for entry in entries if entry["has_rules"]] == LIBRARY


def test_the_command_shows_a_block_but_not_the_table_of_its_examples():
    shown = cardwright("blocks", "Most", "points").stdout
    assert 'ending "Most points"' in shown and "needs finished" in shown
    assert "action lay" not in shown


def test_the_command_searches_and_explains_a_label():
    found = cardwright("blocks", "turn").stdout
    assert "rules  extra turn" in found and "label  timed turns" in found and "bidding" not in found
    assert "kept as a label" in cardwright("blocks", "relay").stdout
    missed = cardwright("blocks", "bluffnig")
    assert (missed.returncode, missed.stdout) == (1, "") and '"bluffing"' in missed.stderr
