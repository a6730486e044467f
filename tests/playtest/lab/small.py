"""A game small enough to compile and play many times over, and shorthands for the lab."""

import textwrap
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source, find
from cardwright.playtest import learning, lessons
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.runs.orders import Order, Version
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.seats import parse_seats
from cardwright.playtest.slices import finish

RACE = """\
language 1
game "Race"
    players 2
cards standard deck
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone table: each player, face up
value score = total of my table's rank
setting first-hand = 3
setting goal = 30
setting move-limit = 80
setup "Deal"
    shuffle deck
    move top first-hand of deck to first-player's hand
    move top 3 of deck to dealer's hand
block take turns
    turn "Turn"
        take an action
    rule "Own hand"
        show my hand to me
block race
    action lay "Lay"
        play cards
        move card to my table
    action draw "Draw"
        only if any cards in deck
        move top of deck to my hand
    action wait "Wait"
    ending "Goal"
        when score is at least goal
        winner is me
"""


@cache
def version(game, without=(), **settings):
    """A bundled game, a path or a whole file's text."""
    source = Source("race.rules", game) if "\n" in str(game) else find(game)
    return Version.open(source, Variant.of(None, {k.replace("_", "-"): v for k, v in settings.items()}, without))


def race_with(rules):
    return RACE + textwrap.indent(textwrap.dedent(rules), "    ")


def order(game, seats="random", games=200, seed=0, **asked):
    opened = version(game, **asked)
    return Order(opened, parse_seats(seats, opened.game.players), games, seed, keep_games=True)


def played(game, seats="random", games=200, ladder=False, **asked):
    return finish(playtest(order(game, seats, games, **asked), Local(), Watcher(), with_ladder=ladder, pilot=True))


@contextmanager
def lessons_that(help):
    """From an empty cache. Whether so short a lesson really helps is a matter of luck."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lessons, "_remembered", {})
        patch.setattr(lessons, "cache_folder", lambda: None)
        patch.setattr(learning, "Lesson", lambda *parts: replace(lessons.Lesson(*parts), helps=help))
        yield


def said(report, topic):
    return " ".join(finding.text for finding in report.findings if finding.topic == topic)


class Counting(Watcher):
    """Counts the games, and sets `stop` after so many."""

    def __init__(self, stop=None, after=None):
        self.played, self.stop, self.after = 0, stop, after

    def advance(self, games):
        self.played += games
        if self.stop and self.played >= self.after:
            self.stop.set()
