"""Python objects in the seats of a batch."""

import random
import threading
from collections import Counter

import pytest

import cardwright
from cardwright.playtest.batch import replay, run_batch
from tests.playtest.small_games import table
from tests.support import shared_game


def anyhow(view, moves):
    return random.Random(view.to_json()).choice(moves)


class Recorder:
    def __init__(self):
        self.asked, self.threads = [], set()

    def choose(self, view, moves):
        self.asked.append((view, moves))
        self.threads.add(threading.current_thread())
        return str(anyhow(view, moves)).upper()


@pytest.mark.parametrize(
    ("name", "others"), [("cuttle", ["bot:3"]), ("goofspiel", ["random"]), ("cheat", ["random,bot:2"]), ("pig", [])]
)
def test_a_chooser_is_shown_its_view_and_its_games_are_counted_as_they_replay(name, others):
    game, recorder = shared_game(name, players=3 if name == "cheat" else 2), Recorder()
    tally = run_batch(game, [*others, recorder], 2, 5, jobs=2, first=3, keep_games=True)
    expected, chosen = [], Counter()
    for index in (3, 4):
        played = replay(game, [*others, anyhow], 5, index)
        state = game.start(played.seed)
        for move in played.moves:
            if state.player == game.players - 1 or not others:
                expected.append((state.view(state.player), len(state.legal_moves())))
            chosen[move.rule] += 1
            state.play(move)
        assert (tally.results[index].winners, tally.results[index].length) == (state.outcome.winners, len(played.moves))
    assert [(view, len(moves)) for view, moves in recorder.asked] == expected
    assert recorder.threads == {threading.current_thread()}
    assert 0 < sum(each.chosen for each in tally.rules.values()) <= chosen.total()


def test_a_chooser_gets_the_deals_of_any_other_seat_on_either_back_end():
    game = shared_game("cuttle")
    assert replay(game, anyhow, 4, 9).state.opening_chance == replay(game, "random", 4, 9).state.opening_chance
    assert run_batch(game, anyhow, 2, 1) == run_batch(game, Recorder(), 2, 1, prefer="python")


def test_a_long_list_of_moves_is_lazy_and_does_not_hold_the_state():
    game, recorder = table('action lay "Lay"\n    pick five: 5 from deck\n    winner is me'), Recorder()
    assert run_batch(game, recorder, 1, 1).wins == (1, 0)
    [(_, moves)] = recorder.asked
    assert len(moves) == 2_598_960 and moves[-1] in moves and moves[:1] == (next(iter(moves)),)
    assert all(isinstance(each, int) or type(each).__name__ == "function" for each in vars(moves).values())


@pytest.mark.parametrize(("answer", "said"), [("fly", "fly"), (None, "a move is text"), (0, "a move is text")])
def test_an_illegal_answer_is_explained(answer, said):
    for play in (lambda *seats: run_batch(*seats, 1, 1, first=7), lambda *seats: replay(*seats, 1, 7)):
        with pytest.raises(cardwright.IllegalMove, match=f"seat 0 chose {answer!r} as move 1 of game 7: .*{said}"):
            play(shared_game("pig"), [lambda view, moves: answer, "random"])


@pytest.mark.parametrize("seats", [Recorder, [Recorder, "bot"], [anyhow] * 3, [object(), "bot"], [anyhow, "human"], []])
def test_what_is_no_table_is_refused(seats):
    with pytest.raises(ValueError):
        run_batch(shared_game("pig"), seats, 1, 1)


def test_a_rule_that_fails_ends_only_its_game():
    game = table("""
        track face: shared
        action walk "Walk"
            roll 1 die with 3 sides
            set face to 6 / (rolled - 1)
            if rolled is 3
                winner is me
    """)
    tally = run_batch(game, anyhow, 30, 1)
    assert 0 < tally.faulted < 30 and tally == run_batch(game, "random", 30, 1)


def test_ctrl_c_while_a_chooser_thinks_keeps_the_finished_games():
    answers = iter(["win"] * 3)

    def tiring(view, moves):
        if (answer := next(answers, None)) is None:
            raise KeyboardInterrupt
        return answer

    assert run_batch(table('action win "Win"\n    winner is me'), tiring, 9, 1).wins == (3, 0)
