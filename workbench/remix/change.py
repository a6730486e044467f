"""From an edited text to a change that can be offered: it loads, it has been played, and its examples are true."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from os.path import commonprefix

from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.dsl.lint.claims import conflicts
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.spelling import listed, sentence
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.tools.rules_text import RulesText, holds
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.examples import run_example
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.meter import Meter, OutOfWork
from cardwright.interpreter.runtime.notation import Move
from cardwright.playtest.trials import to_the_end, trying
from cardwright.workbench import idle_blocks
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix import examples
from cardwright.workbench.remix.subject import Subject

_GAMES = 16  # in all, shared by the fewest players and the most
_WORK = 60_000_000  # for setting a game out and playing it: about half a second


@dataclass(frozen=True)
class Edit:
    """What is proposed."""

    text: RulesText
    label: str  # what it does, for the list of versions
    refused: str = "The rest of the game does not allow this change."  # should the text have mistakes
    notes: Sequence[str] = ()
    assumed: Sequence[str] = ()  # each question that a new block asks of the game, with the answer that it took
    added: Sequence[str] = ()  # library blocks that should be seen to do something


@dataclass(frozen=True)
class Row:
    added: bool  # or else taken out
    line: int  # in the new text; for a row that was taken out, that of the row now in its place
    text: str


@dataclass(frozen=True)
class Change:
    text: str
    label: str
    rows: Sequence[Row] = ()
    notes: Sequence[str] = ()
    assumed: Sequence[str] = ()
    warnings: Sequence[Diagnostic] = ()  # that the game did not have before
    faults: Sequence[Diagnostic] = ()  # new ways in which play breaks: the designer has to agree to these


class _NoDirections:
    """A game that is only proposed cannot be opened to watch."""

    def to_fault(self, seed: int, moves: list[Move]) -> str:
        return ""

    def to_watch(self, seed: int) -> str:
        return ""


def make_change(subject: Subject, edit: Edit) -> Change:
    """Raises Refusal if the text would have mistakes."""
    if edit.text == subject.text:
        return Change(subject.text.text, edit.label)
    return try_change(subject, edit)


def try_change(subject: Subject, edit: Edit) -> Change:
    """Even if the text is the same, as when it is a card list that has changed. Raises Refusal."""
    whole, were_aside = examples.brought_back(edit.text)
    try:
        unreadable, versions = _loaded(subject, whole)
    except RulesError as error:
        raise refusal(subject, error, edit.refused) from None
    games = _set_out(versions)
    # An example that failed already is the designer's to mend: they may be writing the rule for it.
    failing = _failing(games)
    titles = [each.text(0).text for each in examples.examples(whole)]
    in_force = [number for number in range(len(titles)) if number not in were_aside]
    readable = [number for number in range(len(titles)) if number not in unreadable]
    untrue = unreadable | {readable[at] for at in failing}
    faults, warnings = _play(versions[0], games)
    if faults or untrue - were_aside - unreadable:
        before = _set_out(_versions(subject.game))
        untrue -= {in_force[at] for at in _failing(before)} - unreadable
        old = {each.code for each in _play(subject.game, before)[0]} if faults else set()
        warnings += [each for each in faults if each.code in old]
        faults = [each for each in faults if each.code not in old]
    text = examples.set_aside(whole, untrue)
    notes = [*edit.notes, *_example_notes(titles, untrue - were_aside, were_aside - untrue)]
    if edit.added and games and not faults:
        notes += _idle(games[0], edit.added)
    known = {each.problem for each in (*subject.game.warnings, *conflicts(subject.game))}
    warnings += [each for each in (*versions[0].warnings, *conflicts(versions[0])) if each.problem not in known]
    warnings = [_in_plain_words(versions[0], each) for each in warnings]
    return Change(text.text, edit.label, _rows(subject.text, text), notes, edit.assumed, _once(warnings), _once(faults))


def refusal(subject: Subject, error: RulesError, message: str) -> Refusal:
    """The text that has the mistakes is thrown away, so each is placed at its line in the present text."""
    rows = {row: number for number, row in enumerate(subject.text.rows, 1)}
    reasons = []
    for found in _once(each for each in error.diagnostics if each.severity == "error")[:3]:
        if subject.owns(found.span) and (row := rows.get(found.span.source_line)):
            found = _in_plain_words(subject.game, replace(found, span=replace(found.span, line=row)))
        elif subject.owns(found.span):
            found = replace(found, span=subject.merged.title.span)
        else:
            found = _in_plain_words(subject.game, found)
        reasons.append(found)
    return Refusal(message, reasons)


def without_examples(text: RulesText) -> RulesText:
    return examples.set_aside(text, range(len(examples.examples(text))))


def _loaded(subject: Subject, whole: RulesText) -> tuple[set[int], list[Checked]]:
    """The numbers of the examples that speak of things which have gone, and the game without those."""
    unreadable: set[int] = set()
    while True:
        text = examples.set_aside(whole, unreadable)
        try:
            return unreadable, _versions(load_rules(subject.source_of(text.text)))
        except RulesError as error:
            rows = [each.line for each in error.diagnostics if subject.owns(each.span) and each.severity == "error"]
            numbers = (number for number in range(len(examples.examples(whole))) if number not in unreadable)
            pairs = zip(numbers, examples.examples(text), strict=True)
            found = {number for number, example in pairs if any(holds(example, row) for row in rows)}
            if not found:
                raise
            unreadable |= found


def _versions(game: Checked) -> list[Checked]:
    """The game for each number of players."""
    others = range(game.merged.players.fewest, game.merged.players.most + 1)
    return [game if count == game.players else load_rules(game.merged.source, Variant(count)) for count in others]


def _set_out(versions: list[Checked]) -> list[Game]:
    """For the fewest players, for the most, and for those of any example."""
    wanted = [each for each in versions if each.examples or each in (versions[0], versions[-1])]
    try:
        return [Game(each, Variant(each.players), Meter(_WORK)) for each in wanted]
    except OutOfWork:
        return []


def _failing(games: Iterable[Game]) -> set[int]:
    """The numbers of the examples that fail."""
    found = set()
    for game in games:
        titles = [each.text(0) for each in game.rules.merged.examples]
        for example in game.rules.examples:
            try:
                with game.machine.meter.sharing(2):
                    if run_example(game, example):
                        found.add(titles.index(example.title))
            except OutOfWork:
                continue
    return found


def _play(rules: Checked, games: list[Game]) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """What broke in random games, and what else they showed."""
    ends = list(dict.fromkeys(games[:1] + games[-1:]))
    faults: list[Diagnostic] = []
    warnings: list[Diagnostic] = []
    played = 0
    for game in ends:
        trials = to_the_end(trying(game, _GAMES // len(ends), _NoDirections(), 1))
        played += trials.played
        for found in (replace(each, problem=each.problem.removesuffix(". ")) for each in trials.diagnostics):
            # Endless games use up the work before there are enough of them to count as an error.
            breaks = found.severity == "error" or found.code == "endless"
            (faults if breaks else warnings).append(found)
    if not played:
        problem = "no random game came to an end in the time that there is to try it here"
        faults.append(Diagnostic(rules.merged.title.span, "too-much-work", problem, "a playtest has longer", "warning"))
    return faults, warnings


def _idle(game: Game, added: Sequence[str]) -> list[str]:
    """Nothing for a long game, of which there is no time to play enough."""
    if game.machine.meter.left < _WORK // 2:
        return []
    game.machine.meter.left = _WORK
    try:
        idle = idle_blocks.idle_blocks(game, added)
    except (OutOfWork, RunError, RulesError):
        return []
    return [sentence(idle_blocks.in_words(id, unseen)) for id, unseen in idle.items()]


def _example_notes(titles: list[str], aside: set[int], back: set[int]) -> Iterator[str]:
    def named(numbers: set[int]) -> str:
        return f"The example{'s' * (len(numbers) > 1)} " + listed(f'"{titles[each]}"' for each in sorted(numbers))

    if aside:
        what = "are no longer true, so they are" if len(aside) > 1 else "is no longer true, so it is"
        yield f"{named(aside)} {what} set aside as a comment until true again."
    if back:
        yield f"{named(back)} {'are' if len(back) > 1 else 'is'} true again, and back in the file."


def _in_plain_words(game: Checked, found: Diagnostic) -> Diagnostic:
    """With the title of the rule that it is about, for someone who is not looking at the line."""
    at = (found.span.file, found.span.line)
    lines = ((rule, each.span) for rule in game.merged.rules for each, _ in every_line(rule.lines))
    spans = (*lines, *((rule, rule.span) for rule in game.merged.rules))
    title = next((rule.title.text for rule, span in spans if (span.file, span.line) == at), None)
    if title is None or f'"{title}"' in found.problem:
        return found
    if found.code == "dormant":
        return replace(found, problem=f'the rule "{title}" speaks of "{found.span.text}", which has gone from the game')
    return replace(found, problem=f'in the rule "{title}", {found.problem}')


def _once(found: Iterable[Diagnostic]) -> list[Diagnostic]:
    return list({(each.span, each.code): each for each in found}.values())


def _rows(old: RulesText, new: RulesText) -> list[Row]:
    """The rows that differ, but for blank ones and examples."""
    start = len(commonprefix([old.rows, new.rows]))
    same = len(commonprefix([old.rows[start:][::-1], new.rows[start:][::-1]]))
    matcher = SequenceMatcher(None, old.rows[start : len(old.rows) - same], new.rows[start : len(new.rows) - same])
    old_examples, new_examples = examples.example_rows(old), examples.example_rows(new)
    rows = []
    for tag, *ends in matcher.get_opcodes():
        a, b, c, d = (start + end for end in ends)
        if tag != "equal":
            place = min(c + 1, len(new.rows))
            rows += [Row(False, place, old.rows[at]) for at in range(a, b) if at not in old_examples]
            rows += [Row(True, at + 1, new.rows[at]) for at in range(c, d) if at not in new_examples]
    return [row for row in rows if row.text.strip()]
