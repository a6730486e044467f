"""Cuttle's canvas with one change, imported onto Cuttle."""

import json
import random
from functools import cache
from pathlib import Path

import pytest

from cardwright import Game
from cardwright.dsl.load import Variant, load_rules
from cardwright.export.formats.read import parse_design
from cardwright.export.outgoing.export import export
from cardwright.workbench.import_design import import_design
from cardwright.workbench.validate import validate
from tests.export.builder import accepted
from tests.support import pile_seen, played_out, shared_game

CHANGES = {
    "most-points": {"victory-condition": "most-points"},
    "fewest-points": {"victory-condition": "fewest-points"},
    "exact": {"victory-condition": "finish-on-exact-number"},
    "full-information": {"information": "full-information"},
    "solo": {"player-interaction": "solo-in-parallel"},
    "extra-turn": {"timing": ["take-turns", "extra-turn"]},
}


def canvas(change):
    state = json.loads(export(load_rules("cuttle"), "json").text)
    return state | {"mechanics": state["mechanics"] | CHANGES[change]}


@cache
def imported(change):
    return import_design(parse_design(json.dumps(canvas(change)), "canvas.json"), "cuttle", Path("new.rules"))


@cache
def game_of(change):
    return Game(imported(change)[0].game)


def played(game, games=25):
    for seed in range(games):
        state = played_out(game, seed)
        yield state, [state.value("score", seat) for seat in (0, 1)]


@pytest.mark.parametrize("change", CHANGES)
def test_it_is_short_validates_and_exports_the_same_canvas(change, tmp_path):
    text = imported(change)[0].source.text
    assert len(text.partition("\ncanvas\n")[0].splitlines()) <= 8
    path = tmp_path / "new.rules"
    path.write_text(text, encoding="utf-8")
    result = validate(str(path), Variant(), trials=10, blocks=True)
    assert {found.code for found in result.diagnostics} <= {"no-play"}
    assert [claim.block.id for claim in result.claims if claim.verdict == "contradicted"] == []
    assert json.loads(export(load_rules(path), "json").text) == canvas(change)
    assert accepted(export(load_rules(path)).text)[1] == canvas(change)


@pytest.mark.parametrize(("change", "best"), [("most-points", max), ("fewest-points", min)])
def test_points_are_compared_when_the_deck_is_out(change, best):
    games = list(played(game_of(change)))
    for state, scores in games:
        assert state.cards("deck") == state.cards("revealed") == []
        assert state.outcome.winners == (() if scores[0] == scores[1] else (scores.index(best(scores)),))
    assert any(state.outcome.winners for state, _ in games)


def test_under_most_points_21_no_longer_wins():
    position = {"hand": [["10C"], []], "points": [["10H", "9H"], []], "deck": ["2C"]}
    for game, over in ((shared_game("cuttle"), True), (game_of("most-points"), False)):
        state = game.start(position=position)
        state.play("points 10C")
        assert (state.outcome is not None) == over


def test_under_fewest_points_holding_every_card_back_does_not_pay():
    state = game_of("fewest-points").start(position={"hand": [["10C"], []], "points": [[], ["3H"]], "deck": ["2C"]})
    state.play("draw")
    assert (state.value("score", 0), state.outcome.winners) == (12, (1,))


def test_only_exactly_21_wins():
    game = game_of("exact")
    for card, winners in (("2C", (0,)), ("3C", None)):
        state = game.start(position={"hand": [["2C", "3C"], []], "points": [["10H", "9H"], []], "deck": ["4C"]})
        state.play(f"points {card}")
        assert (state.outcome and state.outcome.winners) == winners
    for state, scores in played(game):
        assert not state.outcome.unfinished and all(scores[seat] == 21 for seat in state.outcome.winners)


def test_with_full_information_both_hands_are_seen():
    for game, seen in ((shared_game("cuttle"), False), (game_of("full-information"), True)):
        state = game.start(1)
        hand = pile_seen(state, 0, "hand", 1)
        assert (set(hand.cards) == set(state.cards("hand", 1))) == seen


def test_in_parallel_no_move_touches_the_other_player():
    game = game_of("solo")
    for seed in range(10):
        state, generator = game.start(seed), random.Random(seed)
        while state.player is not None:
            other, zones = 1 - state.player, ("hand", "points", "royals", "reserve")
            before = [state.cards(zone, other) for zone in zones]
            state.play(state.random_move(generator))
            assert [state.cards(zone, other) for zone in zones] == before
        assert not state.outcome.unfinished


def test_a_heart_earns_an_extra_turn():
    for game, card, mover in (
        (shared_game("cuttle"), "5H", 1),
        (game_of("extra-turn"), "5H", 0),
        (game_of("extra-turn"), "5C", 1),
    ):
        state = game.start(position={"hand": [["5H", "5C"], []], "deck": ["2C"]})
        state.play(f"points {card}")
        assert state.player == mover


def test_the_report_tells_of_changes_defaults_and_cards_without_a_play():
    notes = imported("most-points")[1]
    assert notes.got == ('You get a remix of Cuttle, with "most points" and without "race to finish".',)
    (question,) = notes.to_decide
    assert question.startswith("When does the game stop? For now: The game stops when a turn ends")
    assert "`finished`" in question and notes.warnings == ("No rule plays any King.",)
    assert 'Took out "race to finish", with the rules "Goal", "King" and "Stalemate".' in notes.details
    assert any(each.startswith('Added "most points"') for each in notes.details)
    assert "No rule plays any Jack or any Queen." in imported("solo")[1].warnings
