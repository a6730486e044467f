"""Opening an engine, and reading and writing its memory."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardwright
from cardwright.interpreter.runtime.engines import fallback_notice, open_engine
from tests.interpreter.backends.agreement import BUSY, ENTRIES, small, trace


@pytest.mark.parametrize("prefer", ["wasm", "python"])
def test_reading_and_writing_arrays(prefer):
    game = small(BUSY, "    copies 2")
    engine, other = (open_engine(game.machine, ("can_move",), prefer) for _ in range(2))
    assert engine.get_state() == game.machine.blank
    for array, values in [("HOLDS", [1 << 103 | 5, 1 << 63]), ("WAYS", [-3, 2**62]), ("OLD_MASKS", [2**104 - 1, 0])]:
        engine.write(array, values, 1)
        assert engine.read(array, 1, 2) == values != other.read(array, 1, 2)
    engine.write("now.random", [2**64 - 1])
    assert engine.read("now.random") == [2**64 - 1]
    with pytest.raises(IndexError):
        engine.write("now.player", [1, 2])
    with pytest.raises(IndexError):
        engine.read("HOLDS", -1, 1)


def test_engines_of_one_game_run_on_several_threads():
    game = cardwright.load("cuttle")

    def play(seed):
        return trace(open_engine(game.machine, ENTRIES), game, seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == [play(seed) for seed in range(8)]


def test_python_can_be_asked_for(monkeypatch):
    assert fallback_notice() is None
    monkeypatch.setenv("CARDWRIGHT_BACKEND", "python")
    assert open_engine(small(BUSY).machine, ("can_move",)).name == "python"
    assert "CARDWRIGHT_BACKEND" in fallback_notice()


def test_python_takes_over_where_wasmtime_cannot_load(tmp_path):
    (tmp_path / "wasmtime.py").write_text("raise OSError('no library for this processor')")
    script = (
        "import cardwright; from cardwright.interpreter.runtime.engines import *; "
        "print(open_engine(cardwright.load('pig').machine, ('advance',)).name, fallback_notice())"
    )
    said = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert said.startswith(b"python ") and b"no library for this processor" in said
