"""Every bundled game, played to its end through the protocol."""

import random
import re
from itertools import islice

import pytest

from cardwright.dsl.source import bundled_games
from cardwright.interpreter.events import as_json
from cardwright.workbench.table.drawn.voice import Voice
from tests.studio.protocol.tables import PERSON, RANDOM, Player
from tests.studio.support import copy_of

SHORTER = {"cribbage": "goal = 21", "gin-rummy": "void-limit = 1", "holdem": "hands = 2"}
MOVES_TRIED = 12  # of the legal ones, at one decision
DECISIONS_STUDIED = 10  # the rest of a long game is only played


def assert_nothing_hidden_is_told(player):
    """A card may be named if the viewer can place it, or has seen it in what happened or in the moves on offer."""
    state, viewer = player.match.state, player.match.viewer
    view, voice = state.view(viewer), Voice(player.match)
    said = set(re.findall(r"[\w♣♦♥♠-]+", repr(player.shown["log"])))
    heard = repr([[pile.cards for pile in view.piles], list(map(as_json, view.events))])
    for word in set(state.game.cards) - set(re.findall(r"[\w-]+", heard)):
        assert not re.search(rf'["/]{re.escape(word)}["#]', player.text), word
        assert voice.card(word) not in said, word


def study(player, generator):
    state = player.match.state
    legal = list(islice(state.legal_moves(), 2000))
    for move in generator.sample(legal, min(len(legal), MOVES_TRIED)):
        assert player.reaches(move), move
    for words in (each["words"] for each in player.shown["picking"]["barred"]):
        (bar,) = player.ask("why", words=words)
        assert bar["place"] and bar["rule"]
    starts = generator.choice([[], *(each["starts"] for each in player.step["lit"].values())])
    spots = [piece["spot"] for pile in player.piles() for piece in pile["pieces"] if piece["spot"]]
    for spot in [*generator.sample(spots, min(3, len(spots))), "player 0"]:
        assert all(
            bar["reason"] and "@" not in bar["reason"] for bar in player.ask("why_not", starts=starts, spot=spot)
        )


@pytest.mark.parametrize("game", bundled_games())
@pytest.mark.long
def test_a_whole_game_by_clicks(game):
    project, generator = copy_of(game), random.Random(game)
    if game == "hearts":  # one deal is enough
        project["files"][project["main"]] = re.sub(r"(setting \S+ =) 100\b", r"\1 5", project["files"][project["main"]])
    if setting := SHORTER.get(game):
        name, files = setting.split()[0], project["files"]
        files[project["main"]] = re.sub(rf"setting {name} = \d+", f"setting {setting}", files[project["main"]])
    player = Player(project)
    player.sit(
        player.call(
            "start", project=project, seed="3", chairs=[PERSON, *[RANDOM] * (len(player.seating["chairs"]) - 1)]
        )
    )
    decisions = 0
    while (stage := player.shown["stage"]) != "over":
        assert_nothing_hidden_is_told(player)
        if stage == "automatic":
            player.do("advance", hurry=decisions > DECISIONS_STUDIED)
            continue
        assert stage == "asking"
        decisions += 1
        if decisions <= DECISIONS_STUDIED or decisions % 10 == 0:
            study(player, generator)
        player.click_at_random(generator)
    assert player.match.state.outcome
    assert len(player.ask("log")) > player.shown["moves"]
