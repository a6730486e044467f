"""A card's text between a cell and a `says` line. In a cell, braces are text unless they name something to fill in."""

import re

from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import tokens
from cardwright.workbench.cards.book import Book

_HOLE = re.compile(r"\{\{[^{}]*\}\}|\{[^{}]*\}")


def for_rules(book: Book, text: str, old: str = "") -> str:
    """What was filled in in the `old` line still is."""

    def written(found: re.Match[str]) -> str:
        stays = len(found[0]) > 1 and (_is_filled(book, found[0]) or found[0] in _holes(old))
        return found[0] if stays else found[0].replace("{", "{{").replace("}", "}}")

    return re.sub(f"{_HOLE.pattern}|[{{}}]", written, text)


def for_cell(book: Book, text: str) -> str:
    def shown(found: re.Match[str]) -> str:
        stays = not found[0].startswith(("{{", "}}")) or _is_filled(book, found[0])
        return found[0] if stays else found[0].replace("{{", "{").replace("}}", "}")

    return re.sub(_HOLE.pattern + r"|\{\{|\}\}", shown, text)


def _holes(text: str) -> set[str]:
    return {hole for hole in _HOLE.findall(text) if not hole.startswith("{{")}


def _is_filled(book: Book, hole: str) -> bool:
    """Whether it is an attribute, a setting or a sum of them."""
    found = tokens(hole.strip("{}"))
    names = {fold(token.text) for token in found if token.kind == "NAME"}
    is_sum = all(token.kind in ("NAME", "INT") or token.text in "+-*/()" for token in found)
    definitions = book.merged.definitions if book.merged else {}
    settings = {name for name in names if name in definitions and definitions[name].line.form == "setting"}
    return bool(names) and is_sum and (names - settings).issubset(book.attributes)
