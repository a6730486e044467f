"""The remix that holds what a search found."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import RulesError, printable
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.tools.template import remix_line
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.balance import findings
from cardwright.playtest.balance.report import Balance
from cardwright.playtest.lab import words
from cardwright.playtest.runs.jobs import Version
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
        load_rules(Source(str(path), _text(base, path, [], {}), folder=path.parent), Variant(base.game.players))
    except RulesError as error:
        raise Refusal(f'a remix of this game would not work as "{path}"', error.diagnostics) from None


def remix_text(base: Version, report: Balance, path: Path) -> str:
    """For a file at `path`. What `--set` and `--without` changed is in it too, so it is the game that was measured."""
    return _text(base, path, [*_figures(report)], {each.name: (each.after, each.before) for each in report.changes})


def _text(base: Version, path: Path, figures: list[str], changes: Mapping[str, tuple[str, str]]) -> str:
    title = base.game.title.removesuffix(_SUFFIX) + _SUFFIX
    head = ["language 1", "", remix_line(title, remix_reference(base.source, path))]
    given = {name: (value, "") for name, value in base.variant.settings.items()}
    parts = [head, figures, [*_left_out(base)], [*_numbers(base.game.rules, {**given, **changes})]]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _figures(report: Balance) -> Iterator[str]:
    said = [
        f"Balanced by varying {words.some(report.varied)}: {words.setting_out(report.game)}.",
        *(each.text for each in report.findings if each.topic != "skipped"),
    ]
    for text in said:
        yield from textwrap.wrap(printable(text), _WIDTH, initial_indent="# ", subsequent_indent="#   ")
    yield "#"
    yield f"# Before and after, on fresh deals (seed {report.confirmation_seed}), with 95% intervals:"
    rows = [(findings.label(each), *findings.figures(each)) for each in report.measures]
    changed = {each.card for each in report.changes}
    rows += [(f"Worth of {each.card}", *findings.worths(each)) for each in report.cards if each.card in changed]
    yield from (printable(f"#   {label}: {before} -> {after}") for label, before, after in rows)


def _left_out(base: Version) -> Iterator[str]:
    for title in dict.fromkeys(base.variant.without):
        kind, _, rest = " ".join(title.split()).partition(" ")
        gone = (rule.title.key for rule in base.game.rules.merged.removed_rules)
        if fold(kind) == "block" and palette.find(fold(rest)):
            yield f"without block {rest}"
        elif fold(kind) == "card" and fold(title) not in gone:
            yield f"without card {quote(rest.strip(chr(34) + ' '))}"
        else:
            yield f"without {quote(title)}"


def _numbers(rules: Checked, values: Mapping[str, tuple[str, str]]) -> Iterator[str]:
    """From each name that `--set` takes, with its new value and any old one. The last for a number counts."""
    settings: dict[str, str] = {}
    cards: dict[str, dict[str, str]] = {}
    for name, (value, old) in values.items():
        called, dot, attribute = name.rpartition(".")
        value, was = " ".join(value.split()), f"  # was {old}" if old else ""
        if dot:
            card, key = rules.cards[fold(word_for(called))].name, fold(word_for(attribute))
            cards.setdefault(card, {})[key] = f"    {key} {re.sub(r'^[+](?=[0-9])', '', value)}{was}"
        else:
            settings[fold(name)] = f"setting {name} = {value}{was}"
    yield from settings.values()
    for card, lines in cards.items():
        yield f"card {quote(card)}"
        yield from lines.values()
