"""The real command, through pygls's client over standard input and output."""

import asyncio
import json
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from tests.support import edited

REMIX = """language 1
remix "Mine" of base
without "Glasses"
block take that
    action burn "Burn"
        says "🔥 Burn down to {hand-limit}."
        pick victim: opponent's points
        send victim to scrap
"""


class Editor:
    def __init__(self, folder):
        self.folder, self.version = folder, 0
        self.file = types.TextDocumentIdentifier((folder / "my rémix.rules").as_uri())
        self.run = (loop := asyncio.new_event_loop()).run_until_complete
        self.close = loop.close
        self.client, self.published = LanguageClient("test", "1"), asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.put_nowait(params))
        self.run(self.client.start_io(sys.executable, "-m", "cardwright.cli", "lsp"))
        self.ask("initialize", types.InitializeParams(types.ClientCapabilities()))
        opened = types.TextDocumentItem(self.file.uri, "cardwright", 0, "")
        self.on_opening = self.tell("text_document_did_open", types.DidOpenTextDocumentParams(opened))

    def ask(self, method, params):
        return self.run(asyncio.wait_for(getattr(self.client, f"{method}_async")(params), 60))

    def tell(self, method, params):
        """The diagnostics that come of a notification."""

        async def told():
            getattr(self.client, method)(params)
            return (await asyncio.wait_for(self.published.get(), 20)).diagnostics

        return list(self.run(told()))

    def type(self, text):
        self.version += 1
        file = types.VersionedTextDocumentIdentifier(self.version, self.file.uri)
        change = types.DidChangeTextDocumentParams(file, [types.TextDocumentContentChangeWholeDocument(text)])
        return [
            each
            for each in self.tell("text_document_did_change", change)
            if each.severity == 1 or each.code == "lookalike"
        ]

    def at(self, text):
        """Type a text, and give the place of the | in it."""
        self.type(text.replace("|", ""))
        *above, before = text.split("|")[0].split("\n")
        return self.file, types.Position(len(above), len(before.encode("utf-16-le")) // 2)


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two words")
    (folder / "base.rules").write_text(edited("cuttle"), encoding="utf-8")
    yield (editor := Editor(folder))

    async def leave():
        await editor.client.shutdown_async(None)
        editor.client.exit(None)
        await editor.client.stop()

    editor.run(leave())
    editor.close()


def test_diagnostics_come_and_go(editor):
    assert [each.code for each in editor.on_opening] == ["empty-file"]
    [found] = editor.type(REMIX.replace("hand-limit", "hand-limt"))
    assert found.code == "unknown-name"
    assert 'did you mean "hand-limit"?' in found.message
    assert found.range == types.Range(types.Position(5, 31), types.Position(5, 40))  # the flame is two units wide
    [found] = editor.type(REMIX + "setting hand-limt = 3\n")
    assert found.severity == types.DiagnosticSeverity.Warning
    assert editor.type(REMIX) == []


def test_a_mistake_in_the_base_shows_on_the_remix_line(editor):
    (editor.folder / "bad.rules").write_text(edited("cuttle", ("zone scrap:", "zone scrap")), encoding="utf-8")
    [found] = editor.type(REMIX.replace("base", "bad"))
    assert found.range.start.line == 1
    assert found.related_information[0].location.uri.endswith("/bad.rules")


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("|", "zone", "move"),
        ("        |", "shuffle", "zone"),
        ("        di|", "discard", "scrap"),
        ("        move |", "victim", "shuffle"),
        ("        move victim |", "to", "scrap"),
        ("        move victim to sc|", "scrap", "to"),
        ('        says "Keep {ha|', "hand-limit", "move"),
        ("    after |", "one-off", "scrap"),
        ("use take t|", "take that", "zone"),
        ('without "|', "Scuttle", "scrap"),
    ],
)
def test_completion(editor, typed, offered, not_offered):
    items = editor.ask("text_document_completion", types.CompletionParams(*editor.at(REMIX + typed)))
    assert offered in [item.label for item in items]
    assert not_offered not in [item.label for item in items]


def test_completion_replaces_the_whole_of_a_name_with_hyphens(editor):
    items = editor.ask("text_document_completion", types.CompletionParams(*editor.at(REMIX + "value v = hand-|")))
    assert {item.text_edit.range.start.character for item in items} == {10}


@pytest.mark.parametrize(
    ("word", "said"),
    [("hand-limit", "setting hand-limit = 8"), ("pick", "One more thing"), ("opponent", "not on this player's team")],
)
def test_hover(editor, word, said):
    found = editor.ask("text_document_hover", types.HoverParams(*editor.at(REMIX.replace(word, f"|{word}"))))
    assert said in found.contents.value


@pytest.mark.parametrize(
    ("word", "file", "line"),
    [
        ("scrap", "base.rules", "zone scrap"),
        ("send", "base.rules", "to send"),
        ("Glasses", "base.rules", '    action glasses "Glasses"'),
        ("base", "base.rules", "language 1"),
        ("victim to", "mix.rules", "        pick victim"),
    ],
)
def test_definition(editor, word, file, line):
    found = editor.ask("text_document_definition", types.DefinitionParams(*editor.at(REMIX.replace(word, f"|{word}"))))
    assert found.uri.endswith(file)
    assert (edited("cuttle") if file == "base.rules" else REMIX).splitlines()[found.range.start.line].startswith(line)


def test_outline_of_a_file_with_a_mistake(editor):
    editor.type(REMIX + "        move what where\nzone pot: shared\n")
    found = editor.ask("text_document_document_symbol", types.DocumentSymbolParams(editor.file))
    assert [each.name for each in found] == ['remix "Mine" of base', "block take that", "zone pot"]
    assert [(each.name, each.range.end.line) for each in found[1].children] == [('action burn "Burn"', 8)]


def test_formatting(editor):
    asking = types.DocumentFormattingParams(editor.file, types.FormattingOptions(4, True))
    editor.type(REMIX.replace("    ", "\t").replace("\n", "\r\n"))
    [edit] = editor.ask("text_document_formatting", asking)
    assert (edit.new_text, edit.range.end) == (REMIX, types.Position(8, 0))
    editor.type(REMIX + "zone  pot")
    assert editor.ask("text_document_formatting", asking) is None


CARDS = """language 1
remix "Mine" of skirmish
card "Ash Hound", 2 copies
    cost 2, attack 3, bite 4, tags Creature, Hot
    says "It bites for {bite}."
    after any turn while this is in my board
        make a Wolf in my board
        when actor is me
        hurt opponent for its bite
        move made plus Ash-Hound in Hot plus card "Grave Robber" to my graves
"""


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("        move Gr|", "Grave-Robber", "King"),
        ("        move |", "this", "draw"),
        ("        add its |", "bite", "opponent"),
        ("        dr|", "draw", "bite"),
        ('        announce "{|', "made", "draw"),
        ("    |", "whenever", "hurt"),
        ("    |", "cost", "shuffle"),
        ("    tags |", "Guard", "cost"),
        ('    says "{|', "bite", "Guard"),
        ("    before my |", "attack", "graves"),
        ("    after this enters my |", "board", "turn"),
        ("every |", "Hot", "board"),
        ('block table\n    after play, attack "X"\n        move |', "Hot", "this"),
        ('without card "|', "Grave Robber", "Dawn"),
    ],
)
def test_completion_among_cards(editor, typed, offered, not_offered):
    items = editor.ask("text_document_completion", types.CompletionParams(*editor.at(CARDS + typed)))
    assert offered in [item.label for item in items]
    assert not_offered not in [item.label for item in items]


@pytest.mark.parametrize(
    ("word", "said", "given"),
    [
        ("Ash-Hound", "Ash Hound, 2 copies\ncost 2, attack 3, bite 4, tags Creature, Hot\nIt bites for 4.", 2),
        ("this is", "Ash Hound, 2 copies", 2),
        ("its bite", "What belongs to the card", 2),
        ("made plus", "The tokens that were made", 6),
        ("actor", "whose move or turn", None),
        ("Hot plus", "The cards with the tags Hot: Ash Hound.", 3),
        ("bite}", "Ash Hound 4", 3),
        ("Grave Robber", "From skirmish.csv", "skirmish.csv"),
    ],
)
def test_hover_and_definition_among_cards(editor, word, said, given):
    place = editor.at(CARDS.replace(word, f"|{word}"))
    assert said in editor.ask("text_document_hover", types.HoverParams(*place)).contents.value
    found = editor.ask("text_document_definition", types.DefinitionParams(*place))
    assert given == (found and (found.range.start.line if found.uri == editor.file.uri else found.uri.split("/")[-1]))


def test_the_outline_has_cards_and_their_abilities(editor):
    editor.type(CARDS)
    *_, card = editor.ask("text_document_document_symbol", types.DocumentSymbolParams(editor.file))
    assert card.name == 'card "Ash Hound", 2 copies'
    assert [each.name for each in card.children] == ["after any turn while this is in my board"]


def test_a_warning_about_a_card_list_shows_on_its_line(editor):
    (editor.folder / "more.csv").write_text("Name,Tags\nA,Guard\nB,Guard\nC,Gaurd\n", encoding="utf-8")
    [found] = editor.type('language 1\ngame "G"\n    players 2\ncards from "more.csv"\nuse take turns\n')
    assert found.range.start.line == 3
    assert found.message.startswith("in more.csv, row 4")


def test_a_card_list_is_followed_and_its_mistakes_show_on_its_line(editor):
    card_list = editor.folder / "cards.csv"
    card_list.write_text("Name,Qty\nBear,some\n")
    [found] = editor.type('language 1\ngame "Mine"\n    players 2\nuse take turns\ncards from "cards.csv"\n')
    assert found.range.start.line == 4 and found.message.startswith("in cards.csv, row 2, column B (Qty)")
    card_list.write_text("Name,Qty\nBear,2\n")
    change = types.DidChangeWatchedFilesParams([types.FileEvent(card_list.as_uri(), types.FileChangeType.Changed)])
    assert not [each for each in editor.tell("workspace_did_change_watched_files", change) if each.severity == 1]


def test_a_base_that_is_read_as_windows_1252(editor):
    (editor.folder / "old.rules").write_bytes('language 1\nremix "Café" of cuttle\n'.encode("cp1252"))
    editor.type('language 1\nremix "Mine" of old\n')
    [found] = editor.tell("text_document_did_save", types.DidSaveTextDocumentParams(editor.file))
    assert (found.code, found.range.start.line) == ("encoding", 1)
    assert "in old.rules, line 2" in found.message


@pytest.mark.parametrize(("methods", "status"), [(["shutdown", "exit"], 0), (["exit"], 1)])
def test_leaves_with_the_status_that_the_protocol_asks_for(methods, status):
    asked = [{"id": 0, "method": "initialize", "params": {"capabilities": {}}}]
    asked += [{"method": method} | ({"id": 1} if method == "shutdown" else {}) for method in methods]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "cardwright.cli", "lsp"], **pipes) as server:
        for body in (json.dumps({"jsonrpc": "2.0"} | each).encode() for each in asked):
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()  # and left open, as an editor leaves it
        assert (server.wait(60), server.stderr.read()) == (status, b"")
        assert server.stdout.read().count(b'"result"') == len(methods)


def test_a_quick_fix_mends_the_word(editor):
    [found] = editor.type(REMIX.replace("hand-limit", "hand-limt"))
    asked = types.CodeActionParams(editor.file, found.range, types.CodeActionContext([found]))
    [action] = editor.ask("text_document_code_action", asked)
    assert list(action.edit.changes[editor.file.uri]) == [types.TextEdit(found.range, "hand-limit")]
