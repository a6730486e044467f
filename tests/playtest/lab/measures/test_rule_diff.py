from cardwright.playtest.lab.measures.rule_diff import differences
from tests.playtest.lab.small import RACE, version


def changed(before, after):
    found = differences(version(before).game.rules, version(after).game.rules)
    return [(each.name, each.change, each.removed, each.added) for each in found]


def test_differences_are_of_meaning_not_of_layout():
    assert changed(RACE, RACE.replace("setting goal = 30", "Setting  GOAL=30  # why not")) == []
    assert changed(RACE, RACE.replace("goal = 30", "goal = 9")) == [
        ("goal", "changed", ["setting goal = 30"], ["setting goal = 9"])
    ]
    assert changed(RACE, RACE + '        says "Win."') == [("Goal", "reworded", [], ['says "Win."'])]
    assert [each[:2] for each in changed(RACE, RACE.replace('wait "Wait"', 'wait "Rest"'))] == [
        ("Wait", "removed"),
        ("Rest", "added"),
    ]
    wait = '    action wait "Wait"\n'
    assert changed(RACE, RACE.replace(wait, "").replace("block race\n", f"block race\n{wait}")) == [
        ("Wait", "moved", [], [])
    ]
