"""Every `rules` block of the docs validates, every `python` block runs, and every link leads somewhere."""

import re

import pytest

from cardwright.cli.main import COMMANDS
from cardwright.cli.validation import validate
from cardwright.dsl.load import Variant
from tests.support import ROOT, cardwright

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def fenced(language):
    for page in PAGES:
        blocks = re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        yield from (pytest.param(block, id=f"{page.stem}-{number}") for number, block in enumerate(blocks, 1))


@pytest.mark.parametrize("text", list(fenced("rules")))
def test_rules(text, tmp_path):
    (tmp_path / "snippet.rules").write_text(text, encoding="utf-8")
    assert validate(str(tmp_path / "snippet.rules"), Variant(), 20, blocks=False).diagnostics == []


@pytest.mark.parametrize("text", list(fenced("python")))
def test_python(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(text, names)
    assert len(names) > 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_each_flag_is_in_the_manual(command):
    done = cardwright(command, "--help")
    assert done.returncode == 0
    row = re.search(rf"^\| `{command}\b.*", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.MULTILINE)
    shared = {"--help", "--players", "--set", "--without"}
    assert {
        flag for flag in re.findall(r"^  (?:-\w, )?(--[a-z-]+)", done.stdout, re.MULTILINE) if flag not in row[0]
    } <= shared
