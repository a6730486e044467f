import csv
import io
import json
from dataclasses import replace

from cardwright.playtest.lab.comparison import compare_sweep
from cardwright.playtest.lab.findings.cards import otherwise
from cardwright.playtest.lab.playtest import playtest
from cardwright.playtest.lab.report import as_json
from cardwright.playtest.lab.wording.voice import COMMANDS
from cardwright.playtest.render.comparison_tables import comparison_sheet
from cardwright.playtest.render.csv import as_csv
from cardwright.playtest.render.playtest_tables import playtest_sheet
from cardwright.playtest.runs.runner import Local
from cardwright.playtest.runs.watcher import Watcher
from cardwright.playtest.slices import finish
from tests.playtest.lab.small import RACE, order, played, said
from tests.playtest.worth import decks
from tests.playtest.worth.decks import game

DEALT = game(
    decks.DEALT.replace("with cards", "with cards except Token"),
    {"Ace": "points 40", "Dud": "points 0", "Token": "points 1"},
)


def verdicts(report):
    return {each.card: each.verdict for each in report.cards if each.verdict != "even"}


def test_the_first_finding_names_the_cards_and_every_output_has_their_rows():
    report = played(DEALT, "bot:2", games=100)
    assert verdicts(report) == {"Ace": "strong", "Dud": "weak", "Token": "unknown"}
    assert report.findings[0].topic == "cards" and report.card_games.set_aside == ["Ace"]
    assert report.findings[0].text.startswith('With these bots, "Ace" (+')
    assert 'is too strong; "Dud" (-' in report.findings[0].text
    cards = json.loads(as_json(report))["cards"]
    assert [each["card"] for each in cards][:2] == ["Ace", "Dud"] and len(cards) == 8
    assert all(-1 <= each["low"] <= each["effect"] <= each["high"] <= 1 for each in cards)

    sheet = playtest_sheet(report)
    shown = {table.key: table for table in sheet.tables}
    assert len(shown["cards"].rows) == 8 and "swings" not in shown and not said(report, "swing")
    filed = list(csv.DictReader(io.StringIO(as_csv(sheet))))
    assert [
        row["text"] for row in filed if (row["table"], row["row"], row["measure"]) == ("cards", "Dud", "Verdict")
    ] == ["weak"]
    assert report.swings and any(row["table"] == "swings" for row in filed)


def test_a_rank_shares_a_row_and_is_never_too_strong():
    report = played(RACE)
    assert len(report.cards) == 52 and len({(each.group, each.effect) for each in report.cards}) == 13
    assert "it helps to get King" in said(report, "cards") and "too strong" not in said(report, "cards")


def test_alone_a_win_is_a_payoff_above_the_usual():
    report = played(game("value payoff = score" + decks.DEALT, players="players 1"))
    assert verdicts(report) == {"Ace": "strong", "Dud": "weak"}
    assert "A win is a payoff above the usual one." in said(report, "cards")


def test_stopping_while_the_cards_are_weighed_keeps_the_rest():
    runner = Local()

    class Impatient(Watcher):
        def weighing(self, share):
            if share > 0.01:
                runner.stop.set()

    report = finish(playtest(order(DEALT), runner, Impatient(), with_ladder=False))
    assert report.interrupted and report.games == 200 and 0 < report.card_games.games < 1500
    assert said(report, "interrupted").startswith("Stopped while the cards were being weighed")


def test_a_sweep_of_a_price_marks_where_the_card_is_ordinary():
    cards = {"Ant": "cost 1, points 2", "Bee": "cost 2, points 4", "Ace": "cost 1, points 8"}
    base = order(game(decks.MARKET, cards, plain="cost 3, points 6"), games=100)
    report = finish(compare_sweep(base, {"ace.Cost": ["1", "4", "9"]}, Local(), Watcher()))
    assert [each.cards[0].verdict for each in report.variants] == ["strong", "even", "weak"]
    assert [each.fairest for each in report.variants] == [False, True, False]
    assert '"Ace" came nearest to an ordinary card at its price at ace.Cost=4' in report.findings[0].text
    marked = [row for row in csv.DictReader(io.StringIO(as_csv(comparison_sheet(report)))) if row["text"] == "FAIREST"]
    assert [(row["table"], row["row"]) for row in marked] == [("cards", "ace.Cost=4")]


def test_a_swept_card_that_has_no_copies_has_no_figure():
    base = order(game(decks.MARKET, {"Ace": "cost 1, points 8"}, plain="cost 3, points 6"), games=40)
    report = finish(compare_sweep(base, {"Ace.cost": ["1"], "Ace.copies": ["0"]}, Local(), Watcher()))
    assert [(each.card, each.way) for each in report.variants[0].cards] == [("Ace", "")]
    assert 'cannot tell what "Ace" is worth' in said(report, "fairest")


def test_a_report_says_which_texts_were_not_played():
    report = played(game(decks.DEALT, {"Thief": 'points 1\n    says "Steal a random card."'}), games=5)
    assert report.game.idle_texts == ["Thief"]
    assert said(report, "idle-text").startswith('No rule carries out the text of "Thief"')


def test_a_report_does_not_clear_cards_that_it_never_judged():
    report = played(game(decks.DEALT, {"Ace": "points 1"}), games=20)
    judged = replace(next(each for each in report.cards if each.way), verdict="even")
    unseen = [replace(judged, card=name, group=name, way="", verdict="unknown") for name in "ABC"]
    (remark,) = otherwise(replace(report, cards=[judged, *unseen]), COMMANDS)
    assert "only 1 of the 4 cards came up often enough" in remark.text
