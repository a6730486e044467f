import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.dsl.diagnostics import RulesError
from cardwright.export.formats.read import parse_design, read_design
from tests.export.builder import GROUPS, KNOWN, SAMPLES, make_link, open_game, propose, sample
from tests.export.small import GAME, exported

NAMES = sorted(path.stem for path in SAMPLES.glob("*.md"))
CUTTLE = sample("known-cuttle")
SAVED = sample("saved-0.26.0")


def parsed(text):
    return parse_design(text if isinstance(text, str) else json.dumps(text), "design")


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_reads_as_open_game_reads_it(name):
    design = read_design(SAMPLES / f"{name}.md")
    assert design.state.data() == open_game(sample(name).encode())
    assert (design.kind, design.known_game) == (("game", name.split("-")[1]) if "known" in name else ("save", None))
    assert (design.dropped, len(design.moved), design.embedded) == ((), name == "saved-0.3.0", None)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: (text + "\nSent from my phone\n\n## More\n```json\n[]\n```\n").encode(),
        lambda text: text.replace("\n", "  \n").replace("```", "~~~").encode(),
    ],
)
def test_other_ways_of_saving_change_nothing(tmp_path, name, save):
    (tmp_path / "copy").write_bytes(save(sample(name)))
    assert read_design(tmp_path / "copy") == read_design(SAMPLES / f"{name}.md")


def test_the_card_and_steps_of_an_old_game_file():
    card = parsed(sample("known-cheat-0.5.0")).card
    assert (card.title, card.tagline, card.shows_a_designer) == ("Cheat", "claims and challenges", "")
    assert card.rows["Made by"] == "Traditional. Shortened here to a 32-card pack."
    assert card.introduction.startswith("Each player announces")
    assert [step.title for step in card.steps] == ["Share out", "Claim", "Challenge!", "Go out"]
    assert card.sources == ["https://www.pagat.com/beating/cheat.html"]


def test_a_proposal_without_json_falls_back_on_its_blocks():
    text = CUTTLE[: CUTTLE.index("## Saved state")].replace("A hand is", "\n   A hand is").replace("\n- How", "\n* How")
    design = parsed(text + "- Kind of fun: Negotiation; juggling\n\n## Notes\n\nMine.\n")
    assert design.state.mechanics == KNOWN["cuttle"]["design"] | {"kind-of-fun": ["fun-negotiation"]}
    assert design.card == parsed(CUTTLE).card
    assert ["juggling" in design.dropped[0], "notes" in design.dropped[1]] == [True, True]


def test_sections_may_follow_the_saved_state():
    talk = CUTTLE[CUTTLE.index("## After playing") : CUTTLE.index("## Saved state")]
    moved = CUTTLE.replace(talk, "") + "\n" + talk
    assert propose(moved.encode()) == propose(CUTTLE.encode())
    assert parsed(moved) == parsed(CUTTLE)


def test_a_later_row_of_blocks_wins_as_on_the_wiki():
    text = CUTTLE[: CUTTLE.index("## Saved state")] + "- Information visibility: bluffing\n"
    assert parsed(text).state.mechanics == propose(text.encode())["mechanics"]
    assert "hidden-hands" in parsed(text).dropped[0]


def test_every_known_game_is_recognised_by_its_title():
    assert len(KNOWN) == 47
    for id, game in KNOWN.items():
        for title in (game["title"], unicodedata.normalize("NFD", game["title"]).upper().replace("'", "’"), id):
            assert parsed(CUTTLE.replace("# Cuttle", f"# {title}")).known_game == id


def test_a_narrative_cannot_pass_for_the_state():
    decoy = '## Its blocks\n## Saved state\n```json\n{"mechanics": {}}\n```\nWe tried'
    assert parsed(SAVED.replace("\nWe tried", f"\n{decoy}")) == parsed(SAVED)


def test_bare_json(tmp_path):
    state = parsed(SAVED.replace("We tried", "We trie\u0301d")).state
    (tmp_path / "canvas.json").write_bytes(state.published().encode("utf-8-sig"))
    assert read_design(tmp_path / "canvas.json").state == state
    assert parsed(json.dumps(state.data(), indent=2) + "\ntrailing").state == state
    assert read_design(json.dumps(state.data())).state == state
    assert parsed(state.mechanics).state.mechanics == state.mechanics


IDS = st.sampled_from(["bluffing", "hidden-hands", "drafting", "bidding", "take-turns", "nonsense"])


@settings(deadline=None)
@given(st.dictionaries(st.sampled_from([*list(GROUPS)[::6], "timing", "other"]), IDS | st.lists(IDS, max_size=3)))
def test_blocks_are_repaired_as_open_game_repairs_them(mechanics):
    text = f"```json\n{json.dumps({'mechanics': mechanics})}\n```"
    assert parsed(text).state.mechanics == open_game(text.encode())["mechanics"]


@pytest.mark.parametrize(
    "raw, named",
    [
        ({"mechanics": {"information": ["bluffing", "deduction"]}}, "deduction"),
        ({"mechanics": {"timing": [["x"]]}}, '["x"]'),
        ({"mechanics": []}, "mechanics"),
        ({"chosenFeelings": ["tense", "smug"]}, "smug"),
        ({"locked": True, "title": "Mine"}, "title"),
        ({"turnHistory": [None]}, "null"),
        ({"turnHistory": [{"turn": "one"}]}, "one"),
        ({"turnNumber": -1}, "-1"),
        ({"answers": {"drafting": {"format": 3}}}, "format"),
        ({"tests": {"bidding": {"match": "maybe"}}}, "maybe"),
        ({"narrative": "\ud83c"}, "half"),
    ],
)
def test_what_is_dropped_is_named(raw, named):
    design = parsed(raw)
    assert len(design.dropped) == 1 and named in design.dropped[0]
    assert parsed(design.state.published()).dropped == ()


def test_a_link_from_the_argument_or_a_file(tmp_path):
    blocks = {"information": ["x", "bluffing", "deduction"], "timing": ["drafting", "take-turns"]}
    link = make_link({"b": blocks, "a": {"drafting": {"format": 3}}, "f": ["in charge"], "q": [" ", "Why?"]})
    (tmp_path / "game.url").write_text(f"[InternetShortcut]\r\nURL={link}\r\n")
    design = read_design(link)
    assert design == read_design(tmp_path / "game.url")
    assert design.state.mechanics == {"information": "bluffing", "timing": ["take-turns"]}
    assert (design.state.answers, design.state.chosen_feelings) == ({"drafting": {"format": "3"}}, ["in charge"])
    assert (design.kind, design.questions, len(design.dropped)) == ("link", ("Why?",), 3)
    assert read_design(exported(GAME, "link").text).state.mechanics == {"timing": ["take-turns"]}


@pytest.mark.parametrize(
    "text, code",
    [
        (" \n", "empty-file"),
        ("# Notes\n\nNothing.", "not-a-design"),
        (GAME, "not-a-design"),
        ('{"name": "a package"}', "not-a-design"),
        ('# Read me\n```json\n{"name": 1}\n```', "not-a-design"),
        ("[1]", "not-a-design"),
        ("# Mine\n## Its blocks\n- Timing: whenever", "not-a-design"),
        (SAVED[:-40], "broken-json"),
        (SAVED[: SAVED.index("```json") + 7], "broken-json"),
        (SAVED[: SAVED.index("```json")], "no-saved-state"),
        ('{"turnNumber": NaN}', "broken-json"),
        ('{"turnNumber": 1e999}', "broken-json"),
        ('{"tests": ' + "[" * 100_000, "broken-json"),
        (make_link({"b": {"information": "bluffing"}}), "broken-link"),
        (make_link({"b": {}})[:-3], "broken-link"),
        (make_link({"b": {}}) + " " + make_link({"b": {}, "f": []}), "several-links"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_gets_a_clear_error(text, code):
    with pytest.raises(RulesError) as caught:
        parsed(text)
    assert [each.code for each in caught.value.diagnostics] == [code]


def test_what_is_not_a_text_file(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\xff")
    for given_, code in (
        (tmp_path / "picture.png", "not-text"),
        (tmp_path, "unreadable-file"),
        ("x" * 999, "missing-file"),
    ):
        with pytest.raises(RulesError, match=code):
            read_design(given_)
