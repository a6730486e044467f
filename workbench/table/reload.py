"""Carrying a match on after its rules have been edited."""

import os
from dataclasses import dataclass, replace

from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.dsl.source import Source
from cardwright.interpreter.events import Said
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import IllegalMove, ImpossibleChance, PositionError, RunError
from cardwright.interpreter.runtime.machine import Chance
from cardwright.interpreter.state import Played, State
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import open_game
from cardwright.workbench.table.match import Match

_NAME_IT = "Name it: `cardwright play GAME --resume SAVE`."


@dataclass(frozen=True)
class Stop:
    """The first move that the new rules do not allow, as far as the viewer may know of it."""

    number: int
    seat: int
    move: str | None  # None if it was a secret
    reason: str
    failure: Diagnostic | None = None


@dataclass(frozen=True)
class Replay:
    state: State  # as far as the moves went
    stop: Stop | None
    new_chance: bool  # the old shuffles or draws did not fit the new rules

    @property
    def chance_note(self) -> str:
        """To follow another sentence."""
        return " The deal or a draw is not what it was." if self.new_chance else ""


def rules_have_changed(match: Match) -> bool:
    try:
        now = _reopened(match, match.file).rules.merged.source if match.file else None
    except RulesError as error:
        return error.diagnostics[0].code != "missing-file"
    except Refusal:
        return False
    return now is not None and not has_rules(match, now)


def has_rules(match: Match, source: Source) -> bool:
    """Whether a match is played by these files, which have been loaded."""
    kept = match.state.game.rules.merged.source
    return {each.plain_text for each in source.family()} == {each.plain_text for each in kept.family()}


def reread(match: Match) -> Replay:
    """The match under its file's rules as they are now. It changes nothing: `carry_on` does. Raises Refusal."""
    if match.file is None:
        raise Refusal(f"This save does not say where its rules file is. {_NAME_IT}")
    try:
        return replay_under(_reopened(match, match.file), match)
    except (RulesError, RunError) as error:
        mistakes = error.diagnostics if isinstance(error, RulesError) else [error.diagnostic]
        raise Refusal("The game goes on under the rules it had. Mend the file and `reload` again.", mistakes) from None
    except PositionError as error:
        raise Refusal(f"The game's starting position does not fit the new rules: {error}.") from None


def carry_on(match: Match, replay: Replay) -> None:
    if replay.stop is not None:
        match.conceded = None
    match.go_to(replay.state)


def _reopened(match: Match, file: str) -> Game:
    """Raises RulesError; or Refusal, where its diagnostics would quote a file that a save had no business naming."""
    try:
        return Game.open(*open_game(file, replace(match.state.game.variant, players=match.state.game.players)))
    except RulesError:
        if not match.file_is_from_save or _only_rules(file):
            raise
    raise Refusal(f'This save names "{file}", which is not a rules file or a sound export. {_NAME_IT}')


def _only_rules(name: str) -> bool:
    """Whether whatever a game's name leads to is a file named as rules, links followed."""
    files = [each for each in (name, f"{name}.rules") if os.path.isfile(each)]
    return not files or os.path.realpath(files[0]).lower().endswith(".rules")


def replay_under(game: Game, old: Match) -> Replay:
    """The same deal and the same moves under other rules. Raises RunError or PositionError if they cannot start."""
    chance, old_steps = old.state.opening_chance, old.state.old_steps
    for kept in range(len(chance), -1, -1):
        try:
            state = game.start(
                old.origin.seed, position=old.origin.position, chance=chance[:kept], old_timing=old_steps > 0
            )
            break
        except ImpossibleChance:
            continue
    new_chance = state.opening_chance != chance
    for number, played in enumerate(old.state.record, 1):
        if state.player not in (played.seat, None):
            return Replay(state, _stop(old, state, played, f"it would be seat {state.player}'s move"), new_chance)
        try:
            new_chance |= not _play(state, played.move, played.chance, old_steps > number)
        except (IllegalMove, RunError) as error:
            return Replay(state, _stop(old, state, played, error), new_chance)
    return Replay(state, None, new_chance)


def _play(state: State, move: str, chance: list[Chance], old_timing: bool) -> bool:
    """Keep as much of the old chance as still fits, and say whether all did."""
    for kept in range(len(chance), 0, -1):
        try:
            state.replay(str(move), chance[:kept], old_timing)
        except ImpossibleChance:
            continue
        return kept == len(chance)
    state.replay(str(move), None, old_timing)
    return not chance


def _stop(old: Match, reached: State, played: Played, problem: Exception | str) -> Stop:
    picks = old.state.game.machine.program.options[played.move.option].picks
    said = {(each.seat, each.move) for each in old.view().events if isinstance(each, Said)}
    heard = (played.seat, played.move) in said and not any(pick.var.secret for pick in picks)
    number, move = len(reached.history) + 1, played.move if played.seat == old.viewer or heard else None
    if isinstance(problem, RunError):
        return Stop(number, played.seat, move, "a rule fails on it", problem.diagnostic)
    return Stop(number, played.seat, move, str(problem) if move else "the new rules bar it")
