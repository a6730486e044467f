"""What a report says must be true of the games behind it, and claim no more."""

from cardwright.playtest.lab.comparison import compare_each_rule
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.html import as_html
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from cardwright.playtest.tally import Ratio, RuleCounts
from tests.playtest.lab.made_up import AS_FACT, game, labels, pair, report, tally, wins
from tests.playtest.lab.small import RACE, order, played, said

TEAMS = RACE.replace("players 2", "players 4\nteams 2")
BROKEN = RACE.replace("top 3 of deck", "top (1 / count of dealer's hand) of deck")


def test_habits_are_the_bots_and_csv_keeps_its_labels():
    rules = {
        "Wait": RuleCounts(offers=True, possible=900),
        "Lay": RuleCounts(offers=True, possible=200, chosen=200, taken=Ratio(*[200] * 5)),
        "Goal": RuleCounts(fires=True),
    }
    found = report(wins(60, 40, 60, 40, sampled=200, rules=rules), TEAMS)
    assert said(found, "never-mattered") == (
        'In 200 games played by these bots, "Goal" never came up, and nobody chose "Wait" when they could. '
        "They may well matter with other players."
    )
    assert said(found, "always-taken").startswith('These bots nearly always chose "Lay"')
    page = as_html(playtest_sheet(found))
    assert not AS_FACT.search(page) and "The third player (first team) wins" in page
    assert labels(playtest_sheet(found)) >= {
        ("results", "Seat 2 (team 0) wins", "Share", ""),
        ("choices", "Wait", "Note", "never chosen"),
        ("automatic", "Goal", "Games where it mattered", ""),
    }


def test_games_that_all_fail_in_setup_say_nothing_of_the_rules():
    found = played(BROKEN, games=20)
    assert [each.topic for each in found.findings] == ["fault", "mend-first"]
    assert [(each.key, each.plotted) for each in playtest_sheet(found).tables] == [("results", None), ("faults", None)]
    each_rule = finish(compare_each_rule(order(BROKEN, games=5), Local(), Watcher()))
    assert said(each_rule, "fails").startswith("As it is, the game fails") and "without" not in said(each_rule, "fails")


def test_only_bars_that_differ_are_drawn():
    found = report(wins(120, 80, endings={"Goal": 200}))
    assert {each.key for each in playtest_sheet(found).tables if each.figures()} == {"results"}
    even = [game(0, paid=(1, -1)), game(1, paid=(-1, 1))] * 50
    nearly = [*even[:-1], even[0]]
    assert "<svg" not in as_html(comparison_sheet(pair(even, nearly)))
    assert not playtest_sheet(report(tally(nearly))).tables[0].figures()
