"""Whether the next player can win on the spot. In a race that decides most games, and a network only guesses at it."""

from cardwright.interpreter.kernel.basics import has
from cardwright.interpreter.kernel.hooks import TRIAL_STATE, load_unwatched, save_unwatched
from cardwright.interpreter.kernel.memory import STEP_LIMIT, now, work
from cardwright.interpreter.kernel.moves import can_move, walk_moves
from cardwright.interpreter.kernel.search.playout import play_on
from cardwright.interpreter.kernel.search.search import search
from cardwright.interpreter.kernel.sifting import end_of_options, option_at

MOST_THREATS = 24  # moves that are tried


def play_a_winning_move() -> None:
    """In an imagined game, if there is one that needs no luck. Otherwise the state is left as it was."""
    seat = now.player
    luck = now.random
    tried = 0
    save_unwatched(TRIAL_STATE)
    for at in range(work.opening, end_of_options(now.prompt)):
        option = option_at(at)
        number = 0
        while tried < MOST_THREATS and walk_moves(option, 0, number) > number:
            work.option = option
            play_on()
            search.fuel -= 1
            if now.player < 0 and has(now.winners, seat) and now.random == luck:
                return
            load_unwatched(TRIAL_STATE)
            work.steps = STEP_LIMIT
            can_move()
            number += 1
            tried += 1
