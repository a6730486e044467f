"""The VS Code extension and its TextMate grammar."""

import json
import re

import pytest

from editors import textmate
from tests.support import ROOT


@pytest.mark.parametrize(
    ("line", "word", "scope"),
    [
        ("    attack -1", "-1", "constant.numeric"),
        ("        draw 1", "draw", "keyword.control"),
        ("        move this to made", "this", "variable.language"),
        ("    whenever x", "whenever", "keyword.control"),
    ],
)
def test_the_textmate_grammar_colours_cards(line, word, scope):
    patterns = [each for each in json.loads(textmate.grammar())["patterns"] if {"match", "name"} <= each.keys()]
    found = ((each["name"], match[0].strip()) for each in patterns for match in re.finditer(each["match"], line))
    assert next(name for name, text in found if text == word) == f"{scope}.cardwright"


def test_the_textmate_grammar_is_up_to_date():
    assert textmate.FILE.read_text(encoding="utf-8") == textmate.grammar(), "run python -m editors.textmate"


def test_the_extension_has_the_files_that_it_names():
    folder = ROOT / "editors" / "vscode"
    package = json.loads((folder / "package.json").read_text(encoding="utf-8"))
    [language], [grammar] = package["contributes"]["languages"], package["contributes"]["grammars"]
    assert (folder / package["main"]).is_file()
    assert json.loads((folder / language["configuration"]).read_text(encoding="utf-8"))["comments"]
    assert json.loads((folder / grammar["path"]).read_text(encoding="utf-8"))["scopeName"] == grammar["scopeName"]


def test_the_extension_works_in_restricted_mode_where_a_folder_cannot_choose_its_command():
    package = json.loads((ROOT / "editors" / "vscode" / "package.json").read_text(encoding="utf-8"))
    assert package["capabilities"]["untrustedWorkspaces"]["supported"] is True
    assert {each["scope"] for each in package["contributes"]["configuration"]["properties"].values()} == {"machine"}
