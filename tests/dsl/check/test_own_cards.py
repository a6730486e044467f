"""A card as one thing: its name, numbers, words and text, and changing one card from a remix or an option."""

import textwrap

import pytest

import cardwright
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.tokens import tokens
from tests.support import source

GAME = """
language 1
game "Own"
    players 2
setting bonus = 4
card "Chef's Kiss", 3 copies
    cost 2, gold -1000000, colour Red, weakness Blue, tags Cheese, Rice
    picture "art/kiss.png"
    says "Pay {cost}, then gain {cost + bonus}."
    after this is played
        add its cost to my score
card "5 Stars"
    cost X, colour Blue, weakness Green
card "Hand"
    cost 3, colour Dealer, tags Cost
card "Dealer"
card "火球"
zone hand: each player, face up, played from
track score: each player
use take turns
block table
    action play "Play"
        play cards
    action wait "Wait"
    ending "End"
        when turn-number is above 3
"""


def load(more="", **options):
    return cardwright.load(source(GAME + textwrap.dedent(more)), **options)


def mistake(more="", **options):
    with pytest.raises(cardwright.RulesError) as raised:
        load(more, **options)
    (found,) = (each for each in raised.value.diagnostics if each.severity == "error")
    return found


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Grave Robber", "Grave-Robber"),
        ("Chef’s Kiss", "Chefs-Kiss"),
        ("Bon Appetit!", "Bon-Appetit"),
        ("5 Stars", "5Stars"),
        ("7", "Card-7"),
        ("1 2", "Card-1-2"),
        ("+2", "Plus-2"),
        ("-2", "Minus-2"),
        ("राजा मंत्री", "राजा-मंत्री"),
    ],
)
def test_a_name_makes_one_word(name, word):
    assert word_for(name) == word_for(word) == word
    assert [token.kind in ("NAME", "CARD") for token in tokens(word)] == [True]


def test_a_card_by_either_spelling():
    game = load()
    card = game.card("chefs-kiss")
    assert card == game.card("Chef's Kiss")
    assert (card.name, card.copies, card.text, card.picture) == (
        "Chef's Kiss",
        3,
        "Pay 2, then gain 6.",
        "art/kiss.png",
    )
    tags = ("Cheese", "Rice")
    assert card.attributes == {"cost": 2, "gold": -1000000, "colour": "Red", "weakness": "Blue", "tags": tags}
    assert game.card("5 Stars").attributes["cost"] == "X"
    assert cardwright.load("cuttle").card("7♦").attributes == {"rank": "Seven", "suit": "diamonds"}
    with pytest.raises(KeyError, match='did you mean "Dealer"'):
        game.card("Deeler")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count of cards in Rice", 3),
        ("total of cards's gold", -3000000),
        ("highest of cards's cost", 3),
        ('card "Hand"\'s cost', 3),
        ('count of card "Cost"', 1),
        ("dealer", 1),
        ('card "Dealer"', "Dealer"),
        ("火球", "火球"),
        ("each c in cards where c's colour is Dealer", "Hand"),
        ("count of (each c in cards where c's tags is Cheese)", 3),
        ("count of (each c in cards where c's weakness is 5Stars's colour)", 3),
        ("count of (each c in cards where c's colour is 5Stars's weakness)", 0),
        ("count of (each c in cards where c's weakness is Blue)", 3),
    ],
)
def test_what_rules_can_say_of_cards(expression, value):
    assert load(f"value it = {expression}").start().value("it") == value


def test_no_number_warns_only_where_a_rule_counts_with_it():
    [found] = [each for each in load().warnings if each.code == "not-a-number"]
    assert found.line == 12 and "5 Stars" in found.message
    assert "not-a-number" not in [each.code for each in load(without=["Chef's Kiss"]).warnings]


def test_set_changes_a_number_its_text_and_its_play():
    game = load(settings={"Chefs-Kiss.cost": 5, "5 Stars.copies": 2, "Hand.colour": "Red"})
    assert (game.card("Chefs-Kiss").text, game.card("5Stars").copies) == ("Pay 5, then gain 9.", 2)
    assert game.card("Hand").attributes["colour"] == "Red"
    state = game.start(position={"hand": [["Chefs-Kiss"], ["Hand"]]})
    state.play("play Chefs-Kiss")
    assert state.value("score", 0) == 5


@pytest.mark.parametrize("size", [0, 3, 9, -2])
def test_set_changes_a_card_made_by_add(size):
    more = "cards custom deck\n    attribute size: 1 to 5\n    add 2 of Knight with size 2\n"
    game = load(more + "value it = total of cards's size", settings={"Knight.size": size})
    assert (game.card("Knight").attributes, game.start().value("it")) == ({"size": size}, 2 * size)


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ({"settings": {"Chefs-Kis.cost": 1}}, "unknown-card", 'did you mean "Chefs-Kiss"'),
        ({"settings": {"Hand.cots": 1}}, "unknown-name", 'did you mean "cost"'),
        ({"settings": {"Hand.cost": "cheap"}}, "wrong-type", "whole number"),
        ({"settings": {"Hand.colour": "Rad"}}, "unknown-name", 'did you mean "Red"'),
        ({"settings": {"Hand.cost": 10**12}}, "too-large", "numbers go up to"),
        ({"settings": {"Hand.copies": 10**9}}, "too-many-cards", "1,024"),
        ({"without": ["card Hnad"]}, "unknown-card", 'did you mean "Hand"'),
    ],
)
def test_a_wrong_option_is_named(options, code, words):
    found = mistake(**options)
    assert found.code == code and words in found.message


def test_without_a_card_its_name_stands_for_nothing():
    game = load("value it = count of Chefs-Kiss", without=["card Chef's Kiss"])
    assert "Chefs-Kiss" not in game.cards and "Chef's Kiss" not in game.titles and game.start().value("it") == 0


def test_two_names_that_make_one_word_are_both_named():
    found = mistake('card "Chefs Kiss!", 1 copy')
    assert found.code == "duplicate" and "Chefs Kiss!" in found.message and "Chef's Kiss" in found.message


def remix(folder, lines):
    (folder / "own.rules").write_text(GAME, encoding="utf-8")
    (folder / "mix.rules").write_text(f'language 1\nremix "Mix" of own\n{textwrap.dedent(lines)}', encoding="utf-8")
    return cardwright.load(folder / "mix.rules")


def test_a_remix_changes_adds_and_drops_single_cards(tmp_path):
    game = remix(tmp_path, 'card Chefs-Kiss\n    cost 1\ncard "Soup", 2 copies\n    cost 9\nwithout card "Hand"')
    assert (game.card("Chefs-Kiss").name, game.card("Chefs-Kiss").text) == ("Chef's Kiss", "Pay 1, then gain 5.")
    assert game.cards == (*["Chefs-Kiss"] * 3, "5Stars", "Dealer", "火球", "Soup", "Soup")


def test_a_remix_replaces_the_ability_with_the_same_opening_line(tmp_path):
    game = remix(tmp_path, 'card "Chef\'s Kiss"\n    after this is played\n        add 7 to my score')
    state = game.start(position={"hand": [["Chefs-Kiss"], ["Hand"]]})
    state.play("play Chefs-Kiss")
    assert state.value("score", 0) == 7


def test_a_misspelled_card_in_a_remix_is_not_a_new_card(tmp_path):
    with pytest.raises(cardwright.RulesError, match='did you mean "Chef\'s Kiss"'):
        remix(tmp_path, 'card "Chef Kiss"\n    cost 1')
