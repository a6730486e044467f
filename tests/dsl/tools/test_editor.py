"""Most of what an editor is told is tested through the language server, in tests/cli/test_language_server.py."""

import pytest

from cardwright.dsl.tools.editor import Document
from tests.support import on_a_table


@pytest.mark.parametrize("roll", ["roll 2 dice with 6 sides", "roll my cup"])
def test_rolled_is_offered_after_either_kind_of_roll(roll):
    document = Document(on_a_table(f'block table\n    action go "Go"\n        {roll}\n        add '))
    _, offered = document.completions(len(document.texts), len(document.texts[-1]) + 1)
    assert "rolled" in [each.name for each in offered]
