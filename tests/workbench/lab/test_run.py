from dataclasses import replace

from cardwright.workbench.lab.run import Run
from tests.playtest.lab.small import RACE, lessons_that, order, played


def watched(run):
    seen = [run.tracker.progress()]
    while run.report is None:
        run.proceed(0)
        seen.append(run.tracker.progress())
    return seen


def test_a_run_in_slices_is_the_whole_playtest_and_its_progress_only_grows():
    run = Run(order(RACE, "bot:5", 30))
    seen = watched(run)
    assert run.report == played(RACE, "bot:5", 30, ladder=True)
    assert list(dict.fromkeys((each.stage, each.planned) for each in seen)) == [
        ("preparing", 30),
        ("games", 30),
        ("ladder", 90),
    ]
    shares = [each.share for each in seen]
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)


def test_experts_add_two_steps_and_first_results_come_in_the_first():
    run, firsts = Run(order("pig", "bot:5", 30, goal=15), experts="always"), set()
    with lessons_that(help=True):
        while run.report is None:
            run.proceed(0)
            now = run.tracker.progress()
            firsts.add((now.step, now.steps, now.stage, run.tracker.first is not None))
    assert firsts >= {(1, 3, "ladder", True), (2, 3, "learning", True), (3, 3, "experts", True)}
    assert run.tracker.progress().share == 1 and run.tracker.first.games == 30


def test_a_comparison_between_experts_counts_its_lessons():
    base = order("pig", "expert:5", 5, goal=15)
    with lessons_that(help=True):
        seen = watched(Run(replace(base, seed=1), (("a", "b"), base)))
    assert {(each.played, each.planned) for each in seen if each.stage == "learning"} == {(n, 10) for n in range(10)}
    shares = [each.share for each in seen]
    assert shares == sorted(shares) and shares[-1] == 1


def test_the_ladder_counts_for_the_thought_in_it_and_not_for_its_games():
    seen = watched(Run(order(RACE, "bot:100", 10)))
    first = next(each for each in seen if each.stage == "ladder")
    assert 0.45 < first.share < 0.55  # though it is 10 games of 40


def test_a_comparison_counts_the_games_of_both_versions():
    base = order(RACE, "random", 30)
    run = Run(replace(base, version=order(RACE, goal=10).version), (("a", "b"), base))
    last = watched(run)[-1]
    assert (last.stage, last.played, last.planned, last.share) == ("games", 60, 60, 1)
    assert run.report.clear_difference and not run.report.interrupted
