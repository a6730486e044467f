"""Elements as data. A text can only be a child or an attribute's value, so it never becomes markup."""

from html import escape
from typing import NamedTuple


class Element(NamedTuple):
    """In JSON it is a list of three, which the page turns into its own elements."""

    name: str
    attributes: dict[str, str]
    children: tuple["Element | str", ...]


def tag(name: str, classes: str, *children: Element | str | None, **attributes: str) -> Element:
    given = {key.replace("_", "-"): value for key, value in {"class": classes, **attributes}.items() if value}
    return Element(name, given, tuple(child for child in children if child))


def written(node: Element | str) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    return f"<{node.name}{attributes}>{''.join(map(written, node.children))}</{node.name}>"
