"""Playing the same random games on both engines and on the stepping machine."""

from cardwright.interpreter.runtime.engines import open_engine
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.state import State
from cardwright.interpreter.timeline import Moment

ENTRIES = ("advance", "random_move", "play", "resample")


def engines(game):
    pair = [open_engine(game.machine, ENTRIES, prefer) for prefer in ("wasm", "python")]
    assert [engine.name for engine in pair] == ["wasm", "python"]
    return pair


def trace(engine, game, seed, moves=150, imagine=False):
    """Each move with the state after it, and last the error, if there is one."""
    engine.put_state(game.machine.seeded(game.machine.blank, seed))
    found = []
    try:
        engine.call("advance")
        while len(found) < moves and (seat := engine.read("now.player")[0]) >= 0:
            if imagine:
                engine.call("resample", seat)
            count = engine.call("random_move")
            option = engine.read("work.option")[0]
            forms = [pick.form for pick in game.machine.program.options[option].picks]
            picks = [
                engine.read("work.picked") if f == "some" else engine.read("ARGS", at, 1) for at, f in enumerate(forms)
            ]
            chosen = engine.read("now.random")[0]
            move = game.referee.move(engine.get_state(), option, tuple(sum(picks, [])))
            engine.call("play")
            found.append((count, move, chosen, engine.get_state()))
    except RunError as error:
        found.append(error.diagnostic)
    return found


def check_agreement(game, moves=150):
    wasm, python = engines(game)
    for seed in range(2):
        played = trace(wasm, game, seed, moves)
        assert played and played == trace(python, game, seed, moves)
        state = game.start(seed)
        for count, move, random, slots in played:
            assert len(state.legal_moves()) == count
            drawn = state.slots.copy()  # the engine has used the generator to pick its move
            drawn[game.machine.offsets["now.random"]] = random
            state = State(game, Moment(drawn, (), None, None, None, 0, {}), state.origin)
            state.play(move)
            assert state.slots == slots
    assert trace(wasm, game, 2, 12, imagine=True) == trace(python, game, 2, 12, imagine=True)
