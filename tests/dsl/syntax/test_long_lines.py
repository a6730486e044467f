"""Python frees a tree by recursion, so a browser's small stack cannot take a tall one."""

import lark
import pytest

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.syntax.tokens import tokens


def height(tree):
    level, levels = [tree], 0
    while level := [child for each in level for child in each.children if isinstance(child, lark.Tree)]:
        levels += 1
    return levels


@pytest.mark.parametrize("terms", [150, 199, 200, 201, 202, 203, 250, 2000])
@pytest.mark.parametrize(("form", "term"), [("{}1", "1 + "), ("{}1", "- "), ("({}1) * 2", "1 + ")])
def test_a_line_that_is_too_deep_is_refused_without_a_tall_tree(form, term, terms):
    line = "value v = " + form.format(term * terms)
    assert height(GRAMMAR.read(tokens(line), "item")) <= 2 * limits.NESTING
    report = Report()
    try:
        parse(Source("long.rules", f"language 1\n{line}\n"), report)
    except RulesError as error:
        found = error.diagnostics
    else:
        found = report.diagnostics
    assert [each.code for each in found] == ["too-deep"]


def test_a_long_list_is_not_tall():
    line = f"setting sizes = {', '.join(['1'] * 3000)}"
    assert len(list(GRAMMAR.read(tokens(line), "item").scan_values(lambda token: token == "1"))) == 3000
