"""A saved state, written as a `canvas` section and read back."""

import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.canvas import read_canvas
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import parse
from cardwright.export.formats.models import SavedState, block_ids
from cardwright.export.formats.read import read_design
from cardwright.export.formats.repair import Repairs, repair
from cardwright.export.incoming.canvas_text import canvas_section
from tests.export.builder import FEELINGS, GROUPS, SAMPLES, accepted, open_game
from tests.export.small import changed, exported, state_of

TEXT = st.text(
    st.sampled_from('ab "\\\n\r\t#{}“”’\u2028\ufeff\x00é\u0301\u0958🂡\ud800') | st.characters(max_codepoint=0xFFFF),
    max_size=8,
)
ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=3,
)


def entries(**fields):
    return st.fixed_dictionaries(fields) | st.fixed_dictionaries({}, optional=dict.fromkeys([*fields, "x"], ANY))


def few(keys, values):
    return st.dictionaries(keys, values, max_size=3)


WORDS = st.lists(TEXT, max_size=3)
FEEDBACK = entries(
    turn=st.integers(-1, 9), narration=TEXT, source=TEXT, kind=st.sampled_from(["turn", "complete", "x"])
)
TEST = entries(feelings=WORDS, match=st.sampled_from(["yes", "partly", "no", None]), note=TEXT)
STATES = st.fixed_dictionaries(
    {
        "chosenFeelings": st.lists(st.sampled_from(FEELINGS), max_size=3),
        "previousMechanics": few(st.sampled_from(list(GROUPS)) | TEXT, WORDS | TEXT),
        "previousFeelings": WORDS,
        "turnNumber": st.integers(0, 99) | ANY,
        "locked": ANY,
        "turnHistory": st.lists(FEEDBACK, max_size=3),
        "answers": few(TEXT, few(TEXT, TEXT)),
        "tests": few(st.just("bidding") | TEXT, TEST),
        "narrative": TEXT,
    }
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(STATES)
@example({"narrative": "\u0f69\\\u0f69"})  # a letter that NFC takes apart
def test_any_state_comes_back_unchanged(raw):
    state, report = repair(raw, Repairs()), Report()
    text = unicodedata.normalize("NFC", "\n".join(canvas_section(state)).encode().decode())
    (section,) = parse(Source("test.rules", text), report)
    read = read_canvas(section.body, report)
    assert not report.failed
    assert SavedState.model_validate(read.state).published() == state.published()


@pytest.mark.parametrize("name", ["saved-0.26.0", "saved-0.3.0"])
def test_a_save_survives_a_rules_file_and_its_export(name):
    file = SAMPLES / f"{name}.md"
    state = read_design(file).state
    blocks = [
        f"block {palette.blocks()[id].display if id != 'fun-tension' else id}" for id in block_ids(state.mechanics)
    ]
    _, back = accepted(exported(changed(more="\n".join(blocks + canvas_section(state)) + "\n")).text)
    original = open_game(file.read_bytes())
    if name == "saved-0.3.0":  # it has no turns, answers or narrative, and the small game brings them
        original["mechanics"]["timing"].insert(0, "take-turns")
        original["narrative"] = back["narrative"]
    assert back == original


def test_the_section_is_readable():
    lines = canvas_section(read_design(SAMPLES / "saved-0.26.0.md").state)
    assert lines[:3] == [
        "canvas",
        '    feelings "tense", "in charge", "unfair in a fun way"',
        '    answer "hand-management", "hand-size", "medium"',
    ]
    assert not any("raw" in line.split()[0] or "\\" in line for line in lines)


def test_what_the_rules_give_anyway_is_left_to_them():
    text = changed(more="block race\n")
    state = SavedState.model_validate(state_of(text))
    assert state.answers and state.narrative
    assert canvas_section(state, load_rules(Source("test.rules", text))) == ["canvas"]
