import random

import pytest

from cardwright import load
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source, bundled_games
from cardwright.dsl.tools.template import remix
from cardwright.dsl.tools.template_cards import game_round
from tests.support import source


def test_the_remix_of_a_game_without_rules_offers_none_to_take_out():
    base = load_rules(source('language 1\ngame "Bare"\n    players 2\nround: deal\n'))
    text = remix("Mine", base, "bare")
    assert 'remix "Mine" of bare' in text
    assert "without" not in text


def test_a_game_round_some_cards_stops_with_the_last_turn_of_its_last_round():
    cards = ['card "Pie", 40 copies', "    cost 1, points 2"]
    bare = load_rules(source("\n".join(['language 1\ngame "Bare"\n    players 2\nround: deal', *cards])))
    state, chance = load(source(game_round("Pies", cards, bare))).start(0), random.Random(0)
    while state.outcome is None:
        state.play(state.random_move(chance))
    assert (len(state.history), state.view(0).turn) == (16, 16)


@pytest.mark.parametrize("game", bundled_games())
def test_a_remix_of_each_game_is_sound_with_or_without_its_sample_rule(game):
    base = load_rules(game)
    text = remix("Mix", base, game)
    plain, _, sample = text.partition("Here is one to copy.\n")
    assert bool(sample) == any(rule.kind == "action" for rule in base.merged.rules)
    for version in (text, plain + "\n" + sample.replace("# ", "")):
        mix = load_rules(Source("mix.rules", version))
        assert mix.warnings == () and len(mix.merged.rules) == len(base.merged.rules)
