import ast

from cardwright.interpreter.ir import from_kernel
from tests.support import ROOT

MODULES = [path for path in sorted((ROOT / "interpreter" / "kernel").rglob("*.py")) if path.stem != "basics"]


def test_functions_that_are_cut_out_by_their_look_are_those_that_python_reads():
    nodes = [node for path in MODULES for node in ast.parse(path.read_text(encoding="utf-8")).body]
    functions = {node.name: ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef)}
    assert functions and {name: ast.dump(from_kernel._definition(name)) for name in functions} == functions
