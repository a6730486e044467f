"""An exported game file as a game."""

from cardwright.blocks import palette
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError, Span
from cardwright.dsl.load import Variant
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.shell import command_line
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import listed
from cardwright.export.formats.embedded import Embedded
from cardwright.export.formats.models import block_ids
from cardwright.export.formats.read import Design, parse_design
from cardwright.export.formats.read_markdown import line_span, section_name
from cardwright.export.formats.write_markdown import BLOCKS, STATE


def reopen(file: Source, asked: Variant) -> tuple[Source, Variant]:
    """The rules in a game file, and its options with those asked for now on top. Raises RulesError."""
    design = parse_design(file.text, file.name)
    fix = f"`{command_line('import', file.name, '-o', 'NEW.rules')}` makes rules for its blocks"
    if design.embedded is None:
        problem = "this is a boardgameBuilder design with no rules in it"
        raise RulesError([Diagnostic(file.start, "no-rules-source", problem, fix)])
    if change := _change(design, design.embedded):
        section, what = change
        problem = f"this file's blocks have been changed, and its rules have not: {what}"
        raise RulesError([Diagnostic(_heading(file, section), "blocks-changed", problem, fix)])
    design.embedded.source.warnings = file.warnings
    kept = design.embedded.variant
    settings = {name: value for name, value in kept.settings.items() if name not in asked.settings} | asked.settings
    players = kept.players if asked.players is None else asked.players
    return design.embedded.source, Variant(players, settings, tuple(dict.fromkeys(kept.without + asked.without)))


def _change(design: Design, embedded: Embedded) -> tuple[str, str] | None:
    """The section whose blocks are not the rules' own, and how they differ."""
    report = Report()
    merged = merge(embedded.source, report, without=embedded.variant.without)
    report.stop_if_failed()
    own = {block.palette.id for block in merged.blocks}
    for section, mechanics in ((STATE, design.state.mechanics), (BLOCKS, design.listed)):
        shown = own if mechanics is None else set(block_ids(mechanics))
        if shown != own:
            parts = [f"{_names(ids)} {verb}" for ids, verb in ((own - shown, "left"), (shown - own, "came")) if ids]
            return section, ", and ".join(parts)
    return None


def _names(ids: set[str]) -> str:
    return listed(f'"{block.display}"' for id, block in palette.blocks().items() if id in ids)


def _heading(file: Source, section: str) -> Span:
    lines = split_lines(file.text)
    for index, line in enumerate(lines):
        if section_name(line) == section.lower():
            return line_span(lines, index, file.name)
    return file.start
