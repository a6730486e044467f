"""No word that the language gains, and no game that is bundled later, takes a name from someone's file."""

import json
import re
from pathlib import Path

import pytest

import cardwright
from cardwright.dsl import source
from cardwright.dsl.check import builtin_names
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import BUILT_IN
from cardwright.workbench.table.start import locate
from tests.dsl.syntax.naming import USES, misread, works
from tests.support import ROOT

REFUSED = json.loads((Path(__file__).parent / "release_1_0" / "names.json").read_text(encoding="utf-8"))
PAGE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
# Whatever the language page shows as code, so that a built-in is tried even if no table here has it.
SHOWN = re.findall(r"(?<![\w-])[a-z]+(?:-[a-z]+)*(?![\w-])", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", PAGE)))
BUILT_INS = [*BUILT_IN, *builtin_names.ALL]
WORDS = sorted({*REFUSED, *filter(str.isalpha, GRAMMAR.keywords), *BUILT_INS, *SHOWN})


def reserved(use):
    """By the language page."""
    rows = re.findall(r"^\| (an? .*?) \| (`.*) \|$", PAGE.split("## Names")[1].split("\n## ")[0], re.MULTILINE)
    noun = {"verb": "move", "procedure with parts": "procedure", "player's track": "track"}.get(use, use)
    return {word for what, words in rows if noun in what for word in re.findall("`(.*?)`", words)}


@pytest.mark.parametrize("use", USES)
def test_every_word_that_was_free_is_free(tmp_path, use):
    assert misread([word for word in WORDS if use not in REFUSED.get(word, ())], use, tmp_path) == []


@pytest.mark.parametrize("use", USES)
@pytest.mark.long
def test_the_page_lists_the_words_that_were_reserved_and_no_others(tmp_path, use):
    assert reserved(use) == {word for word, uses in REFUSED.items() if use in uses}
    assert [word for word in reserved(use) if works(word, use, tmp_path)] == []


@pytest.fixture
def later_game(tmp_path, monkeypatch):
    """In a folder with its own pig.rules and newcomer.rules, while both names are bundled."""
    bundled = source.bundled_games()
    monkeypatch.setattr(source, "bundled_games", lambda: bundled | {"newcomer": bundled["hearts"]})
    monkeypatch.chdir(tmp_path)
    for name in ("pig", "newcomer"):
        Path(f"{name}.rules").write_text('language 1\nremix "Mine" of cuttle\n', encoding="utf-8")


def test_a_file_wins_over_a_game_that_is_bundled_later(later_game):
    Path("over.rules").write_text('language 1\nremix "Over" of newcomer\n', encoding="utf-8")
    assert cardwright.load("newcomer").title == "Mine"
    assert "Scuttle" in cardwright.load("over").titles
    assert locate("newcomer") == str(Path("newcomer.rules").absolute())
    Path("newcomer.rules").unlink()
    assert (cardwright.load("newcomer").title, locate("newcomer")) == ("Hearts", "newcomer")


def test_the_first_games_keep_their_names(later_game):
    assert (cardwright.load("pig").title, locate("pig")) == ("Pig", "pig")
    assert {path.stem for path in (ROOT / "tests" / "frozen" / "games").glob("*.rules")} == source._FIRST_GAMES
