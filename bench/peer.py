"""OpenSpiel's Hearts, which is written by hand in C++. Each function gives how much it did."""

import random

import pyspiel

SIMULATIONS = 200
_HEARTS = pyspiel.load_game("hearts")
_WITHOUT_PASSING = pyspiel.load_game("hearts", {"pass_cards": False})  # its search crashes during passing


def random_hands(hands: int) -> int:
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for seed in range(hands):
        pyspiel.evaluate_bots(_HEARTS.new_initial_state(), bots, seed)
    return hands


def stepped_hands(hands: int, generator: random.Random) -> int:
    for _ in range(hands):
        state = _HEARTS.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(generator.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(generator.choice(state.legal_actions()))
    return hands


def hands_stepped_alike(hands: int, generator: random.Random) -> int:
    """The shortest loop there is: it deals as if chance were a player, which is right only where all odds are even."""
    for _ in range(hands):
        state = _HEARTS.new_initial_state()
        while not state.is_terminal():
            state.apply_action(generator.choice(state.legal_actions()))
    return hands


def searched_hands(hands: int, generator: random.Random) -> int:
    """Gives the simulations. Like Cardwright's bot, OpenSpiel's does not search a forced move."""
    bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, SIMULATIONS)
    searches = 0
    for _ in range(hands):
        state = _WITHOUT_PASSING.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            searched = len(actions) > 1 and not state.is_chance_node()
            state.apply_action(bot.step(state) if searched else generator.choice(actions))
            searches += searched
    return searches * SIMULATIONS
