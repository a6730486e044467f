"""What is wrong with a line that the grammar cannot read.

Each common mistake is a small edit. The first edit that makes the line readable names the mistake, and reading goes
on with the mended line.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.spelling import listed, near
from cardwright.dsl.syntax.grammar import GRAMMAR, Stuck, Tree
from cardwright.dsl.syntax.indentation import Row
from cardwright.dsl.syntax.keywords import CARD_LABELS, PHRASEBOOK
from cardwright.dsl.syntax.tokens import Token, quote, tokens

# What people write, from other languages or from school, and what this language says. Longer spellings come first.
_HABITS = {
    **dict.fromkeys(("> =", "= >", "≥", "is greater than or equal to", "is at or above"), "is at least"),
    **dict.fromkeys(("< =", "= <", "≤", "is less than or equal to", "is at or below"), "is at most"),
    **dict.fromkeys(("! =", "< >", "≠", "isn ' t", "is not equal to", "are not"), "is not"),
    **dict.fromkeys(("is >", ">", "is greater than", "is more than", "is higher than", "is over"), "is above"),
    **dict.fromkeys(("is <", "<", "is less than", "is fewer than", "is lower than", "is under"), "is below"),
    **dict.fromkeys(("= =", "=", "is equal to", "equals", "are"), "is"),
    "& &": "and",
    "&": "and",
    "| |": "or",
    "!": "not",
    "%": "mod",
    "÷": "/",
    "x": "*",
    "times": "*",
    "minus": "-",
    "else": "otherwise",
    "elif": "otherwise if",
    "elseif": "otherwise if",
    "foreach": "for each",
    "for every": "for each",
    "number of": "count of",
    "sum of": "total of",
    "repeat while": "repeat until not",
    "while": "repeat until not",
}
_FILLERS = ("the", "then", "do", "a", "an", "all", "of", "cards", "card")
_JOINERS = (":", "=", "to", "of", "is", "from", "each", "if", "in")
_SIGN_NAMES = {
    ")": "a closing bracket",
    ":": "a colon",
    ",": "a comma",
    "=": "an equals sign",
    ".": "a full stop",
    ";": "a semicolon",
}
_KINDS = {"NAME": "a name", "INT": "a number", "STRING": "text in quotation marks"}
PLACES = {
    "item": ("at the left margin or directly inside a block", "move it to the left"),
    "step": ("inside a rule", 'indent it under a line such as `action draw "Draw"`'),
    "info": ("on the game card", "indent it under the `game` line"),
    "card_line": ("with the cards", "indent it under the `cards` line"),
    "example_step": ("in an example", 'indent it under a line such as `example "Title"`'),
}
_LONGEST_MENDED = 120  # tokens; each edit reads the whole line again
_MOST_EDITS = 3
_LOOK_BACK = 8  # tokens; reading stops soon after a misspelled keyword


@dataclass(frozen=True)
class Explanation:
    diagnostics: tuple[Diagnostic, ...]
    tree: Tree | None = None  # of the mended line


@dataclass(frozen=True)
class _Edit:
    tokens: list[Token]
    diagnostic: Diagnostic


@dataclass(frozen=True)
class _Attempt:
    """A line, and the place where reading it stopped."""

    tokens: list[Token]
    span: Span
    start: str
    stuck: Stuck
    has_body: bool

    @property
    def at(self) -> int:
        return self.stuck.index

    @property
    def is_call(self) -> bool:
        first = self.tokens[0]
        keyword = first.key in GRAMMAR.first_keywords or first.key in GRAMMAR.starters("step")
        return self.start == "step" and first.kind == "NAME" and not keyword

    @property
    def between_names(self) -> bool:
        pair = self.tokens[max(0, self.at - 1) : self.at + 1]
        return len(pair) == 2 and pair[0].kind == pair[1].kind == "NAME" and pair[1].key not in GRAMMAR.first_keywords

    def place(self, first: int, end: int) -> Span:
        """Of some tokens; of the gap before `first` when there are none."""
        if first == end:
            column = self.tokens[first - 1].end if first else self.span.column
            return self.span.part(column, column + 1)
        return self.span.part(self.tokens[first].column, self.tokens[end - 1].end)

    def edit(self, first: int, end: int, text: str, code: str, problem: str, fix: str) -> _Edit:
        span = self.place(first, end)
        new = [token._replace(column=span.column) for token in tokens(text)]
        return _Edit([*self.tokens[:first], *new, *self.tokens[end:]], Diagnostic(span, code, problem, fix))

    def read(self, edit: _Edit) -> Tree | Stuck | None:
        """None when the edit only turns the line into one of the forms that take any words at all."""
        tree = GRAMMAR.read(edit.tokens, self.start, self.has_body) if edit.tokens else None
        if isinstance(tree, Stuck) or tree is None:
            return tree
        if tree.data == "call" and (self.has_body or edit.tokens[0] != self.tokens[0] or not self.is_call):
            return None
        return None if tree.data == "fact" and not _label_length(edit.tokens) else tree


def explain(row: Row, start: str, stuck: Stuck) -> Explanation:
    attempt = _Attempt(row.tokens, row.span, start, stuck, bool(row.children))
    if len(row.tokens) > _LONGEST_MENDED:
        return Explanation((_unreadable(attempt),))
    return _misplaced(attempt) or _mend(attempt, _MOST_EDITS) or Explanation((_unreadable(attempt),))


def explain_opener(row: Row, start: str) -> Explanation | None:
    """For a line that reads as the use of a procedure but has lines under it, such as `else`."""
    mended = _mend(_Attempt(row.tokens, row.span, start, Stuck(0, frozenset()), True), 1)
    return mended if mended and mended.tree and mended.tree.data in GRAMMAR.bodies else None


def home(found: list[Token]) -> tuple[str, Tree] | None:
    """The start symbol that reads a line by its keywords, if one does."""
    for start in PLACES:
        tree = GRAMMAR.read(found, start)
        if not isinstance(tree, Stuck) and tree.data != "call" and (tree.data != "fact" or _label_length(found)):
            return start, tree
    return None


def _misplaced(line: _Attempt) -> Explanation | None:
    found = home(line.tokens)
    if found is None or line.start == "braces" or (line.start, line.tokens[0].key) in PHRASEBOOK:
        return None
    place, fix = PLACES[found[0]]
    problem = f"this line belongs {place}"
    return Explanation((Diagnostic(line.span, "misplaced", problem, fix),))


def _mend(line: _Attempt, edits: int) -> Explanation | None:
    further = []
    for mistake in (*_PLAIN, *_GUESSED):
        for edit in mistake(line):
            tree = line.read(edit)
            if isinstance(tree, Stuck):
                gained = (len(line.tokens) - line.at) - (len(edit.tokens) - tree.index)
                if mistake in _PLAIN and gained + (edit.tokens[0].key != line.tokens[0].key) > 0:
                    further.append((edit, tree))
            elif tree is not None:
                return Explanation((edit.diagnostic,), tree)
        # A line can hold several plain mistakes, as `if score > 3:` does.
        while further and edits > 1:
            edit, stuck = further.pop(0)
            if rest := _mend(replace(line, tokens=edit.tokens, stuck=stuck), edits - 1):
                return Explanation((edit.diagnostic, *rest.diagnostics), rest.tree)
    return None


def _quotation_marks(line: _Attempt) -> Iterator[_Edit]:
    found, at, end = line.tokens, line.at, len(line.tokens)
    if at < end and found[at].kind == "unclosed" and "STRING" in line.stuck.expected:
        fix = 'end it with " on the same line'
        yield line.edit(at, end, '"…"', "unclosed-quote", "this quotation is never closed", fix)
    elif 0 < at < end and found[at - 1].kind == "STRING" and found[-1].kind in ("STRING", "unclosed"):
        if found[at].column == found[at - 1].end:
            problem, fix = "a quotation mark inside this text ends it early", "inside a text, write \\\" or '"
            yield line.edit(at - 1, end, '"…"', "unclosed-quote", problem, fix)
    elif at < end and found[at].kind == "STRING" and "NAME" in line.stuck.expected:
        inside = tokens(found[at].text[1:-1])
        if len(inside) == 1 and inside[0].kind in ("NAME", "CARD", "INT"):
            problem = "only titles and sentences go in quotation marks"
            yield line.edit(at, at + 1, inside[0].text, "extra-quotes", problem, f"write `{inside[0].text}`")


def _habits(line: _Attempt) -> Iterator[_Edit]:
    keys = [token.key.replace("’", "'") for token in line.tokens]
    for habit, ours in _HABITS.items():
        words = habit.split()
        for first in sorted({0, *range(max(0, line.at - len(words)), line.at + 1)}):
            end = first + len(words)
            if keys[first:end] == words and (first or not ours.startswith(("is", "*", "-"))):
                problem = f"the rules language does not say `{line.place(first, end).text}` here"
                yield line.edit(first, end, ours, "other-wording", problem, f"write `{ours}`")


def _stray_ending(line: _Attempt) -> Iterator[_Edit]:
    end = len(line.tokens)
    last = line.tokens[-1].key
    if last in (":", ".", ";", ",", "{", "!", "?") and line.at >= end - 1:
        problem = f"this line does not end with {_named(last)}"
        yield line.edit(end - 1, end, "", "extra-sign", problem, "take it out")
    for at in range(max(1, line.at - 1), min(line.at + 1, end - 1)):
        if line.tokens[at].text + line.tokens[at + 1].text in ("//", "/*", "--"):
            yield line.edit(at, end, "", "other-wording", "a comment starts with #", "write # in front of it")


def _misspelled(line: _Attempt) -> Iterator[_Edit]:
    found = []
    for at, token in enumerate(line.tokens[: line.at + 1]):
        if token.kind == "NAME" and (at == 0 or line.at - at <= _LOOK_BACK):
            known = token.key in GRAMMAR.keywords
            close = near(token.text, filter(str.isalpha, GRAMMAR.keywords)) if not known or at == line.at else []
            found += [(known, distance, -at, order, word) for order, (distance, word) in enumerate(close) if distance]
    for _, _, back, _, word in sorted(found):
        problem = f'"{line.tokens[-back].text}" does not fit here'
        yield line.edit(-back, 1 - back, word, "misspelled", problem, f'did you mean "{word}"?')


def _unquoted(line: _Attempt) -> Iterator[_Edit]:
    first = _label_length(line.tokens) if line.start == "info" else line.at * ("STRING" in line.stuck.expected)
    if not first or any(token.kind == "STRING" for token in line.tokens[first:]):
        return
    for end in range(len(line.tokens), first, -1):
        text = quote(line.place(first, end).text.strip("'‘’`\"“”"))
        fix = f"write {text}" if len(text) < 50 else 'put " at its start and at its end'
        yield line.edit(first, end, text, "missing-quotes", "this text needs double quotation marks round it", fix)


def _assignment(line: _Attempt) -> Iterator[_Edit]:
    keys = [token.key for token in line.tokens]
    if line.start == "step" and "=" in keys[1:] and (line.is_call or keys[0] == "my") and not line.has_body:
        at = keys.index("=")
        place = line.place(0, at - (keys[at - 1] in ("+", "-"))).text
        amount = line.span.part(line.tokens[at].end, line.span.end).text.strip()
        ours = {"+": f"add {amount} to {place}", "-": f"subtract {amount} from {place}"}.get(keys[at - 1])
        ours = ours or f"set {place} to {amount}"
        yield line.edit(0, len(keys), ours, "other-wording", "a rule changes things in words", f"write `{ours}`")


def _dot(line: _Attempt) -> Iterator[_Edit]:
    found, at = line.tokens, line.at
    if 0 < at < len(found) - 1 and found[at].key == "." and found[at].end == found[at + 1].column:
        if found[at - 1].kind == found[at + 1].kind == "INT":
            yield line.edit(at - 1, at + 2, "1", "syntax", "every number in a game is whole", "count in smaller units")
        yield line.edit(at, at + 1, "'s", "other-wording", "the rules language has no dots in names", "write `'s`")


def _list_without_commas(line: _Attempt) -> Iterator[_Edit]:
    first = max(0, line.at - 1)
    run = list(takewhile(lambda token: token.kind == line.tokens[first].kind, line.tokens[first:]))
    if len(run) > 2 and run[0].kind in ("INT", "CARD", "STRING"):
        mended, problem = ", ".join(token.text for token in run), "a list has commas between its entries"
        yield line.edit(first, first + len(run), mended, "missing-sign", problem, f"write `{mended}`")


def _extra_word(line: _Attempt) -> Iterator[_Edit]:
    for filler in _FILLERS[: 3 if line.is_call else None]:
        for at in range(max(1, line.at - 1), min(line.at + 1, len(line.tokens))):
            if line.tokens[at].key == filler and (at == line.at or filler in ("the", "a", "an", "all")):
                problem = f'"{line.tokens[at].text}" is not needed here'
                yield line.edit(at, at + 1, "", "extra-word", problem, "take it out")
    if 0 < line.at < len(line.tokens) and line.tokens[line.at].key == line.tokens[line.at - 1].key:
        yield line.edit(line.at, line.at + 1, "", "extra-word", "this stands twice", "take one out")


def _missing_word(line: _Attempt) -> Iterator[_Edit]:
    if line.is_call or not line.at:
        return
    expected = [word for word in GRAMMAR.words_among(line.stuck.expected) if word != line.tokens[line.at - 1].key]
    if line.between_names:
        name = line.tokens[line.at - 1].text
        if name.endswith("s") and len(name) > 1:
            owner = f"{name[:-1]}'s"
            fix = f"write `{owner}`, or `{name}'` for several"
            yield line.edit(line.at - 1, line.at, owner, "missing-sign", "an apostrophe is missing here", fix)
        expected = [word for word in expected if word != "is"]
    for word in [*(joiner for joiner in _JOINERS if joiner in expected), *(expected if len(expected) == 1 else ())]:
        yield _insert(line, line.at, word)
        if line.at < len(line.tokens) and (
            line.tokens[line.at].kind == "sign" or line.tokens[line.at].key in GRAMMAR.keywords
        ):
            problem = f"this line needs {_named(word)} in place of {_named(line.tokens[line.at].text)}"
            yield line.edit(line.at, line.at + 1, word, "other-wording", problem, f"write `{word}`")


def _insert(line: _Attempt, at: int, word: str) -> _Edit:
    problem = f'{_named(word)} is missing after "{line.tokens[at - 1].text}"'
    return line.edit(at, at, word, "missing-word" if word.isalpha() else "missing-sign", problem, f"add `{word}` here")


def _punctuation(line: _Attempt) -> Iterator[_Edit]:
    found, at = line.tokens, line.at
    if at == len(found):
        yield line.edit(at, at, ")", "missing-sign", "a bracket is opened and never closed", "add `)` here")
    elif at and found[at].kind != "sign" and not line.is_call:
        if line.between_names:
            name = f"{found[at - 1].text}-{found[at].text}"
            fix = f"for one name write `{name}`; between two, something is missing, such as a comma or `'s`"
            if line.start != "card_line":
                yield line.edit(at - 1, at + 1, name, "syntax", "two names stand side by side here", fix)
        yield _insert(line, at, ",")
    elif found[at].kind == "sign":
        yield line.edit(at, at + 1, "", "extra-sign", f"{_named(found[at].text)} does not belong here", "take it out")


_Mistake = Callable[[_Attempt], Iterator[_Edit]]
_PLAIN: tuple[_Mistake, ...] = (_quotation_marks, _assignment, _dot, _habits, _stray_ending, _extra_word)
_GUESSED: tuple[_Mistake, ...] = (_list_without_commas, _misspelled, _unquoted, _missing_word, _punctuation)


def _unreadable(line: _Attempt) -> Diagnostic:
    """When no edit helps: what could have come next, and what such a line looks like."""
    first, expected = line.tokens[0], line.stuck.expected
    wanted = [kind for terminal, kind in _KINDS.items() if terminal in expected]
    if not {"NAME", "INT"} <= expected:
        wanted += [_named(word) for word in GRAMMAR.words_among(expected)]
    hints = [f"it could go on with {listed(wanted, 'or')}"] if 0 < len(wanted) <= 5 else []
    if entry := PHRASEBOOK.get((line.start, first.key)):
        hints.append(f"such a line looks like `{entry.example}`")
    elif line.is_call:
        hints = [f"if the game has a line `to {first.text} …`, follow it; if not, use `move`, `set` or another effect"]
    if line.at == len(line.tokens):
        return Diagnostic(line.place(line.at, line.at), "unfinished-line", "this line stops short", "; ".join(hints))
    token, span = line.tokens[line.at], line.place(line.at, line.at + 1)
    if token.kind == "unclosed":
        fix = "a text starts and ends on one line; for a longer one, start each line with the same word"
        return Diagnostic(span, "unclosed-quote", "this quotation mark has no partner", fix)
    if line.span.text.startswith(("//", "/*", "--")):
        return Diagnostic(line.span, "other-wording", "a comment starts with #", "write # in front of it")
    if line.span.text.startswith("```"):
        return Diagnostic(line.span, "extra-sign", "this line came along when the rules were pasted", "take it out")
    if line.at == 0 and line.start != "braces":
        starters = [f"`{word}`" for start, word in PHRASEBOOK if start == line.start]
        fix = f"lines here start with {listed(starters, 'or')}"
        if line.start in ("item", "step", "info") or token.kind == "sign":
            fix = "if it is a note, put # in front of it" + "; if it is part of a rule, indent it" * (
                line.start == "item"
            )
        return Diagnostic(span, "syntax", f"a line here cannot start with {_named(token.text)}", fix)
    return Diagnostic(span, "syntax", f"{_named(token.text)} does not fit here", "; ".join(hints))


def _label_length(found: list[Token]) -> int:
    """How many tokens at the start of a line are a label of the game card."""
    return next((size for size in (3, 2, 1) if " ".join(token.key for token in found[:size]) in CARD_LABELS), 0)


def _named(text: str) -> str:
    if len(text) == 1 and not text.isprintable():
        return f"an invisible character (U+{ord(text):04X})"
    return _SIGN_NAMES.get(text) or (text if text[0] in '"“' else f'"{text}"')
