import json

import pytest

from cardwright.blocks import palette, search
from cardwright.dsl.diagnostics import RulesError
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


@pytest.mark.parametrize(
    ("asked", "id"),
    [
        ("deck building", "grow-stronger"),
        ("Deckbuilder", "grow-stronger"),
        ("a deck-building game", "grow-stronger"),
        ("engine builders", "grow-stronger"),
        ("auctions", "bidding"),
        ("mana cost", "spend-to-use"),
        ("variable player powers", "different-powers"),
        ("coop", "fully-cooperative"),
        ("hidden role", "hidden-identity"),
        ("re-roll", "keep-and-reroll"),
        ("Rummy", "melding"),
    ],
)
def test_what_designers_call_a_thing_finds_the_nearest_block(asked, id):
    assert id in [block.id for block in search.nearest(asked)[:2]]


def test_other_names_are_of_real_blocks_and_nonsense_finds_none():
    assert search.other_names().keys() <= palette.blocks().keys()
    assert search.nearest("purple sandwich maker") == search.nearest("the") == search.nearest("?") == []


def test_the_command_and_a_file_both_point_to_the_nearest_block():
    shown = cardwright("blocks", "deck", "building").stdout
    assert "`use grow stronger over time with rules`" in shown and "market-town" in shown
    with pytest.raises(RulesError, match='the nearest is "grow stronger over time"'):
        load_rules(source('language 1\nremix "New" of cuttle\nuse deck building\n'))
