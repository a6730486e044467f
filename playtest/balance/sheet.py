"""The tables of a search's report."""

from cardwright.playtest.balance.findings import UNEVEN, VERDICTS, figures, gap_unit, remarks
from cardwright.playtest.balance.report import Balance, CardResult, Change, Measure
from cardwright.playtest.lab.wording import words
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice
from cardwright.playtest.render.tables import Cell, Sheet, Table, worth_showing


def label(measure: Measure) -> str:
    match measure.measure:
        case "cards":
            return "A card's typical distance from ordinary"
        case "seats":
            return f"Gap in {gap_unit(measure)} between seats"
        case "length":
            return f"{measure.unit.capitalize()} a game"


def called(change: Change) -> str:
    return f"{change.card}: {change.attribute}" if change.card else change.name


def worths(card: CardResult) -> tuple[Figure, Figure]:
    return Figure(card.before, "points"), Figure(card.after, "points")


def balance_sheet(report: Balance, voice: Voice = COMMANDS) -> Sheet:
    played = words.counted(report.search_games, "game")
    subtitle = f"Varying {words.some(report.varied)}; {played}, {words.setting_out(report.game, voice)}"
    fresh = (
        f"From {words.counted(report.confirmation_games, 'more game')} with seed {report.confirmation_seed}, "
        "which the search never used."
    )
    changes = [(called(each), each.before, each.after) for each in report.changes]
    when = ("Before", "After") if report.changes else ("As it is",)
    measures: list[tuple[Cell, ...]] = [
        (label(each), *figures(each)[: len(when)], VERDICTS[each.verdict]) for each in report.measures
    ]
    cards: list[tuple[Cell, ...]] = [(each.card, *worths(each)[: len(when)], _card_note(each)) for each in report.cards]
    worth = "What having the card does to a player's winning chance, against an ordinary card at its price."
    tables = [
        Table("changes", "Changes", ("Number", "Was", "Now"), changes),
        Table(
            "measures", "Before and after" if report.changes else "Figures", ("Measure", *when, "Aim"), measures, fresh
        ),
        Table("cards", "Each card's worth", ("Card", *when, "Verdict"), cards, worth),
    ]
    said = [each.text for each in remarks(report, voice)]
    return Sheet(f"Balance of {report.game.title}", subtitle, said, worth_showing(tables), report.caveat)


def _card_note(card: CardResult) -> str:
    before, after = card.verdict_before, card.verdict_after
    now = f"too {after}" if after in UNEVEN else "even" if after == "even" else "not clearly out"
    return (
        f"{now}, was too {before}" if before in UNEVEN and before != after else now if card.after.n else "not weighed"
    )
