"""The house style: four spaces a level, one space between words, plain quotation marks, comments kept."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cardwright.dsl import limits
from cardwright.dsl.decoding import decode, split_lines
from cardwright.dsl.diagnostics import Report, RulesError, refusal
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
            raise _too_large(source)
        after = parse(Source(source.name, text), Report())
        if list(map(_meaning, before)) != list(map(_meaning, after)) or _comments(source.text) != _comments(text):
            problem = "formatting would change what this file says, so it was left as it is"
            raise refusal(source.start, "cannot-format", problem, "this is a fault in Cardwright")
    return text


def formatted_file(source: Source, data: bytes) -> bytes:
    """A file's bytes formatted, with its own encoding, byte-order mark, line ends and accents. Raises RulesError."""
    saved = decode(data, source.start)
    text = formatted(replace(source, text=saved.text.rstrip("\x1a")))
    tidy = saved.mark + text.replace("\n", saved.line_end).encode(saved.encoding)
    if len(tidy) > limits.FILE_BYTES:
        raise _too_large(source)
    # In UTF-8 that was read as Windows-1252, half of a letter can look like a space or a quotation mark.
    if saved.warnings and _utf_8_letters(data) != _utf_8_letters(tidy):
        problem, fix = "this file mixes encodings, and formatting would damage a letter", "save it as UTF-8 first"
        raise refusal(saved.warnings[0].span, "cannot-format", problem, fix)
    return tidy


def _utf_8_letters(data: bytes) -> list[str]:
    return [letter for letter in data.decode("utf-8", "ignore") if not letter.isascii()]


def _too_large(source: Source) -> RulesError:
    return refusal(source.start, "too-large", "formatted, this file would be larger than 1 MB")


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
        comment = found.pop().text.rstrip(" \t") if found[-1].kind == "comment" else ""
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
        if part.form in ("negative", "below_zero"):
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
    return [token.text.rstrip(" \t") for line in split_lines(text) for token in tokens(line) if token.kind == "comment"]
