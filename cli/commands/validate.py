"""`cardwright validate`."""

import json
import os
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from cardwright.cli import options
from cardwright.cli.console import counted, report, status_line, tell
from cardwright.dsl.diagnostics import Diagnostic, printable
from cardwright.dsl.lint.claims import Claim
from cardwright.dsl.load import Variant
from cardwright.playtest.trials import GAMES
from cardwright.workbench.validate import Validation, validate

_POLL_SECONDS = 0.2


def command(
    games: Annotated[
        list[str],
        typer.Argument(metavar="GAME", autocompletion=options.complete_game, help="Bundled names or paths."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Give the findings as JSON.")] = False,
    blocks: Annotated[bool, typer.Option("--blocks", help="Also check each block against the rules.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on each save, until Ctrl-C.")] = False,
    trials: Annotated[int, typer.Option(min=0, metavar="N", help="How many random games to play.")] = GAMES,
    players: Annotated[int | None, typer.Option(metavar="N", help="Check for this many only, not for all.")] = None,
    settings: options.SetOption = None,
    without: options.WithoutOption = None,
) -> None:
    """Find the mistakes in rules files.

    It checks each file, runs its examples and tries it in random games.
    """
    variant = options.variant(players, settings, without)
    try:
        while True:
            began = time.time_ns()
            results = [_validate(game, variant, trials, blocks) for game in games]
            if as_json:
                print(json.dumps(_document(results, blocks)), flush=True)
            else:
                for result in results:
                    _show(result)
            if not watch:
                raise typer.Exit(1 if any(result.count("error") for result in results) else 0)
            tell("Watching for changes. Ctrl-C stops.")
            _wait_for_a_save({file for result in results for file in result.files}, began)
    except KeyboardInterrupt:
        if not watch:  # otherwise Ctrl-C is the usual way to stop
            raise


def _validate(game: str, variant: Variant, trials: int, blocks: bool) -> Validation:
    with status_line() as show:
        show("Checking")
        return validate(game, variant, trials, blocks, lambda played: show(f"Random games: {played:,} of {trials:,}"))


def _wait_for_a_save(files: set[Path], since: int) -> None:
    """Returns once the files have changed and then kept still, as editors save in several steps."""

    def stamps() -> list[tuple[int, int] | None]:
        found = (os.stat(file) if os.path.exists(file) else None for file in files)
        return [stat and (stat.st_ctime_ns, stat.st_size) for stat in found]

    seen = stamps()
    changed = any(stamp and since < stamp[0] <= time.time_ns() for stamp in seen)
    while True:
        time.sleep(_POLL_SECONDS)
        try:
            before, seen = seen, stamps()
        except OSError:  # it went away between two looks
            continue
        if changed and before == seen:
            return
        changed = changed or before != seen


def _show(result: Validation) -> None:
    report(result.diagnostics)
    errors, warnings = result.count("error"), result.count("warning")
    parts = [counted(errors, "error") if errors else "OK"]
    parts += [counted(warnings, "warning")] if warnings else []
    parts += [f"{counted(result.examples, 'example')} passed"] if result.examples else []
    parts += ["examples left out, as the rules were changed"] if result.examples_skipped else []
    played = f"{counted(result.trial_games, 'random game')} played"
    parts += [f"{played} (more would take too long)"] if result.cut_short else [played] if result.trial_games else []
    print(printable(f"{result.game}: {', '.join(parts)}"), flush=True)
    for claim in result.claims:
        found, names = claim.evidence, ", ".join(claim.mechanisms[:3])
        where = [f'"{found.rule.title.text}"'] if found.rule else []
        where += [f"{Path(found.span.file).name} line {found.span.line}"] if found.span else []
        print(f"\n{claim.block.display}: {claim.verdict}" + (f"  [BoardGameGeek: {names}]" if names else ""))
        print(printable(f"    {found.words}" + (f" ({', '.join(where)})" if where else "")))


def _document(results: list[Validation], blocks: bool) -> dict[str, Any]:
    document = {
        "diagnostics": [_diagnostic(found) for result in results for found in result.diagnostics],
        "games": [
            {"game": r.game, "valid": not r.count("error"), "examples": r.examples, "trial_games": r.trial_games}
            for r in results
        ],
    }
    return document | ({"blocks": [_claim(r.game, claim) for r in results for claim in r.claims]} if blocks else {})


def _diagnostic(found: Diagnostic) -> dict[str, Any]:
    place = {"file": found.file, "line": found.line, "column": found.column, "end_column": found.span.end}
    return place | {"severity": found.severity, "code": found.code, "message": found.message}


def _claim(game: str, claim: Claim) -> dict[str, Any]:
    found = claim.evidence
    return {
        "game": game,
        "id": claim.block.id,
        "block": claim.block.display,
        "verdict": claim.verdict,
        "evidence": found.words,
        "rule": found.rule and found.rule.title.text,
        "file": found.span and found.span.file,
        "line": found.span and found.span.line,
        "boardgamegeek": list(claim.mechanisms),
    }
