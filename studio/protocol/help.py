"""The manual's pages, as trees of JSON that the page draws itself. No text of theirs is ever taken for markup."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from cardwright.dsl.source import GAMES, bundled_games
from cardwright.dsl.tools.highlight import Mark, are_rules, marks
from cardwright.studio.protocol.project import Project

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

DOCS = GAMES.parent / "docs"
# Each page that the studio has, under the heading of its menu.
MENU = {
    "For designers": (
        "designers",
        "studio",
        "tutorial",
        "games",
        "spreadsheets",
        "recipes",
        "playtesting",
        "balance",
        "printing",
        "boardgamebuilder",
    ),
    "Writing rules": ("language", "cards", "combinations", "players", "counting", "piles", "dice", "blocks", "errors"),
    "For programmers": (
        "programmers",
        "commands",
        "playing",
        "editors",
        "api",
        "hosting",
        "builder-files",
        "bots",
        "statistics",
        "performance",
    ),
}
PAGES = [page for pages in MENU.values() for page in pages]
# What stands between these comments is for readers in a terminal, and is folded away.
_TERMINAL, _END = "<!-- terminal -->", "<!-- end -->"
_ELEMENTS = {"p", "ul", "ol", "li", "thead", "tbody", "tr", "th", "td", "strong", "em", "blockquote"}

Node = str | dict[str, Any]


def menu() -> list[dict[str, object]]:
    return [
        {"heading": heading, "pages": [{"name": name, "title": _title(name)} for name in pages]}
        for heading, pages in MENU.items()
    ]


def page(name: str) -> dict[str, object]:
    from markdown_it import MarkdownIt  # the static site has these pages ready, and does without it
    from markdown_it.tree import SyntaxTreeNode

    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(_markdown(name)))
    reader = _Reader(name)
    body = reader.nodes(tree.children[1:])
    return {"title": _title(name), "contents": reader.contents, "body": body}


def anchor_of(heading: str) -> str:
    """The one that GitHub gives it, so that one link serves in both."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _markdown(name: str) -> str:
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def _title(name: str) -> str:
    return _markdown(name).partition("\n")[0].removeprefix("# ")


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.contents: list[dict[str, object]] = []
        self.card_list = "cards.csv"  # the last one that the page has named, which a `csv` example shows

    def nodes(self, nodes: Iterable["SyntaxTreeNode"]) -> list[Node]:
        found: list[Node] = []
        into = found
        for node in nodes:
            if node.type != "html_block":
                into += self._node(node)
            elif node.content.strip() == _TERMINAL:
                into = []
                found.append({"tag": "terminal", "children": into})
            elif node.content.strip() == _END:
                into = found
        return found

    def _node(self, node: "SyntaxTreeNode") -> list[Node]:
        match node.type:
            case "text" | "html_inline":
                return [node.content]
            case "softbreak" | "hardbreak":
                return [" "]
            case "code_inline":
                if re.fullmatch(r"[\w-]+\.csv", node.content):
                    self.card_list = node.content
                return [{"tag": "code", "children": [node.content], **self._code_anchor(node)}]
            case "heading":
                return [self._heading(node)]
            case "link":
                target = self._target(str(node.attrs["href"]))
                children = self.nodes(node.children)
                return [{**target, "children": children}] if target else children
            case "fence" | "code_block":
                return [_example(node.content, node.info, self.card_list)]
            case "table":
                headings = node.children[0].children[0].children
                return [{"tag": "table", "columns": len(headings), "children": self.nodes(node.children)}]
            case "image":
                return []
        children = self.nodes(node.children)
        plain = node.type == "inline" or node.hidden or node.tag not in _ELEMENTS
        return children if plain else [{"tag": node.tag, "children": children}]

    def _heading(self, node: "SyntaxTreeNode") -> Node:
        title = "".join(each.content for each in node.walk() if each.type in ("text", "code_inline"))
        anchor = anchor_of(title)
        level = int(node.tag[1])
        self.contents.append({"title": title, "anchor": anchor, "level": level})
        return {"tag": "heading", "level": level, "anchor": anchor, "children": self.nodes(node.children)}

    def _code_anchor(self, node: "SyntaxTreeNode") -> dict[str, str]:
        """A diagnostic's code, in the first column of the errors page."""
        cell = node.parent and node.parent.parent
        listed = self.name == "errors" and cell is not None and cell.type == "td" and cell.previous_sibling is None
        return {"anchor": node.content} if listed else {}

    def _target(self, href: str) -> dict[str, str] | None:
        """None for what the studio does not have, such as the README."""
        if href.startswith("https://"):
            return {"tag": "outside", "address": href}
        file, _, anchor = href.partition("#")
        path = PurePosixPath(file or f"{self.name}.md")
        if path.suffix == ".md" and path.stem in PAGES:
            return {"tag": "link", "page": path.stem, "to": anchor}
        if path.parent.name == "games" and path.stem in bundled_games():
            return {"tag": "game", "name": path.stem}
        return None


def _example(text: str, language: str, card_list: str) -> Node:
    lines = text.rstrip("\n").split("\n")
    coloured = language in ("rules", "more") or (language == "text" and are_rules(lines))
    found = marks(lines) if coloured else ([] for _ in lines)
    pieces = [piece for line, marked in zip(lines, found, strict=True) for piece in _pieces(line, marked)]
    opens = _game(text) if language == "rules" else _game_round(Path(card_list), text) if language == "csv" else None
    return {"tag": "example", "pieces": pieces, "opens": opens}


def _pieces(line: str, found: list[Mark]) -> Iterator[tuple[str, str]]:
    at = 0
    for mark in found:
        yield from ((line[at : mark.column - 1], ""), (line[mark.column - 1 : mark.end - 1], mark.kind))
        at = mark.end - 1
    yield f"{line[at:]}\n", ""


def _game(text: str) -> Project | None:
    """None for a library, which is no game by itself."""
    with suppress(RulesError):
        title = load_rules(Project("game.rules", {"game.rules": text}).source()).merged.title.text
        stem = "-".join(re.findall(r"\w+", title.lower()))
        main = f"{'my-' * (stem in bundled_games())}{stem}.rules"
        return Project(main, {main: text})
    return None


def _game_round(card_list: Path, text: str) -> Project:
    """The small game that a designer gets by dropping this card list on the studio."""
    from cardwright.workbench.new_from_list import game_from_list

    held = Project(f"{card_list.stem}.rules", {card_list.name: text})
    made = game_from_list(card_list.stem.replace("-", " ").title(), card_list, Path(held.main), held.held())
    return held.with_files({held.main: made.text})
