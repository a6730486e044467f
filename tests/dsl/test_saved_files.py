"""Files as people really save them, and the limits on them."""

import codecs
import gzip
import io
import os
import random
import subprocess
import sys
import unicodedata
import zipfile

import pytest

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import MOST_SHOWN, load_rules
from cardwright.dsl.source import Source, read
from cardwright.dsl.syntax.tokens import tokens, unquote
from cardwright.dsl.tools.formatter import formatted
from cardwright.dsl.typed.rulebook import rulebook
from tests.support import edited

CLEAN = edited("cuttle", ("scrap", "défausse"))


def curly(text):
    parts = text.replace("'s ", "’s ").split('"')
    return "".join(part + "“”"[at % 2] for at, part in enumerate(parts))[:-1]


SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "crlf twice": CLEAN.replace("\n", "\r\r\n").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "two boms": codecs.BOM_UTF8 + CLEAN.encode("utf-8-sig"),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "utf-16 big-endian unmarked": CLEAN.encode("utf-16-be"),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "one block in tabs": CLEAN.replace('    turn "', '\tturn "')
    .replace('        says "The first', '\t\tsays "The first')
    .replace("        take an action\n", "\t\ttake an action\n")
    .encode(),
    "two spaces": CLEAN.replace("    ", "  ").encode(),
    "all indented": CLEAN.replace("\n", "\n   ").replace("language", "   language").encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "curly": curly(CLEAN).encode(),
    "trailing spaces and blank lines": CLEAN.replace("\n", " \t\n  \n").encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "ctrl-z": CLEAN.encode() + b"\x1a",
    "suits": CLEAN.replace("3H", "3♥️").replace(": JS", ": J♠").encode(),
    "dash": CLEAN.replace(" - ", " – ").encode(),
}


def load(folder, data):
    (folder / "game.rules").write_bytes(data)
    return load_rules(folder / "game.rules")


def refusal(folder, data):
    with pytest.raises(RulesError) as raised:
        load(folder, data)
    return raised.value.diagnostics


def outline_of(game):
    steps = [(step.title, step.text) for step in rulebook(game)]
    return steps, list(game.zones), [given.values for given in game.examples[0].givens], len(game.warnings)


@pytest.mark.parametrize("way", SAVED)
def test_gives_the_same_game(tmp_path, way):
    assert outline_of(load(tmp_path, SAVED[way])) == outline_of(load_rules(Source("clean.rules", CLEAN)))


@pytest.mark.parametrize("way", ["crlf", "notepad", "tabs", "two spaces", "all indented", "decomposed", "dash"])
def test_formats_to_the_clean_file(tmp_path, way):
    (tmp_path / "game.rules").write_bytes(SAVED[way])
    assert formatted(read(tmp_path / "game.rules")) == CLEAN


@pytest.mark.parametrize("name", ["сброс", "捨て札", "कचरा", "ניפוי"])
def test_any_script_and_any_case(tmp_path, name):
    assert name in load(tmp_path, CLEAN.replace("défausse", name).upper().encode()).zones


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"a “b” c"', "a “b” c"),
        ("“a “b” c”", "a “b” c"),
        ('"half”', "half"),
        ("„unten“", "unten"),
        ("«oui»", "oui"),
    ],
)
def test_quotation_marks(written, text):
    assert [unquote(token.text) for token in tokens(written)] == [text]


def test_a_list_in_curly_quotation_marks():
    assert [token.text for token in tokens("“a”, “b”")] == ["“a”", ",", "“b”"]
    assert [token.text for token in tokens("„a“, „b“")] == ["„a“", ",", "„b“"]


def docx():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", CLEAN)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"{\\rtf1\\ansi language 1}", "not-text", "RTF"),
        (docx(), "not-text", ".docx"),
        (b"%PDF-1.7" + b" " * 2_000_000, "not-text", "PDF"),
        (gzip.compress(CLEAN.encode()), "not-text", "compressed"),
        (random.Random(1).randbytes(3000), "not-text", "binary"),
        (bytes(3000), "not-text", "binary"),
        (b"<!DOCTYPE html><p>language 1", "not-text", "HTML"),
        (b'{"blocks": []}', "not-text", "cardwright import"),
        (CLEAN.replace("\nzone deck", "\n\x1b[31mzone deck").encode(), "not-text", "colour code"),
        (CLEAN.replace("zone deck", "zone\0 deck").encode(), "not-text", "NUL"),
        (CLEAN.replace("défausse", "捨て、ふだ").encode("shift-jis"), "encoding", "older encoding"),
        (CLEAN.replace("défausse", "捨て、ふだ").encode("shift-jis") + b"\n", "encoding", "older encoding"),
        (CLEAN.encode("utf-8-sig") + "# café".encode("cp1252"), "encoding", "damaged"),
        (CLEAN.encode("utf-16")[:-1], "encoding", "damaged"),
        (CLEAN.replace("        play King", "\t\tplay King").encode(), "mixed-indentation", "tabs and spaces"),
        (b"# nothing\n", "empty-file", "no rules"),
        (CLEAN.encode() + b"#" * limits.FILE_BYTES, "too-large", "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_names_the_cause(tmp_path, data, code, cause):
    [found] = refusal(tmp_path, data)
    assert found.code == code
    assert cause in found.message


def test_points_at_the_character_that_is_damaged(tmp_path):
    [found] = refusal(tmp_path, "# é\r\n# caf".encode("utf-8-sig") + b"\xe9\r\n")
    assert (found.line, found.column) == (2, 6)


def test_windows_1252_gives_the_same_game_and_a_warning(tmp_path):
    game = load(tmp_path, curly(CLEAN).encode("cp1252"))
    assert outline_of(game)[:3] == outline_of(load_rules(Source("clean.rules", CLEAN)))[:3]
    [found] = game.warnings
    assert (found.code, found.span.text) == ("encoding", "“")
    assert "Windows-1252" in found.problem and "UTF-8" in found.fix


@pytest.mark.parametrize(
    "data", [CLEAN.replace("défausse", "сброс").encode("cp1251"), CLEAN.encode() + "# café".encode("cp1252")], ids=len
)
def test_other_encodings_and_mixtures_are_warned_of_with_or_without_errors(tmp_path, data):
    try:
        found = load(tmp_path, data).warnings
    except RulesError as error:
        found = error.diagnostics
    first = next(number for number, line in enumerate(data.split(b"\n"), 1) if not line.isascii())
    assert [(each.line, each.severity) for each in found if each.code == "encoding"] == [(first, "warning")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "untidy", ["♠♥♦♣" * 20, "\u200b\u00a0" * 40, "aαбx" * 40, "═╬" * 900, "上" * 41, "coding: cp1252 é"], ids=len
)
def test_text_that_looks_like_noise_keeps_its_letters(tmp_path, encoding, untidy):
    for text in (f'language 1\nremix "R" of cuttle\n# {untidy}\n', f"{CLEAN}# {untidy}\n", f"{CLEAN}# {untidy} \n"):
        (tmp_path / "game.rules").write_bytes(text.encode(encoding))
        source = read(tmp_path / "game.rules")
        assert (source.text, source.warnings) == (text, ())


def test_a_name_that_notepad_lengthened(tmp_path):
    (tmp_path / "mine.rules.txt").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(RulesError, match=r'saved it as "mine\.rules\.txt"'):
        load_rules(tmp_path / "mine.rules")


def nested(depth):
    lines = "".join(f"{' ' * level}if true\n" for level in range(1, depth))
    return f'{CLEAN}\nsetup "Deep"\n{lines}{" " * depth}shuffle deck\n'.encode()


def test_nesting(tmp_path):
    assert load(tmp_path, nested(limits.NESTING)).setup
    assert [each.code for each in refusal(tmp_path, nested(limits.NESTING + 1))] == ["too-deep"]
    assert [each.code for each in refusal(tmp_path, f"{CLEAN}value v = {'- ' * 5000}1".encode())] == ["too-deep"]
    assert load(tmp_path, f"{CLEAN}value v = {'(' * 100}1{')' * 100}".encode()).values["v"]
    assert [each.code for each in refusal(tmp_path, f"{CLEAN}value v = {'(' * 101}1{')' * 101}".encode())] == [
        "too-deep"
    ]


def test_a_remix_reads_only_rules_files(tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    assert [each.code for each in refusal(tmp_path, b'language 1\nremix "R" of "notes.txt"')] == ["not-rules-file"]


def test_a_flood_of_mistakes_is_cut_short(tmp_path):
    found = refusal(tmp_path, (CLEAN + "what is this?\n" * 5000).encode())
    assert len(found) == MOST_SHOWN + 1
    assert found[-1].code == "too-many"


def test_the_cache_is_only_ever_a_shortcut(tmp_path):
    def start(cache):
        command = [sys.executable, "-c", "from cardwright.dsl.load import load_rules; load_rules('cuttle')"]
        home = os.environ | {"XDG_CACHE_HOME": str(cache), "HOME": str(cache)}
        return subprocess.Popen(command, env=home, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def quiet(*processes):
        return all(process.communicate()[0] == b"" and process.returncode == 0 for process in processes)

    (tmp_path / "unwritable").write_text("a file where the folder should be")
    assert quiet(start(tmp_path / "cache"), start(tmp_path / "cache"), start(tmp_path / "unwritable"))
    [stored] = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    stored.write_bytes(damaged := stored.read_bytes()[:5000])
    assert quiet(start(tmp_path / "cache"))
    assert stored.read_bytes() != damaged
