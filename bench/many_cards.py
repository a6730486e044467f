"""What ten times the distinct cards cost a bot, in a duel that lasts as long whatever the size of the deck."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cardwright
from bench.measuring import Row, seconds
from cardwright.playtest.batch import run_batch

FEW, MANY = 100, 1000
SEATS = "bot:100"

_TABLE = """
zone hand: each player, face down, played from
zone board, graves: each player, face up
track life: each player, starts with 100
track damage: each card
to hurt (victim) for (amount)
    add amount to victim's damage
use take turns
use hidden hands
block take that "The duel"
    before turn "Draw"
        move top 1 of {deck} to my hand
    action attack "Attack"
        pick attacker: my board
        subtract attacker's attack from opponent's life
        add 1 to attacker's damage
    action wait "Wait"
        add 1 to my life
    ending "Time"
        when turn-number is above 30
        winner is everyone with highest life
"""
_SHARED_DECK = """
zone deck: shared, face down, ordered, starts with {cards}
setup "Deal"
    shuffle deck
    as each player
        move top 4 of deck to my hand
"""
_OWN_DECKS = """
zone box: shared, face down, ordered, starts with {cards}
zone deck: each player, face down, ordered
setup "Deal"
    as each player
        move top {half} of box to my deck
        shuffle my deck
        move top 4 of my deck to my hand
"""
_PLAY = """
    action play "Play {title}"
        play {cards}
        only if card's cost is at most turn-number
        move card to my board
"""
_ABILITIES = (
    "after this is played\n        pick target: opponent's board\n        hurt target for {n}",
    "after this is played\n        add {n} to my life",
    "action use while this is in my board\n        only if its damage is below {n}\n        hurt this for 1",
    "after this enters my board\n        subtract {n} from opponent's life",
    "after this leaves my board\n        add {n} to my life",
    "before my turn while this is in my board\n        subtract {n} from opponent's life",
    "whenever damage is at least {n} while this is in my board\n        move this to my graves",
    "while this is in my board\n        change attack of my board except this by {n}",
    "while this is in my board\n        when actor is opponent and attacker's cost is {n}\n        forbid attack",
)


def _numbers(card: int) -> str:
    return f"cost {1 + card % 5}, attack {1 + card % 7}"


def _duel(cards: str, moves: str, count: int, *, own_decks: bool = False, used: str = "cards") -> str:
    decks = (_OWN_DECKS if own_decks else _SHARED_DECK).format(half=count // 2, cards=used)
    table = _TABLE.format(deck="my deck" if own_decks else "deck")
    return f'language 1\ngame "Duel"\n    players 2\n{cards}{decks}{table}{moves}'


def plain(count: int, *, own_decks: bool = False, own_actions: bool = False) -> str:
    """Release 1.0 can play these too."""
    cards = "cards custom deck\n    attribute cost: 1 to 5\n    attribute attack: 1 to 7\n"
    cards += "".join(f"    add 1 of Unit{card} with {_numbers(card)}\n" for card in range(count))
    moves = _PLAY.format(title="a card", cards="cards")
    if own_actions:
        own = _PLAY + "        add {n} to my life\n"
        moves = "".join(own.format(title=card, cards=f"Unit{card}", n=card % 4) for card in range(count))
    return _duel(cards, moves, count, own_decks=own_decks)


def with_abilities(count: int, *, used: int = MANY, able: int = MANY) -> str:
    """Nine in ten of the first `able` cards have an ability. All but the first `used` stay out of play."""
    cards = ""
    for card in range(count):
        cards += f'card "Unit{card}"\n    {_numbers(card)}{", tags Used" * (card < used)}\n'
        if card < able and card % 10 < len(_ABILITIES):
            cards += f"    {_ABILITIES[card % 10].format(n=1 + card // 10 % 4)}\n"
    return _duel(cards, _PLAY.format(title="a card", cards="cards"), count, used="Used")


def measure() -> Iterator[Row]:
    kinds: dict[str, Callable[[int], str]] = {
        "that have only numbers": plain,
        "in a deck for each player": partial(plain, own_decks=True),
        "with an action for each": partial(plain, own_actions=True),
        "with abilities of every kind": with_abilities,
    }
    for kind, text in kinds.items():
        (many, many_start), (few, few_start) = _times(text(MANY), text(FEW))
        name = f"A bot game with {MANY:,} distinct cards {kind}"
        yield Row(name, f"{many * 1000:.0f} ms", f"{few * 1000:.0f} ms, {FEW} cards", many / few, most=12)
        name = "From that text to the end of a first game"
        yield Row(name, f"{many_start:.1f} s", f"{few_start:.1f} s, {FEW} cards", many_start / few_start, most=12)
    (able, _), (bare, _) = _times(with_abilities(MANY, used=FEW), with_abilities(MANY, used=FEW, able=FEW))
    name = f"A bot game in which {MANY - FEW} cards with abilities stay out of play"
    yield Row(name, f"{able * 1000:.0f} ms", f"{bare * 1000:.0f} ms, without theirs", able / bare, most=1.25)


def _times(*texts: str) -> list[tuple[float, float]]:
    """For each game: the seconds that a bot game takes, and those from the text to the end of the first."""
    games: list[cardwright.Game] = []

    def start(path: Path) -> None:
        games.append(cardwright.load(path))
        _play(games[-1], 1)

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"duel{at}.rules") for at in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        starts = seconds(*(partial(start, path) for path in paths), rounds=1)
    later = seconds(*(partial(_play, game, 2) for game in games), rounds=5)
    return [(each / 2, first) for each, first in zip(later, starts, strict=True)]


def _play(game: cardwright.Game, games: int) -> None:
    tally = run_batch(game, SEATS, games, seed=1)
    assert tally.games == games and not tally.faults
