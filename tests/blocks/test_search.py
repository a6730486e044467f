import pytest

from cardwright.blocks import palette, search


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
