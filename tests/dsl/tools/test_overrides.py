"""A copy of an inherited part leaves the game as it was, and takes its place."""

import pytest

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.tools.overrides import copied, inherited
from cardwright.dsl.typed.rulebook import rulebook


def remix(base, more=""):
    return Source("mine.rules", f'language 1\n\nremix "Mine" of {base}\n{more}')


def meaning(source):
    game = load_rules(source)
    rules = {
        (rule.sort, rule.title.key): ([name.key for name in rule.names], [line.span.text for line in rule.lines])
        for rule in game.merged.rules
    }
    steps = [(step.title, sorted(step.sentences)) for step in rulebook(game)]
    return rules, steps, game.deck.names, [card.attributes for card in game.cards.values()]


BLOCKS = 'language 1\ngame "Blocks"\n    players 2\nuse take turns\nuse push your luck\nuse most points\n'


@pytest.mark.parametrize(
    "source",
    [remix("cuttle-partners"), remix("courtiers"), remix("skirmish"), Source("mine.rules", BLOCKS)],
    ids=["extended", "cards", "list", "library"],
)
def test_each_sort_of_part_is_copied_whole(source):
    before, parts = meaning(source), inherited(source)
    sorts = {(each.what, each.line.form, each.heading, bool(each.extended)): each for each in parts}
    assert len(sorts) > 3
    for part in sorts.values():
        after = Source(source.name, copied(source, part).text)
        assert meaning(after) == before, part.name
        assert part.line.span not in [each.line.span for each in inherited(after)], part.name


def test_the_copy_comes_before_what_extends_it_and_before_examples():
    more = 'setting hand-limit = 7\nextend ending "Goal"\n    says "More."\nexample "E"\n    expect true\n'
    source = remix("cuttle", more)
    by_name = {each.name: each for each in inherited(source)}
    assert "hand-limit" not in by_name
    goal, goals = copied(source, by_name["Goal"]), copied(source, by_name["goals"])
    assert meaning(Source(source.name, goal.text)) == meaning(source)
    assert goal.text.split("\n")[goal.line - 1] == 'ending "Goal"'
    assert goals.text.index("extend") < goals.text.index("setting goals") < goals.text.index("example")
