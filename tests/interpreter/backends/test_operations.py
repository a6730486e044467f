"""Each operation of the integer program gives on both back ends what folding it gives."""

from itertools import product

import pytest

import cardwright
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.runtime.engines import open_engine

NUMBERS = [0, 1, -1, 2, -2, 3, 7, -7, 8, -8, 10**9, -(10**9)]
UNSIGNED = [0, 1, 2**32, 2**63 - 1, 2**63, 2**64 - 1, 0x9E3779B97F4A7C15]


def cases(bits):
    """By operation: for each argument, whether it is a mask and the values to try."""
    edges = sorted({at for at in (0, 1, 31, 32, 63, 64, 65, 127, 128, bits - 1) if at < bits})
    sets = [
        0,
        2**bits - 1,
        (2**bits - 1) // 3,
        *(1 << at for at in edges),
        1 | 1 << bits - 1,
        1 << edges[-2] | 1 << bits - 1,
    ]
    number, unsigned, mask, index = (False, NUMBERS), (False, UNSIGNED), (True, sets), (False, edges)
    table = [
        ("add sub mul eq ne lt le", number, number),
        ("div mod", number, (False, NUMBERS[1:])),
        ("wrapadd wrapmul and or xor andnot", unsigned, unsigned),
        ("shr", unsigned, (False, [0, 1, 31, 63])),
        ("and or xor andnot eq ne", mask, mask),
        ("and or eq", mask, (False, [0, 1, 5])),
        ("not", number),
        ("not count highest lowest rest", mask),
        ("bit", index),
        ("below", (False, [*edges, bits])),
        ("has", mask, index),
    ]
    return [(name, arguments) for names, *arguments in table for name in names.split()]


def engine_of(functions, prefer, bits=64):
    game = cardwright.load("pig")
    game.machine.program.bits = bits
    game.machine.program.generated.update({function.name: function for function in functions})
    return open_engine(game.machine, tuple(function.name for function in functions), prefer)


def giving(name, parameters, value):
    return ir.Function(name, tuple(parameters), [ir.Return(value)], value.mask)


def test_every_operation_has_a_case():
    assert {name for name, _ in cases(64)} == set(ir.FOLDS)


@pytest.mark.parametrize(
    ("prefer", "bits"), [("python", 128), ("wasm", 64), ("wasm", 128), ("wasm", 200), ("wasm", 1024)]
)
def test_operations(prefer, bits):
    functions = []
    for name, arguments in cases(bits):
        parameters = [ir.Local(f"p{at}", mask) for at, (mask, _) in enumerate(arguments)]
        functions.append(giving(f"case{len(functions)}", parameters, ir.op(name, *parameters)))
    engine = engine_of(functions, prefer, bits)
    for function, (name, arguments) in zip(functions, cases(bits), strict=True):
        for values in product(*(values for _, values in arguments)):
            expected = int(ir.FOLDS[name](*values))
            assert engine.call(function.name, *values) == (expected if function.mask else ir.signed(expected)), name


@pytest.mark.parametrize("prefer", ["wasm", "python"])
def test_division_by_a_constant_floors(prefer):
    given, pairs = ir.Local("given"), list(product(["div", "mod"], NUMBERS[1:]))
    engine = engine_of([giving(f"f{at}", [given], ir.op(op, given, by)) for at, (op, by) in enumerate(pairs)], prefer)
    for (at, (op, by)), number in product(enumerate(pairs), NUMBERS):
        assert engine.call(f"f{at}", number) == divmod(number, by)[op == "mod"]


@pytest.mark.parametrize("prefer", ["wasm", "python"])
def test_saving_and_loading_states(prefer):
    at = ir.Local("at")
    engine = engine_of(
        [giving(f"do_{name}", [at], call(name, at)) for name in ("save_state", "load_state")], prefer, 128
    )
    states = [[number + index for index in range(len(engine.get_state()))] for number in range(4)]
    for number, state in enumerate(states):
        engine.put_state(state)
        engine.call("do_save_state", number)
    engine.write("work.option", [9])
    for number in (2, 0, 3, 1, 2):
        engine.call("do_load_state", number)
        assert engine.get_state() == states[number]
        engine.write("now.moves", [-1])
    assert engine.read("work.option") == [9]


@pytest.mark.parametrize("prefer", ["wasm", "python"])
def test_loops_keep_their_variable_and_break_the_innermost(prefer):
    outer, inner, stop, total = ir.Local("outer"), ir.Local("inner"), ir.Local("stop"), slot("work.seat")
    step = [ir.If(ir.op("eq", inner, 2), [ir.Break()], []), ir.Store(total, ir.op("add", total, 100))]
    body = [ir.For(outer, ir.ZERO, stop, [ir.Set(stop, ir.ZERO), ir.For(inner, ir.ZERO, ir.Const(5), step)])]
    engine = engine_of([ir.Function("loops", (stop,), [*body, ir.Return(ir.op("add", total, outer))])], prefer)
    assert engine.call("loops", 4) == 803
