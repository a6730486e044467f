"""Saves of release 1.0 replay under its timing, and go on under today's."""

import json

import pytest

import cardwright
from cardwright.playtest.review import review
from cardwright.playtest.seats import Seat
from cardwright.workbench.table.match import Match
from cardwright.workbench.table.reload import replay_under
from tests.support import DATA

SAVES = DATA / "saves" / "timing-1.0"
ENDS = json.loads((SAVES / "ends.json").read_text())


def restored(name):
    return cardwright.restore((SAVES / f"{name}.json").read_text())


def facts(state):
    seats, outcome = range(state.game.players), state.outcome
    return {
        "history": [[played.seat, played.move] for played in state.record],
        "player": state.player,
        "legal": list(state.legal_moves()),
        "scores": [state.value("score", seat) for seat in seats],
        "hands": [state.cards("hand", seat) for seat in seats] if state.game.cards else None,
        "winners": outcome and list(outcome.winners),
        "losers": outcome and list(outcome.losers),
    }


def reloaded(state):
    replay = replay_under(state.game, Match(state, (Seat("human"),) * state.game.players, None))
    assert replay.stop is None and not replay.new_chance
    return replay.state


@pytest.mark.parametrize("name", ENDS)
def test_it_opens_as_it_was_and_stays_so_when_saved_and_reloaded(name):
    state = restored(name)
    assert facts(state) == facts(cardwright.restore(state.save())) == facts(reloaded(state)) == ENDS[name]


def test_it_goes_on_under_the_new_timing():
    state = restored("out-is-asked")
    state.play("gamble")
    state.play("wait")
    state.play("wait")
    assert [played.seat for played in state.record] == [0, 1, 2, 0, 1, 2, 0] and state.outcome.winners == (0,)
    assert json.loads(state.save())["old_steps"] == 5
    assert facts(cardwright.restore(state.save())) == facts(reloaded(state)) == facts(state)
    assert len(review(state).plays) == 7


def test_a_loop_that_had_an_out_player_in_it_lets_them_go():
    state = restored("out-in-a-loop")
    state.play("gamble")
    assert state.player == 3 and facts(cardwright.restore(state.save())) == facts(state)


def test_a_choice_made_at_once_by_an_out_player_stands_and_is_their_last():
    state = restored("out-at-once")
    state.play("wait")
    state.play("wait")
    assert state.value("score", 0) == 2 and state.player == 1


@pytest.mark.parametrize(("name", "player", "losers"), [("out-is-asked", 2, None), ("both-fell", None, [0, 1])])
def test_a_move_that_is_taken_back_is_made_again_under_the_new_timing(name, player, losers):
    state = restored(name)
    state.play(str(state.undo()))
    assert (state.player, facts(state)["losers"]) == (player, losers)
    assert facts(cardwright.restore(state.save())) == facts(state)


def test_a_new_save_is_marked_in_the_same_format():
    state = restored("out-is-asked").game.start(7)
    for move in ("gamble", "wait", "gamble", "wait"):
        state.play(move)
    saved = json.loads(state.save())
    assert (saved["cardwright_save"], saved["old_steps"]) == (1, 0)
    assert cardwright.restore(state.save()).player == state.player == 2
    for marker in (-1, "all", True):
        with pytest.raises(cardwright.SaveError, match="old_steps"):
            cardwright.restore(json.dumps(saved | {"old_steps": marker}))
