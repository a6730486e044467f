"""Each card's worth as a report has it: a row for each name, and the findings on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardwright.dsl.spelling import fold, listed
from cardwright.dsl.typed.card_roles import has_own_cards, prices
from cardwright.dsl.typed.card_sources import is_standard
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.lab import names, words
from cardwright.playtest.lab.figures import Figure
from cardwright.playtest.lab.remarks import Remark
from cardwright.playtest.lab.report import About, CardGames, CardWorth, Playtest
from cardwright.playtest.lab.stats import NOTHING, Estimate
from cardwright.playtest.lab.voice import Voice
from cardwright.playtest.worth.estimate import Worth
from cardwright.playtest.worth.measure import Measured

_MOST_NAMED = 10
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


def leading(report: Playtest) -> Iterator[Remark]:
    """Of a designer's own cards, those to mend."""
    played = report.card_games
    strong, weak = (_called(report, verdict) for verdict in _PLACES)
    if not (played and played.own_cards and (strong or weak)):
        return
    kinds = (("strong", strong), ("weak", weak))
    said = (f"{_named(cards)} {'is' if len(cards) == 1 else 'are'} too {word}" for word, cards in kinds if cards)
    text = f"{names.with_these(players(report.game, played))}, {'; '.join(said)}. That is what getting the card does "
    text += f"to a player's chance of winning, against {ordinary(played)}.{_not_payoffs(report)}"
    yield Remark("cards", text, (*strong[:3], *weak[:_MOST_NAMED], *strong[3:_MOST_NAMED]))


def following(report: Playtest, voice: Voice) -> Iterator[Remark]:
    """What there is to say of the cards if there is nothing to mend."""
    played, judged = report.card_games, [each for each in by_group(report.cards) if each.way]
    strong, weak = (_called(report, verdict) for verdict in _PLACES)
    if played is None or (played.own_cards and (strong or weak)):
        return
    opening = names.with_these(players(report.game, played))
    if strong or weak:
        kinds = (("helps", strong), ("hurts", weak))
        said = (f"it {does} to get {_named(cards, 'or', quoted=False)}" for does, cards in kinds if cards)
        text = f"{opening}, {'; '.join(said)}. That is in the chance of winning, against {ordinary(played)}."
        yield Remark("cards", text + _not_payoffs(report), (*strong[:1], *weak[:1]))
    elif played.own_cards and judged:
        text = f"{opening}, no card is clearly too strong or too weak."
        if open_ := sum(each.verdict == "unknown" for each in judged):
            text += f" These games were too few to be sure of {words.counted(open_, 'card')}. {voice.to_play_more}"
        yield Remark("cards", text.rstrip())


def _called(report: Playtest, verdict: str) -> list[CardWorth]:
    return by_group(each for each in report.cards if each.verdict == verdict)


def _named(cards: Sequence[CardWorth], last: str = "and", quoted: bool = True) -> str:
    quote = '"' * quoted
    return words.some((f"{quote}{each.group}{quote} ({figure(each).value})" for each in cards), last, _MOST_NAMED)


def _not_payoffs(report: Playtest) -> str:
    if not report.payoffs:
        return ""
    alone = report.game.sides == 1
    return " A win is a payoff above the usual one." if alone else " It counts wins, not payoffs."
