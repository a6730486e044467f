"""A batch with experts in it. It stands apart so that a batch without them compiles none of their code."""

from cardwright.interpreter.kernel.batch.batch import move_found, play_games, run_games
from cardwright.interpreter.kernel.batch.rows import EXPERT_WANTED, OUT_OF_FUEL
from cardwright.interpreter.kernel.learn.judgement import ponder_on


def run_expert_games(fuel: int, after_fault: int) -> int:
    """As `run_games`."""
    status = run_games(fuel, after_fault)
    while status == EXPERT_WANTED:
        if not ponder_on(0):
            return OUT_OF_FUEL
        move_found()
        status = play_games()
    return status
