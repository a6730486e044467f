"""A designer's words in a game file: as typed for boardgameBuilder's readers, and never a heading, a fence or HTML."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tokens import quote
from cardwright.export.formats.models import ROWS, GameFile, SavedState, Step
from cardwright.export.formats.prose import escape, one_line
from cardwright.export.formats.read import parse_design
from cardwright.export.formats.write_markdown import write_game_file
from cardwright.export.incoming.reopen import reopen
from cardwright.export.outgoing.export import export
from tests.export.builder import accepted
from tests.export.small import changed, exported
from tests.support import ROOT

PLAIN = [
    "Score 2*3 or 4 * 5",
    "https://web.archive.org/web/*/a.example/b_(c)_?d=1&amp;e=~f",
    "<https://a.example/*>",
    "*stars*, _lines_, `ticks` and ~~waves~~",
    "[1] and [the rules](https://a.example)",
    "1. first",
    "- 3 points",
    "#1 of the C# games #",
    "> 5 wins, <3 or 2 < 4",
    r"C:\cards\*.png, 2\*3 and \\",
]
PIECES = [
    *"\\`*_<>[]()#~-+!.: a\n=•",
    "```",
    "json",
    "~~~",
    "# ",
    "1. ",
    "- ",
    "Time",
    "<div",
    "<b>",
    "![a](b)",
    "http://",
]


@pytest.mark.parametrize("words", PLAIN)
def test_the_wiki_sees_words_as_typed(words):
    parts = ("Tiny", "Nobody", "Draw cards.", "Little.", "a deck", "Why?", "Shuffle.")
    text = exported(changed(*((f'"{old}"', quote(words)) for old in parts))).text
    game, _ = accepted(text)
    seen = [game["title"].removesuffix(" — a small game"), game["made by"], game["introduction"], game["shows"]]
    assert [*seen, *game["need"], *game["talk"], game["steps"][0][1]] == [words] * len(parts)
    assert parse_design(text, "game.md").card.introduction == words


@pytest.mark.parametrize(
    "words, place, written",
    [
        ("## Its blocks, 2*3", "start", r"\## Its blocks, 2*3"),
        ("> 1. # deep", "start", r"> 1. \# deep"),
        ("# of cards", "within", "# of cards"),
        ("x<y", "within", "x<y"),
        ("<b>2*3</b>", "within", r"\<b>2*3\</b>"),
        ("x ```json", "within", r"x ``\`json"),
        ("- Players: 9", "introduction", r"- Players\: 9"),
        ("2*3 **", "step title", r"2*3 *\*"),
    ],
)
def test_only_the_sign_that_does_harm_is_escaped(words, place, written):
    assert escape(words, place) == written


def file_of(words):
    return GameFile(
        title=words,
        rows=dict.fromkeys(ROWS, words),
        introduction=words,
        shows_a_designer=words,
        you_need=[words] * 2,
        steps=[Step(title=f"{words}!", text=words)] * 2,
        talk_about=[words],
        sources=[words],
    )


def live_parts(markdown):
    tokens = [each for token in MarkdownIt().parse(markdown) for each in (token, *(token.children or ()))]
    return [
        each.type for each in tokens if each.type in ("heading_open", "fence", "html_block", "html_inline", "image")
    ]


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).map(one_line).filter(bool))
def test_any_words_are_harmless_and_come_back(words):
    text = write_game_file(file_of(words), SavedState(mechanics={"timing": ["take-turns"]}))
    assert live_parts(text) == ["heading_open"] * 8 + ["fence"]
    game, _ = accepted(text)
    assert [step[1] for step in game["steps"]] == [game["time"]] * 2
    assert parse_design(text, "game.md").card == file_of(words)


def test_the_backslashes_of_release_1_0_are_still_taken_out():
    old = (ROOT / "tests" / "frozen" / "exports" / "signs.md").read_text(encoding="utf-8")
    card = parse_design(old, "signs.md").card
    assert r"Score 2\*3" in old and (card.title, card.you_need) == ("Signs *1*", PLAIN)
    assert card.introduction == "## Not a heading, <b>nor bold</b>, nor ```json"
    assert card.steps[0] == Step(title="1. **Deal**", text=r"Take 2*3 cards, or 2\*3.")
    new = export(load_rules(*reopen(Source("signs.md", old), Variant()))).text
    assert accepted(new)[0]["need"] == PLAIN and parse_design(new, "signs.md").card == card
