"""The manual, as the studio has it."""

import json
import re
from functools import cache

import pytest

from cardwright.studio.protocol import fixed, help
from cardwright.studio.protocol.wire import to_json


@cache
def page(name):
    return json.loads(to_json(fixed.documents()[f"help/{name}"]()))


def every(nodes, tag=None, folded=True):
    for node in (each for each in nodes if not isinstance(each, str) and (folded or each["tag"] != "terminal")):
        yield from [node] if tag in (None, node["tag"]) else []
        yield from every(node.get("children", ()), tag, folded)


def anchors(name):
    return {node["anchor"] for node in every(page(name)["body"]) if "anchor" in node}


def code(example):
    return "".join(text for text, _ in example["pieces"])


def test_the_menu_has_each_page_for_designers():
    listed = {each["name"] for part in help.menu() for each in part["pages"]}
    assert {path.stem for path in help.DOCS.glob("*.md")} - listed == {"architecture"}


@pytest.mark.parametrize("name", help.PAGES)
def test_links_lead_somewhere_and_examples_are_whole(name):
    body, markdown = page(name)["body"], (help.DOCS / f"{name}.md").read_text("utf-8")
    assert [link for link in every(body, "link") if link["to"] and link["to"] not in anchors(link["page"])] == []
    assert [each["anchor"] for each in page(name)["contents"]] == [each["anchor"] for each in every(body, "heading")]
    fenced = re.findall(r"^```\w*\n(.*?)^```$", markdown, re.MULTILINE | re.DOTALL)
    assert list(map(code, every(body, "example"))) == fenced


def test_each_code_has_its_entry():
    cells = re.findall(r"^\| (`.*?) \|", (help.DOCS / "errors.md").read_text("utf-8"), re.MULTILINE)
    assert {"misspelled", "no-move"} < set(re.findall("`(.*?)`", " ".join(cells))) <= anchors("errors")


def test_rules_are_coloured_and_messages_are_not():
    coloured = {
        code(each)[:10]: any(kind for _, kind in each["pieces"]) for each in every(page("tutorial")["body"], "example")
    }
    assert (
        coloured["language 1"] and coloured['card "Teap'] and not coloured["mine.rules"] and not coloured["cardwright"]
    )
    assert all(any(kind for _, kind in each["pieces"]) for each in every(page("language")["body"], "example"))


@pytest.mark.parametrize("name", [*help.MENU["For designers"], *help.MENU["Writing rules"]])
def test_a_designers_page_needs_no_terminal(name):
    shown = list(every(page(name)["body"], folded=False))
    assert [each for each in shown if each["tag"] == "example" and code(each).startswith("cardwright")] == []
    assert [each for each in shown if each["tag"] == "code" and re.match("cardwright|--", each["children"][0])] == []


def test_the_tutorials_games_open(ask):
    games = [each["opens"] for each in every(page("tutorial")["body"], folded=False) if each.get("opens")]
    assert [game["main"] for game in games] == ["mine.rules"] * 2 + ["last-straw.rules"] * 2 + ["picnic.rules"]
    assert all(ask("rules.check", project=game)["valid"] for game in games)


def test_the_cards_of_the_first_page_open_and_its_lines_give_them_their_abilities(ask):
    cards, abilities = every(page("designers")["body"], "example")
    game = cards["opens"]
    assert set(game["files"]) == {"night-market.rules", "night-market.csv"}
    assert [each["code"] for each in ask("rules.check", project=game)["diagnostics"]] == ["idle-text"] * 2
    files = {**game["files"], game["main"]: game["files"][game["main"]] + code(abilities)}
    assert ask("rules.check", project={**game, "files": files})["diagnostics"] == []


def test_markup_stays_text(tmp_path, monkeypatch):
    (tmp_path / "cards.md").write_text("# T\n\nA <b>bold</b> [link](ftp://a.example) and `<i>`.\n", encoding="utf-8")
    monkeypatch.setattr(help, "DOCS", tmp_path)
    [paragraph] = help.page("cards")["body"]
    assert "".join(each for each in paragraph["children"] if isinstance(each, str)) == "A <b>bold</b> link and ."
