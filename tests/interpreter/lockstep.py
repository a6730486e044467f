"""Running a small game on the stepping machine and on both engines at once."""

import textwrap

import cardwright
from cardwright.interpreter.runtime.engines import open_engine
from tests.support import source

HEAD = """
language 1
game "Test"
    players {players}
track life: each player, starts with 2
track score: each player
track pot: shared
track done: shared, starts with false
"""


def game(rules, players=3, table=""):
    block = textwrap.indent(textwrap.dedent(rules), "    ")
    return cardwright.load(source(f"{HEAD.format(players=players)}{table}\nblock table{block}"))


def played(loaded, *moves, **position):
    """The state after the moves, and who was asked after each. Both engines must reach the very same states."""
    state, asked = loaded.start(1, position=position or None), []
    engines = [open_engine(loaded.machine, ("play",), prefer) for prefer in ("wasm", "python")]
    for words in moves:
        before = state.slots
        state.play(words)
        move = state.history[-1]
        for engine in engines:
            engine.put_state(before)
            engine.write("work.option", [move.option])
            engine.write("ARGS", move.picks)
            engine.call("play")
            assert engine.get_state() == state.slots, engine.name
        asked.append(state.player)
    return state, asked
