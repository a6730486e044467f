"""Every `rules` block of the docs validates, every `python` block runs, and every link leads somewhere."""

import re
import shlex

import pytest

from cardwright.cli.app import COMMANDS
from cardwright.dsl.load import Variant
from cardwright.studio.protocol.help import anchor_of
from cardwright.workbench.validate import validate
from tests.support import ROOT, cardwright, edited

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def fenced(language):
    for page in PAGES:
        blocks = re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        yield from (pytest.param(block, id=f"{page.stem}-{number}") for number, block in enumerate(blocks, 1))


def anchors(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    return set(map(anchor_of, re.findall(r"^#+ (.*)", prose, re.MULTILINE)))


def exists(file, anchor):
    return file.exists() and (not anchor or anchor in anchors(file))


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
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    assert [(file, anchor) for file, anchor in links if not exists(page.parent / (file or page.name), anchor)] == []


def test_the_pages_and_headings_that_the_source_names_exist():
    scripts = [file for file in (ROOT / "studio" / "web").rglob("*.js") if file.parent.name != "vendor"]
    modules = [file for folder in ROOT.iterdir() if (folder / "__init__.py").exists() for file in folder.rglob("*.py")]
    source = "\n".join(file.read_text(encoding="utf-8") for file in [*scripts, *modules, ROOT / "Makefile"])
    for form in (
        r'showHelp\("([\w-]+)"(?:, "(.*?)")?',
        r'page="([\w-]+)" anchor="(.*?)"',
        r"docs/([\w-]+)\.md(?:#([\w-]+))?",
    ):
        named = re.findall(form, source)
        assert named and [each for each in named if not exists(ROOT / "docs" / f"{each[0]}.md", each[1])] == []
    # Help opens at the heading of the tab that is showing.
    assert {"play", "remix", "rules", "cards", "playtest", "take-it-away"} <= anchors(ROOT / "docs" / "studio.md")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_each_flag_is_in_the_manual(command):
    done = cardwright(command, "--help")
    assert done.returncode == 0
    row = re.search(rf"^\| `{command}\b.*", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.MULTILINE)
    shared = {"--help", "--players", "--set", "--without"}
    assert {
        flag for flag in re.findall(r"^  (?:-\w, )?(--[a-z-]+)", done.stdout, re.MULTILINE) if flag not in row[0]
    } <= shared


@pytest.mark.long
def test_the_tutorial_can_be_followed(tmp_path):
    """Each file is saved where the text has the reader save it, and each command is typed."""
    text = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        if language == "rules":
            (tmp_path / ("mine.rules" if "remix" in block else "straw.rules")).write_text(block, encoding="utf-8")
        elif language == "csv":
            (tmp_path / "picnic.csv").write_text(block, encoding="utf-8")
        elif language == "more":
            assert "idle-text" in cardwright("validate", "picnic.rules", "--trials", "0", cwd=tmp_path).stderr
            with (tmp_path / "picnic.rules").open("a", encoding="utf-8") as picnic:
                picnic.write(block)
            assert cardwright("validate", "picnic.rules", "--trials", "0", cwd=tmp_path).stderr == ""
        elif language == "text":
            file = tmp_path / "mine.rules"
            file.write_text(file.read_text(encoding="utf-8").replace("to my hand", "to my hnad"), encoding="utf-8")
            assert cardwright("validate", file.name, cwd=tmp_path).stderr.strip() == block.strip()
        for line in block.splitlines() if language == "sh" else ():
            _, *arguments = shlex.split(line)
            quick = {"playtest": ["--games", "4", "--no-ladder"], "validate": ["--trials", "10"]}.get(arguments[0], [])
            done = cardwright(*arguments, *quick, stdin="1\n", cwd=tmp_path)
            assert done.returncode == 0, (line, done.stderr)
    assert "starts at 15" in (tmp_path / "mine.md").read_text(encoding="utf-8")


@pytest.mark.long
def test_the_programmers_path_can_be_followed(tmp_path):
    text = (ROOT / "docs" / "programmers.md").read_text(encoding="utf-8")
    few = ["--games", "10", "--seats", "random", "--jobs", "1"]
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        if file := {"csv": "cards.csv", "more": "bakery.rules"}.get(language):
            with (tmp_path / file).open("a", encoding="utf-8") as written:
                written.write(block)
        for line in block.splitlines() if language == "sh" else ():
            _, *arguments = shlex.split(line, comments=True)
            quick = few if arguments[0] in ("playtest", "balance", "compare") else []
            done = cardwright(*arguments, *quick, stdin="1\n", cwd=tmp_path)
            assert done.returncode == 0 and ("idle-text" in done.stderr) == ("# warns" in line), (line, done.stderr)


@pytest.mark.parametrize("page", ["README.md", "docs/language.md"])
def test_the_fragments_of_rules_are_cuttles(page):
    cuttle = {line.strip() for line in edited("cuttle").splitlines()}
    blocks = re.findall(r"^```text\n(.*?)^```$", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks and {line.strip() for block in blocks for line in block.splitlines()} <= cuttle
