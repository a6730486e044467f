"""One game with its players: what is saved, taken back and replayed under new rules."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.source import bundled_games
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import IllegalMove, ImpossibleChance, RunError, SaveError
from cardwright.interpreter.runtime.machine import Chance
from cardwright.interpreter.state import Played, State
from cardwright.interpreter.timeline import Start
from cardwright.playtest.seats import Seat, parse_seats
from cardwright.playtest.seeds import move_seed
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game

if TYPE_CHECKING:
    from cardwright.interpreter.save_format import Save

DEFAULT_SEATS = "human,bot"


@dataclass
class Match:
    state: State
    seats: tuple[Seat, ...]
    file: str | None  # the bundled name or the path that `reload` opens
    conceded: int | None = None

    @property
    def origin(self) -> Start:
        assert isinstance(self.state.origin, Start)
        return self.state.origin

    @property
    def humans(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.kind == "human"]

    @property
    def over(self) -> bool:
        return self.state.player is None or self.conceded is not None

    def seed(self, moves: int) -> int:
        return move_seed(self.origin.seed, moves)

    def is_skipped(self, state: State) -> bool:
        """Whether an answer is made for a human. Among several it never is: the others would learn there was none."""
        alone = self.humans == [state.player]
        return alone and len(state.legal_moves()) == 1 and state.view(state.player).answering is not None

    def undo(self) -> Played | None:
        """Go back to the last real choice that a human made, and give it."""
        state = self.state.clone()
        for played in reversed(state.record):
            state.undo()
            if played.seat in self.humans and (len(self.humans) > 1 or len(state.legal_moves()) > 1):
                self.state = state
                return played
        return None

    def save(self) -> str:
        notes = {"seats": ",".join(map(str, self.seats)), "file": self.file, "conceded": self.conceded}
        kept = {name: note for name, note in notes.items() if note is not None}
        return self.state.save(notes=kept)

    def reopened(self) -> Game:
        """The game as its file has it now. Raises RulesError."""
        assert self.file is not None
        asked = replace(self.state.game.variant, players=self.state.game.players)
        return Game.open(*open_game(self.file, asked))

    def rules_have_changed(self) -> bool:
        try:
            now = self.reopened().rules.merged.source if self.file else None
        except RulesError as error:
            return error.diagnostics[0].code != "missing-file"
        kept = self.state.game.rules.merged.source
        return now is not None and {each.text for each in now.family()} != {each.text for each in kept.family()}


def locate(game: str) -> str:
    """The name under which a game can be found again from any folder."""
    if game.lower() in bundled_games() and not os.path.isfile(game):
        return game.lower()
    return os.path.abspath(game if os.path.isfile(game) or game.endswith(".rules") else f"{game}.rules")


def read_saved(path: Path) -> "Save":
    """Raises Refusal."""
    from cardwright.interpreter.saves import read_save

    if not os.path.isfile(path):
        raise Refusal(f'there is no save called "{path}"')
    try:
        return read_save(path.read_bytes())
    except OSError as error:
        raise Refusal(f'"{path}" cannot be read: {error.strerror}') from None
    except SaveError as error:
        raise Refusal(f"{path}: {error}") from None


def is_save(path: Path) -> bool:
    try:
        read_saved(path)
    except Refusal:
        return False
    return True


def resume(path: Path) -> Match:
    """Raises Refusal. Notes that make no sense are passed over: the game is whole without them."""
    from cardwright.interpreter.saves import replay

    saved = read_saved(path)
    try:
        state = replay(saved)
    except SaveError as error:
        raise Refusal(f"{path}: {error}") from None
    try:
        seats = parse_seats(str(saved.notes.get("seats")), saved.players)
    except ValueError:
        seats = parse_seats(None, saved.players, DEFAULT_SEATS)
    file, conceded = saved.notes.get("file"), saved.notes.get("conceded")
    seat = conceded if type(conceded) is int and 0 <= conceded < saved.players else None
    return Match(state, seats, file if isinstance(file, str) else None, seat)


@dataclass(frozen=True)
class Replay:
    state: State  # as far as the moves went
    stopped_at: Played | None = None
    problem: Exception | str | None = None
    new_chance: bool = False  # the old shuffles or draws did not fit the new rules


def replay_under(game: Game, old: Match) -> Replay:
    """The same deal and the same moves under other rules. Raises RunError or PositionError if they cannot start."""
    chance = old.state.opening_chance
    for kept in range(len(chance), -1, -1):
        try:
            state = game.start(old.origin.seed, position=old.origin.position, chance=chance[:kept])
            break
        except ImpossibleChance:
            continue
    new_chance = state.opening_chance != chance
    for played in old.state.record:
        if state.player not in (played.seat, None):
            return Replay(state, played, f"it would be seat {state.player}'s move", new_chance)
        try:
            new_chance |= not _play(state, played.move, played.chance)
        except (IllegalMove, RunError) as error:
            return Replay(state, played, error, new_chance)
    return Replay(state, new_chance=new_chance)


def _play(state: State, move: str, chance: list[Chance]) -> bool:
    """Keep as much of the old chance as still fits, and say whether all did."""
    for kept in range(len(chance), 0, -1):
        try:
            state.play(str(move), chance[:kept])
        except ImpossibleChance:
            continue
        return kept == len(chance)
    state.play(str(move))
    return not chance
