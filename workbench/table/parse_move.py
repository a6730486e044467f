"""What a player meant by what they typed."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.sight.copies import bare
from cardwright.workbench.table.families import Family, Words
from cardwright.workbench.table.menu import Entry, Menu
from cardwright.workbench.table.names import Names

_MOST_READINGS = 50


@dataclass(frozen=True)
class Whole:
    move: str


@dataclass(frozen=True)
class Begun:
    """The start of a move whose other words are still to be asked for."""

    start: Words


@dataclass(frozen=True)
class Ambiguous:
    entries: list[Entry]


@dataclass(frozen=True)
class CardAlone:
    card: str


Meaning = Whole | Begun | Ambiguous | CardAlone | Reason


def meaning(menu: Menu, text: str) -> Meaning:
    """A reason says that the text is no legal move, nor the start of one. Raises RunError."""
    meant = _meaning(menu, text)
    if isinstance(meant, Begun) and not menu.next_words(meant.start) and not menu.is_move(meant.start):
        return Reason.of(f"no legal move starts with {' '.join(meant.start)}")  # it was too costly to tell before
    return meant


def _meaning(menu: Menu, text: str) -> Meaning:
    if menu.state.why(text) is None:
        return Whole(text)
    typed = text.replace(",", " ").split()
    if numbered := _by_number(menu, typed):
        return numbered
    joined = menu.names.joined(menu.names.spelled(typed, menu.state.player) if menu.names.own else typed)
    verbs = menu.verbs
    card = menu.names.card(joined[0]) if len(joined) == 1 else None
    if card and len(verbs) > 1 and not menu.start and fold(card) not in verbs:
        return CardAlone(card)
    for words in (joined, typed) if typed else ():
        for starts, stop in _attempts(menu, words, verbs):
            if starts:
                return _settle(menu, starts, stop)
    if typed == ["0"] and len(verbs) == 1 and menu.is_move((*verbs, "0")):
        return Whole(f"{verbs[0]} 0")
    if len(typed) == 1 and notation.number(typed[0]) is not None:
        return Reason.of(f"the moves are numbered from 1 to {len(menu.entries)}", invalid=True)
    return _refusal(menu, joined, verbs)


def _by_number(menu: Menu, typed: list[str]) -> Meaning | None:
    numbers = [notation.number(word.rstrip(".)")) or 0 for word in typed]
    if not numbers or not all(1 <= number <= len(menu.entries) for number in numbers):
        return None
    first, *others = entries = [menu.entries[number - 1] for number in numbers]
    if not others:
        return Whole(first.text) if first.whole else Begun(first.words)
    stem = first.words[:-1]
    if first.whole or any(entry.words[:-1] != stem for entry in others) or first.option.picks[-1].form != "some":
        return None
    cards = (*stem, *(entry.words[-1] for entry in entries))
    return _settle(menu, [cards], stop=True) if menu.families(cards) else _refusal(menu, list(cards), [])


def _attempts(menu: Menu, words: list[str], verbs: list[str]) -> Iterator[tuple[list[Words], bool]]:
    """The starts of moves that the words may stand for, likeliest first, and whether they say all that is meant."""
    if menu.start:
        yield _starts(menu, [*menu.start, *words]), False
    yield _starts(menu, words), True
    if len(words) > 1 or (len(verbs) == 1 and _is_name(menu.names, words[0])):
        yield [start for verb in verbs for start in _starts(menu, [verb, *words])], len(words) > 1
    if len(words) > 1:
        yield _starts(menu, [words[1], words[0], *words[2:]]), True  # the card first, as the menu has it


def _starts(menu: Menu, words: list[str]) -> list[Words]:
    verbs = {option.verb for option in menu.state.game.machine.program.options}
    families = [each for each in menu.every if fold(words[0]) not in verbs or each.head[0] == fold(words[0])]
    return list(dict.fromkeys(start for family in families for start in _in_family(menu.names, family, words)))


def _in_family(names: Names, family: Family, words: list[str]) -> list[Words]:
    if not family.head[0].startswith(fold(words[0])):
        return []
    picks = family.option.picks
    found: list[Words] = [family.head[:1]]
    for word in words[1:]:
        ahead = [(start, left) for start in found if (left := family.after(start))]
        longer = [(*start, to) for start, left in ahead for to in left.next_words(start) if _fits(names, word, to)]
        size = len(picks) + all(pick.form != "some" for pick in picks)  # the words before any set
        found = list(dict.fromkeys((*each[:size], *sorted(each[size:], key=names.place)) for each in longer))
        del found[_MOST_READINGS:]
    return found


def _fits(names: Names, typed: str, word: str) -> bool:
    """Whether what was typed names a word of a move, describes it or starts it."""
    key = fold(typed)
    described = (word, bare(word), *names.labels.get(bare(word), ()))
    if any(key in (fold(each), f"{fold(each)}s", names.short.get(each)) for each in described):
        return True
    if names.own and fold(word_for(typed)) == fold(bare(word)) and typed == bare(typed):  # a card called 7
        return True
    if fold(word).startswith((f"{key}#", f"{key}/")):  # it says part of which copy is meant
        return True
    # "1" must not stand for 10, nor one card for another with a longer name.
    whole = notation.number(key) is not None or _is_name(names, typed)
    return not whole and fold(word).startswith(key)


def _is_name(names: Names, word: str) -> bool:
    if word in names.written:
        return True
    return fold(bare(word)) in names.deck.by_name or (fold(word) in names.deck.by_label and not word.isdigit())


def _settle(menu: Menu, starts: list[Words], stop: bool) -> Meaning:
    start, *others = starts
    if not others and (move := start if stop and menu.is_move(start) else menu.only(start)):
        return Whole(" ".join(move))
    entries = [entry for entry in menu.entries if any(_agree(entry.words, each) for each in starts)]
    if not others and menu.names.own:
        return Begun(start)
    if not others and not (entries and stop and all(entry.whole for entry in entries)):
        return Begun(start)
    return Ambiguous(entries or menu.entries)


def _agree(words: Words, other: Words) -> bool:
    short, long = sorted((words, other), key=len)
    return short[0] == long[0] and set(short) <= set(long)


def _refusal(menu: Menu, words: list[str], offered: list[str]) -> Reason | Whole:
    verbs = dict.fromkeys(option.verb for option in menu.state.game.machine.program.options)
    if words and fold(words[0]) not in verbs:
        begun = [verb for verb in verbs if verb.startswith(fold(words[0]))]
        if _is_name(menu.names, words[0]) and (menu.start or len(offered) == 1):
            words = [*(menu.start or offered), *words]
        elif len(begun) == 1:
            words = [*begun, *words[1:]]
    text = " ".join(words)
    return menu.state.why(text) or Whole(text)
