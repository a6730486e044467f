"""What has to be known before play is known, whether or not a rule eliminates players."""

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import GAMES, Source, bundled_games
from tests.interpreter.tables import after
from tests.support import ROOT, on_a_table

OUT = """
block table
    after turn "Drop out"
        eliminate each p in everyone where p's seat-number is turn-number
"""
BLOCKS = sorted(path for path in (ROOT / "blocks").glob("*.rules") if "\nexample " in path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", bundled_games())
def test_a_remix_of_any_game_may_eliminate(name):
    base = load_rules(name)
    remix = load_rules(Source("out.rules", f'language 1\nremix "Out" of {name}\n{OUT}'))
    assert remix.warnings == () and remix.move_limit == base.move_limit
    said = [text for rule in base.merged.rules for text in rule.sentences]
    assert list(map(remix.say, said)) == list(map(base.say, said))
    with_examples = Source("out.rules", (GAMES / f"{name}.rules").read_text(encoding="utf-8") + OUT, folder=GAMES)
    assert len(load_rules(with_examples).examples) == len(base.examples)


@pytest.mark.parametrize("path", BLOCKS, ids=lambda path: path.stem)
def test_any_block_may_be_used_with_elimination(path):
    text = path.read_text(encoding="utf-8").replace("\nlibrary\n", '\ngame "Block"\n    players 4\n')
    base, more = (load_rules(Source("block.rules", text + rule)) for rule in ("", OUT))
    assert (more.wording, [each.problem for each in more.warnings]) == (
        base.wording,
        [e.problem for e in base.warnings],
    )


def test_every_place_that_needs_a_constant():
    rules = """
setting seats = count of everyone
setting move-limit = 10 * seats
kind low = Two if seats is 3, otherwise Three
zone spare: shared, starts with low except cards
track purse: each player, starts with seats, secret from 0 to seats
track starter: shared, starts with first-player's left
block table
    action wait "Wait"
        says "{seats} play, against {count of (seat 0)'s opponent}."
        only if any cards in Ace through (Five if seats is 3, otherwise Six)
"""
    game = load_rules(on_a_table(rules + OUT, "3"))
    assert (game.move_limit, game.tracks["purse"].guess, game.tracks["starter"].start) == (30, (0, 3), 0b10)
    assert "3 play, against 2." in game.wording.values()


def test_a_setting_that_a_rule_reads_still_follows_who_is_in():
    rules = 'setting seats = count of everyone\ntrack n: shared, starts with seats\nblock table\n    action go "Go"\n'
    state = after(rules + "        subtract seats from n\n" + OUT, "go", "go", players="4")
    assert [each.value for each in state.view(0).readings] == [4 - 4 - 3]
