"""The rules source inside a game file: a list of contents, then each rules file and card list, all in `text` fences.

```text
cardwright source 1
players 3
set "hand-limit" to "6"
without "A title"
file 1 uses file 2 as "cuttle"
```

A line that either of boardgameBuilder's readers, or Markdown, would trip on is written as a backslash and a quotation.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Diagnostic, RulesError
from cardwright.dsl.load import Variant
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tokens import quote, unquote
from cardwright.export.formats.read_markdown import line_span

_MARK = "cardwright source"
_FORMAT = 1
_NUMBER, _TEXT = r"(\d{1,6})", r'("(?:[^"\\]|\\.)*")'


@dataclass(frozen=True)
class Embedded:
    """Each source keeps the game file's line numbers, so that a mistake is reported where it stands."""

    source: Source
    variant: Variant


def _distinct(root: Source) -> list[Source]:
    """The source's family, with one copy of a file that was read more than once and links to no other."""
    found = [root]
    for source in found:
        for linked in source.links.values():
            if not any(_same(linked, each) for each in found):
                found.append(linked)
    return found


def _same(one: Source, other: Source) -> bool:
    return one is other or (one.plain_text == other.plain_text and not one.links and not other.links)


def write_embedded(root: Source, variant: Variant) -> str:
    files = _distinct(root)
    contents = [f"{_MARK} {_FORMAT}"]
    contents += [] if variant.players is None else [f"players {variant.players}"]
    contents += [f"set {_quote(name)} to {_quote(value)}" for name, value in variant.settings.items()]
    contents += [f"without {_quote(title)}" for title in variant.without]
    for number, source in enumerate(files, 1):
        for reference, linked in source.links.items():
            other = next(index for index, each in enumerate(files, 1) if _same(linked, each))
            contents.append(f"file {number} uses file {other} as {_quote(reference)}")
    parts = ["Cardwright can play this file, from the rules that follow.", _fenced(contents)]
    lists = root.lists()
    for number, source in enumerate(files, 1):
        lines = split_lines(source.text.rstrip("\r\n") if source in lists else source.text.strip("\r\n"))
        parts += [f"File {number}:", _fenced([_harmless(line) for line in lines])]
    return "\n\n".join(parts)


def _quote(text: str) -> str:
    return quote(text).replace("`", "\\u0060")


def _harmless(line: str) -> str:
    plain = line.replace("\t", " ").isprintable() and "```" not in line and not re.match(r"\s*(##(\s|$)|\\)", line)
    return line if plain else f"\\{_quote(line)}"


def _fenced(lines: list[str]) -> str:
    return "\n".join(["```text", *lines, "```"])


def read_embedded(lines: Sequence[str], name: str) -> Embedded | None:
    """The source among a game file's lines, if it has one. Raises RulesError if that is damaged."""

    def damaged(index: int, problem: str, fix: str = "export the game again") -> NoReturn:
        raise RulesError([Diagnostic(line_span(lines, index, name), "damaged-source", problem, fix)])

    marks = (index for index in range(1, len(lines)) if lines[index].startswith(_MARK))
    start = next((index for index in marks if lines[index - 1].strip() == "```text"), None)
    if start is None:
        return None
    if lines[start].strip() != f"{_MARK} {_FORMAT}":
        damaged(start, "these rules are stored in a form that this Cardwright does not know", "a newer one may read it")
    fences = [index for index in range(start - 1, len(lines)) if lines[index].startswith("```")]
    blocks = []
    for opening, closing in zip(fences[::2], [*fences[1::2], None], strict=False):
        if lines[opening].strip() != "```text":
            break
        if closing is None or lines[closing].strip() != "```":
            damaged(opening, "the rules that start here are cut short")
        blocks.append(range(opening + 1, closing))
    files: list[Source] = []
    for number, block in enumerate(blocks[1:], 1):
        text = "\n" * block.start + "".join(f"{_restored(lines[index])}\n" for index in block)
        files.append(Source(f"{name} (file {number})" if files else name, text))
    if not files:
        damaged(start, "the rules that belong here are missing")
    players, settings, without = None, {}, []
    for index in blocks[0][1:]:
        line = lines[index].strip()
        link = re.fullmatch(f"file {_NUMBER} uses file {_NUMBER} as {_TEXT}", line)
        if link and all(1 <= int(number) <= len(files) for number in link.group(1, 2)):
            files[int(link[1]) - 1].links[unquote(link[3])] = files[int(link[2]) - 1]
        elif found := re.fullmatch(f"players {_NUMBER}", line):
            players = int(found[1])
        elif found := re.fullmatch(f"set {_TEXT} to {_TEXT}", line):
            settings[unquote(found[1])] = unquote(found[2])
        elif found := re.fullmatch(f"without {_TEXT}", line):
            without.append(unquote(found[1]))
        elif line:
            damaged(index, "a file that this line names is missing" if link else "this line cannot be read")
    for card_list in files[0].lists() - {files[0]}:  # its rows keep their own numbers
        card_list.text = card_list.text[blocks[files.index(card_list) + 1].start :]
    return Embedded(files[0], Variant(players, settings, tuple(without)))


def _restored(line: str) -> str:
    found = re.fullmatch(rf"\\{_TEXT}\s*", line)
    return unquote(found[1]) if found else line
