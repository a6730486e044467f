"""Language 1 is stable: the games of release 1.0 load, and play move for move as they did."""

import gzip
import json
import random
from dataclasses import asdict
from functools import cache

import pytest

import cardwright
from cardwright.dsl.load import Variant
from cardwright.interpreter.examples import run_example
from cardwright.workbench.open import open_game
from tests.support import ROOT

FROZEN = ROOT / "tests" / "frozen"
PLAYED = FROZEN / "played.jsonl.gz"
GAMES = sorted((FROZEN / "games").glob("*.rules"))


@cache
def records():
    with gzip.open(PLAYED, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def replay(game, record):
    state = game.start(record["seed"])
    for seat, count, move in record["decisions"]:
        assert (state.player, len(state.legal_moves())) == (seat, count)
        state.play(move)
    assert json.loads(json.dumps(asdict(state.outcome))).items() >= record["outcome"].items()


@pytest.mark.parametrize("file", GAMES, ids=lambda file: file.stem)
def test_a_frozen_game_plays_as_it_did(file):
    played = [record for record in records() if record["game"] == file.stem]
    assert played
    for players in {record["players"] for record in played}:
        game = cardwright.load(file, players=players)
        assert not any(run_example(game, example) for example in game.rules.examples)
        for record in (record for record in played if record["players"] == players):
            replay(game, record)


@pytest.mark.parametrize("name", ["cuttle", "cuttle-v17", "hearts"])
def test_a_frozen_export_opens_as_its_game(name):
    game = cardwright.Game.open(*open_game(str(FROZEN / "exports" / f"{name}.md"), Variant()))
    replay(game, next(record for record in records() if record["game"] == name))


def record_of(file, game, seed):
    state, generator, decisions = game.start(seed), random.Random(seed), []
    while state.player is not None:
        decisions.append((state.player, len(state.legal_moves()), state.random_move(generator)))
        state.play(decisions[-1][2])
    facts = {"game": file.stem, "players": game.players, "seed": seed}
    return facts | {"decisions": decisions, "outcome": asdict(state.outcome)}


if __name__ == "__main__":
    with gzip.open(PLAYED, "xt", encoding="utf-8") as out:
        for path in GAMES:
            counts = cardwright.load(path).player_counts
            for loaded in (cardwright.load(path, players=count) for count in sorted({counts[0], counts[-1]})):
                out.writelines(json.dumps(record_of(path, loaded, seed)) + "\n" for seed in range(5))
