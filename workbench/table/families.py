"""The legal moves by their words, in families that are opened only as far as a player has typed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Option
from cardwright.interpreter.moves.card_sets import CardSets
from cardwright.interpreter.moves.move_tree import MoveTree, Picks
from cardwright.interpreter.state import State
from cardwright.workbench.table.names import Names

MOST_SETS_LISTED = 15
# For one list of words: a fraction of a second. A word that it does not prove to be a dead end stays on the list.
_EFFORT = 110_000
Words = tuple[str, ...]


@dataclass(frozen=True)
class Plain:
    """The moves that start with `head` and go on with `least` to `most` cards of `pool`, in any order."""

    option: Option
    head: Words
    pool: Words = ()
    least: int = 0
    most: int = 0

    def after(self, start: Words) -> "Plain | None":
        """Those of its moves that start with some words."""
        if not _agree(start, self.head):
            return None
        taken, pool = start[len(self.head) :], list(self.pool)
        if not taken:
            return self
        for card in taken:
            if len(taken) > self.most or card not in pool:
                return None
            pool.remove(card)
        return Plain(self.option, start, tuple(pool), max(0, self.least - len(taken)), self.most - len(taken))

    def next_words(self, start: Words) -> Words:
        """For a family that is `after` this start."""
        return (self.head[len(start)],) if len(start) < len(self.head) else self.pool if self.most else ()

    @property
    def only(self) -> Words | None:
        """Its move, if it has just one."""
        if self.least == self.most and (self.most in (0, len(self.pool)) or len(set(self.pool)) == 1):
            return self.head + self.pool[: self.most]
        return None

    def spelled_out(self, most: int) -> "list[Family]":
        """With a family for each move, if it is known to have no more than `most`."""
        return [self]


@dataclass(frozen=True)
class Screened:
    """The moves that start with `head` and end with cards, where only a list of the sets shows which lead anywhere."""

    option: Option
    head: Words
    sets: CardSets
    words: dict[int, str]  # by card of the pool, in the order that they are held
    taken: int = 0  # those in `head`

    def after(self, start: Words) -> "Screened | None":
        if not _agree(start, self.head):
            return None
        taken = self.taken
        for word in start[len(self.head) :]:
            # Of like copies, a set has the first ones.
            copies = [card for card, each in self.words.items() if each == word and not taken >> card & 1]
            if not copies:
                return None
            taken |= 1 << min(copies)
        if taken == self.taken:
            return self
        left = replace(self, head=start, taken=taken)
        return left if left._first(1) else None

    def _rests(self, sets: Iterable[int]) -> Iterator[int]:
        """What is left to take of those sets that have the cards taken."""
        taken = self.taken
        return (cards ^ taken for cards in sets if cards & taken == taken)

    def _first(self, most: int) -> list[int]:
        return list(islice(self._rests(self.sets), most))

    def _spelled(self, cards: int) -> Words:
        return tuple(word for card, word in self.words.items() if cards >> card & 1)

    def next_words(self, start: Words) -> Words:
        if len(start) < len(self.head):
            return (self.head[len(start)],)
        wanted, left = 0, self.sets.pool & ~self.taken
        for cards in self._rests(self.sets):
            if (wanted := wanted | cards) == left:
                break
        return self._spelled(wanted)

    @property
    def least(self) -> int:
        return next(map(int.bit_count, self._rests(self.sets)), 1)

    @property
    def most(self) -> int:
        return next(map(int.bit_count, self._rests(reversed(self.sets))), 0)

    @property
    def only(self) -> Words | None:
        """Before any card is taken, it is not worth a test of every set to know."""
        rests = self._first(2) if self.taken else []
        return self.head + self._spelled(rests[0]) if len(rests) == 1 else None

    def spelled_out(self, most: int) -> "list[Family]":
        if len(rests := self._first(most + 1)) > most:
            return [self]
        return [Plain(self.option, self.head, cards, len(cards), len(cards)) for cards in map(self._spelled, rests)]


@dataclass(frozen=True)
class Fork:
    """The moves that start with `head` and go on with a single card, number, seat or value, and perhaps more."""

    option: Option
    head: Words
    picks: Picks
    source: "_Source"
    least = 1  # words still to come
    only = None  # a branch that is found to have one move is made a plain family

    def after(self, start: Words) -> "Family | None":
        if not _agree(start, self.head):
            return None
        if len(start) <= len(self.head):
            return self
        branch = self._branches.get(start[len(self.head)])
        return branch and branch.after(start)

    @cached_property
    def _branches(self) -> "dict[str, Family]":
        source, found = self.source, {}
        offer = source.tree.offer(self.picks)
        assert isinstance(offer, list)
        for pick in offer:
            moves, complete = source.tree.sample((*self.picks, pick), 1, _EFFORT // len(offer))
            if moves or not complete:
                branch = source.family(moves[0] if complete else (*self.picks, pick))
                found[branch.head[len(self.head)]] = branch
        return found

    def next_words(self, start: Words) -> Words:
        return (self.head[len(start)],) if len(start) < len(self.head) else tuple(self._branches)

    def spelled_out(self, most: int) -> "list[Family]":
        moves, complete = self.source.tree.sample(self.picks, most, _EFFORT // 4)
        return list(map(self.source.family, moves)) if complete else [self]


Family = Plain | Screened | Fork


def families_of(state: State, names: Names) -> Iterator[Family]:
    """Raises RunError, as may any family when it is opened."""
    options = state.game.machine.program.options
    for choice in state.choices():
        if isinstance(choice, MoveTree):
            yield _Source(state, names, choice).family(())
        else:
            yield Plain(options[choice.option], (choice.verb, *choice.words))


class _Source:
    """Puts the branches of one tree into words."""

    def __init__(self, state: State, names: Names, tree: MoveTree) -> None:
        self.tree, self._names = tree, names
        self._option = state.game.machine.program.options[tree.option]
        self._speller = state.game.referee.speller(tree.slots)

    def family(self, picks: Picks) -> Family:
        """Of the moves that start with some picks, which may be all of a move's."""
        option = self._option
        singles = picks[: len(option.picks) - (option.picks[-1].form == "some")]
        head = (option.verb, *self._speller.words(self.tree.option, singles))
        if len(picks) == len(option.picks):
            cards = tuple(self._words(singles, picks[-1]).values()) if singles != picks else ()
            return Plain(option, head, cards, len(cards), len(cards))
        if option.picks[len(picks)].form != "some":
            return Fork(option, head, picks, self)
        sets = self.tree.offer(picks)
        assert isinstance(sets, CardSets)
        if sets.screened or sets.count() <= MOST_SETS_LISTED:
            return Screened(option, head, sets, self._words(picks, sets.pool))
        return Plain(option, head, tuple(self._words(picks, sets.pool).values()), sets.least, sets.most)

    def _words(self, earlier: Picks, cards: int) -> dict[int, str]:
        words = zip(members(cards), self._speller.cards(self.tree.option, earlier, cards), strict=True)
        return dict(sorted(words, key=lambda each: self._names.place(each[1])))


def _agree(start: Words, head: Words) -> bool:
    return start[: len(head)] == head[: len(start)]
