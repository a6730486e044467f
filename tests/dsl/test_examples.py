import pytest

import cardwright
from cardwright import RulesError
from cardwright.dsl.load import load_rules
from cardwright.interpreter.examples import run_example
from tests.support import on_a_table


def given(table, line):
    game = load_rules(on_a_table(f'{table}\nexample "Given"\n    given {line}\n'))
    return game, game.examples[0].givens[0].values


@pytest.mark.parametrize(
    ("entries", "cards"),
    [
        ("King, KS", ["KC", "KD", "KH", "KS"]),
        ("2C plus 3C, 3C plus 4C", ["2C", "3C", "4C"]),
        ("7H, 7H, 2C", ["2C", "7H"]),
    ],
)
def test_entries_that_overlap_give_a_track_each_card_once(entries, cards):
    game, values = given("track seen: shared, holds cards", f"seen: {entries}")
    assert values == (sum(game.deck.by_name[card.lower()] for card in cards),)


def test_a_given_phase_is_compared_as_any_name_is():
    _, values = given("round: deal, last-trick", "phase: Last\N{NON-BREAKING HYPHEN}Trick")
    assert values == (1,)


def test_a_track_of_one_suit_is_not_given_two():
    with pytest.raises(RulesError, match="holds one thing"):
        given("track trump: shared, holds a suit", "trump: hearts, spades")


def test_a_name_with_copies_after_is_gets_the_line_that_was_meant():
    rules = 'card "Lion", 3 copies\nblock table\n    action go "Go"\n        draw 1\n'
    rules += 'example "One"\n    given my hand: Lion\n    expect my hand is Lion\n'
    game = cardwright.load(on_a_table(rules))
    found = run_example(game, game.rules.examples[0])
    assert "write `Lion is in …`" in found.fix
