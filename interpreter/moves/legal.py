"""Listing the legal moves, and checking one without listing the others."""

import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import overload

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Pick
from cardwright.dsl.typed.types import CARDS, Type
from cardwright.interpreter.moves.move_tree import MoveTree
from cardwright.interpreter.moves.speller import Speller
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.sight.copies import Sight, is_particular

_MOVE_WORK = 700  # to put a move into words
_REMEMBERED = 50_000  # moves kept ready-made for one game
_LISTED = 5_000  # moves of one option, beyond which they are left as a tree
_A_START = 4  # the moves that take as long to list as one start of a move

# What the latest test for a legal move found: the first entry of PROMPT_OPTIONS to have one, and what it offers.
Opening = tuple[int, int]


class _Moves(dict[int, Move]):
    """The moves of an option with one pick, by the mask of that pick. Each is made when it is first asked for."""

    def __init__(self, referee: "Referee", option: int) -> None:
        self.referee, self.option = referee, option

    def __missing__(self, pick: int) -> Move:
        self[pick] = move = self.referee.bare_move(self.option, (pick.bit_length() - 1,))
        return move


class Referee:
    """Lists and checks the moves of one game's states."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.program = program = machine.program
        self.work = machine.work
        self._first_steps, self._apart = program.tables["FIRST_STEP"], program.tables["APART"]
        self._forms: list[Sequence[str]] = [
            [pick.form for pick in option.picks] or ["none"] for option in program.options
        ]
        self._takes_set = program.tables["TAKES_SET"]
        self._made: dict[tuple[int, ...], dict[int, Move]] = {}
        self._remembered = 0
        self.tells_apart = any(self._apart)
        self._prompt, self._player = machine.offsets["now.prompt"], machine.offsets["now.player"]
        self._args, self._base, self._picked = machine.args, machine.base, machine.picked
        self._least, self._most, self.option_place = machine.least, machine.most, machine.at("work.option")
        self._places = [
            [self._picked if pick.form == "some" else self._args + at for at, pick in enumerate(option.picks)]
            for option in program.options
        ]
        self.only_place = [places[0] if len(places) == 1 else None for places in self._places]
        self.opening_in = itemgetter(machine.at("work.opening"), machine.at("work.offer"))
        self._starts, entries = program.tables["PROMPT_START"], program.tables["PROMPT_OPTIONS"]
        # The last option of a prompt, if it has one plain pick: where it is the first with a move, its mask tells all.
        self.told_by_mask: list[_Moves | None] = [None] * len(entries)
        self._sifts = program.constants["SIFTS"]
        for end in () if self._sifts else filter(None, self._starts):
            if self._forms[entries[end - 1]] == ["one"] and not self._apart[entries[end - 1]]:
                self.told_by_mask[end - 1] = _Moves(self, entries[end - 1])

    def _step(self, option: int, level: int) -> int:
        offered: int = self.machine.space["STEPS"][self._first_steps[option] + level]()
        return offered

    def options(self, slots: Slots) -> tuple[int, ...]:
        return self.program.prompts[slots[self._prompt]].options if slots[self._player] >= 0 else ()

    def _shortlist(self, slots: Slots) -> Sequence[int]:
        """Those of the options that may have a move. The caller holds the lock."""
        if slots[self._player] < 0:
            return ()
        prompt, machine = slots[self._prompt], self.machine
        machine.function("sift")(prompt)
        first, end = machine.at("SHORTLIST"), self.work[machine.at("SHORTLIST_END") + prompt]
        return self.work[first + self._starts[prompt] : first + end]

    def move(self, slots: Slots, option: int, picks: tuple[int, ...]) -> Move:
        """A move as it is listed in this state."""
        return self.speller(slots).move(option, picks) if self._apart[option] else self.bare_move(option, picks)

    def bare_move(self, option: int, picks: tuple[int, ...]) -> Move:
        """A move with each card by its name alone, as it is listed in every state unless copies are told apart."""
        self.machine.meter.charge(_MOVE_WORK)
        return Move.of(self.machine.game, self.program.options[option], option, picks)

    def speller(self, slots: Slots) -> Speller:
        return Speller(self.machine, slots, self.options(slots))

    def choices(self, slots: Slots, opening: Opening | None = None) -> list[Move | MoveTree]:
        """Every legal move; but for an option that picks several cards or has very many, one tree of at least one."""
        found: list[Move | MoveTree] = []
        closed = 0 if opening is None else opening[0] - self._starts[slots[self._prompt]]
        with self.machine.lock:
            self.machine.use(slots)
            options = (self._shortlist(slots) if self._sifts else self.options(slots))[closed:]
            speller = self.speller(slots) if self.tells_apart else None
            steps, first_steps, takes_set = self.machine.space["STEPS"], self._first_steps, self._takes_set
            for option in options:
                if not takes_set[option] and not (offered := steps[first_steps[option]]()):
                    continue
                before, own = len(found), speller if self._apart[option] else None
                if takes_set[option] or self._gather((option,), offered, found, own, _LISTED) < 0:
                    del found[before:]
                    kept = slots.copy()  # a state that runs ahead changes its own
                    tree = MoveTree(self.machine, kept, option, own and self.speller(kept))
                    if (opening is not None and option == options[0]) or next(iter(tree), None) is not None:
                        found.append(tree)
                    self.machine.use(slots)
        return found

    def numbered(self, slots: Slots, number: int) -> Move:
        """The legal move at an index, counting round and round, with no other put into words."""
        machine = self.machine
        with machine.lock:
            machine.use(slots)
            speller, trees = self.speller(slots), []
            for option in self._shortlist(slots) if self._sifts else self.options(slots):
                machine.use(slots)
                offered = speller.first_offers[option] = self._step(option, 0)
                if offered or self._takes_set[option]:
                    tree = MoveTree(machine, slots, option, speller if self._apart[option] else None)
                    tree.start_from(offered)
                    trees.append(tree)
            starts = [0, *accumulate(tree.count() for tree in trees)]
            index = number % min(starts[-1], sys.maxsize)
            row = bisect_right(starts, index) - 1
            return trees[row].move(trees[row].nth(index - starts[row]))

    def _gather(
        self, path: tuple[int, ...], offered: int, found: list[Move | MoveTree], speller: Speller | None, room: int
    ) -> int:
        """`path` is an option and the picks made so far, and `offered` what the next can be.

        Gives the room that is left, and stops if there is none. An option that tells copies apart has a speller.
        """
        option, level, work = path[0], len(path) - 1, self.work
        forms = self._forms[option]
        base = work[self._base] if forms[level] == "number" else 0
        if level + 1 < len(forms):
            for member in speller.in_order(option, level, offered) if speller else members(offered):
                work[self._args + level] = base + member
                room -= _A_START
                if following := self._step(option, level + 1):
                    room = self._gather((*path, base + member), following, found, speller, room)
                if room < 0:
                    break
            return room
        room -= offered.bit_count()
        if speller:
            in_order = speller.in_order(option, level, offered)
            found += [speller.move(option, (*path[1:], base + member)) for member in in_order]
            return room
        made = self._made.get(path) or {}
        while offered:  # `members`, written out: this is the busiest loop of stepping
            low = offered & -offered
            offered ^= low
            pick = base + low.bit_length() - 1
            found.append(made.get(pick) or self._remember(path, pick))
        return room

    def _remember(self, path: tuple[int, ...], pick: int) -> Move:
        move = self.bare_move(path[0], () if self._forms[path[0]] == ["none"] else (*path[1:], pick))
        if self._remembered < _REMEMBERED:
            self._remembered += 1
            self._made.setdefault(path, {})[pick] = move
        return move

    def find(self, slots: Slots, text: str) -> Move | None:
        """The legal move that a text stands for. Letter case and the order of several cards do not matter.

        A bare name stands for the first copy on offer, and stays bare in the move.
        """
        verb, *words = fold(text).split() or [""]
        player = slots[self._player]
        sight = Sight(self.machine, slots, player) if player >= 0 and is_particular(text) else None
        with self.machine.lock:
            self.machine.use(slots)
            for index in self.options(slots):
                picks = self._read(index, words, sight) if self.program.options[index].verb == verb else None
                if picks is not None:
                    return self.move(slots, index, picks) if sight else self.bare_move(index, picks)
        return None

    def _read(self, option: int, words: list[str], sight: Sight | None) -> tuple[int, ...] | None:
        picks, work, found = self.program.options[option].picks, self.work, []
        if not picks:
            return () if not words and self._step(option, 0) else None
        takes_set = picks[-1].form == "some"
        if len(words) < len(picks) - takes_set or (len(words) > len(picks) and not takes_set):
            return None
        for level, pick in enumerate(picks):
            offered = self._step(option, level)
            if pick.form == "some":
                value = self._read_set(option, words[level:], offered, sight)
            else:
                value = self._read_one(pick, words[level], offered, sight)
                work[self._args + level] = value or 0
            if value is None:
                return None
            found.append(value)
        return tuple(found)

    def _read_one(self, pick: Pick, word: str, offered: int, sight: Sight | None) -> int | None:
        if pick.form == "one":
            return next(members(self._meant(pick.var.type, word, offered, sight)), None)
        number, base = notation.number(word), self.work[self._base]
        return number if number is not None and number >= base and offered >> number - base & 1 else None

    def _read_set(self, option: int, words: list[str], pool: int, sight: Sight | None) -> int | None:
        cards = 0
        for word in sorted(words, key=is_particular, reverse=True):
            copies = self._meant(CARDS, word, pool, sight) & ~cards
            if not copies:
                return None
            cards |= copies & -copies
        self.work[self._picked] = cards
        fits = self.work[self._least] <= len(words) <= self.work[self._most]
        if fits and self.program.tables["LISTS"][option]:
            fits = self.machine.space["FITTERS"][option]()
        return cards if fits and self.machine.space["SCREENS"][option]() else None

    def _meant(self, type: Type, word: str, offered: int, sight: Sight | None) -> int:
        """The members on offer that a word stands for. One that picks out a copy must leave no doubt."""
        if sight is None or type.kind != "cards" or not is_particular(word):
            return notation.named(self.machine.game, type, word) & offered
        copies = sight.matching(word) & offered
        return copies if len(set(map(sight.look, members(copies)))) == 1 else 0

    def load(self, option: int, picks: Sequence[int]) -> None:
        """Put a move, or the start of one, where the kernel reads it. The caller holds the lock."""
        work = self.work
        work[self.option_place] = option
        if picks and (place := self.only_place[option]) is not None:
            work[place] = picks[0]
        else:
            for place, pick in zip(self._places[option], picks, strict=False):
                work[place] = pick


class LazyMoves(Sequence[Move]):
    """The legal moves of one moment, where some are in trees. Each is made, and they are counted, only on demand."""

    def __init__(self, referee: Referee, choices: list[Move | MoveTree], made: list[Move]) -> None:
        """`made` gains the move that was last asked for by its index."""
        self._referee, self._choices, self._made = referee, choices, made
        self._latest = slice(len(made), None)
        self._starts: list[int] = []

    @property
    def size(self) -> int:
        """How many there are, even if that is more than `len` can say."""
        if not self._starts:
            counts = [each.count() if isinstance(each, MoveTree) else 1 for each in self._choices]
            self._starts = [0, *accumulate(counts)]
        return self._starts[-1]

    def __len__(self) -> int:
        return min(self.size, sys.maxsize)

    def __bool__(self) -> bool:
        return True

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[at] for at in range(self.size)[index]]
        index = range(self.size)[index]
        row = bisect_right(self._starts, index) - 1
        choice, within = self._choices[row], index - self._starts[row]
        if isinstance(choice, Move):
            return choice
        move = choice.move(choice.nth(within))
        self._made[self._latest] = (move,)
        return move

    def __iter__(self) -> Iterator[Move]:
        for choice in self._choices:
            yield from map(choice.move, choice) if isinstance(choice, MoveTree) else (choice,)

    def __contains__(self, move: object) -> bool:
        slots = next(each.slots for each in self._choices if isinstance(each, MoveTree))
        found = self._referee.find(slots, move) if isinstance(move, str) else None
        return found is not None and self._referee.move(slots, found.option, found.picks) == move

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | LazyMoves):
            return NotImplemented
        return len(self) == len(other) and all(ours == theirs for ours, theirs in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 50 else f"<{self.size:,} legal moves>"
