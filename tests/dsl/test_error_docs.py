"""docs/errors.md lists the codes that the source can report, and the phrasebook's examples are good lines."""

import ast
import re

import pytest

from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import PHRASEBOOK
from cardwright.dsl.syntax.lalr import Stuck
from cardwright.dsl.syntax.tokens import tokens
from cardwright.interpreter.runtime.errors import FAULTS
from tests.support import ROOT

# The functions that make a diagnostic, with the place of the code among their arguments.
MAKERS = {"Diagnostic": 1, "error": 1, "warn": 1, "fail": 1, "refusal": 1, "_refuse": 1, "edit": 3}
FOLDERS = ("dsl", "interpreter", "playtest", "export", "workbench", "studio", "cli")


def sources():
    return [path.read_text(encoding="utf-8") for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]


def codes_in_the_source():
    yield from (code for code, *_ in FAULTS.values())
    calls = (node for text in sources() for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    for call in calls:
        at = MAKERS.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
        for code in call.args[at : at + 1] if at else ():
            for choice in (code.body, code.orelse) if isinstance(code, ast.IfExp) else (code,):
                if isinstance(choice, ast.Constant) and re.fullmatch("[a-z-]+", str(choice.value)):
                    yield choice.value


def test_the_tables_have_every_code_and_no_other():
    page = (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    listed = {code for cell in re.findall(r"^\| (`.*?) \|", page, re.MULTILINE) for code in re.findall("`(.*?)`", cell)}
    assert sorted(set(codes_in_the_source()) - listed) == []
    everything = "".join(sources())
    assert sorted(code for code in listed if f'"{code}"' not in everything) == []


@pytest.mark.parametrize("start", sorted({start for start, _ in PHRASEBOOK}))
def test_the_examples_in_messages_are_good_lines(start):
    for example in [entry.example for (place, _), entry in PHRASEBOOK.items() if place == start]:
        tree = GRAMMAR.read(tokens(example), start)
        assert not isinstance(tree, Stuck) and tree.data not in ("call", "fact"), example
