"""Each file in broken/ has its messages beside it. `python -m tests.dsl.recovery.test_broken_files` rewrites them."""

import re
from pathlib import Path

import pytest

from cardwright.dsl.load import diagnose
from cardwright.dsl.source import Source

FILES = sorted(Path(__file__).with_name("broken").glob("*.rules"))


def messages(path):
    found = diagnose(Source(path.name, path.read_text(encoding="utf-8")))
    # A small game that is broken on purpose also earns warnings about its design, which have tests of their own.
    return "".join(f"{each}\n" for each in found if each.severity == "error" or each.code == "lookalike")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_messages(path):
    said = messages(path)
    assert said
    assert said == path.with_suffix(".txt").read_text(encoding="utf-8")
    assert not re.search(r"\b(token|terminal|parser|NAME|INT|STRING|LPAR|_OWNS)\b", said)


if __name__ == "__main__":
    for file in FILES:
        file.with_suffix(".txt").write_text(messages(file), encoding="utf-8")
