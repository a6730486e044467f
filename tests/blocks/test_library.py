import pytest

from cardwright.blocks import palette
from cardwright.dsl.load import Variant, load_rules
from cardwright.workbench.validate import validate
from tests.blocks.pairs import LIBRARY
from tests.support import source

PROMISED = """hand management; trick-taking; trump suit; set collection; drafting; push your luck; bidding;
passing cards; ask for what they hold; wild cards; one-use powers; catch-up help; handicap; swapping cards for new ones;
taking the discard pile; race to finish; most points; fewest points; last standing; finish on an exact number;
one loser; best of several games; play to lose; shared objective; direct confrontation; solo in parallel;
team vs team; fully cooperative; hidden hands; full information; bluffing; a hand laid face up; secret scores;
take turns; everyone at once; extra turn"""
LATER = """shared pot; bet against the bank; calling a contract; shared cards in the middle; doubling the stakes;
spend to use; grow stronger over time; different powers for each player; melding; declaring combinations;
betting on your hand; keep some dice, roll the rest"""


def test_the_library_has_every_promised_block():
    first, later = ({palette.find(name).id for name in names.split(";")} for names in (PROMISED, LATER))
    assert first | later == set(LIBRARY)
    assert {id for id in LIBRARY if palette.blocks()[id].was_label} == later


@pytest.mark.parametrize("name", [name.strip() for name in LATER.split(";")])
def test_a_block_that_release_1_0_kept_as_a_label_has_rules_only_when_they_are_asked_for(name):
    def remix(line):
        return source(f'language 1\nremix "New" of cuttle\n{line} "Mine"  # a comment\n')

    def titles(game):
        return [rule.title.text for rule in game.merged.rules]

    label, cuttle = load_rules(remix(f"use {name}")), load_rules(remix("block relay"))
    assert titles(label) == titles(cuttle) and label.merged.blocks[-1].palette == palette.find(name)
    (note,) = label.warnings
    assert note.code == "label-only" and f"`use {name} with rules`" in note.fix
    assert (note.mend.text, note.mend.where, note.span.text) == (" with rules", "after", name)
    ruled = load_rules(remix(f"use {name} with rules"))
    assert len(titles(ruled)) > len(titles(cuttle)) and not ruled.warnings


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
