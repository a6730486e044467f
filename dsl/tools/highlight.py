"""What each word of a line is, for an editor's colours. The grammar itself tells a keyword from a name."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import lark

from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.indentation import indent_of
from cardwright.dsl.syntax.keywords import BUILT_IN, MOSTLY_NAMES
from cardwright.dsl.syntax.lalr import Stuck, Tree
from cardwright.dsl.syntax.line_errors import home
from cardwright.dsl.syntax.tokens import Token, tokens

Kind = Literal["comment", "opener", "keyword", "title", "text", "hole", "number", "given", "built-in"]
_LONGEST_LINE = 5_000  # only so much of a line is coloured
_MOST_PARSED = 100  # tokens
_INDENT = re.compile(r"[\s\ufeff\u200b\u200e\u200f]*")
_HOLE = re.compile(r"\{\{|(\{[^{}]*+\})")
_TITLED = {*GRAMMAR.bodies, "without", "without_card"} - {"fact", "needs"}
_GIVING = (
    *("kind", "value", "value_of", "setting", "procedure", "needs", "combination", "ranking"),
    *("let", "pick", "for_each", "attribute", "activated"),
)
_LISTING = (
    "zone",
    "track",
    "round",
    "rule",
    "extend",
    "block",
    "use",
    "without_block",
)
_WHOLE_ALONE = ("fact", "act", "use", "needs", "cards_from", "library")


class Mark(NamedTuple):
    column: int
    end: int
    kind: Kind


class _Read(NamedTuple):
    indent: int
    tokens: list[Token]
    tree: Tree | None


def marks(lines: Sequence[str], first: int = 1, last: int | None = None) -> Iterator[list[Mark]]:
    """For each line from `first` to `last`. Of the others it reads only those that `first` stands under."""
    above: list[_Read] = []
    for text in _outer(lines, first):
        _read(text, above)
    for text in lines[first - 1 : last]:
        yield list(_marks(_read(text, above)))


def takes_lines(lines: Sequence[str]) -> bool:
    """Whether the last line is of a form that is of no use without lines under it."""
    above: list[_Read] = []
    *_, last = (_read(text, above) for text in (*_outer(lines, len(lines)), lines[-1]))
    return last.tree is not None and last.tree.data in GRAMMAR.bodies and last.tree.data not in _WHOLE_ALONE


def are_rules(lines: Sequence[str]) -> bool:
    """Whether some lines are a fragment of a rules file, and not other text."""
    above: list[_Read] = []
    read = [_read(text, above) for text in lines]
    return all(each.tree is not None for each in read if each.tokens and each.tokens[0].kind != "comment")


def _outer(lines: Sequence[str], first: int) -> list[str]:
    """The nearest line of each smaller indent above a line, outermost first."""
    found: list[str] = []
    least = None
    for at in range(min(first - 1, len(lines)) - 1, -1, -1):
        text = lines[at]
        spaces = _INDENT.match(text)
        column = spaces.end() + 1 if spaces else 1
        if text[column - 1 : column] not in ("", "#") and (least is None or indent_of(text, column) < least):
            found.append(text)
            if not (least := indent_of(text, column)):
                break
    return found[::-1]


def _read(text: str, above: list[_Read]) -> _Read:
    """Keeps `above` as the lines that are still open."""
    found = tokens(text[:_LONGEST_LINE])
    code = [token for token in found if token.kind != "comment"]
    if not code:
        return _Read(0, found, None)
    indent = indent_of(text, code[0].column)
    while above and above[-1].indent >= indent:
        above.pop()
    outer = above[-1].tree if above else None
    start = GRAMMAR.bodies.get(outer.data if outer else "", "step") if above else "item"
    above.append(_Read(indent, found, _tree(code, start) if len(code) < _MOST_PARSED else None))
    return above[-1]


def _tree(code: list[Token], start: str) -> Tree | None:
    tree = GRAMMAR.read(code, start)
    if isinstance(tree, Stuck):
        elsewhere = home(code)
        return elsewhere[1] if elsewhere and elsewhere[1].data != "traits" else None
    if tree.data in ("call", "traits"):  # `choose one`, say, which reads so only while it has no lines under it
        opener = GRAMMAR.read(code, start, True)
        return tree if isinstance(opener, Stuck) else opener
    return tree


def _marks(line: _Read) -> Iterator[Mark]:
    tree, form = line.tree, line.tree.data if line.tree else ""
    names = _names(tree) if tree else set()
    given = _names(tree.children[0]) if tree and form in (*_GIVING, *_LISTING) else set()
    for at, token in enumerate(line.tokens):
        kind: Kind | None = None
        if token.kind in ("STRING", "unclosed") and form not in _TITLED:
            yield from _sentence(token)
        elif token.kind == "STRING":
            kind = "title"
        elif token.kind == "comment":
            kind = "comment"
        elif token.kind in ("INT", "CARD"):
            kind = "number"
        elif token.kind != "NAME":
            continue
        elif form == "fact" or (at == 0 and form != "traits" and (tree or token.key in GRAMMAR.keywords)):
            kind = "opener"
        elif token.column in given:
            kind = "given"
        elif token.column not in names if tree else token.key in GRAMMAR.keywords and token.key not in MOSTLY_NAMES:
            kind = "keyword"
        elif token.key in BUILT_IN:
            kind = "built-in"
        if kind:
            yield Mark(token.column, token.end, kind)


def _names(part: Tree | lark.Token | None) -> set[int]:
    """The columns of the words that the grammar took for names."""
    if isinstance(part, lark.Tree):
        return {column for child in part.children for column in _names(child)}
    return {part.column or 0} if part is not None and part.type in ("NAME", "CARD") else set()


def _sentence(token: Token) -> Iterator[Mark]:
    at = token.column
    for hole in (each for each in _HOLE.finditer(token.text) if each[1]):
        yield from [Mark(at, token.column + hole.start(), "text")] * (at < token.column + hole.start())
        at = token.column + hole.end()
        yield Mark(token.column + hole.start(), at, "hole")
    yield from [Mark(at, token.end, "text")] * (at < token.end)
