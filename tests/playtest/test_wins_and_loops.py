"""Both bots take a win that cannot be answered, and leave a loop that gains nothing."""

from dataclasses import replace
from functools import cache

import pytest

import cardwright
from cardwright import Bot, Expert, Learning, run_batch
from tests.playtest.small_games import table
from tests.support import shared_game, source

STALLING = """
    language 1
    game "Optional loop"
        players 2
    track score: each player
    track stopped: shared
    setup "Start"
        set seat 1's score to 3
    use take turns
    use most points
        value finished = turn-number is above 2 and stopped is 2
    block table
        action again "Go round again"
            give me an extra turn
        action stop "Stop"
            add 1 to stopped
"""

# `mode` is set by the position, so that one compiled game holds every kind of loop.
LOOPS = """
    track mode, lamp, fidgets: shared
    track score: each player
    action wait "Wait"
        only if mode is 1
        give me an extra turn
    action flip "Flip"
        only if mode is 2
        set lamp to (lamp + 1) mod 3
        give me an extra turn
    action lay "Lay"
        only if mode is 3
        play cards
        move card to pile
        give me an extra turn
    action take "Take back"
        pick taken: pile
        move taken to my hand
        give me an extra turn
    action fidget "Fidget"
        only if mode is 4
        add 1 to fidgets
        shuffle deck
        give me an extra turn
    action pass "Pass"
        only if mode is 5
    action sulk "Sulk"
        only if mode is 6
        give me an extra turn
    action crank "Crank"
        only if mode is 7
        set lamp to (lamp + 1) mod 3
        give me an extra turn
    action stop "Stop"
        if mode is 7 and lamp is 2
            winner is nobody
        winner is everyone with highest score
    ending "Stalemate"
        when last 30 moves are sulk
        winner is nobody
"""

LOCKS = """
    track mode, opened: shared
    action dial "Dial"
        only if mode is 1
        pick first: a number from 1 to 60
        pick second: a number from 1 to 60
        if first is 41 and second is 17
            winner is me
    action lay "Lay"
        only if mode is 2
        play 4 from cards
        only if total of played's rank is above 20
        if played is 3C plus 7C plus 9C plus QC
            winner is me
    action key "Key"
        only if mode is 3
        pick tried: a number from 1 to 12
        if tried is 2 * opened + 3
            add 1 to opened
            give me an extra turn
        otherwise
            set opened to 0
        if opened is 4
            winner is me
    action guess "Guess"
        only if mode is 4
        pick named: a number from 1 to 13
        if named is total of (top of deck)'s rank
            winner is me
        loser is me
    action settle "Settle"
        only if mode is 4
        winner is nobody
    ending "Time"
        when turn-number is above 9
        winner is nobody
"""


@cache
def small(rules):
    return cardwright.load(source(rules)) if "language" in rules else table(rules)


@cache
def lesson_for(game):
    return replace(Learning(game, work=100_000).finish(), helps=True)


@pytest.fixture(params=["bot", "expert"])
def player(request):
    def make(game, simulations, seed):
        return Bot(simulations, seed) if request.param == "bot" else Expert(simulations, seed, lesson=lesson_for(game))

    return make


def played_out(player, state, most):
    """One player, with one seed, in every seat."""
    moves = []
    while state.player is not None and len(moves) < most:
        moves.append(player.move(state))
        state.play(moves[-1])
    return moves


def test_the_jack_that_wins_for_a_partner_is_always_found(player):
    game = shared_game("cuttle-partners")
    position = {
        "hand": [["JD", "Black-Joker"], ["9S", "3C"], ["4D"], ["9H", "3D"]],
        "points": [[], ["5H"], ["9D", "10S"], ["4C"]],
        "royals": [[], ["KH"], [], []],
        "deck": ["2C", "2D", "3H", "4H", "AS"],
    }
    for seed in range(40):
        state = game.start(position=position)
        best = player(game, 200 if seed < 30 else 1, seed).estimates(state)[0]
        state.play(best.move)
        assert (best.move.verb, best.chance, state.outcome.winners) == ("jack", 1, (0, 2))


def test_a_win_may_pass_through_answers_that_nobody_can_have(player):
    game = shared_game("cuttle")
    position = {
        "hand": [["6C", "AD", "QD", "5C"], ["9S", "3C"]],
        "points": [["10C", "4D"], ["9H"]],
        "jacks": {"9H": ["JS"]},
        "scrap": ["2C", "2D", "2H", "2S"],
    }
    for seed in range(10):
        assert player(game, 2, seed).move(game.start(position=position)) == "one-off 6C"


@pytest.mark.parametrize(
    ("mode", "moves"), [(1, ["dial 41 17"]), (2, ["lay 3C 7C 9C QC"]), (3, ["key 3", "key 5", "key 7", "key 9"])]
)
def test_a_win_is_found_among_more_moves_than_simulations(player, mode, moves):
    game, clubs = small(LOCKS), [f"{rank}C" for rank in (*range(2, 11), *"JQKA")]
    for seed in range(3):
        state = game.start(seed, position={"mode": mode, "hand": [clubs, []]})
        assert played_out(player(game, 5, seed), state, 9) == moves


def test_a_turn_of_several_attacks_is_played_through_to_the_win(player):
    game = shared_game("skirmish")
    position = {
        "board": [["Hedge-Knight", "Hill-Giant", "Wolf"], ["Rat", "Drum-Major"]],
        "deck": ["Rat-King", "Den-Mother", "Slinger", "Forage"],
        "life": [20, 12],
    }
    for seed in range(5):
        state = game.start(seed, position=position)
        assert len(played_out(player(game, 20, seed), state, 3)) == 3 and state.outcome.winners == (0,)


def test_a_win_that_needs_a_lucky_guess_is_not_taken_for_sure(player):
    game = small(LOCKS)
    for seed in range(5):
        state = game.start(seed, position={"mode": 4})
        assert player(game, 400, seed).move(state) == "settle"


def test_the_best_sure_payoff_is_taken(player):
    game = small("""
        track score, step: each player
        value payoff = score - opponent's score
        action climb "Climb"
            pick rung: a number from 1 to 30
            only if step is 0
            set my step to rung
            give me an extra turn
        action cash "Cash in"
            set my score to 1
            if step is 23
                set my score to 9
            winner is me
    """)
    for seed in range(3):
        assert played_out(player(game, 3, seed), game.start(seed), 9) == ["climb 23", "cash"]


def test_a_losing_player_stops(player):
    game = small(STALLING)
    assert {player(game, 200, seed).move(game.start(1)) for seed in range(30)} == {"stop"}


@pytest.mark.parametrize("score", [[0, 1], [0, 0], [1, 0]])
@pytest.mark.parametrize("mode", [1, 2, 3, 4, 5])
def test_a_loop_that_gains_nothing_is_left_at_once(player, mode, score):
    game = small(LOOPS)
    for seed, simulations in enumerate((1, 20, 200, 200)):
        state = game.start(seed, position={"mode": mode, "score": score, "hand": [["2C", "3C"], []]})
        moves = played_out(player(game, simulations, seed), state, 9)
        assert moves == ["stop"] or (mode == 5 and moves == ["pass", "stop"] and score[0] <= score[1])


@pytest.mark.parametrize(("mode", "moves"), [(6, ["sulk"] * 3), (7, ["crank", "crank", "stop"])])
def test_a_loop_is_kept_up_for_the_sake_of_a_draw(player, mode, moves):
    game = small(LOOPS)
    for seed in range(3):
        state = game.start(seed, position={"mode": mode, "score": [0, 1]})
        played = played_out(player(game, 200, seed), state, 40)
        assert (played[:3], state.outcome.winners) == (moves, ())


def test_both_back_ends_agree_on_wins_and_loops():
    for game in (small(STALLING), shared_game("courtiers")):
        tally = run_batch(game, "bot:3", 2, seed=1, detail=False, keep_games=True)
        assert tally == run_batch(game, "bot:3", 2, seed=1, detail=False, keep_games=True, prefer="python")
        assert all(result.winners for result in tally.results.values())
