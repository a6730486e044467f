import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source
from cardwright.playtest.lab.findings.remarks import Cause
from cardwright.playtest.lab.report import RuleChange, Swing
from cardwright.playtest.lab.stats import NOTHING
from cardwright.workbench.lab.links import Links, line_after_edits
from tests.playtest.lab.small import RACE

WITHOUT_ENDING = RACE.partition('    ending "Goal"')[0]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (RACE, 'ending "Goal"'),
        (WITHOUT_ENDING + "        if score is 99\n            winner is me\n", "winner is me"),
        (WITHOUT_ENDING, 'game "Race"'),
    ],
)
def test_a_game_that_never_ends_leads_to_what_should_end_it(text, line):
    [link] = Links(load_rules(Source("race.rules", text)), []).to([Cause.ENDINGS])
    assert text.splitlines()[link.place.line - 1].strip() == line


def test_a_card_leads_to_its_row_and_what_is_gone_leads_nowhere():
    rules = load_rules("skirmish")
    links = Links(rules, [])
    [link] = links.to([Swing("No such rule", "Scrap-Hound", NOTHING), RuleChange("action", "Gone", "removed", [], [])])
    assert (link.label, link.place.line) == ("Scrap Hound", 2) and link.place.file.endswith("skirmish.csv")


@pytest.mark.parametrize(
    ("after", "line"), [("x\ny\na\nb\nc\n", 4), ("b\nc\n", 1), ("x\na\nB\nc\n", 3), ("a\nc\n", 2), ("", 1)]
)
def test_a_line_is_followed_through_edits(after, line):
    assert line_after_edits(2, "a\nb\nc\n", after) == line
