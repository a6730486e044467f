"""What the modules that check one family of phrases ask of `Expressions`. They cannot import it: it imports them."""

from collections.abc import Callable
from typing import Protocol

from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.names import Names
from cardwright.dsl.syntax.tree import Part, Phrase
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import Type


class Checker(Protocol):
    cx: Context
    names: Names

    def any(self, part: Part, scope: Scope) -> Term: ...

    def typed(self, type: Type, part: Part, scope: Scope, user: str) -> Term: ...

    def members(self, part: Part, scope: Scope, user: str) -> Term: ...

    def zone(self, part: Part, scope: Scope, user: str, *, one: bool = False, ordered: bool = False) -> Pile: ...

    def sides(self, parts: tuple[Part, ...], scope: Scope) -> Sides: ...

    def owners(self, written: Term, owned: Phrase, user: str) -> Term: ...

    def constant(self, term: Term, part: Part) -> int: ...

    def fixed(self, type: Type, part: Part, user: str) -> int: ...


PhraseCheckers = dict[str, Callable[[Checker, Phrase, Scope], Term]]  # by the phrase's form in grammar.lark
