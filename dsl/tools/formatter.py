"""The house style: four spaces a level, one space between words, plain quotation marks, comments kept."""

from collections.abc import Iterator
from itertools import pairwise

from cardwright.dsl import limits
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Diagnostic, Report, RulesError
from cardwright.dsl.load import diagnose
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.indentation import indent_of
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tokens import Token, tokens
from cardwright.dsl.syntax.tree import Line, Name, Number, Part, Phrase, Text

_INDENT = "    "


def formatted(source: Source) -> str:
    """Raises RulesError for a file with mistakes, since what it means is not settled."""
    found = diagnose(source)
    if any(each.severity == "error" for each in found):
        raise RulesError(found)
    with limits.room_to_nest():
        before = parse(source, Report())
        text = "\n".join(_laid_out(split_lines(source.text), before)) + "\n"
        if len(text.encode("utf-8", "replace")) > limits.FILE_BYTES:
            raise RulesError([Diagnostic(source.start, "too-large", "formatted, this file would be larger than 1 MB")])
        after = parse(Source(source.name, text), Report())
        if list(map(_meaning, before)) != list(map(_meaning, after)) or _comments(source.text) != _comments(text):
            problem = "formatting would change what this file says, so it was left as it is"
            raise RulesError([Diagnostic(source.start, "cannot-format", problem, "this is a fault in Cardwright")])
    return text


def _laid_out(lines: list[str], tree: tuple[Line, ...]) -> Iterator[str]:
    upcoming = list(every_line(tree))[::-1]
    levels: list[int] = []  # the indent of each line that is still open
    started = gap = False
    for text in lines:
        found = tokens(text)
        if not found:
            gap = started
            continue
        if gap:
            yield ""
        started, gap = True, False
        indent = indent_of(text, found[0].column)
        comment = found.pop().text.rstrip() if found[-1].kind == "comment" else ""
        if found:
            line, depth = upcoming.pop()
            levels[depth:] = [indent]
            yield _INDENT * depth + _spaced(found, line) + (f"  {comment}" if comment else "")
        else:
            # A comment stands with the line below it, unless it is indented with the lines above.
            below, depth = upcoming[-1] if upcoming else (None, 0)
            if below is None or indent > indent_of(below.span.source_line, below.span.column):
                depth = max(depth, sum(level <= indent for level in levels) - 1)
            yield _INDENT * depth + comment


def _spaced(found: list[Token], line: Line) -> str:
    negatives = {column for part in line.parts for column in _negatives(part)}
    words = [_plain(found[0])]
    for before, token in pairwise(found):
        tight = token.kind == "_OWNS" or token.key in (",", ":", ")") or before.key == "(" or before.column in negatives
        words.append(_plain(token) if tight else f" {_plain(token)}")
    return "".join(words)


def _negatives(part: Part) -> Iterator[int]:
    """The columns of the minus signs that belong to the number after them."""
    if isinstance(part, Phrase):
        if part.form == "negative":
            yield part.span.column
        for inner in part.parts:
            yield from _negatives(inner)


def _plain(token: Token) -> str:
    if token.kind == "STRING" and '"' not in token.text[1:-1]:
        return f'"{token.text[1:-1]}"'
    if token.kind == "_OWNS":
        return "'" + token.key[1:]
    return token.key if token.kind == "sign" else token.text


def _meaning(node: Line | Part) -> object:
    match node:
        case Line():
            return node.form, list(map(_meaning, node.parts)), list(map(_meaning, node.body))
        case Phrase():
            return node.form, list(map(_meaning, node.parts))
        case Name():
            return "name", _plain(tokens(node.text)[0])
        case Text():
            return "text", node.text
        case Number():
            return node.value
    return None


def _comments(text: str) -> list[str]:
    return [token.text.rstrip() for line in split_lines(text) for token in tokens(line) if token.kind == "comment"]
