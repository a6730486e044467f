"""Weighing cards with experts, whose network says what each seat could expect before chance had its say."""

from cardwright.interpreter.kernel.batch.batch import batch, move_found, play_games
from cardwright.interpreter.kernel.batch.rows import ALL_PLAYED, MOVE_MADE, OUT_OF_FUEL
from cardwright.interpreter.kernel.batch.worth import EXPECTED, intervene, resume_weighing, sort_draws, weighed_on
from cardwright.interpreter.kernel.learn.calm import is_calm
from cardwright.interpreter.kernel.learn.judgement import JUDGED, judge_position, ponder_on
from cardwright.interpreter.kernel.learn.senses import sense_position
from cardwright.interpreter.kernel.memory import ALL_SEATS, HAS_PAYOFF, PLAYERS


def weigh_expert_games(fuel: int, after_fault: int) -> int:
    """As `run_games`."""
    status = resume_weighing(fuel, after_fault)
    while status > ALL_PLAYED:
        if status == MOVE_MADE:
            sort_draws()
            expect_results()
            intervene()
        elif ponder_on(0):
            move_found()
        else:
            return OUT_OF_FUEL
        status = weighed_on(play_games())
    return status


def expect_results() -> None:
    if not HAS_PAYOFF and is_calm():
        batch.probing = 1
        sense_position()
        batch.probing = 0
        judge_position(ALL_SEATS, 0)
        for seat in range(PLAYERS):
            EXPECTED[seat] = JUDGED[seat]
