"""Which rules differ between two games, once remixes, library blocks and options are worked in."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.cardlist.write import in_words
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import quote, tokens
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.lab.report import RuleChange


class _Written(NamedTuple):
    """One line. Spacing, letter case and comments are no part of what it means."""

    meaning: tuple[int, tuple[str, ...]]
    text: str


class _Part(NamedTuple):
    kind: str
    name: str
    lines: list[_Written]
    span: Span


def differences(before: Checked, after: Checked) -> list[RuleChange]:
    own = _entries(before) | _entries(after)
    old, new = (_parts(game) | _cards(game, own) for game in (before, after))
    found = []
    for key, part in (old | new).items():
        removed, added = _changed(old[key].lines if key in old else [], new[key].lines if key in new else [])
        if key not in old or key not in new:
            found.append(RuleChange(part.kind, part.name, "removed" if key in old else "added", removed, added))
        elif removed or added:
            only_words = all(fold(line).startswith("says") for line in (*removed, *added))
            found.append(RuleChange(part.kind, part.name, "reworded" if only_words else "changed", removed, added))
    return found + _moved(before, after)


def places(game: Checked) -> dict[tuple[str, str], Span]:
    """Where each thing stands that a `RuleChange` can name, by its kind and its folded name."""
    parts = _parts(game) | _cards(game, _entries(game))
    return {(part.kind, fold(part.name)): part.span for part in parts.values()}


def _entries(game: Checked) -> dict[str, Span]:
    """The last word on each card that a list, a section or an option gives or changes."""
    return {step.key: step.name.span for step in game.merged.card_steps if isinstance(step, CardEntry)}


def _parts(game: Checked) -> dict[tuple[str, str], _Part]:
    merged = game.merged
    parts = [_Part("table", "players", [_plain(f"players {game.players}")], merged.players.span)]
    parts += [
        _Part("table", line.form, [*_lines([line])], line.span)
        for line in (merged.cards, merged.teams, merged.round)
        if line
    ]
    parts += [
        _Part(each.line.form, each.name.text, [*_lines([each.line])], each.name.span)
        for each in merged.definitions.values()
    ]
    if deck_lines := [step for step in merged.card_steps if isinstance(step, Line)]:
        parts.append(_Part("table", "cards from", [*_lines(deck_lines)], deck_lines[-1].span))
    abilities: dict[str, _Part] = {}  # those of one title together, as `--without` takes them
    for rule in merged.rules:
        if rule.ability:
            part = abilities.setdefault(rule.title.key, _Part("ability", rule.title.text, [], rule.span))
            part.lines.extend([_plain(rule.span.source_line), *_lines(rule.lines, 1)])
            continue
        head = f"{rule.kind} {', '.join(name.text for name in rule.names)}".strip()
        parts.append(_Part(rule.kind, rule.title.text, [_plain(head), *_lines(rule.lines, 1)], rule.span))
    return {(part.kind, fold(part.name)): part for part in (*parts, *abilities.values())}


def _cards(game: Checked, own: dict[str, Span]) -> dict[tuple[str, str], _Part]:
    """The cards that a list, a section or an option gives or changes, each as it comes out of them all."""
    found = {}
    for key, card in game.cards.items():
        if key in own:
            lines = [f"{name} {in_words(value)}" for name, value in sorted(card.attributes.items())]
            lines += [f"says {quote(card.text)}"] if game.deck.printed[key].text else []
            written = [_Written((0, (line,)), line) for line in (f"copies {card.copies}", *lines)]
            found["card", key] = _Part("card", card.name, written, own[key])
    return found


def _plain(text: str, depth: int = 0) -> _Written:
    words = [token for token in tokens(text) if token.kind != "comment"]
    shown = text[words[0].column - 1 : words[-1].end - 1] if words else ""
    return _Written((depth, tuple(fold(word.key) for word in words)), shown)


def _lines(lines: Iterable[Line], depth: int = 0) -> Iterator[_Written]:
    for line in lines:
        yield _plain(line.span.source_line, depth)
        yield from _lines(line.body, depth + 1)


def _changed(old: list[_Written], new: list[_Written]) -> tuple[list[str], list[str]]:
    matcher = SequenceMatcher(None, [line.meaning for line in old], [line.meaning for line in new], autojunk=False)
    edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
    return (
        [line.text for _, start, end, _, _ in edits for line in old[start:end]],
        [line.text for _, _, _, start, end in edits for line in new[start:end]],
    )


def _moved(before: Checked, after: Checked) -> list[RuleChange]:
    """Rules of one kind run in the order of the file, so a change of order can change the game."""
    old, new = ({(rule.kind, rule.title.key): rule for rule in game.merged.rules} for game in (before, after))
    found = []
    for kind in dict.fromkeys(kind for kind, _ in new):
        was, now = ([key for key in keys if key[0] == kind and key in old and key in new] for keys in (old, new))
        runs = SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()
        stayed = {key for start, _, size in runs for key in was[start : start + size]}
        found += [RuleChange(kind, new[key].title.text, "moved", [], []) for key in now if key not in stayed]
    return found
