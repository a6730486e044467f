"""Each card's worth as a report has it: a row for each name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.typed.card_roles import has_own_cards, prices
from cardwright.dsl.typed.card_sources import is_standard
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.lab.report import About, CardGames, CardWorth, Playtest
from cardwright.playtest.lab.stats import NOTHING, Estimate
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.worth.estimate import Worth
from cardwright.playtest.worth.measure import Measured

_PLACES = {"strong": 0, "weak": 1}


def with_cards(report: Playtest, rules: Checked, found: Measured) -> Playtest:
    interrupted = report.interrupted or found.cut_short
    return replace(
        report, cards=rows(rules, found.worths), card_games=card_games(rules, found), interrupted=interrupted
    )


def card_games(rules: Checked, found: Measured) -> CardGames:
    aside = [rules.cards[fold(word)].name for word in found.aside]
    priced = any(price.number for price in prices(rules).values())
    seat = str(found.seat) if found.seat else None
    return CardGames(found.games, seat, aside, has_own_cards(rules), priced, found.cut_short)


def rows(rules: Checked, worths: Iterable[Worth]) -> list[CardWorth]:
    """The strongest and the weakest come first, then the rest from the best down, then those without a figure."""

    def place(worth: Worth) -> tuple[bool, int, float]:
        return not worth.way, _PLACES.get(worth.verdict, 2), worth.effect * (1 if worth.verdict == "weak" else -1)

    return [
        CardWorth(card.name, each.effect, each.low, each.high, each.verdict, card.word, group, each.way, each.times)
        for each in sorted(worths, key=place)
        for group in [_group(rules, each.words)]
        for card in (rules.cards[fold(word)] for word in each.words)
    ]


def _group(rules: Checked, card_words: Sequence[str]) -> str:
    cards = [rules.cards[fold(word)] for word in card_words]
    rank = cards[0].attributes.get("rank") if is_standard(rules) else None
    if rank is None:
        return listed([card.name for card in cards])
    if len(cards) == sum(card.attributes.get("rank") == rank for card in rules.cards.values()):
        return str(rank)
    return f"{rank} of {listed([str(card.attributes.get('suit', card.name)) for card in cards])}"


def by_group(cards: Iterable[CardWorth]) -> list[CardWorth]:
    return list({each.group: each for each in cards}.values())


def figure(card: CardWorth) -> Figure:
    return Figure(Estimate(card.effect, card.low, card.high, card.times) if card.way else NOTHING, "points")


def players(game: About, played: CardGames) -> About:
    """The game as it was played to weigh the cards."""
    return replace(game, seats=[played.seat] * game.players, games_as_bots=0) if played.seat else game


def ordinary(played: CardGames) -> str:
    return "an ordinary card at its price" if played.priced else "an ordinary card"


def replaces_swings(report: Playtest) -> bool:
    """A swing follows the moments that bots choose for a card, so beside the cards' worths it could only mislead."""
    return len(report.cards) > 1
