from cardwright.dsl.load import load_rules
from cardwright.dsl.tools.template import remix
from tests.support import source


def test_the_remix_of_a_game_without_rules_offers_none_to_take_out():
    base = load_rules(source('language 1\ngame "Bare"\n    players 2\nround: deal\n'))
    text = remix("Mine", base, "bare")
    assert 'remix "Mine" of bare' in text
    assert "without" not in text
