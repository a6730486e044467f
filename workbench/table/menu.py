"""The legal moves as a numbered menu. Where there are too many to list, it asks for one word of the move at a time."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.nodes import Option
from cardwright.interpreter.copies import bare
from cardwright.interpreter.state import State
from cardwright.workbench.table.families import MOST_SETS_LISTED, Family, Plain, Words, families_of
from cardwright.workbench.table.names import Names

MOST_LISTED = 40


@dataclass(frozen=True)
class Entry:
    words: Words
    option: Option
    whole: bool  # a move, rather than the start of several

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def card(self) -> str | None:
        """The card that it is listed under."""
        picks = zip(self.option.picks, self.words[1:], strict=False)
        return next((bare(word) for pick, word in picks if pick.var.type.kind == "cards"), None)


class Menu:
    def __init__(self, state: State, names: Names, start: Words = (), every: list[Family] | None = None) -> None:
        self.state = state
        self.names = names
        self.start = start  # the words chosen so far
        self.every = list(families_of(state, names)) if every is None else every
        self.entries = sorted(self._entries(), key=self._place)

    def at(self, start: Words) -> "Menu":
        return Menu(self.state, self.names, start, self.every)

    def families(self, start: Words) -> list[Family]:
        return [left for family in self.every if (left := family.after(start))]

    def is_move(self, words: Words) -> bool:
        return any(family.head == words and not family.least for family in self.families(words))

    def only(self, start: Words) -> Words | None:
        """The move that starts with some words, if there is just one."""
        families = self.families(start)
        return families[0].only if len(families) == 1 else None

    def next_words(self, start: Words) -> list[str]:
        return list(dict.fromkeys(word for family in self.families(start) for word in family.next_words(start)))

    def completions(self, typed: list[str]) -> list[str]:
        """The words that may follow those typed so far."""
        start = self.start
        for word in typed:
            start = (*start, next((each for each in self.next_words(start) if fold(each) == fold(word)), word))
        return self.next_words(start)

    @property
    def verbs(self) -> list[str]:
        """Those that start a legal move."""
        return list(dict.fromkeys(family.head[0] for family in self.every))

    @property
    def options(self) -> list[Option]:
        return list(dict.fromkeys(entry.option for entry in self.entries))

    def _place(self, entry: Entry) -> tuple[int, ...]:
        """Moves with no card come first; while several cards are being picked, so does stopping."""
        if entry.words == self.start:
            return ()
        if entry.words[1:] == ("0",) and len({family.option for family in self.every}) == 1:
            return (1,)  # last, so that each other number is listed under itself
        if self.start and entry.words[len(self.start)] == "0":
            return (sys.maxsize,)  # the same for a later pick
        picking = self.start and entry.option.picks[-1].form == "some" and len(self.start) >= len(entry.option.picks)
        return self.names.place(entry.words[len(self.start)] if picking else entry.card)

    def _entries(self) -> Iterator[Entry]:
        by_option: dict[Option, list[Family]] = {}
        for family in self.families(self.start):
            for each in family.spelled_out(MOST_LISTED):
                by_option.setdefault(each.option, []).append(each)
        listed = {option: self._listed(families) for option, families in by_option.items()}
        for option in sorted(by_option, key=lambda option: -len(listed[option])):
            if sum(map(len, listed.values())) > MOST_LISTED:
                listed[option] = self._folded(by_option[option])
        for entries in listed.values():
            yield from entries

    def _listed(self, families: list[Family]) -> list[Entry]:
        moves = [Entry(words, family.option, True) for family in families if (words := family.only)]
        many_sets = len(moves) > MOST_SETS_LISTED and any(
            isinstance(family, Plain) and family.pool for family in families
        )
        return self._folded(families) if len(moves) < len(families) or many_sets else moves

    def _folded(self, families: list[Family]) -> list[Entry]:
        option, found = families[0].option, []
        start = self.start or (option.verb,)
        if any(family.head == start and not family.least for family in families):
            found.append(Entry(start, option, True))
        by_word: dict[str, list[Family]] = {}
        for family in families:
            for word in dict.fromkeys(family.next_words(start)):
                if each := family.after((*start, word)):
                    by_word.setdefault(word, []).append(each)
        for word, left in by_word.items():
            only = left[0].only if len(left) == 1 else None
            found.append(Entry(only or (*start, word), option, only is not None))
        return found
