"""All that `validate` finds out about one file."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, in_order
from cardwright.dsl.lint.claims import Claim, claims, conflicts
from cardwright.dsl.load import Variant, diagnose, load_rules
from cardwright.dsl.shell import command_line
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.examples import run_example
from cardwright.interpreter.game import Game
from cardwright.playtest.trials import try_games
from cardwright.workbench.open import open_game


@dataclass
class Validation:
    game: str  # as it was asked for
    diagnostics: list[Diagnostic] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    examples: int = 0
    examples_skipped: bool = False
    trial_games: int = 0
    claims: list[Claim] = field(default_factory=list)

    def count(self, severity: str) -> int:
        return sum(found.severity == severity for found in self.diagnostics)


def validate(game: str, variant: Variant, trials: int, blocks: bool) -> Validation:
    result, source = Validation(game, files={Path(game)}), None
    try:
        source, opened = open_game(game, variant)
        _validate(result, source, opened, trials, blocks)
    except RulesError as error:
        result.diagnostics += error.diagnostics
    result.files |= {each.path for each in (source.family() if source else ()) if each.path}
    first_of_each = {(found.span, found.code): found for found in reversed(result.diagnostics)}
    result.diagnostics = in_order(first_of_each.values())
    return result


def _validate(result: Validation, source: Source, variant: Variant, trials: int, blocks: bool) -> None:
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
    for at, count in enumerate(counts):
        checked = first if at == 0 else load_rules(source, replace(variant, players=count))
        share = len(range(at, trials, len(counts)))
        _play(result, checked, replace(variant, players=count if len(counts) > 1 else variant.players), share)


def _play(result: Validation, checked: Checked, variant: Variant, trials: int) -> None:
    result.diagnostics += checked.warnings
    # The examples speak of the file as it is written.
    changed = bool(variant.settings or variant.without)
    result.examples_skipped |= changed and bool(checked.examples)
    examples = () if changed else checked.examples
    if not examples and not trials:
        return
    game = Game(checked, variant)
    for example in examples:
        failure = run_example(game, example)
        result.diagnostics += [failure] if failure else []
        result.examples += failure is None
    options = [("--players", str(variant.players))] if variant.players else []
    options += [("--set", f"{name}={value}") for name, value in variant.settings.items()]
    options += [("--without", title) for title in variant.without]
    tried = try_games(game, trials, command_line("play", result.game, *(w for o in options for w in o)))
    result.trial_games += tried.played
    result.diagnostics += tried.diagnostics
