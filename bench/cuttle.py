"""A careful Cuttle player, made of rules of thumb. It tries each move on a sketch of the table, and takes the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardwright import Move, View

ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = range(1, 14)
RANKS = {name: at + 1 for at, name in enumerate([*"A23456789", "10", *"JQK"])}
GOALS = (21, 14, 10, 5, 0)
IN_HAND = (0, 7.5, 8.0, 5.5, 6.0, 6.0, 6.0, 5.5, 5.5, 6.5, 7.0, 8.0, 4.5, 5.5)  # what a card is worth there, by rank
UNSEEN = 6.3
WIN = 1000


def rank(card: str) -> int:
    return RANKS[card[:-1]]


@dataclass(frozen=True)
class Side:
    hand: tuple[str | None, ...]
    points: tuple[str, ...]
    royals: tuple[str, ...]

    @property
    def short(self) -> int:
        """The points that it lacks."""
        return GOALS[self.count(KING)] - sum(map(rank, self.points))

    def count(self, royal: int) -> int:
        return sum(rank(card) == royal for card in self.royals)

    def without(self, *cards: str) -> "Side":
        points, royals = (tuple(card for card in pile if card not in cards) for pile in (self.points, self.royals))
        return Side(tuple(card for card in self.hand if card not in cards), points, royals)

    def draws(self, cards: int) -> "Side":
        return replace(self, hand=self.hand + (None,) * cards)

    def wins_with(self, card: int, other: "Side") -> bool:
        if card == JACK:
            return not other.count(QUEEN) and max(map(rank, other.points), default=0) >= self.short
        if card == KING:
            return self.count(KING) < 4 and GOALS[self.count(KING) + 1] <= sum(map(rank, self.points))
        return self.short <= card <= TEN

    def worth(self) -> float:
        hand = sum(sorted((IN_HAND[rank(card)] if card else UNSEEN for card in self.hand), reverse=True)[:8])
        royals = 5.0 * self.count(KING) + 4.5 * bool(self.count(QUEEN)) + 2.5 * bool(self.count(EIGHT))
        return hand + royals + 0.9 * sum(map(rank, self.points))


class CarefulCuttle:
    def choose(self, view: View, moves: Sequence[Move]) -> str:
        return moves[0] if len(moves) == 1 else _Table(view).best(moves)


class _Table:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, piles = view, {(pile.zone, pile.owner): pile.cards for pile in view.piles}
        self.me, self.them = (
            Side(piles["hand", seat], _named(piles["points", seat]), _named(piles["royals", seat]))
            for seat in (view.seat, 1 - view.seat)
        )
        self.jacks = {str(owner): _named(cards) for (zone, owner), cards in piles.items() if zone == "jacks"}
        self.scrap, self.pending = _named(piles["scrap", None]), _named(piles["pending", None])
        self.deck = len(piles["deck", None])
        seen = [rank(card) for cards in piles.values() for card in _named(cards)]
        self.unseen = [each for each in RANKS.values() for _ in range(4 - seen.count(each))]

    def best(self, moves: Sequence[Move]) -> Move:
        if self.view.answering:
            return self.answer(moves)
        if moves[0].verb in ("take", "discard"):
            return max(moves, key=self.after_choice)
        return max(moves, key=lambda move: self.judge(*self.after(move.split(), self.me, self.them)))

    def after_choice(self, move: Move) -> float:
        verb, *cards = move.split()
        me = replace(self.me, hand=(*self.me.hand, *cards)) if verb == "take" else self.me.without(*cards)
        return self.judge(me, self.them)

    def answer(self, moves: Sequence[Move]) -> Move:
        """Counter what costs more than the Two does."""
        counter, resolve = (next(move for move in moves if move.verb == verb) for verb in ("counter", "resolve"))
        if self.view.active == self.view.seat or len(self.pending) > 1:
            return counter
        assert self.view.answering is not None
        them, me = self.after(self.view.answering[1].split(), self.them, self.me)
        kept = self.me.without(counter.split()[1])
        return counter if self.on_move(kept, self.them) > self.on_move(me, them) else resolve

    def after(self, words: list[str], me: Side, them: Side) -> tuple[Side, Side]:
        verb, *cards = words
        me = me.without(*cards[:1])
        match verb:
            case "draw":
                return me.draws(1), them
            case "points":
                return replace(me, points=(*me.points, *cards)), them
            case "royal" | "glasses":
                return replace(me, royals=(*me.royals, *cards)), them
            case "scuttle":
                return me, them.without(cards[1])
            case "jack":
                return replace(me, points=(*me.points, cards[1])), them.without(cards[1])
            case "one-off":
                return self.after_one_off(rank(cards[0]), cards[-1], me, them)
        return me, them

    def after_one_off(self, played: int, target: str, me: Side, them: Side) -> tuple[Side, Side]:
        if played == ACE:
            return replace(me, points=()), replace(them, points=())
        if played == THREE:
            best = max((card for card in self.scrap if rank(card) != THREE), key=lambda card: IN_HAND[rank(card)])
            return replace(me, hand=(*me.hand, best)), them
        if played == FOUR:
            return me, replace(them, hand=them.hand[2:])
        if played == FIVE:
            kept = sorted(me.hand, key=lambda card: IN_HAND[rank(card)] if card else UNSEEN)[1:]
            return replace(me, hand=tuple(kept)).draws(min(3, self.deck)), them
        if played == SIX:
            stolen = [card for card, jacks in self.jacks.items() if len(jacks) % 2]
            return self.handed_back(stolen, replace(me, royals=()), replace(them, royals=()))
        if played == SEVEN:
            return me.draws(1), them
        hosts = [card for card, jacks in self.jacks.items() if target in jacks]
        return self.handed_back(hosts, me, them.without(target))

    @staticmethod
    def handed_back(cards: list[str], me: Side, them: Side) -> tuple[Side, Side]:
        mine, theirs = ([card for card in cards if card in side.points] for side in (me, them))
        me, them = me.without(*mine), them.without(*theirs)
        return replace(me, points=(*me.points, *theirs)), replace(them, points=(*them.points, *mine))

    def threat(self, side: Side, other: Side) -> float:
        """The chance that a side holds a card that wins at once."""
        if any(side.wins_with(rank(card), other) for card in _named(side.hand)):
            return 1
        harmless = sum(not side.wins_with(card, other) for card in self.unseen) / max(len(self.unseen), 1)
        return 1 - (harmless if self.unseen else 1) ** side.hand.count(None)

    def judge(self, me: Side, them: Side) -> float:
        """With the opponent to move."""
        if me.short <= 0 or them.short <= 0:
            return WIN if me.short <= 0 else -WIN
        return me.worth() - them.worth() - 60 * self.threat(them, me) + 7 * self.threat(me, them)

    def on_move(self, me: Side, them: Side) -> float:
        if them.short <= 0:
            return -WIN
        return me.worth() - them.worth() + 100 * self.threat(me, them) - 7 * self.threat(them, me)


def _named(cards: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(card for card in cards if card)
