"""Whatever reads a file as Windows-1252 says so."""

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source
from cardwright.export.outgoing.export import export
from tests.support import edited, in_process


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    text = edited("kuhn-poker", ("\ncards ", "\n# café\ncards "))
    (folder / "old.rules").write_bytes(text.encode("cp1252"))
    (folder / "over.rules").write_text('language 1\nremix "Over" of old\n', encoding="utf-8")
    exported = export(load_rules(Source("old.rules", text))).text
    (folder / "old.md").write_bytes(exported.encode("cp1252", "replace"))
    (folder / "clean.md").write_text(exported, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "validate over.rules --trials 0",
        "validate old.md --trials 0",
        "play old.rules",
        "export old.rules",
        "new mine --from over.rules",
        "import old.md -o a.rules",
        "import clean.md --onto old.rules -o b.rules",
        "import clean.md --onto old.md -o c.rules",
    ],
)
def test_the_warning_reaches_the_user_once(folder, command):
    done = in_process(*command.split(), cwd=folder)
    said = done.stdout + done.stderr
    assert done.returncode == 0, said
    assert said.count("Windows-1252") == 1
    assert "warning[encoding]" in said and "save it as UTF-8" in said
