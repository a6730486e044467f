"""Cuttle against the real server's code. `tests/data/cuttle/README.md` says where the games come from."""

import gzip
import json
import math
import random
import statistics

import pytest

import cardwright
from tests.support import DATA


def table(state):
    def each(zone):
        return [sorted(state.cards(zone, seat)) for seat in (0, 1)]

    return {
        "hands": each("hand"),
        "royals": each("royals"),
        "points": [[[card, *state.cards("jacks", card)[::-1]] for card in cards] for cards in each("points")],
        "deck": state.cards("deck"),
        "scrap": sorted(state.cards("scrap")),
        "revealed": state.cards("revealed"),
        "pending": state.cards("pending")[::-1],
        "score": [state.value("score", seat) for seat in (0, 1)],
        "goal": [state.value("goal", seat) for seat in (0, 1)],
    } | ({"frozen": state.value("frozen")} if "frozen" in state.game.rules.tracks else {})


@pytest.mark.parametrize(("name", "file", "games"), [("cuttle", "modern", 300), ("cuttle-v17", "v17", 150)])
def test_every_trace_replays(name, file, games):
    game = cardwright.load(name)
    with gzip.open(DATA / "cuttle" / f"traces-{file}.jsonl.gz", "rt") as lines:
        traces = list(map(json.loads, lines))
    assert len(traces) == games
    for trace in traces:
        state = game.start(position={"hand": trace["deal"]["hands"], "deck": trace["deal"]["deck"]})
        for number, step in enumerate(trace["steps"]):
            where = f"{trace['id']}, step {number}"
            assert state.player == step["seat"], where
            assert sorted(state.legal_moves()) == step["legal"], where
            state.play(step["move"], chance=step["chance"])
            assert table(state) == step["after"], where
        winner = trace["result"]["winner"]
        assert state.outcome.winners == (() if winner is None else (winner,)), trace["id"]


@pytest.mark.long
def test_random_play_has_the_servers_odds():
    game, generator, games = cardwright.load("cuttle"), random.Random(1), 3000
    results, lengths = [], []
    for seed in range(games):
        state = game.start(seed)
        while state.player is not None:
            state.play(state.random_move(generator))
        results.append(state.outcome.winners)
        lengths.append(len(state.history))
    for winners, share, error in [((0,), 0.454, 0.0064), ((1,), 0.508, 0.0065), ((), 0.0383, 0.0025)]:
        both_errors = math.hypot(error, math.sqrt(share * (1 - share) / games))
        assert abs(results.count(winners) / games - share) < 3 * both_errors
    assert abs(statistics.mean(lengths) - 39.6) < 3 * math.hypot(0.34, statistics.stdev(lengths) / math.sqrt(games))
