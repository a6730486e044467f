"""What holds of every game, at every number of players. A new file in games/ is tested without adding anything here."""

import json
import random
import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardwright
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games
from cardwright.interpreter.examples import run_example
from tests.support import DATA, shared_game

FILES = [*bundled_games().values(), DATA / "two-packs.rules"]


def tables():
    for file in FILES:
        allowed = load_rules(file).merged.players
        for players in range(allowed.fewest, allowed.most + 1):
            yield pytest.param(file, players, id=f"{file.stem}-{players}")


every_table = pytest.mark.parametrize(("file", "players"), list(tables()))
seeded = settings(max_examples=3, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**63)


def states(game, seed):
    """Each state of one random game, the last included."""
    state, generator, found = game.start(seed), random.Random(seed), []
    while state.player is not None:
        found.append(state.clone())
        state.play(state.random_move(generator))
    return [*found, state]


def some(items, count, seed):
    return [items[at] for at in sorted(random.Random(seed).sample(range(len(items)), min(count, len(items))))]


def all_cards(state):
    game, found = state.game, Counter()
    for zone in game.rules.zones.values():
        counts = {"shared": 1, "player": game.players, "team": game.rules.teams or game.players}
        for owner in set(game.cards) if zone.owner == "card" else range(counts[zone.owner]):
            found.update(state.cards(zone.name, owner))
    return found


@every_table
@seeded
@given(seed=seeds)
def test_a_game_ends_keeps_its_cards_and_repeats(file, players, seed):
    game = shared_game(file, players=players)
    played = states(game, seed)
    last = played[-1]
    assert last.outcome is not None and list(last.legal_moves()) == []
    assert last.outcome.unfinished == (last.outcome.reason == "unfinished")
    assert not last.outcome.unfinished or len(last.history) == game.rules.move_limit
    assert not set(last.outcome.winners) & set(last.outcome.losers)
    assert all(state.outcome is None for state in played[:-1])
    for state in [*some(played, 10, seed), last]:
        assert all_cards(state) == Counter(game.cards)
    again = game.start(seed)
    for move in last.history:
        again.play(str(move))
    assert again.slots == last.slots


def spellings(move):
    """A copy may always go by its bare name."""
    return [sorted(words) for words in product(*({word, re.split("[@#]", word)[0]} for word in move.split()))]


@every_table
@seeded
@given(seed=seeds)
def test_every_listed_move_plays_and_no_other(file, players, seed):
    game = shared_game(file, players=players)
    played, generator = states(game, seed), random.Random(seed)
    heard = sorted({str(move) for move in played[-1].history})
    for state in some(played, 6, seed):
        legal, before = state.legal_moves(), list(state.slots)
        listed = set(map(str, legal))
        assert len(listed) == len(legal)
        for move in some(legal, 12, seed):
            clone = state.clone()
            clone.play(str(move))
            assert clone.history == [*state.history, move]
        near = [[*move.split()[:-1], generator.choice(game.cards or ("1",))] for move in some(heard, 8, seed)]
        for text in [*some(heard, 12, seed), *map(" ".join, near), "", "nonsense"]:
            if not any(sorted(text.split()) in spellings(move) for move in listed):
                with pytest.raises(cardwright.IllegalMove):
                    state.play(text)
        assert state.slots == before


@pytest.mark.long
@every_table
@seeded
@given(seed=seeds)
def test_a_resampled_state_looks_the_same_and_says_nothing_of_the_true_one(file, players, seed):
    game = shared_game(file, players=players)
    for state in some(states(game, seed), 4, seed):
        for seat in {state.player or 0, seed % players}:
            other = state.resample(seat, seed=1)
            assert json.loads(other.view(seat).to_json()) == json.loads(state.view(seat).to_json())
            assert all_cards(other) == Counter(game.cards)
            if seat == state.player:
                assert list(other.legal_moves()) == list(state.legal_moves())
            # Two states that the seat cannot tell apart give one and the same resample.
            first, second = state.resample(seat, seed=2), other.resample(seat, seed=2)
            assert first.slots == second.slots
            assert first.history == second.history


@every_table
def test_it_has_no_warnings_and_its_examples_hold(file, players):
    game = shared_game(file, players=players)
    assert game.warnings == []
    assert [run_example(game, example) for example in game.rules.examples] == [None] * len(game.rules.examples)


def test_every_bundled_game_has_examples_sources_and_departures():
    assert len(bundled_games()) >= 19
    for name in bundled_games():
        merged = load_rules(name).merged
        assert merged.examples and merged.card["source"] and merged.card["differs"], name
