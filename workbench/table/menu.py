"""The legal moves as a numbered menu. Where there are too many to list, it asks for one word of the move at a time."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.card_roles import price_of
from cardwright.dsl.typed.nodes import Checked, Option, Pick
from cardwright.interpreter.sight.copies import bare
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


def is_listed_by_card(rules: Checked, option: Option) -> bool:
    """Whether a move is about its first pick, as one that plays, buys or uses a card is. An attack is not."""
    if len(option.picks) < 2 or option.rule.ability or option.rule.kind == "reaction":
        return True
    return bool(option.picks[0].source or price_of(rules, option))


class Menu:
    def __init__(self, state: State, names: Names, start: Words = (), every: list[Family] | None = None) -> None:
        self.state = state
        self.names = names
        self.start = start  # the words chosen so far
        self.every = list(families_of(state, names)) if every is None else every
        self.earlier: Menu | None = None  # where `back` leads, if not to the whole menu
        self.entries = sorted(self._entries(), key=self._place)

    def at(self, start: Words) -> "Menu":
        """With one's own cards, a pick that can be only one thing is not asked."""
        if not self.names.own:
            return Menu(self.state, self.names, start, self.every)
        menu = Menu(self.state, self.names, self._forced(start), self.every)
        menu.earlier = self if self.start else None
        return menu

    def _forced(self, start: Words) -> Words:
        while not self.is_move(start) and len(following := self.next_words(start)) == 1:
            if self.only(start):
                break
            start = (*start, *following)
        return start

    @property
    def asked(self) -> list[Pick]:
        """The picks that the next word may be."""
        at = len(self.start) - 1
        return [each.option.picks[at] for each in self.families(self.start) if 0 <= at < len(each.option.picks)]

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

    @cached_property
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
        if self.names.own and not self.start:
            return (self.verbs.index(entry.words[0]), *self.names.place(entry.card))
        if self.names.own:
            return self.names.place(entry.words[len(self.start)])
        picking = self.start and entry.option.picks[-1].form == "some" and len(self.start) >= len(entry.option.picks)
        return self.names.place(entry.words[len(self.start)] if picking else entry.card)

    def _entries(self) -> Iterator[Entry]:
        by_option: dict[Option, list[Family]] = {}
        stepwise: list[Family] = []
        for family in self.families(self.start):
            if self.names.own and all(pick.form != "some" for pick in family.option.picks):
                stepwise.append(family)
                continue
            for each in family.spelled_out(MOST_LISTED):
                by_option.setdefault(each.option, []).append(each)
        listed = {option: self._listed(families) for option, families in by_option.items()}
        for option in sorted(by_option, key=lambda option: -len(listed[option])):
            if sum(map(len, listed.values())) > MOST_LISTED:
                listed[option] = self._folded(by_option[option])
        for entries in listed.values():
            yield from entries
        yield from self._steps(stepwise)

    def _steps(self, families: list[Family]) -> Iterator[Entry]:
        """One pick at a time. The whole menu has a line for each card that is played, bought or used."""
        found: dict[Words, Option] = {}
        for family in families:
            option, start = family.option, self.start or family.head[:1]
            several = not is_listed_by_card(self.names.rules, option)
            if len(start) > len(option.picks) or (several and not self.start and len(self.verbs) > 1):
                found.setdefault(start, option)
            else:
                found |= {(*start, word): option for word in family.next_words(start) if (*start, word) not in found}
        for start, option in found.items():
            if start == self.start or self.only(start) or not self.is_move(start):
                whole = start if start == self.start else self.only(start)
                yield Entry(whole or start, option, whole is not None)
            else:  # it is a move, and also the start of longer ones
                yield Entry(start, option, True)
                yield from self.at(start).entries[1:]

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
