"""All that `validate` finds out about one file."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span, in_order
from cardwright.dsl.lint.claims import Claim, claims, conflicts
from cardwright.dsl.load import Variant, diagnose, load_rules
from cardwright.dsl.shell import command_line
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.typed.nodes import Checked, Example
from cardwright.interpreter.examples import run_example
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.meter import Meter, OutOfWork
from cardwright.playtest.trials import Directions, InTerminal, meter_for, to_the_end, trying
from cardwright.workbench.open import open_game

_KEPT_WORK = 5  # for each number of the state, which an example keeps after every move

Progress = Callable[[int], None]  # hears how many random games have been played
Directing = Callable[[Variant], Directions]  # for a game as it was opened


@dataclass
class Validation:
    game: str  # as it was asked for
    diagnostics: list[Diagnostic] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    examples: int = 0
    examples_skipped: bool = False
    trial_games: int = 0
    cut_short: bool = False  # more games would have been too much work
    claims: list[Claim] = field(default_factory=list)

    def count(self, severity: str) -> int:
        return sum(found.severity == severity for found in self.diagnostics)


def validate(
    game: str, variant: Variant, trials: int, blocks: bool, progress: Progress = lambda played: None
) -> Validation:
    """Examples and random games are bounded by work, whatever the rules ask for."""
    result, source = Validation(game, files={Path(game)}), None
    try:
        source, opened = open_game(game, variant)
        to_the_end(validating(result, source, opened, trials, blocks, partial(_in_terminal, game)), progress)
    except RulesError as error:
        result.diagnostics = _once_each(error.diagnostics)
    result.files |= {each.path for each in (source.family() if source else ()) if each.path}
    result.files |= {path for each in (source.family() if source else ()) for path in each.sought}
    return result


def validating(
    result: Validation, source: Source, variant: Variant, trials: int, blocks: bool, directing: Directing
) -> Generator[int, None, None]:
    """Fills in `result`. It pauses after each random game, with how many have been played."""
    try:
        yield from _validate(result, source, variant, trials, blocks, directing)
    except RulesError as error:
        result.diagnostics += error.diagnostics
    result.diagnostics = _once_each(result.diagnostics)


def _once_each(found: list[Diagnostic]) -> list[Diagnostic]:
    return in_order({(each.span, each.code): each for each in reversed(found)}.values())


def _validate(
    result: Validation, source: Source, variant: Variant, trials: int, blocks: bool, directing: Directing
) -> Generator[int, None, None]:
    try:
        first = load_rules(source, variant)
    except RulesError:
        forms = [line.form for line in parse(source, Report())] if "library" in source.text.lower() else []
        if forms[1:2] != ["library"] or "example" in forms:
            raise
        result.diagnostics += diagnose(source)  # a library with no table of its own has only its text to check
        return
    players = first.merged.players
    counts = range(players.fewest, players.most + 1) if variant.players is None else [first.players]
    if blocks:
        result.claims = claims(first)
        result.diagnostics += conflicts(first)
    meter = meter_for(trials)
    for at, count in enumerate(counts):
        checked = first if at == 0 else load_rules(source, replace(variant, players=count))
        share = len(range(at, trials, len(counts)))
        asked = replace(variant, players=count if len(counts) > 1 else variant.players)
        if game := _with_examples_run(result, checked, asked, share, meter):
            tried = yield from trying(game, share, directing(game.variant), len(counts) - at, result.trial_games)
            result.cut_short |= tried.cut_short
            result.trial_games += tried.played
            result.diagnostics += tried.diagnostics


def _with_examples_run(
    result: Validation, checked: Checked, variant: Variant, trials: int, meter: Meter
) -> Game | None:
    """None if there is nothing to play, or too much."""
    result.diagnostics += checked.warnings
    # The examples speak of the file as it is written.
    changed = bool(variant.settings or variant.without)
    result.examples_skipped |= changed and bool(checked.examples)
    examples = () if changed else checked.examples
    if not examples and not trials:
        return None
    try:
        game = Game(checked, variant, meter)
    except OutOfWork:
        result.cut_short |= trials > 0
        problem = f"setting the game out for {checked.players} was too much work, so its play was not checked"
        result.diagnostics.append(_too_much(checked.merged.title.span, problem))
        return None
    for example in examples:
        failure = _run(game, example)
        result.diagnostics += [failure] if failure else []
        result.examples += failure is None
    return game


def _run(game: Game, example: Example) -> Diagnostic | None:
    meter = game.machine.meter
    try:
        with meter.sharing(2):  # so that the others have a chance
            moves = sum(len(step.moves) for step in example.steps)
            meter.afford(_KEPT_WORK * len(game.machine.blank) * (moves + 1))
            return run_example(game, example)
    except OutOfWork:
        return _too_much(example.title.span, f'the example "{example.title.text}" was too much work to finish')


def _too_much(span: Span, problem: str) -> Diagnostic:
    return Diagnostic(span, "too-much-work", problem, "a larger --trials allows more work, and takes longer", "warning")


def _in_terminal(game: str, variant: Variant) -> InTerminal:
    options = [("--players", str(variant.players))] if variant.players else []
    options += [("--set", f"{name}={value}") for name, value in variant.settings.items()]
    options += [("--without", title) for title in variant.without]
    return InTerminal(command_line("play", game, *(word for option in options for word in option)))
