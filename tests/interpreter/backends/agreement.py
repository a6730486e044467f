"""Playing the same random games on both engines and on the stepping machine."""

import textwrap

import cardwright
from cardwright.interpreter.runtime.engines import open_engine
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.state import State
from cardwright.interpreter.timeline import Moment
from tests.support import source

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


SMALL = """\
language 1
game "Small"
    players 3
cards standard deck
{cards}
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone pile: shared, face up, ordered
zone under-it: each card, face up
track score: each player
track zero: shared
track boss: shared, holds a player
use hidden hands
setup "Deal"
    shuffle deck
    as each player
        move top 5 of deck to my hand
use take turns
block race
    ending "Out"
        when no cards in my hand
        winner is me
    action go "Go"
{action}
"""


def small(action, cards=""):
    lines = textwrap.indent(textwrap.dedent(action), " " * 8)
    return cardwright.load(source(SMALL.format(cards=cards, action=lines)))


BUSY = """
    play cards
    move card to pile
    choose 0 to 2 from my hand to swap, secretly
    move chosen under deck
    move top (count of chosen) of deck to my hand
    if card is hearts
        move random of left's hand to my hand
        tell me which of right's hand are spades
    if card is clubs
        move pile to deck
        shuffle deck
    add (total of my hand's rank - 40) / 7 + (card's rank - 9) mod 4 to my score
"""
