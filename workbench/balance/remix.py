"""The remix that holds what a search found."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardwright.dsl.diagnostics import RulesError, printable
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.tools.template import remix_line
from cardwright.export.incoming.variant_text import setting_lines, without_lines
from cardwright.playtest.balance import findings, sheet
from cardwright.playtest.balance.report import Balance, Change
from cardwright.playtest.lab.wording import words
from cardwright.playtest.runs.orders import Version
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import remix_reference

_WIDTH = 116
_SUFFIX = ", balanced"


def check_place(base: Version, path: Path) -> None:
    """Before any game is played, so that a long run is not lost to a slip in a name. Raises Refusal."""
    if os.path.lexists(path):
        raise Refusal(f'"{path}" exists already, and was left as it is; give another name')
    if path.suffix.lower() != ".rules":
        raise Refusal(f'the remix needs a name that ends in .rules, not "{path}"')
    if not os.path.isdir(path.parent):
        raise Refusal(f'"{path}" cannot be written: there is no folder "{path.parent}"')
    if not os.access(path.parent, os.W_OK | os.X_OK):
        raise Refusal(f'"{path}" cannot be written: its folder may not be changed')
    for source in (each for each in base.source.rules_files() if each.path):
        assert source.path
        named = (source.path.parent / (name if Path(name).suffix else f"{name}.rules") for name in source.links)
        if any(os.path.realpath(each) == os.path.realpath(path) for each in named):
            raise Refusal(
                f'"{path}" would take the place of the game that "{source.name}" builds on; give another name'
            )
    try:
        load_rules(Source(str(path), _text(base, path, [], []), folder=path.parent), Variant(base.game.players))
    except RulesError as error:
        raise Refusal(f'a remix of this game would not work as "{path}"', error.diagnostics) from None


def remix_text(base: Version, report: Balance, path: Path) -> str:
    """For a file at `path`. What `--set` and `--without` changed is in it too, so it is the game that was measured."""
    return _text(base, path, [*_figures(report)], report.changes)


def _text(base: Version, path: Path, figures: list[str], changes: Sequence[Change]) -> str:
    title = base.game.title.removesuffix(_SUFFIX) + _SUFFIX if changes else base.game.title
    head = ["language 1", "", remix_line(title, remix_reference(base.source, path))]
    settings = base.variant.settings | {each.name: each.after for each in changes}
    numbers = setting_lines(settings, base.game.rules, was={each.name: each.before for each in changes})
    parts = [head, figures, without_lines(base.variant.without, base.game.rules), numbers]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _figures(report: Balance) -> Iterator[str]:
    outcome = "Balanced" if report.changes else "Nothing was gained"
    said = [
        f"{outcome} by varying {words.some(report.varied)}: {words.setting_out(report.game)}.",
        *(each.text for each in report.findings if each.topic != "skipped"),
    ]
    for text in said:
        yield from textwrap.wrap(printable(text), _WIDTH, initial_indent="# ", subsequent_indent="#   ")
    yield "#"
    yield f"# Before and after, on fresh deals (seed {report.confirmation_seed}), with 95% intervals:"
    rows = [(sheet.label(each), *findings.figures(each)) for each in report.measures]
    changed = {each.card for each in report.changes}
    rows += [(f"Worth of {each.card}", *sheet.worths(each)) for each in report.cards if each.card in changed]
    yield from (printable(f"#   {label}: {before} -> {after}") for label, before, after in rows)
