"""The game that is being changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardwright.dsl.diagnostics import Report, RulesError, Span
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.tree import Line, Name, Text
from cardwright.dsl.tools.rules_text import RulesText, holds, opening
from cardwright.dsl.typed.nodes import Checked

_CLOSING = ("canvas", "example", "broken")  # what a file ends with


@dataclass(frozen=True)
class Subject:
    game: Checked
    text: RulesText  # as it is held, which loading may have tidied
    first_text: str  # the file as the designer found it, so that a change which is taken back leaves no trace
    source_of: Callable[[str], Source]  # the same file with another text, among the same neighbours

    @property
    def merged(self) -> Merged:
        return self.game.merged

    @cached_property
    def first_merged(self) -> Merged:
        """A first version that had mistakes counts as the present one."""
        return (self.first_text != self.text.text and self.merge(RulesText(self.first_text))) or self.merged

    @cached_property
    def first(self) -> RulesText:
        return self.text if self.first_merged is self.merged else RulesText(self.first_text)

    @cached_property
    def base(self) -> Merged | None:
        """The game that this one is a remix of."""
        named = self.text.header.parts[-1]
        if self.text.header.form != "remix" or not isinstance(named, Name | Text):
            return None
        return _merged(self.merged.source.follow(named.text, named.span))

    def merge(self, text: RulesText) -> Merged | None:
        return _merged(self.source_of(text.text))

    def owns(self, span: Span) -> bool:
        return span.file == self.merged.source.name

    def last_item_with(self, spans: Iterable[Span]) -> Line:
        """The last item of the file in which one of these lines stands, or else its header."""
        rows = [span.line for span in spans if self.owns(span)]
        return next((item for item in self.text.items if holds(item, max(rows, default=0))), self.text.header)

    def first_line(self, like: str) -> Line | None:
        """The line of the first version that opens like this one."""
        return own_line(self.first, like)


def own_line(text: RulesText, like: str) -> Line | None:
    """The last line that opens like this one, at the margin or just under it."""
    key = opening(like)
    items = [item for item in text.items if item.form not in _CLOSING]
    return next(
        (line for item in reversed(items) for line in (item, *item.body) if opening(line.span.text) == key), None
    )


def at_the_end(text: RulesText, new: Sequence[str], joining: Sequence[str] = ()) -> RulesText:
    """With new rows after the last rule; in one paragraph with it, if it is a single line of a `joining` form."""
    last = next(item for item in reversed(text.items) if item.form not in _CLOSING)
    return text.after(last, new, apart=last.form not in joining or bool(last.body))


def _merged(source: Source) -> Merged | None:
    report = Report()
    try:
        merged = merge(source, report)
    except RulesError:
        return None
    return None if report.failed else merged
