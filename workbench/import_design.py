"""From a design to a rules file that has been seen to play, and what there is to say about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.dsl.files import DISK, Files
from cardwright.dsl.lint.claims import conflicts
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.shell import command_line
from cardwright.dsl.source import Source, bundled_games, find, read
from cardwright.dsl.spelling import capital
from cardwright.export.formats.known_games import differences
from cardwright.export.formats.models import block_ids
from cardwright.export.formats.prose import one_line
from cardwright.export.formats.read import Design, parse_design
from cardwright.export.incoming import own_cards, starter_parts
from cardwright.export.incoming.base import Base, base_for
from cardwright.export.incoming.draft import Draft, canvas_ids
from cardwright.export.incoming.notes import Notes
from cardwright.export.incoming.recognise import narrated_game
from cardwright.export.incoming.remix import brought_up_to_date, remix
from cardwright.export.incoming.starter import starter
from cardwright.export.outgoing.export import export
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.meter import OutOfWork
from cardwright.playtest.trials import meter_for, try_games
from cardwright.workbench import idle_blocks
from cardwright.workbench.errors import Refusal

_TRIAL_GAMES = 30  # for each number of players
_KINDS = {"save": "a Save-game file", "game": "this game file", "json": "a saved state", "link": "a share link"}


@dataclass(frozen=True)
class Advice:
    """What a person can do next, in the terms of their front end."""

    onto_own: str = "import it again with `--onto` and your file"
    onto_any: str = "add `--onto GAME`"
    ask_why: str = "`--onto {name}` says why"
    by_hand: str = "with `cardwright new NAME --from GAME`"
    reason: str = "for the reason above"
    ending: str = "; nothing was written"
    gives_commands: bool = True


FOR_COMMANDS = Advice()


def import_design(
    design: Design, onto: str | Source | None, output: Path, files: Files = DISK, advice: Advice = FOR_COMMANDS
) -> tuple[Draft, Notes]:
    """Writes nothing. Raises RulesError for a base with mistakes, and Refusal if the blocks make no game.

    `files` are those among which the output is to stand.
    """
    name = None if onto or design.embedded or design.known_game else narrated_game(design.state)
    if name is None:
        return _imported(design, *_base(design, onto, output, files, advice), onto, output, advice)
    told = f"{_KINDS[design.kind]} holds blocks but no rules; its narrative is that of the bundled game {name}"
    base = base_for(read(bundled_games()[name]), Variant(), output, files)
    own = f"did you export rules of your own? They are gone from this file. To keep them, {advice.onto_own}"
    try:
        return _imported(design, base, Notes.of(to_decide=[own], details=[told]), onto, output, advice)
    except Refusal:
        title, ask = base.game.merged.title.text, advice.ask_why.format(name=name)
        why = f"the design began as {title}, which does not play with these blocks, so its rules are gone ({ask})"
        return _imported(design, None, Notes.of([why], details=[told]), onto, output, advice)


def _imported(
    design: Design, base: Base | None, why: Notes, onto: str | Source | None, output: Path, advice: Advice
) -> tuple[Draft, Notes]:
    dropped, details = [f"left out {what}" for what in design.dropped], [f"moved {what}" for what in design.moved]
    if design.listed is not None and set(block_ids(design.listed)) != set(block_ids(design.state.mechanics)):
        details.append('"Its blocks" and the saved state differ; the saved state was used, as Open game uses it')
    if base and design.known_game and not design.embedded:
        if onto is None:
            design, filled = brought_up_to_date(design, base)
            details += filled
        if base.reference == design.known_game:
            why += Notes.of([f"the rules are those of the bundled {base.reference}, not the steps of play in the file"])
    details += [f"the bundled rules differ: {each}" for each in differences(base.reference)] if base else []
    ids = canvas_ids(design.state)
    own = {block.palette.id for block in base.game.merged.blocks} if base else set()
    reason = starter_parts.clash(ids)
    if reason and reason != starter_parts.clash(own):
        raise Refusal(f"{reason}. Take one of them off the canvas{advice.ending}")
    title = _title(design, output)
    try:
        draft = remix(design, base, title, output) if base else starter(design, title, output)
        tried = sum(_try(draft, advice), Notes())
    except (RulesError, RunError) as error:
        reasons = error.diagnostics[:3] if isinstance(error, RulesError) else [error.diagnostic]
        raise Refusal(f"{_why_not(base, advice)}{advice.ending}", reasons) from None
    read_in = Notes.of(warnings=dropped, details=details)
    return draft, Notes(draft.notes.got) + why + read_in + draft.notes + tried + _export_notes(draft)


def _why_not(base: Base | None, advice: Advice) -> str:
    if base is None:
        return f"these blocks do not play together, {advice.reason}. Take one off the canvas"
    title = base.game.merged.title.text
    standard = own_cards.has_ranks_and_suits(base.game)
    cards = "" if standard else " Most library blocks are written for a standard deck, which it does not have."
    fix = f"Change other blocks, or write the rules yourself {advice.by_hand}"
    return f"with these blocks, {title} does not play, {advice.reason}.{cards} {fix}"


def _title(design: Design, output: Path) -> str:
    if design.title and one_line(design.title):
        return design.title
    return capital(one_line(output.stem.replace("-", " ").replace("_", " ")) or "new game")


def _base(
    design: Design, onto: str | Source | None, output: Path, files: Files, advice: Advice
) -> tuple[Base | None, Notes]:
    if isinstance(onto, Source):
        return base_for(onto, Variant(), output, files), Notes()
    if onto is not None:
        return base_for(*_opened(onto), output, files), Notes()
    if design.embedded:
        base = base_for(design.embedded.source, design.embedded.variant, output, files)
        return base, Notes.of(details=[f"the file holds the rules of {base.game.merged.title.text}"])
    if design.known_game in bundled_games():
        base = base_for(read(bundled_games()[design.known_game]), Variant(), output, files)
        return base, Notes.of(details=[f"the title is that of the bundled game {design.known_game}"])
    if design.known_game:
        return None, Notes.of([f"Cardwright has no rules for {design.title} itself"])
    gone = f"{_KINDS[design.kind]} holds blocks but no rules"
    fix = (
        f"did the design begin as a Cardwright game? Its rules are gone from this file. To keep them, {advice.onto_any}"
    )
    return None, Notes.of(to_decide=[fix], details=[gone])


def _opened(onto: str) -> tuple[Source, Variant]:
    """As any GAME is opened; but an exported file whose blocks were changed still has its rules to give."""
    source = find(onto)
    if source.name.lower().endswith(".rules"):
        return source, Variant()
    try:
        embedded = parse_design(source.text, source.name).embedded
    except RulesError as error:
        if error.diagnostics[0].code != "not-a-design":
            raise
        # Only a file named .rules can be remixed, so these rules are copied to one.
        return Source(source.name, source.text, folder=Path(onto).parent, warnings=source.warnings), Variant()
    if embedded is None:
        raise Refusal(f'"{onto}" is a design with no rules in it, so there is nothing to remix; leave out --onto')
    embedded.source.warnings = source.warnings
    return embedded.source, embedded.variant


def _try(draft: Draft, advice: Advice) -> Iterator[Notes]:
    """Play it, for each number of players. Raises RulesError if it breaks or does not end."""
    players = draft.game.merged.players
    counts, meter, first, whole = range(players.fewest, players.most + 1), meter_for(_TRIAL_GAMES), None, True
    for at, count in enumerate(counts):
        checked = draft.game if at == 0 else load_rules(draft.source, Variant(count))
        try:
            game = Game(checked, Variant(count) if at else None, meter)
        except OutOfWork:
            yield Notes.of(
                warnings=[f"setting the game out for {count} was too much work, so its play was not checked"]
            )
            return
        first = first or game
        tried = try_games(game, _TRIAL_GAMES, command_line("play", draft.source.name), len(counts) - at)
        found, whole = tried.diagnostics, whole and not tried.cut_short
        if tried.cut_short:
            few = f"{tried.played} of {_TRIAL_GAMES} random games for {count} were played; more would take too long"
            yield Notes.of(details=[few])
        if errors := [each for each in found if each.severity == "error"]:
            raise RulesError([_without_recipe(each) for each in errors])
        found = found if advice.gives_commands else [_without_recipe(each) for each in found]
        warnings = [each for each in game.warnings if each.code != "encoding"]  # those stay with their sources
        yield Notes.of(warnings=[each.problem for each in [*warnings, *found, *conflicts(game.rules)]])
    ruled = [id for id in draft.added if palette.blocks()[id].library_file]
    try:
        idle = idle_blocks.idle_blocks(first, ruled) if first and whole else {}
    except OutOfWork:
        idle, whole = {}, False
    if ruled and not whole:
        yield Notes.of(details=["the games are too much work to check that each added block does something"])
    yield Notes.of(warnings=[idle_blocks.in_words(id, unseen) for id, unseen in idle.items()])


def _without_recipe(found: Diagnostic) -> Diagnostic:
    """A trial's report ends with a command to run on the file, and there will be no file."""
    return replace(found, problem=re.split(r"\. To (?:see it|watch)", found.problem)[0])


def _export_notes(draft: Draft) -> Notes:
    try:
        export(draft.game)
    except RulesError as error:
        return Notes.of(
            warnings=[f"before it can be exported as a game file: {each.problem}" for each in error.diagnostics]
        )
    return Notes()
