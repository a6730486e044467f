import pytest

from cardwright.dsl.diagnostics import Diagnostic, Span


@pytest.mark.parametrize(
    ("before", "cells"), [("ab", 2), ("捨て札", 6), ("e\u0301", 1), ("♥\ufe0f", 2), ("👩\u200d🚀", 2)]
)
def test_the_caret_stands_under_its_word(before, cells):
    span = Span("a.rules", 1, len(before) + 1, len(before) + 2, f"{before}札")
    assert str(Diagnostic(span, "syntax", "no")).splitlines()[-1] == f"  │ {' ' * cells}^^"
