"""What a report says of the cards' worths."""

from collections.abc import Iterator, Sequence

from cardwright.dsl.spelling import listed
from cardwright.playtest.lab.findings.remarks import Remark
from cardwright.playtest.lab.measures.card_rows import by_group, figure, ordinary, players
from cardwright.playtest.lab.report import About, CardWorth, Comparison, Playtest
from cardwright.playtest.lab.wording import names, words
from cardwright.playtest.lab.wording.voice import Voice

_MOST_NAMED = 10


def to_mend(report: Playtest) -> Iterator[Remark]:
    """Those of a designer's own cards that are too strong or too weak. It leads the report."""
    played = report.card_games
    strong, weak = (_called(report, verdict) for verdict in ("strong", "weak"))
    if not (played and played.own_cards and (strong or weak)):
        return
    kinds = (("strong", strong), ("weak", weak))
    said = (f"{_named(cards)} {'is' if len(cards) == 1 else 'are'} too {word}" for word, cards in kinds if cards)
    text = f"{names.with_these(players(report.game, played))}, {'; '.join(said)}. That is what getting the card does "
    text += f"to a player's chance of winning, in percentage points (pts), against {ordinary(played)}."
    yield Remark("cards", text + _not_payoffs(report), (*strong[:3], *weak[:_MOST_NAMED], *strong[3:_MOST_NAMED]))


def idle_texts(game: About) -> Iterator[Remark]:
    """Or a designer would believe that what those cards say has been tested."""
    if cards := game.idle_texts:
        texts, them = ("texts", "them") if len(cards) > 1 else ("text", "it")
        text = f"No rule carries out the {texts} of {words.titled(cards)}, so the bots played without {them}. "
        yield Remark("idle-text", f"{text}This report does not show what such a text would do in a game.")


def otherwise(report: Playtest, voice: Voice) -> Iterator[Remark]:
    """What there is to say of the cards if there is nothing to mend."""
    played, judged = report.card_games, [each for each in by_group(report.cards) if each.way]
    strong, weak = (_called(report, verdict) for verdict in ("strong", "weak"))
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
        if 2 * len(judged) < (every := len(by_group(report.cards))):
            text += f" But only {len(judged):,} of the {every:,} cards came up often enough to be judged."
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


def by_worth(report: Comparison) -> bool:
    """Whether a sweep is judged by the worth of cards, and not by the seats."""
    return any(each.cards for each in report.variants)


def of_sweep(report: Comparison, voice: Voice) -> Iterator[Remark]:
    variants, opening = report.variants, names.with_these(report.baseline.game)
    cards = next(each.cards for each in variants if each.cards)
    best = next((each for each in variants if each.fairest), None)
    if best is None or best.card_games is None:
        if not report.interrupted and any(each.status == "played" for each in variants):
            text = f"These games cannot tell what {words.titled((each.card for each in cards), 'or')} is worth, so no "
            text += "value is marked. That takes a card that players draw, draft or buy, and enough games."
            yield Remark("fairest", f"{text} {voice.to_play_more}".rstrip(), tuple(cards))
        return
    judged = [each for each in best.cards if each.way]
    figures = listed([f"{figure(each)}" + f' for "{each.card}"' * (len(judged) > 1) for each in judged])
    text = f"{opening}, {words.titled(each.card for each in judged)} came nearest to "
    text += f"{ordinary(best.card_games)} at {best.name}: {figures} in the chance of winning."
    if wrong := [each for each in judged if each.verdict in ("strong", "weak")]:
        still = listed([f'"{each.card}" is still too {each.verdict}' for each in wrong])
        text += f" Even there {still}, so try other values."
    yield Remark("fairest", text, tuple(judged))
    if near := [each for each in variants if each.near_fairest]:
        text = f"These games cannot tell it from {words.variants(near)}, which may be as fair. {voice.to_play_more}"
        yield Remark("no-difference", text.rstrip())
    for at, card in enumerate(cards):
        found = {word: [each for each in variants if each.cards[at].verdict == word] for word in ("strong", "weak")}
        where = {
            word: "every value" if these == variants else words.variants(these)
            for word, these in found.items()
            if these
        }
        if said := [f"too {word} at {values}" for word, values in where.items()]:
            yield Remark("cards", f'{opening}, "{card.card}" is {"; and ".join(said)}.', (card,))
