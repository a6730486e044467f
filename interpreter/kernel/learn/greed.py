"""Imagined players take the points that are there to be had, which is truer than chance and varies less."""

from cardwright.interpreter.kernel.basics import Mask, count, members
from cardwright.interpreter.kernel.hooks import TRIAL_STATE, load_unwatched, save_unwatched
from cardwright.interpreter.kernel.memory import ARGS, PLAIN, STEP_LIMIT, now, work
from cardwright.interpreter.kernel.moves import can_move, offered
from cardwright.interpreter.kernel.search.evaluation import standing
from cardwright.interpreter.kernel.search.playout import play_on
from cardwright.interpreter.kernel.search.search import search

MOST_GRASPED = 8  # picks, of which each is tried


def grasp_points() -> None:
    """Change the pick of the move in `work` to one that raises its player's standing most, in this hand, by no luck."""
    option = work.option
    if not PLAIN[option] or now.sealed:
        return
    chosen = ARGS[0]
    work.steps = STEP_LIMIT
    picks: Mask = offered(option, 0)
    base = work.base
    if count(picks) > 1 and count(picks) <= MOST_GRASPED:
        seat = now.player
        hand = now.round_number
        luck = now.random
        best = standing(seat)
        save_unwatched(TRIAL_STATE)
        for pick in members(picks):
            work.option = option
            ARGS[0] = base + pick
            play_on()
            search.fuel -= 1
            if now.round_number == hand and now.random == luck and standing(seat) > best:
                best = standing(seat)
                chosen = base + pick
            load_unwatched(TRIAL_STATE)
            work.steps = STEP_LIMIT
            can_move()
    work.option = option
    ARGS[0] = chosen
