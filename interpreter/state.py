"""A game in progress."""

import operator
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from cardwright.dsl import limits
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.typed.nodes import Given
from cardwright.dsl.typed.types import CARDS, Zone
from cardwright.interpreter import positions, timeline
from cardwright.interpreter.compiled import CompiledGame
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.moves.legal import LazyMoves, Opening
from cardwright.interpreter.moves.move_tree import MoveTree
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.outcome import Outcome, outcome_of
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.errors import IllegalMove, InvalidMove, SaveError
from cardwright.interpreter.runtime.machine import WARM, Chance, Slots
from cardwright.interpreter.runtime.notation import Move, Plain
from cardwright.interpreter.timeline import Hearsay, Moment, Origin, Start

if TYPE_CHECKING:
    from cardwright.interpreter.events import Event
    from cardwright.interpreter.view import View

_Trail = tuple[Move, "_Trail | None"]  # the latest move, and those before it


class Played(NamedTuple):
    seat: int
    move: Move
    chance: list[Chance]  # what chance did before the next decision, as `chance=` would give it


class State:
    """The whole truth about one game. To show a player their side of it, use `view`.

    Most of the work of a move is keeping the log and what each seat knows. So once a game has been played a good deal,
    a state whose past nobody has asked about runs ahead without them, and replays those moves if somebody does.
    """

    __slots__ = (
        "_ahead",
        "_asked",
        "_listed",
        "_live",
        "_offered",
        "_opening",
        "_player",
        "_watched",
        "game",
        "origin",
    )

    def __init__(self, game: CompiledGame, now: Moment, origin: Origin) -> None:
        self.game = game
        self.origin = origin
        self._player = game.machine.offsets["now.player"]
        self._asked = False
        self._go_to(now, None)

    @classmethod
    def begin(
        cls,
        game: CompiledGame,
        origin: Start,
        givens: Iterable[Given] | None = None,
        chance: Iterable[Chance] | None = None,
        old_timing: bool = False,
    ) -> Self:
        """Run the setup, or go on from what is given, until the first decision."""
        machine = game.machine
        slots = machine.seeded(machine.blank, origin.seed)
        if givens is not None:
            positions.arrange(machine, slots, givens)
        with machine.lock:
            raw_events = machine.run(slots, "advance", chance, old_timing)
            state = cls(game, Moment.first(slots, raw_events, old_timing), origin)
            state._opening = game.referee.opening_in(machine.work) if state.player is not None else None
        return state

    def _go_to(self, now: Moment, opening: Opening | None) -> None:
        self._watched = now
        self._live = now.slots  # while ahead, a copy of its own, in which the seats' knowledge is out of date
        self._ahead: _Trail | None = None
        self._opening = opening
        self._listed: list[Move | MoveTree] | None = None
        self._offered: list[Move] = []  # moves that were handed out for this moment, and need no second check

    @property
    def _now(self) -> Moment:
        self._asked = True
        if self._ahead is not None:
            with self.game.machine.lock:
                self._catch_up()
        return self._watched

    def _catch_up(self) -> None:
        moves, trail, now = [], self._ahead, self._watched
        while trail is not None:
            move, trail = trail
            moves.append(move)
        for move in reversed(moves):
            now = self._after(now, move, None, False)
        self._go_to(now, self._opening)

    def _after(self, before: Moment, move: Move, chance: Iterable[Chance] | None, old_timing: bool) -> Moment:
        slots = before.slots.copy()
        self.game.referee.load(move.option, move.picks)
        return before.then(move, slots, self.game.machine.run(slots, "play", chance, old_timing, move), old_timing)

    @property
    def slots(self) -> Slots:
        """The integer state, for the back ends. It is shared with clones: never change it."""
        return self._now.slots

    @property
    def player(self) -> int | None:
        """The seat that decides now, from 0; None once the game is over."""
        seat = self._live[self._player]
        return seat if seat >= 0 else None

    @property
    def outcome(self) -> Outcome | None:
        return None if self._live[self._player] >= 0 else outcome_of(self.game.machine, self._live)

    def legal_moves(self) -> Sequence[Move]:
        """In a fixed order. Moves of several cards, or of a rule with very many, are made only when asked for."""
        referee = self.game.referee
        if self._opening is not None:
            entry, offered = self._opening
            if (by_mask := referee.told_by_mask[entry]) is not None:
                self._offered = moves = []
                while offered:
                    moves.append(by_mask[lowest := offered & -offered])
                    offered ^= lowest
                return moves.copy()
        choices = self.choices()
        self._offered = [choice for choice in choices if isinstance(choice, Move)]
        if len(self._offered) == len(choices):
            return self._offered.copy()
        return LazyMoves(referee, choices, self._offered)

    def numbered_move(self, number: int) -> Move:
        """`legal_moves()[number % len(legal_moves())]`, which saves spelling the others where that is slow."""
        if self._listed is None and self.game.referee.tells_apart:
            move = self.game.referee.numbered(self._live, number)
            self._offered = [*self._offered, move]
            return move
        legal = self.legal_moves()
        return legal[number % len(legal)]

    def choices(self) -> list[Move | MoveTree]:
        """The legal moves, with those that are made on demand left as trees. Do not change the list."""
        if self._listed is None:
            self._listed = self.game.referee.choices(self._live, self._opening)
        return self._listed

    def play(self, move: str, chance: Iterable[Chance] | None = None) -> None:
        """Make a move. If anything is raised, nothing has changed.

        `chance` dictates what chance picks until the next decision: a name for each random card, a number for each die
        and a list of cards, top first, for each shuffle. Whatever it leaves open is drawn as usual.
        """
        game = self.game
        machine, referee, work = game.machine, game.referee, game.machine.work
        for legal in self._offered:
            if legal is move:
                break
        else:
            legal = self._legal(move)
        with machine.lock:
            if self._asked or chance is not None or machine.runs < WARM or (space := machine.unwatched) is None:
                before = self._watched if self._ahead is None else self._now
                self._go_to(self._after(before, legal, chance, False), None)
            else:  # run ahead
                space["S"] = slots = self._live if self._ahead else self._live.copy()
                if (place := referee.only_place[option := legal.option]) is None:
                    referee.load(option, legal.picks)
                else:  # written out, as this is most moves
                    work[referee.option_place], work[place] = option, legal.picks[0]
                try:
                    space["play"]()
                except BaseException:
                    self._catch_up()
                    raise
                self._live, self._ahead = slots, (legal, self._ahead)
                self._listed, self._offered = None, []
            self._opening = referee.opening_in(work) if self._live[self._player] >= 0 else None

    def replay(self, move: str, chance: Iterable[Chance] | None, old_timing: bool) -> None:
        """`play`, for a move from a record, under the timing by which it was first made."""
        legal, before = self._legal(move), self._now
        with self.game.machine.lock:
            self._go_to(self._after(before, legal, chance, old_timing), None)

    def _legal(self, move: object) -> Move:
        if not isinstance(move, str):
            raise InvalidMove(f"a move is text such as one of legal_moves(), not {move!r}")
        for known in self._offered:
            if known == move:
                return known
        found = self.game.referee.find(self._live, move)
        if found is None:
            reason = self.game.explainer.explain(self._live, move)
            raise (InvalidMove if reason.invalid else IllegalMove)(reason)
        return found

    def why(self, move: str) -> Reason | None:
        """None for a legal move; else, as text, the rule and the condition that bar it."""
        if self.game.referee.find(self._live, str(move)) is not None:
            return None
        return self.game.explainer.explain(self._live, str(move))

    def random_move(self, generator: random.Random) -> Move:
        """One of the legal moves, each as likely as the next."""
        if self.player is None:
            raise IllegalMove("the game is over")
        legal = self.legal_moves()
        return legal[generator.randrange(legal.size)] if isinstance(legal, LazyMoves) else generator.choice(legal)

    def cards(self, zone: str, owner: int | str | None = None, pile: int | None = None) -> list[str]:
        """Card names, top first. The owner is a seat, or a card's name for a pile on a card; a shared zone has none.

        Of a row, they are those of one pile, counted from 1, or else of each in turn.
        """
        rules, machine = self.game.rules, self.game.machine
        found = rules.zones.get(fold(zone))
        if found is None:
            raise KeyError(_unknown("zone", zone, rules.zones))
        first = machine.program.first_zone[found]
        piles = [machine.pile(self._live, first + each) for each in self._piles(found, owner, pile)]
        return [rules.deck.names[card] for each in piles for card in each]

    def value(self, name: str, owner: int | str | None = None, pile: int | None = None) -> Plain:
        """A value, a setting or a track. The owner is a seat, or a card's name for what is said of a card."""
        rules, machine, key = self.game.rules, self.game.machine, fold(name)
        if key in rules.tracks:
            track = rules.tracks[key]
            if track.row and pile is None:
                raise ValueError(f'"{name}" belongs to a pile: give `pile`, counted from 1')
            owners = self._piles(track.row, owner, pile) if track.row else self._owners(track.owner, name, owner)
            return notation.plain(rules, track.type, self._live[machine.track_index(track, owners[0])])
        if key not in rules.values:
            raise KeyError(_unknown("value or track", name, [*rules.values, *rules.tracks]))
        value, seat, card = rules.values[key], self.player or 0, 0
        if value.card in value.term.free:
            card = self._owners("card", name, owner)[0]
        elif value.me in value.term.free:
            seat = self._owners("player", name, owner)[0]
        return notation.plain(rules, value.term.type, machine.ask(self._live, value, seat, card))

    def _piles(self, zone: Zone, owner: int | str | None, pile: int | None) -> list[int]:
        if pile is not None and not (isinstance(pile, int) and 1 <= pile <= zone.size):
            raise ValueError(f'the piles of "{zone.name}" are 1 to {zone.size}, not {pile!r}')
        positions = range(zone.size) if pile is None else (pile - 1,)
        return [each * zone.size + at for each in self._owners(zone.owner, zone.name, owner) for at in positions]

    def _owners(self, kind: str, name: str, owner: int | str | None) -> list[int]:
        rules = self.game.rules
        if kind == "shared":
            return [0]
        if kind == "card":
            copies = notation.named(rules, CARDS, str(owner))
            if not copies:
                raise ValueError(f'"{name}" belongs to a card, and {owner!r} is not one')
            return list(range((copies & -copies).bit_length() - 1, copies.bit_length()))
        seat = self._seat(owner, f'"{name}" belongs to a {kind}: ')
        return [seat % rules.sides if kind == "team" else seat]

    def _seat(self, seat: object, context: str = "") -> int:
        if not isinstance(seat, int) or not 0 <= seat < self.game.players:
            raise ValueError(f"{context}the seats are 0 to {self.game.players - 1}, not {seat!r}")
        return seat

    def view(self, seat: int | None) -> "View":
        """What a seat knows; with None, what every seat knows."""
        from cardwright.interpreter.view import view_of  # only here, for a quick start

        return view_of(self.game.machine, self._now, self.origin, None if seat is None else self._seat(seat))

    def last_events(self, seat: int | None) -> "tuple[Event, ...]":
        """The end of a seat's `View.events`: what the latest move, or the setup, led to."""
        return self._now.account(self.game.machine, None if seat is None else self._seat(seat)).events

    def last_log(self, seat: int | None) -> tuple[str, ...]:
        """The same as lines of the seat's log."""
        return self._now.account(self.game.machine, None if seat is None else self._seat(seat)).log

    def clone(self) -> "State":
        twin = State(self.game, self._watched, self.origin)
        twin._asked, twin._opening, twin._listed = self._asked, self._opening, self._listed
        twin._offered = self._offered
        if self._ahead is not None:
            twin._live, twin._ahead = self._live.copy(), self._ahead
        return twin

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "State":
        return self.clone()

    def resample(self, seat: int, seed: int | None = None) -> "State":
        """Another state that the seat cannot tell from this one. It depends only on the seat's view and the seed.

        It does not know the true past, so it cannot be saved, nor undone to before this moment.
        """
        machine = self.game.machine
        slots = machine.with_copies_sorted(self.slots, self._seat(seat))
        slots = machine.seeded(slots, random.getrandbits(63) if seed is None else operator.index(seed))
        with limits.room_to_nest():
            machine.call(slots, "resample", seat)
        return State(self.game, *timeline.forget(machine, self._now, self.origin, seat, slots))

    @property
    def history(self) -> list[str]:
        """The moves so far. In a resampled state, the earlier ones are as its seat heard them."""
        earlier = self.origin.history if isinstance(self.origin, Hearsay) else ()
        return [*earlier, *(played.move for played in self.record)]

    @property
    def record(self) -> list[Played]:
        """The moves so far, each with its seat and its chance."""
        return [
            Played(moment.before.slots[self._player], moment.move, moment.chance)
            for moment in self._now.past()
            if moment.before is not None and moment.move is not None
        ]

    @property
    def fired(self) -> set[Rule]:
        """The rules that have mattered so far: they made a move, changed something or asked somebody."""
        rules = self.game.rules.merged.rules
        return {rules[raw[1]] for moment in self._now.back() for raw in moment.raw_events if raw[0] == codes.FIRED}

    @property
    def opening_chance(self) -> list[Chance]:
        """What chance did before the first decision, as `start` would take it."""
        return self._now.past()[0].chance

    @property
    def old_steps(self) -> int:
        """How many steps followed the timing of release 1.0: the start counts as one, and so does each move."""
        return sum(moment.old_timing for moment in self._now.back())

    def undo(self) -> Move:
        """Take back the last move, and give it. Raises IndexError when there is none."""
        move, before = self._now.move, self._now.before
        if move is None or before is None:
            raise IndexError("there is no move to take back")
        self._go_to(before, None)
        return move

    def save(self, *, notes: Mapping[str, Any] | None = None) -> str:
        """JSON text for `restore`. It holds the rules, and the order of every shuffle: do not show it to a player."""
        if isinstance(self.origin, Hearsay):
            raise SaveError("a resampled state has no true past, so it cannot be saved")
        from cardwright.interpreter.save_format import save_of  # pydantic is slow to import

        return save_of(self.game, self.origin, self._now, notes or {}).text()

    def __repr__(self) -> str:
        doing = "over" if self.player is None else f"seat {self.player} to move"
        return f"<State of {self.game.title!r}, {doing}>"


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    fix = did_you_mean(name, known)
    return f"there is no {kind} called {name!r}" + (f"; {fix}" if fix else "")
