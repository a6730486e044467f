"""What the later forms of expression ask of `Expressions`, which in turn calls them."""

from typing import Protocol

from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.check.names import Names
from cardwright.dsl.syntax.tree import Part
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import Type


class Checker(Protocol):
    cx: Context
    names: Names

    def any(self, part: Part, scope: Scope) -> Term: ...

    def typed(self, type: Type, part: Part, scope: Scope, user: str) -> Term: ...

    def members(self, part: Part, scope: Scope, user: str) -> Term: ...

    def zone(self, part: Part, scope: Scope, user: str, *, one: bool = False, ordered: bool = False) -> Pile: ...
