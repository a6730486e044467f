"""An exported game file as a GAME."""

import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant, load_rules
from cardwright.export.outgoing.export import export
from cardwright.workbench.open import open_game
from tests.export.builder import accepted, sample
from tests.export.small import GAME, changed, exported

TEXT = exported(changed(more="block hidden hands\n")).text


@pytest.fixture
def opened(tmp_path):
    def open_text(text, variant=None, name="game.md"):
        (tmp_path / name).write_bytes(text.encode())
        return open_game(str(tmp_path / name), variant or Variant())

    return open_text


def test_the_file_holds_all_that_it_remixes_and_uses_and_its_options(tmp_path, opened):
    files = {
        "tiny": changed(("Shuffle.", "Shuffle {times} times."), more="setting times = 1\nsetting other = 1\n"),
        "mine": 'language 1\nlibrary\nblock bidding "Bids"\n    action bid "Bid"\n        says "Bid."\n',
        "remix": 'language 1\nremix "Again" of tiny\nuse bidding\n    from "mine"\n',
    }
    for name, text in files.items():
        (tmp_path / f"{name}.rules").write_text(text)
    variant = Variant(3, {"times": "7"}, ("End",))
    text = export(load_rules(tmp_path / "remix.rules", variant), "markdown", variant).text
    assert all(each in text for each in files.values()) and str(tmp_path) not in text
    for name in files:
        (tmp_path / f"{name}.rules").unlink()
    source, kept = opened(text)
    assert kept == variant
    assert export(load_rules(source, kept), "markdown", kept).text == text
    assert accepted(text)[0]["steps"][::2] == [("Deal", "Shuffle 7 times."), ("Bids", "Bid.")]
    asked = Variant(4, {"other": "2"}, ("Bid",))
    assert opened(text, asked)[1] == Variant(4, {"times": "7", "other": "2"}, ("End", "Bid"))


def test_comments_that_would_trip_a_reader_come_back_as_they_were(opened):
    text = GAME + "## Its blocks\n    ## Saved state\n# ```json\n# a\u2028## b\n# \x1b[2J\n##\n"
    written = exported(text).text
    accepted(written)
    assert opened(written)[0].text.lstrip("\n") == text


@pytest.mark.parametrize("name", ["game.md", "game", "game.rules"])
def test_any_name_and_line_ends(opened, name):
    assert load_rules(*opened("\ufeff" + TEXT.replace("\n", "\r\n") + "more", name=name)).merged.title.text == "Tiny"


def test_a_mistake_is_reported_at_its_line_in_the_game_file(opened):
    with pytest.raises(RulesError) as caught:
        load_rules(*opened(TEXT.replace("shuffle deck", "shuffle dck")))
    assert caught.value.diagnostics[0].line == TEXT.split("\n").index("    shuffle deck") + 1


@pytest.mark.parametrize("old, new", [('"hidden-hands"', '"bluffing"'), (": hidden hands", ": bluffing")])
def test_changed_blocks_point_to_import(opened, old, new):
    with pytest.raises(
        RulesError, match=r'(?s)blocks-changed.*"hidden hands" left.*"bluffing" came.*cardwright import'
    ):
        opened(TEXT.replace(old, new))


@pytest.mark.parametrize("text", [sample("known-cuttle"), sample("saved-0.26.0"), '{"mechanics": {}}'], ids=len)
def test_a_design_without_rules_points_to_import(opened, text):
    with pytest.raises(RulesError, match="cardwright import"):
        opened(text)


@pytest.mark.parametrize(
    "old, new",
    [
        ("source 1", "source 2"),
        ("source 1", 'source 1\nfile 1 uses file 9 as "x"'),
        ("source 1", "source 1\nnonsense"),
        ("block hidden hands\n```\n", ""),
        ("```text\nlanguage", "language"),
    ],
)
def test_a_damaged_source_is_refused(opened, old, new):
    with pytest.raises(RulesError, match="damaged-source"):
        opened(TEXT.replace(old, new))
