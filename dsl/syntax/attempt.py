"""A line that could not be read, and the edits that can be tried on it."""

from collections.abc import Container
from itertools import pairwise

from cardwright.dsl.advice import Advice
from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.records import record
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import CARD_LABELS
from cardwright.dsl.syntax.lalr import Stuck, Tree
from cardwright.dsl.syntax.tokens import Token, tokens

_SIGN_NAMES = {
    ")": "a closing bracket",
    ":": "a colon",
    ",": "a comma",
    "=": "an equals sign",
    ".": "a full stop",
    ";": "a semicolon",
}


@record
class Edit:
    tokens: list[Token]
    diagnostic: Diagnostic


@record
class Attempt:
    """A line, and the place where reading it stopped."""

    tokens: list[Token]
    span: Span
    start: str
    stuck: Stuck
    has_body: bool
    file_words: Container[str]

    @property
    def at(self) -> int:
        return self.stuck.index

    @property
    def is_call(self) -> bool:
        first = self.tokens[0]
        keyword = first.key in GRAMMAR.first_keywords or first.key in GRAMMAR.starters("step")
        return self.start == "step" and first.kind == "NAME" and not keyword

    @property
    def may_be_traits(self) -> bool:
        """Any two words read as a card's attribute and its value, but these start something else."""
        return not self.has_body and self.tokens[0].key not in (*GRAMMAR.starters("card_part"), "when", "on", "at")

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

    def edit(self, first: int, end: int, text: str, code: str, problem: str, fix: str, *, sure: bool = True) -> Edit:
        """It is not `sure` if the text only stands in for what the author has to choose, so that reading can go on."""
        span = self.place(first, end)
        new = [token._replace(column=span.column) for token in tokens(text)]
        if sure and not isinstance(fix, Advice):
            fix = Advice.of(fix, text, "over" if end > first else "before")
        # What an earlier edit put in is not in the file, so this one cannot be made there by itself.
        touched = self.tokens[first:end] or self.tokens[max(0, first - 1) : first]
        if any(self.span.part(token.column, token.end).text != token.text for token in touched):
            fix = str(fix)
        return Edit([*self.tokens[:first], *new, *self.tokens[end:]], Diagnostic(span, code, problem, fix))

    def read(self, edit: Edit) -> Tree | Stuck | None:
        """None when the edit only turns the line into one of the forms that take any words at all."""
        tree = GRAMMAR.read(edit.tokens, self.start, self.has_body) if edit.tokens else None
        if isinstance(tree, Stuck) or tree is None:
            return tree
        if tree.data == "call" and (self.has_body or edit.tokens[0] != self.tokens[0] or not self.is_call):
            return None
        before_of = {first.key for first, second in pairwise(self.tokens) if second.key == "of"}
        if any(fold(str(each.children[0])) not in before_of for each in tree.find_data("applied")):
            return None
        if tree.data == "traits" and not self.may_be_traits:
            return None
        return None if tree.data == "fact" and not label_length(edit.tokens) else tree


def label_length(found: list[Token]) -> int:
    """How many tokens at the start of a line are a label of the game card."""
    return next((size for size in (3, 2, 1) if " ".join(token.key for token in found[:size]) in CARD_LABELS), 0)


def named(text: str) -> str:
    if len(text) == 1 and not text.isprintable():
        return f"an invisible character (U+{ord(text):04X})"
    return _SIGN_NAMES.get(text) or (text if text[0] in '"“' else f'"{text}"')
