"""A canvas comes back onto a game whose cards have no ranks or suits."""

import json

import pytest

from cardwright.blocks import palette
from cardwright.dsl.source import find
from cardwright.export.formats.models import block_ids
from cardwright.export.outgoing.export import export
from cardwright.workbench.import_design import import_design
from cardwright.workbench.new_from_list import game_from_list
from tests.blocks.pairs import LIBRARY, design_of

CARDS = "Name,Copies,Cost,Points\nBun,12,1,1\nLoaf,8,3,4\nCake,6,4,9\n"
HAD = ["drafting", "most-points", "take-turns"]


def imported(folder, *added, cards=CARDS):
    """Gives the draft and its questions. The game that comes out has the canvas that went in."""
    (folder / "cards.csv").write_text(cards, encoding="utf-8")
    rules = folder / "bakery.rules"
    rules.write_text(game_from_list("Bakery", folder / "cards.csv", rules).text, encoding="utf-8")
    replaced = {palette.blocks()[id].group for id in added if not palette.blocks()[id].group.multi}
    ids = {*added, *(id for id in HAD if palette.blocks()[id].group not in replaced)}
    draft, notes = import_design(design_of(sorted(ids)), find(rules), folder / "back.rules")
    assert set(block_ids(json.loads(export(draft.game, "json").text)["mechanics"])) == ids
    return draft, " ".join(notes.to_decide)


def test_a_block_that_names_suits_stays_as_a_label_and_the_others_bring_their_rules(tmp_path):
    draft, questions = imported(tmp_path, "trick-taking", "bidding")
    assert "\nblock trick-taking\n" in draft.source.text and "\nuse bidding\n" in draft.source.text
    assert '"trick-taking" do with your cards? Its ready-made rules need a standard deck.' in questions
    assert draft.added == ("bidding",)


@pytest.mark.parametrize(
    ("cards", "line", "words"),
    [
        (CARDS, "card's points", "Its points."),
        ("Name,Copies,Weight,Cost\nBun,20,5,1\nLoaf,20,7,2\n", "card's cost", "Its cost."),
        ("Name,Copies\nBun,20\nLoaf,20\n", "count of card", "Every card is worth 1."),
    ],
)
def test_a_card_with_no_rank_is_given_a_worth_and_the_designer_is_told(tmp_path, cards, line, words):
    draft, questions = imported(tmp_path, "bidding", cards=cards)
    assert f"\nvalue worth = {line}  #" in draft.source.text
    assert f"What is a card worth? For now: {words}" in questions


def test_no_worth_is_written_for_a_block_that_stays_a_label(tmp_path):
    draft, questions = imported(tmp_path, "push-your-luck")
    assert "worth" not in draft.source.text + questions


@pytest.mark.long
def test_every_library_block_can_be_laid_on_the_game_round_a_list(tmp_path):
    labels = [id for id in LIBRARY if id not in HAD and not imported(tmp_path, id)[0].added]
    assert len(labels) == 19  # as docs/blocks.md says


def test_that_game_scores_attack_before_a_column_called_power(tmp_path):
    (tmp_path / "cards.csv").write_text(
        "Name,Copies,Power,Attack,Health\nImp,20,,2,1\nOgre,9,3,5,6\n", encoding="utf-8"
    )
    assert (
        "scores its attack plus its health" in game_from_list("Duel", tmp_path / "cards.csv", tmp_path / "a.rules").text
    )
