"""A sample of what `python -m tests.blocks.pairs` tries in full."""

import random
from pathlib import Path

import pytest

from cardwright import Game
from cardwright.blocks import palette
from cardwright.dsl.load import Variant
from cardwright.export.incoming import starter_parts
from cardwright.export.incoming.starter import starter
from cardwright.playtest.trials import try_games
from cardwright.workbench import import_design
from cardwright.workbench.errors import Refusal
from tests.blocks.pairs import LIBRARY, design_of, faults, pairs

CLASHING = [pair for pair in pairs() if starter_parts.clash(pair)]
SAMPLE = random.Random(5).sample([pair for pair in pairs() if pair not in CLASHING], 10)
EXACT_TRICKS = [("trick-taking", "finish-on-exact-number")]  # where equal tricks could never pass the goal


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(import_design, "_TRIAL_GAMES", 2)


def game_of(*ids, players=None, **answers):
    draft = starter(design_of(ids, answers={ids[0]: answers} if answers else {}), "Test", Path("test.rules"))
    return Game.open(draft.source, Variant(players))


@pytest.mark.long
@pytest.mark.parametrize("ids", [(id,) for id in LIBRARY] + SAMPLE + EXACT_TRICKS, ids=" + ".join)
def test_a_starter_plays_to_an_end_with_its_blocks_in_effect(ids):
    assert faults(ids) == []


def test_the_few_other_pairs_are_refused_with_a_reason():
    assert 0 < len(CLASHING) <= len(pairs()) / 10
    for pair in CLASHING:
        with pytest.raises(Refusal, match=r'" do not make a game: \w+'):
            faults(pair)


@pytest.mark.parametrize(
    "answer", sorted({part.answer for part in starter_parts.every_part() if part.answer}), ids=" ".join
)
def test_an_answer_is_one_of_the_palettes_and_its_starter_plays(answer):
    block, question, value = answer
    asked = {each["key"]: each["options"] for each in palette.data()["questions"][block]}
    assert value in [option["value"] for option in asked[question]]
    if any(part.text for part in starter_parts.every_part() if part.answer == answer):
        game = game_of(block, **{question: value})
        assert (game.warnings, try_games(game, 1, "").diagnostics) == ([], [])


def test_answers_become_settings():
    state = game_of("hand-management", **{"hand-size": "tight"}).start(0)
    assert (len(state.cards("hand", 0)), state.value("hand-limit")) == (3, 4)
    assert game_of("team-vs-team", **{"team-size": "small"}).players == 6
    assert "Defend" not in game_of("direct-confrontation", defence="none").titles


@pytest.mark.parametrize(
    ("kind", "allowed", "barred"),
    [
        ("matching", "meld 2C 5C 5D", "meld 2C 5C 6H"),
        ("running", "meld 2C 5C 6H 8S", "meld 5C 5D 6H"),
        ("diverse", "meld 2C 5C 6H 8S", "meld 5C 6H 8S 9S"),
    ],
)
def test_a_wild_card_fills_each_kind_of_set(kind, allowed, barred):
    game = game_of("set-collection", "wild-cards", **{"set-type": kind})
    state = game.start(position={"hand": [["2C", "5C", "5D", "6H", "8S", "9S"], []], "deck": ["KS"]})
    assert state.why(allowed) is None
    assert "What makes a set" in state.why(barred)


def test_help_goes_to_whoever_is_losing_even_when_points_are_bad():
    state = game_of("catch-up-help", "fewest-points").start(position={"score": [30, 0], "deck": ["KS"]})
    assert state.value("score", 0) == 27


def test_other_moves_wait_for_the_end_of_a_trick():
    state = game_of("trick-taking", "hand-management").start(0)
    assert state.why("draw") is None
    state.play(next(move for move in state.legal_moves() if move.startswith("play")))
    assert all(move.startswith("play") for move in state.legal_moves())


def test_what_each_information_block_shows():
    def sees(id):
        piles = game_of(id, players=3).start(0).view(0).piles
        return [pile.in_sight for pile in piles if pile.zone == "hand"]

    assert sees("hidden-hands") == sees("bluffing") == sees("secret-scores") == [True, False, False]
    assert sees("dummy-hand") == [True, False, True]
    assert sees("full-information") == [True, True, True]
    readings = game_of("secret-scores").start(0).view(0).readings
    assert [reading.owner for reading in readings if reading.name == "score"] == [0]


def test_a_canvas_with_every_core_block_plays():
    core = [id for id in LIBRARY if palette.blocks()[id].group.id in ("core-mechanic", "timing")]
    game = game_of(*core, "best-of-several-games", "direct-confrontation", "bluffing", players=3)
    assert try_games(game, 3, "").diagnostics == []
