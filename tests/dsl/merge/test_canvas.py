import textwrap

import pytest

from cardwright.dsl.diagnostics import Report
from cardwright.dsl.merge.canvas import read_canvas
from cardwright.dsl.syntax.parser import parse
from tests.support import source


def read(text):
    report = Report()
    (section,) = parse(source("canvas\n" + textwrap.indent(textwrap.dedent(text), "    ")), report)
    return read_canvas(section.body, report), report.diagnostics


def test_every_line():
    canvas, found = read(
        r"""
        Feelings "Tense", "unfair in a fun way"
        answer "hand-management", "hand-size", "medium"
        other answers "none"
        narrative "We @take turns {."
        narrative ""
        test "bidding"
            felt "sly"
            matched "partly"
            note "One"
            note "Two"
        raw test "x", "{\"y\": 1}"
        final feedback 2
            says "Fine."
        iterations 2
        marked "complete"
        previous feelings "tense"
        previous group "information", "bluffing"
        previous group "timing", "take-turns"
        block order "bidding", "drafting"
        """
    )
    assert (found, canvas.closed, canvas.block_order) == ([], True, ["bidding", "drafting"])
    assert canvas.state == {
        "chosenFeelings": ["tense", "unfair-in-a-fun-way"],
        "answers": {"hand-management": {"hand-size": "medium"}},
        "narrative": "We @take turns {.\n",
        "tests": {"bidding": {"feelings": ["sly"], "match": "partly", "note": "One\nTwo"}, "x": {"y": 1}},
        "turnHistory": [{"turn": 2, "narration": "Fine.", "source": "knowledge-base", "kind": "complete"}],
        "turnNumber": 2,
        "locked": True,
        "previousFeelings": ["tense"],
        "previousMechanics": {"information": "bluffing", "timing": ["take-turns"]},
    }


@pytest.mark.parametrize(
    "text, code, marked, fix",
    [
        ('feeling "tense"', "unknown-label", "feeling", '"feelings"'),
        ("players 2", "unknown-label", "players 2", "its lines are feelings"),
        ('feelings "tens"', "unknown-name", '"tens"', '"tense"'),
        ('answer "drafting", "open"', "syntax", 'answer "drafting", "open"', "as in `answer"),
        ('iterations "2"', "syntax", 'iterations "2"', "`iterations 2`"),
        ("iterations 1\niterations 2", "duplicate", "iterations", "remove one"),
        ('test "a"\ntest "a"', "duplicate", '"a"', "remove one"),
        (
            'answer "drafting", "format", "open"\nanswer "drafting", "format", "snake"',
            "duplicate",
            '"format"',
            "remove",
        ),
        ('test "a"\n    matched "maybe"', "unknown-name", '"maybe"', '"yes", "partly" or "no"'),
        ('narrative "a"\n    says "b"', "indentation", 'says "b"', "line it up"),
        ('raw feedback "[NaN]"', "syntax", '"[NaN]"', "remove the line"),
        ('block order "draftin"', "unknown-name", '"draftin"', '"drafting"'),
    ],
)
def test_mistakes(text, code, marked, fix):
    (found,) = read(text)[1]
    assert (found.severity, found.code, found.span.text) == ("error", code, marked) and fix in found.fix


@pytest.mark.parametrize(
    "text, fix",
    [
        ('answer "hand management", "hand-size", "wide"', '"hand-management"'),
        ('answer "drafting", "formt", "open"', '"format"'),
        ('answer "drafting", "format", "x"', '"snake", "passing" or "open"'),
        ('narrative "```json"', "backticks"),
    ],
)
def test_what_the_tool_would_keep_is_kept_with_a_warning(text, fix):
    canvas, (found,) = read(text)
    assert found.severity == "warning" and fix in found.fix and canvas.state
