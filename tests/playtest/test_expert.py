"""Learning is cut short here (see conftest.py). `python -m bench.strength` measures how well the expert plays."""

import random
from dataclasses import replace
from functools import cache

import pytest

import cardwright
from cardwright import Bot, Expert, Learning, Lesson
from cardwright.dsl.source import bundled_games
from cardwright.playtest import lessons
from cardwright.playtest.batch import Batch, replay, run_batch
from cardwright.playtest.pace import Pace
from tests.playtest.small_games import table
from tests.support import shared_game

# The coin that is laid first is paid for only after more moves than a bot imagines.
PATIENCE = """
    track seed-money, cash, waited: each player
    action invest "Invest"
        only if turn-number is at most 2
        set my seed-money to 1
    action spend "Spend"
        only if turn-number is at most 2
        add 1 to my cash
    action wait "Wait"
        only if turn-number is above 2
        if turn-number is above 130
            add 5 * seed-money to my cash
    ending "Time"
        when turn-number is above 132
        winner is everyone with highest cash
"""


@cache
def lesson_for(name):
    """One to play by, however little it is worth."""
    return replace(Learning(shared_game(name)).finish(), helps=True)


@pytest.fixture
def no_lessons(monkeypatch, tmp_path):
    monkeypatch.setattr(lessons, "_remembered", {})
    monkeypatch.setattr(lessons, "cache_folder", lambda: tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ["cuttle", "hearts", "market-town", "mini-hanabi", "cheat", "euchre", "holdem"])
def test_an_expert_cannot_cheat_and_its_moves_are_legal(name):
    state, generator = shared_game(name).start(3), random.Random(3)
    for step in range(40):
        if state.player is None:
            break
        if step < 6 or step % 5 == 0:
            expert = Expert(30, seed=step, lesson=lesson_for(name))
            estimates = expert.estimates(state)
            assert expert.estimates(state.resample(state.player, step)) == estimates
            assert expert.move(state.resample(state.player, step + 1)) == expert.move(state) == estimates[0].move
            assert all(state.why(each.move) is None and 0 <= each.chance <= 1 for each in estimates)
            assert 0 < sum(each.visits for each in estimates) <= 30
        state.play(state.random_move(generator))


def test_an_expert_takes_a_win():
    position = {"hand": [["10H", "3C", "6D"], ["9S", "4H"]], "points": [["10C", "AD"], ["10S", "8D"]]}
    best = Expert(seed=1, lesson=lesson_for("cuttle")).estimates(shared_game("cuttle").start(position=position))[0]
    assert (best.move, best.chance) == ("points 10H", 1)


def test_an_expert_learns_what_pays_beyond_a_bots_horizon():
    game = table(PATIENCE)
    lesson = Learning(game, work=2_000_000, cache=False).finish()
    assert lesson.helps and lesson.notice is None
    assert run_batch(game, "expert:20,bot:20", 5, seed=1, detail=False, lesson=lesson).wins == (5, 0)


def test_an_expert_does_not_leave_a_win_that_it_can_see():
    position = {"hand": [["10H", "8H"], ["9S"]], "points": [[], ["10S", "9D"]], "royals": [["8C"], []]}
    for seed in range(3):
        expert = Expert(seed=seed, lesson=lesson_for("cuttle"))
        assert expert.move(shared_game("cuttle").start(position=position)) == "scuttle 10H 9D"


def test_one_bad_throw_does_not_put_an_expert_off_rolling():
    state = shared_game("pig").start(1, position={"score": [17, 25]})
    state.play("roll", chance=["2"])
    for seed in range(12):
        assert min(each.visits for each in Expert(seed=seed, lesson=lesson_for("pig")).estimates(state)) > 10


def test_in_a_short_hand_moves_are_compared_on_the_same_deals():
    state = shared_game("cribbage").start(3)
    for move in ("crib 3D AS", "crib 2C 3H"):
        state.play(move)
    for seed in range(4):
        estimates = Expert(40, seed=seed, lesson=lesson_for("cribbage")).estimates(state)
        assert [each.visits for each in estimates] == [10] * 4
    state.play("play QD")
    state.play("play 5D")
    assert Expert(40, seed=1, lesson=lesson_for("cribbage")).move(state) == "play 5S"


def test_where_learning_does_not_help_it_plays_as_the_bot_does_and_says_so():
    game = table("""
        action win "Win"
            winner is me
        action lose "Lose"
            loser is me
    """)
    assert "plays as the bot" in Expert().learn(game).notice
    assert Expert(seed=4).estimates(game.start(1)) == Bot(seed=4).estimates(game.start(1))
    assert run_batch(game, "expert", 5, seed=1) == run_batch(game, "bot", 5, seed=1)


def test_a_lesson_depends_on_its_seed_but_not_on_the_back_end_or_the_slices(monkeypatch):
    def learn(seed=0, prefer="wasm"):
        return Learning(shared_game("cuttle"), seed, 30_000, cache=False, prefer=prefer).finish()

    first = learn()
    assert first == learn(prefer="python") and first.numbers != learn(1).numbers
    monkeypatch.setattr(Pace, "call", lambda _, engine, function, *args: engine.call(function, 7, *args))
    assert learn() == first


def test_batches_agree_for_any_jobs_and_back_end_and_with_their_replays():
    game, lesson, seats = shared_game("cuttle"), lesson_for("cuttle"), "expert:12,bot:5"
    tally = run_batch(game, seats, 4, 1, detail=False, keep_games=True, lesson=lesson)
    assert tally == run_batch(game, seats, 4, 1, 2, detail=False, keep_games=True, lesson=lesson)
    assert tally == run_batch(game, seats, 4, 1, detail=False, keep_games=True, lesson=lesson, prefer="python")
    assert tally != run_batch(game, "bot:12,bot:5", 4, 1, detail=False, keep_games=True)
    for index, result in tally.results.items():
        again = replay(game, seats, 1, index, lesson=lesson)
        assert (len(again.moves), again.state.outcome.winners) == (result.length, result.winners)


def test_a_batch_learns_in_slices_and_only_once(no_lessons):
    batch, shares = Batch(shared_game("cuttle"), "expert:5", 1, seed=1, learning_seed=3), []
    while batch.advance():
        shares += [batch.learning.progress] if batch.learning else []
    assert len(shares) > 3 and shares == sorted(shares) and batch.finished == 1 and batch.lesson.seed == 3
    again = Batch(shared_game("cuttle"), "expert:5", 1, seed=1, learning_seed=3)
    assert (again.learning, again.lesson) == (None, batch.lesson)


def test_the_cache_gives_the_same_lesson_and_a_damaged_one_is_learnt_again(no_lessons):
    lesson = Learning(shared_game("cuttle"), work=50_000).finish()
    (path,) = no_lessons.iterdir()
    whole = path.read_text()
    lessons._remembered.clear()
    assert Learning(shared_game("cuttle"), work=50_000).lesson == lesson
    for damaged in (whole[:999], whole.replace('"games": ', '"games": 1'), "[]", '{"check": 1}', "\udcff"):
        lessons._remembered.clear()
        path.write_text(damaged, errors="surrogateescape")
        learning = Learning(shared_game("cuttle"), work=50_000)
        assert learning.lesson is None and learning.finish() == lesson and path.read_text() == whole


def test_a_lesson_outlives_comments_and_wording_but_not_a_change_of_rules(tmp_path):
    text, path = bundled_games()["cuttle"].read_text(), tmp_path / "mine.rules"
    path.write_text("# Mine\n" + text.replace("Draw a card.", "Take a card."))
    lesson = Lesson.from_json(lesson_for("cuttle").to_json())
    assert lesson == lesson_for("cuttle") and lesson.fits(cardwright.load(path))
    changed = cardwright.load("cuttle", settings={"hand-limit": 7})
    with pytest.raises(ValueError, match="other rules"):
        run_batch(changed, "expert", 1, 1, lesson=lesson)
    with pytest.raises(ValueError, match="other rules"):
        Expert(lesson=lesson).move(changed.start(1))


def test_rules_and_values_that_fail_do_not_stop_learning():
    game = table("""
        track zero: shared
        value ratio = 1 / zero
        action trip "Trip"
            set zero to ratio
        action wait "Wait"
        action win "Win"
            only if turn-number is above 2
            winner is me
    """)
    lesson = replace(Learning(game, work=100_000).finish(), helps=True)
    state = game.start(1)
    state.play("wait")
    state.play("wait")
    assert lesson.games > 0 and Expert(seed=1, lesson=lesson).move(state) == "win"


def test_learning_ends_in_a_game_that_does_not():
    game = table("""
        action wait "Wait"
        action dawdle "Dawdle"
    """)
    assert not Learning(game).finish().helps


@pytest.mark.parametrize("work", [0, -1, 1.5, 10**13])
def test_a_senseless_amount_of_work_is_refused(work):
    with pytest.raises(ValueError, match="whole number"):
        Learning(shared_game("pig"), work=work)
