"""The syntax tree: what a file says, before any name is looked up."""

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import record
from cardwright.dsl.spelling import fold


@record
class Name:
    """A word as it was written. Compare by `key`."""

    text: str
    span: Span

    @property
    def key(self) -> str:
        return fold(self.text)


@record
class Text:
    """What stood between quotation marks, with its escapes resolved."""

    text: str
    span: Span

    @property
    def key(self) -> str:
        return fold(self.text)


@record
class Number:
    value: int
    span: Span


@record
class Phrase:
    """An expression or a part of a line. `form` is its name in grammar.lark; an absent optional part is None."""

    form: str
    parts: tuple["Part", ...]
    span: Span


Expr = Name | Number | Phrase
Part = Name | Text | Number | Phrase | None


@record
class Line:
    """A parsed line and the lines indented under it. The form `broken` stands for a line that could not be read."""

    form: str
    parts: tuple[Part, ...]
    span: Span
    body: tuple["Line", ...] = ()

    @property
    def last(self) -> "Line":
        """The last line under it, however deep; or itself."""
        return self.body[-1].last if self.body else self

    def expr(self, index: int) -> Expr:
        return expr(self.parts[index])

    def name(self, index: int) -> Name:
        return name(self.parts[index])

    def names(self, index: int) -> tuple[Name, ...]:
        return names(self.parts[index])

    def text(self, index: int) -> Text:
        part = self.parts[index]
        assert isinstance(part, Text)
        return part

    def number(self, index: int) -> int:
        part = self.parts[index]
        assert isinstance(part, Number)
        return part.value


def expr(part: Part) -> Expr:
    assert part is not None and not isinstance(part, Text)
    return part


def name(part: Part) -> Name:
    assert isinstance(part, Name)
    return part


def phrase(part: Part) -> Phrase:
    assert isinstance(part, Phrase)
    return part


def names(part: Part) -> tuple[Name, ...]:
    """The words of a list such as `bid, pass`; none when the list was left out."""
    return () if part is None else tuple(map(name, phrase(part).parts))


def texts(part: Part) -> tuple[Text, ...]:
    return () if part is None else tuple(each for each in phrase(part).parts if isinstance(each, Text))
