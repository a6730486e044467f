import _thread
import pickle
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest

import cardwright
from cardwright.interpreter.runtime import engines
from cardwright.playtest import ledger, pace
from cardwright.playtest.batch import Batch, replay, run_batch, swings_by_kind
from cardwright.playtest.tally import SWING_SCALE, Leads, Ratio, Sums, Tally
from tests.playtest.lab.made_up import sums
from tests.playtest.small_games import table
from tests.support import edited, shared_game, source

SOMETIMES_BROKEN = """
    setting move-limit = 6
    track face: shared
    action walk "Walk"
        roll 1 die with 6 sides
        set face to 6 / (rolled - 1)
        if rolled is 6
            winner is me
    action spin "Spin"
        roll 1 die with 6 sides
        repeat until rolled is above 1
            set face to 0
"""


@pytest.mark.parametrize("name", ["cheat", "cuttle", "goofspiel", "mini-hanabi", "pig"])
def test_both_back_ends_give_one_tally(name):
    game = shared_game(name)
    for seats, games in (("random", 4), (["bot:3", *["random"] * (game.players - 1)], 1)):
        tallies = [run_batch(game, seats, games, -5, keep_games=True, prefer=each) for each in ("wasm", "python")]
        assert tallies[0] == tallies[1]
        assert tallies[0].games == games and not tallies[0].faults


@pytest.mark.parametrize(("seats", "games"), [("random", 1500), ("bot:20,random", 12)])
def test_a_tally_does_not_depend_on_how_the_games_are_shared_out(seats, games, monkeypatch):
    game = shared_game("cuttle")
    whole = run_batch(game, seats, games, 7, keep_games=True)
    assert whole == run_batch(game, seats, games, 7, jobs=3, keep_games=True)
    assert whole != run_batch(game, seats, games, 8, keep_games=True)
    parts = [run_batch(game, seats, games // 2, 7, first=first, keep_games=True) for first in (games // 2, 0)]
    assert whole.to_json() == sum(parts, Tally()).to_json()
    assert whole == Tally.from_json(whole.to_json()) == pickle.loads(pickle.dumps(whole))
    assert replace(whole, sampled=0, rules={}, leads={}, swings={}, results={}) == run_batch(
        game, seats, games, 7, detail=False
    )
    monkeypatch.setattr(pace, "_MOST_FUEL", 37)
    assert whole == run_batch(game, seats, games, 7, keep_games=True)


@pytest.mark.parametrize(("name", "seats"), [("cuttle", "random"), ("cuttle", "bot:10"), ("leduc-poker", "random")])
def test_the_counters_are_those_of_the_games_played_move_by_move(name, seats):
    game = shared_game(name)
    tally = run_batch(game, seats, 20, 2)
    possible, chosen, choices, states = Counter(), Counter(), [], []
    for index in range(20):
        played = replay(game, seats, 2, index)
        state = game.start(played.seed)
        choices.append(0)
        for move in played.moves:
            legal = state.legal_moves()
            choices[-1] += len(legal) > 1
            possible.update({each.rule for each in legal if each.verb not in ("resolve", "discard", "take")})
            chosen[move.rule] += move.verb not in ("resolve", "discard", "take")
            state.play(move)
        states.append(state)
    assert tally.wins == tuple(sum(seat in state.outcome.winners for state in states) for seat in range(2))
    assert tally.endings == Counter(state.outcome.reason for state in states)
    assert tally.lengths == Counter(len(state.history) for state in states)
    assert tally.length == sums([len(state.history) for state in states])
    assert tally.choices == sums(choices)
    assert tally.payoffs == tuple(map(sums, zip(*(state.outcome.scores or () for state in states), strict=True)))
    assert all((tally.rules[t].possible, tally.rules[t].chosen) == (possible[t], chosen[t]) for t in possible)
    assert all(tally.rules[title].fired == count for title, count in tally.endings.items())


def test_the_deal_is_the_same_whoever_plays_and_whatever_the_rules():
    variant = cardwright.load("cuttle", without=["Scuttle"])
    deals = [replay(game, seats, 4, 9).state for game, seats in ((shared_game("cuttle"), "random"), (variant, "bot:5"))]
    assert deals[0].opening_chance == deals[1].opening_chance
    rolling = table("""
        track sum: shared
        value payoff = sum
        action walk "Walk"
            pick steps: a number from 1 to 9
            roll 1 die with 6 sides
            set sum to sum * 6 + rolled
        ending "Home"
            when turn-number is 6
    """)
    assert run_batch(rolling, "random", 20, 1).payoffs == run_batch(rolling, "bot:5", 20, 1).payoffs


def test_random_seats_are_even_over_whole_moves():
    game = table("""
        action one "One"
            winner is me
        action many "Many"
            pick pair: 2 from Ace in deck
            loser is me
    """)
    assert run_batch(game, "random", 70_000, 1).wins[0] == pytest.approx(10_000, abs=400)


def test_rules_are_counted_by_what_they_do():
    game = table("""
        track score: each player
        action step "Step"
            pick size: a number from 1 to 2
            add 1 to my score
        action fly "Fly"
            only if my score is 99
        rule "Small steps"
            when size is 2 and turn-number is 1
            forbid step
        rule "No flying"
            forbid fly
        after step "Echo"
            when turn-number is 2
            add 5 to my score
        after step "Silence"
            when turn-number is 50
            add 5 to my score
        ending "Time"
            when turn-number is 4
            winner is everyone with highest score
    """)
    tally = run_batch(game, "random", 10, 1)
    counts = {title: (each.possible, each.fired, each.barred) for title, each in tally.rules.items()}
    assert counts["Step"] == (30, 30, 0) and tally.rules["Step"].taken == Ratio()
    assert counts["Fly"] == counts["No flying"] == counts["Silence"] == (0, 0, 0)
    assert counts["Small steps"] == (0, 0, 10) and counts["Echo"] == counts["Time"] == (0, 10, 0)
    assert tally.lead == ("highest score", Leads(Sums(10, 10, 10), decided=10, comebacks=10, confirmed=10))
    assert (tally.choices, tally.turns) == (Sums(10, 20, 40), Sums(10, 30, 90))


IDLE = {
    "Empty loop": "for each one in my hand\nadd 1 to life",
    "False test": "if life is 99\nadd 1 to life",
    "No passes": "repeat life - 99 times\nadd 1 to life",
    "Adds nothing": "add count of my hand to life",
    "Same value": "set mark to 0",
    "Moves nothing": "move my hand to deck",
    "There already": "move heap to heap",
    "Empty shuffle": "shuffle my hand",
    "Shows nothing": "reveal my hand to everyone",
    "Skips nobody": "skip (random of my hand)'s holder",
    "Nothing to choose": "choose 1 from my hand to drop",
    "Only a roll": "roll 1 die with 6 sides",
}
ACTIVE = {
    "Twice over": "repeat 2 times\nadd 1 to life",
    "Cuts": "move top of deck to heap",
    "Shuffles": "shuffle deck",
    "Asks": "choose 1 from deck to point\nadd 1 to life",
}


@pytest.mark.parametrize("seats", ["random", "bot:4"])
def test_a_rule_matters_once_for_each_run_that_changes_something(seats):
    text = 'zone heap: shared, face up\ntrack life: shared\ntrack mark: shared\naction pass "Pass"\n'
    for title, effect in (IDLE | ACTIVE).items():
        indent = "    " if title == "Asks" else "        "
        text += f'after pass "{title}"\n    ' + effect.replace("\n", f"\n{indent}") + "\n"
    game = table(text + 'ending "Time"\n    when turn-number is 4')
    rules = run_batch(game, seats, 5, 1).rules
    assert {title: rules[title].fired for title in IDLE | ACTIVE} == dict.fromkeys(IDLE, 0) | dict.fromkeys(ACTIVE, 15)
    assert {rule.title.text for rule in replay(game, seats, 1, 0).state.fired} & {*IDLE, *ACTIVE} == {*ACTIVE}


def test_the_lowest_score_leads_where_points_are_bad():
    assert run_batch(shared_game("hearts"), "random", 20, 1).lead[0] == "lowest score"


def test_a_question_that_only_the_counters_ask_cannot_fault_a_game():
    game = table("""
        track tries: each player
        value score = 10 / my tries
        action win "Win"
            winner is me
    """)
    assert run_batch(game, "bot:2", 5, 1).wins == (5, 0)


def test_a_planted_card_has_the_largest_swing():
    planted = """action surge "Surge"
        play 4H
        move card to scrap
        move Ten in deck to my points
    action pass "Pass"\n"""
    game = cardwright.load(source(edited("cuttle", ('action pass "Pass"\n', planted))))
    swings = swings_by_kind(game, run_batch(game, "bot:50", 150, 1))
    means = {key: each.total / each.count / SWING_SCALE for key, each in swings.items() if each.count >= 15}
    assert max(means, key=means.get) == ("Surge", "Four")


def test_a_card_that_is_played_only_in_a_won_game_has_no_swing():
    game = table("""
        setup "Deal"
            move KS to first-player's hand
        action boast "Boast"
            play KS
            winner is me
        action win "Win"
            winner is me
    """)
    boast = run_batch(game, "bot:5", 40, 1).swings["Boast"]["KS"]
    assert boast.count > 0 and boast.total == 0


@pytest.mark.parametrize("seats", ["random", "bot:2,random"])
def test_faults_are_counted_named_and_can_be_replayed(seats):
    game = table(SOMETIMES_BROKEN)
    tally = run_batch(game, seats, 30, 1, jobs=2, keep_games=True)
    assert {(fault.rule, fault.diagnostic.code) for fault in tally.faults.values()} == {
        ("Walk", "division"),
        ("Spin", "runaway"),
    }
    assert tally.won + tally.faulted + tally.unfinished == tally.games == 30 and tally.length.count == tally.won > 0
    assert tally == Tally.from_json(tally.to_json()) == run_batch(game, seats, 30, 1, keep_games=True)
    for fault in tally.faults.values():
        assert tally.results[fault.first_game].kind == "fault"
        assert replay(game, seats, 1, fault.first_game).fault.diagnostic == fault.diagnostic


def test_a_fault_in_the_setup_is_counted_in_every_game():
    game = table('track zero: shared\nsetup "Deal"\n    set zero to 1 / zero\naction pass "Pass"')
    (fault,) = run_batch(game, "bot", 50, 1, first=5).faults.values()
    assert (fault.rule, fault.count, fault.first_game) == ("Deal", 50, 5)
    assert replay(game, "bot", 1, 5).state is None


def test_endless_games_ties_and_shared_losses_are_told_apart():
    endless = run_batch(table('action pass "Pass"'), "random", 3, 1)
    assert (endless.unfinished, endless.decisions, endless.endings, endless.length) == (3, 15_000, {}, Sums())
    game = table('action tie "Tie"\n    winner is nobody\naction sink "Sink"\n    loser is everyone')
    tally = run_batch(game, "random", 40, 1)
    assert (tally.ties, tally.shared_losses) == (tally.endings["Tie"], tally.endings["Sink"])


def test_bots_give_up_a_search_that_can_find_nothing():
    tally = run_batch(table('setting move-limit = 50\naction pass "Pass"\naction wait "Wait"'), "bot", 1, 1)
    assert (tally.unfinished, tally.simulations) == (1, 50 * (2 + 8))


def test_bots_imagine_less_where_each_move_is_much_work():
    game = table("""
        setting move-limit = 4
        track count-up: shared
        action toil "Toil"
            pick size: a number from 1 to 2
            repeat 60000 times
                add size to count-up
    """)
    assert 4 <= run_batch(game, "bot:200", 1, 1).simulations < 4 * 50


def test_a_huge_state_is_played_by_one_python_engine(monkeypatch):
    expected = run_batch(shared_game("pig"), "random", 3, 1)
    monkeypatch.setattr(engines, "_MOST_BYTES", 100)
    monkeypatch.setattr("cardwright.playtest.batch._SHARED_BYTES", 100)
    monkeypatch.delattr(engines, "WasmEngine")
    monkeypatch.setattr(threading.Thread, "start", lambda self: pytest.fail("a thread was started"))
    assert run_batch(shared_game("pig"), "random", 3, 1, jobs=2) == expected


def test_bots_stop_thinking_in_a_game_that_drags_on():
    tally = run_batch(cardwright.load("pig", settings={"goal": 10**8}), "bot:20", 1, 1)
    assert tally.unfinished == 1 and 500 * 20 < tally.simulations < 1200 * 20


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_gives_the_games_that_finished(jobs):
    stop = threading.Event()
    tally = run_batch(
        shared_game("cuttle"), "random", 10**12, 1, jobs, progress=lambda n: n and _thread.interrupt_main(), stop=stop
    )
    assert stop.is_set() and 0 < tally.games == tally.won + tally.ties


def test_ctrl_c_never_leaves_a_game_half_counted(monkeypatch):
    def interrupted(column):
        _thread.interrupt_main()
        return sums(column)

    monkeypatch.setattr(ledger, "_sums", interrupted)
    tally = run_batch(shared_game("cuttle"), "random", 10**12, 1, detail=False)
    assert 0 < tally.games == tally.turns.count == tally.choices.count


def test_a_batch_can_be_advanced_a_slice_at_a_time():
    batch, seen = Batch(shared_game("cuttle"), "random", 300, 1), []
    while batch.advance():
        seen.append(batch.tally().games)
    assert seen == sorted(seen) and seen[0] < seen[-1] == batch.finished == 300
    assert batch.tally() == run_batch(shared_game("cuttle"), "random", 300, 1, jobs=2)


def test_a_batch_stops_in_the_middle_of_a_long_game():
    stop, polls = threading.Event(), iter(range(99))
    tally = run_batch(
        shared_game("hearts"), "bot:1000000", 1, 1, progress=lambda _: next(polls) > 3 and stop.set(), stop=stop
    )
    assert (tally.games, tally.simulations, tally.swings) == (0, 0, {})


@pytest.mark.parametrize(
    "wrong", [{"seats": "human,bot"}, {"seats": "bot,bot,bot"}, {"games": -1}, {"jobs": 0}, {"first": 2**62}]
)
def test_arguments_are_checked(wrong):
    with pytest.raises(ValueError):
        run_batch(shared_game("cuttle"), **{"seats": "random", "games": 1, "seed": 1} | wrong)


@pytest.mark.parametrize("text", ["", "[]", '{"wins": 3}', '{"colour": 1}', '{"length": {"size": 1}}'])
def test_other_json_is_no_tally(text):
    with pytest.raises(ValueError):
        Tally.from_json(text)


def test_threads_that_start_together_share_one_wasmtime():
    """With two, a module of one is refused by the other, and that thread plays its games as Python."""
    script = """
import time, wasmtime, cardwright
from concurrent.futures import ThreadPoolExecutor
from cardwright.interpreter.runtime.engines import fallback_notice
made, make = [], wasmtime.Engine.__init__
wasmtime.Engine.__init__ = lambda *args: (made.append(1), time.sleep(0.2), make(*args))[-1]
print(list(ThreadPoolExecutor(4).map(lambda _: fallback_notice(), range(4))), len(made))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[None, None, None, None] 1"
