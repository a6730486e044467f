"""What a comparison says, from made-up games."""

from cardwright.playtest.lab.comparison import compare_sweep
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.html import as_html
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.made_up import AS_FACT, DEAR_LOSSES, Scripted, game, labels, pair
from tests.playtest.lab.small import RACE, order, said


def sweep(by_goal):
    base = order(RACE, games=len(by_goal[None]))
    return finish(compare_sweep(base, {"goal": [*filter(None, by_goal)]}, Scripted(by_goal), Watcher()))


def test_a_comparison_leads_with_the_payoff():
    found = pair([game(0, paid=(1, -1)), game(1, paid=(-1, 1))] * 500, DEAR_LOSSES)
    first, second = (each.text for each in found.findings if each.topic == "change")
    assert "payoff for the first player went from 0.00 to -0.60" in first and "wins for the first player" in second
    assert found.variants[0].changes[0].name == "wins for seat 0"
    assert ("results", "Wins for seat 0", "Verdict", "clear") in labels(comparison_sheet(found))
    assert not AS_FACT.search(as_html(comparison_sheet(found)))


def test_a_sweep_goes_by_payoffs_and_keeps_its_released_labels():
    even_wins = [game(0, paid=(1, -1)), game(1, paid=(-3, 3))] * 450
    even_pay = [game(0, paid=(1, -1)), game(0, paid=(1, -1)), game(1, paid=(-2, 2))] * 300
    found = sweep({None: even_wins, "8": even_wins, "9": even_pay})
    assert [(each.fairest, each.evenest_payoffs) for each in found.variants] == [(True, False), (False, True)]
    assert said(found, "fairest").startswith("With random players, the seats came closest at goal=9: the payoff")
    assert labels(comparison_sheet(found)) >= {
        ("fairness", "goal=8", "Note", "FAIREST"),
        ("fairness", "goal=9", "Favoured", "seat 0"),
        ("results", "goal=9", "Seat 1 wins", ""),
    }
    assert not AS_FACT.search(as_html(comparison_sheet(found)))


def test_the_best_of_values_that_cannot_be_told_apart_is_no_discovery():
    near = [game(0), game(1)] * 50
    found = sweep({None: near, "8": near, "9": [game(1), game(0)] * 49 + [game(0)] * 2})
    assert "happened to come closest at goal=8" in said(found, "fairest")
    assert "cannot tell it from goal=9, which may be as even. If the gap is real" in said(found, "no-difference")
