"""The tables of what cards are worth."""

from collections.abc import Iterable

from cardwright.playtest.lab.measures import card_rows
from cardwright.playtest.lab.report import About, CardGames, CardWorth, Comparison, Playtest
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.render.tables import Cell, Labels, Table

_VERDICTS = {"strong": "too strong", "weak": "too weak", "even": "even", "unknown": "cannot tell"}
_OF_OTHERS = _VERDICTS | {"strong": "helps", "weak": "hurts"}  # nobody means the ranks of a usual deck to be equal
_WAYS = {
    "given": "A card that is for sale was given to a player now and then, as if bought.",
    "picked": "In the draft, a player's card was now and then picked by lot.",
    "drawn": "A card that is drawn is judged by the luck of who drew it.",
    "turned up": "A card that is turned up is judged by the luck of whose turn it was.",
}
_BEST, _NEAR = "FAIREST", "may be as fair"


def card_table(report: Playtest, for_programs: bool = False) -> Table:
    played, cards = report.card_games, card_rows.by_group(report.cards)
    if played is None or not (for_programs or played.own_cards or any(each.way for each in cards)):
        return Table("cards", "", (), [])
    said = _VERDICTS if played.own_cards else _OF_OTHERS
    rows = [(each.group, each.times, card_rows.figure(each), said[each.verdict]) for each in cards]
    note = _note(report.game, played, cards, played.games)
    if played.set_aside:
        drowns = "it drowns" if len(played.set_aside) == 1 else "they drown"
        note += f" Most of the games were played without {words.titled(played.set_aside)}, since {drowns} the rest."
    if any(each.way and each.verdict == "unknown" and each.low * each.high > 0 for each in cards):
        note += ' Among many cards luck alone moves a few, so an interval that leaves out 0 may still be "cannot tell".'
    if played.games and not all(each.way for each in cards):
        note += " A card has no figure if chance seldom or never hands it out, as with a token or a starting card."
    columns = ("Card", "Times", "Worth", "Verdict")
    return Table("cards", "What each card is worth", columns, rows, note, 2, 0, cards, _labels(said))


def sweep_table(report: Comparison) -> Table:
    variants = [(each, each.card_games) for each in report.variants if each.status == "played" and each.card_games]
    rows: list[tuple[Cell, ...]] = [
        (
            f"{each.name}: {card.card}" if len(each.cards) > 1 else each.name,
            card_rows.figure(card),
            _VERDICTS[card.verdict],
            _BEST if each.fairest else _NEAR if each.near_fairest else "",
        )
        for each, _ in variants
        for card in each.cards
    ]
    cards, games = [card for each, _ in variants for card in each.cards], sum(played.games for _, played in variants)
    note = _note(report.baseline.game, variants[0][1], cards, games) if variants else ""
    columns = ("Settings", "Worth", "Verdict", "Note")
    return Table("cards", "What the card is worth", columns, rows, note, 1, 0, labels=_labels(_VERDICTS))


def _labels(said: dict[str, str]) -> Labels:
    return {("Verdict", text): verdict for verdict, text in said.items()}


def _note(game: About, played: CardGames, cards: Iterable[CardWorth], games: int) -> str:
    if not games:
        return "The cards were not weighed. That takes a longer run, in which most games get to their end."
    ways = {each.way for each in cards}
    text = f"What getting the card does to a player's chance of winning, against {card_rows.ordinary(played)}, in "
    text += f"percentage points (pts). It comes from {words.counted(games, 'more game')}, played quickly by "
    text += f"{names.these(card_rows.players(game, played))}."
    return " ".join([text, *(said for way, said in _WAYS.items() if way in ways)])
