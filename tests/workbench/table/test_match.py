"""Turn-taking, with no front end."""

import subprocess
import sys

import pytest

import cardwright
from cardwright.playtest.bots import Bot
from cardwright.playtest.seats import Seat
from cardwright.workbench.errors import BadSeats, Refusal
from cardwright.workbench.table import match as turn_taking
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.reload import Stop, carry_on, replay_under
from cardwright.workbench.table.start import new_match, read_seats
from tests.support import edited, shared_game, source

WHOLE_MATCH = """
import sys
from pathlib import Path

from cardwright.dsl.load import Variant
from cardwright.interpreter.narration import logged
from cardwright.workbench import import_design, validate
from cardwright.workbench.table import layout, lookup, reload, start
from cardwright.workbench.table.menu import Menu
from cardwright.workbench.table.parse_move import Begun, meaning
from cardwright.workbench.table.question import question

game = start.open_for("cuttle", Variant(), "human,bot:10")
match, told = start.new_match(game, start.read_seats("human,bot:10", 2), 1, "cuttle"), []
while not match.over:
    if match.is_automatic:
        match.play(match.automatic_move())
        continue
    told += match.news()
    menu = Menu(match.state, match.names)
    question(menu, match.view())
    assert layout.lay_out(game, match.names, match.view(), match.seats).players[0].is_viewer
    while isinstance(meant := meaning(menu, str(len(menu.entries))), Begun):
        menu = menu.at(meant.start)
    match.play(meant.move)
assert (*told, *match.news()) == logged(match.view().events) and match.moves == len(match.state.history) > 4
Path("game.json").write_text(match.save(), encoding="utf-8")
resumed = start.resume(Path("game.json"))
reload.carry_on(resumed, reload.reread(resumed))
assert resumed.state.outcome == match.state.outcome and match.state.outcome is not None
assert resumed.undo().seat == 0 and resumed.hints().best_first[0].move in resumed.state.legal_moves()
print([name for name in ("cardwright.cli", "rich", "typer", "prompt_toolkit") if name in sys.modules])
"""


def seated(position, *seats):
    return Match(shared_game("cuttle").start(position=position), tuple(map(Seat, seats)), None)


def advance(match):
    while match.is_automatic:
        match.play(match.automatic_move())


def test_a_whole_match_needs_nothing_of_the_terminal(tmp_path):
    done = subprocess.run([sys.executable, "-c", WHOLE_MATCH], capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("[]\n", "")


@pytest.mark.parametrize(("other", "asked"), [("random", False), ("human", True)])
def test_a_forced_answer_is_skipped_against_a_bot_and_undo_passes_over_it(other, asked):
    match = seated({"hand": [["7H", "8H"], ["AS"]], "deck": ["3H", "4H", "5H"]}, "human", other)
    for move in ("points 7H", "one-off AS"):
        match.play(move)
    advance(match)
    assert match.state.history[2:] == ([] if asked else ["resolve"])
    assert match.undo().move == ("one-off AS" if asked else "points 7H")


def test_a_bot_searches_even_when_it_has_no_answer(monkeypatch):
    searches = []

    class Watched(Bot):
        def estimates(self, state):
            searches.append(list(state.legal_moves()))
            return super().estimates(state)

    monkeypatch.setattr(turn_taking, "Bot", Watched)
    match = seated({"hand": [["AH"], ["7S"]], "deck": ["3H", "4H"]}, "human", "bot")
    match.play("one-off AH")
    advance(match)
    assert searches[0] == ["resolve"]


def test_among_several_people_a_side_is_shown_only_once_it_is_handed_over():
    match = new_match(shared_game("cuttle"), read_seats("human", 2), 1)
    assert match.viewer is None
    match.hand_over()
    match.play("draw")
    assert match.view().seat == 0
    match.hand_over()
    match.concede()
    assert (match.conceded, match.over) == (1, True)
    with pytest.raises(Refusal, match="over already"):
        match.concede()
    with pytest.raises(BadSeats):
        read_seats("human,bot,bot", 2)


def test_new_rules_change_nothing_until_the_match_carries_on():
    match = new_match(shared_game("cuttle"), read_seats("human", 2), 1)
    for move in ("draw", "draw", "royal KD"):
        match.play(move)
    no_kings = edited("cuttle", ("        play King\n", "        play King\n        only if score is above 10\n"))
    replay = replay_under(cardwright.load(source(no_kings)), match)
    assert replay.stop == Stop(3, 0, "royal KD", replay.state.why("royal KD")) and match.moves == 3
    carry_on(match, replay)
    assert (match.moves, match.state.history) == (2, ["draw", "draw"])
