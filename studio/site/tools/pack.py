"""Runs in Pyodide: turns the files of /build/job/in into bytecode, and writes them as /build/job/pack.

A pack is compressed with Zstandard. It is a line of JSON that lists each file's name and size, and then their bytes.
"""

import hashlib
import importlib.util
import io
import json
import marshal
import os
import shutil
import sys
import warnings
import zipfile
from pathlib import Path

from compression import zstd

_JOB, _MEMO = Path("/build/job"), Path("/build/memo")
_UNCHECKED = b"\1\0\0\0"  # the flags of bytecode that is never compared with its source
_READ_AS_TEXT = "lib/cardwright/interpreter/kernel/"  # the compiler of games parses these
_KEEP_DOCSTRINGS = ("lib/cardwright/", "standard/_pyodide/", "standard/pyodide/")  # which they read
_GRAMMAR = ("grammar.lark", "grammar.py", "lalr.py", "tables.py")


def pack(name: str) -> None:
    warnings.simplefilter("ignore")
    given, files = _files_in(_JOB / "in"), {}
    for path, data in given.items():
        if not path.endswith(".py"):
            files[path] = data
        elif path.startswith(_READ_AS_TEXT):
            files |= {path: data, importlib.util.cache_from_source(path): _bytecode(path, data)}
        else:
            files[f"{path}c"] = _bytecode(path, data)
    if name == "python":
        files = _with_standard_library_zipped(files)
    if name == "cardwright":
        files |= _tables(given)
    index = json.dumps([[path, len(data)] for path, data in files.items()]).encode()
    options = {
        zstd.CompressionParameter.compression_level: 19,
        zstd.CompressionParameter.window_log: 23,
    }
    (_JOB / "pack").write_bytes(zstd.compress(b"".join([index, b"\n", *files.values()]), options=options))
    shutil.rmtree(_JOB / "in")


def _files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def _bytecode(path: str, source: bytes) -> bytes:
    """Ours is remembered, so that a change to one file compiles only that."""
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source)
    memo = _MEMO / path.replace("/", ".") if path.startswith("lib/cardwright/") else None
    if memo and memo.is_file() and (known := memo.read_bytes()).startswith(header):
        return known
    optimize = 0 if path.startswith(_KEEP_DOCSTRINGS) else 2
    code = header + marshal.dumps(compile(source, path.partition("/")[2], "exec", dont_inherit=True, optimize=optimize))
    if memo:
        draft = _MEMO / os.urandom(8).hex()
        draft.write_bytes(code)
        draft.replace(memo)
    return code


def _with_standard_library_zipped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Pyodide wants it as a zip file. That is left uncompressed, which the pack does better."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path, data in files.items():
            if path.startswith("standard/"):
                archive.writestr(zipfile.ZipInfo(path.removeprefix("standard/")), data)
    others = {path: data for path, data in files.items() if not path.startswith("standard/")}
    return others | {"standard.zip": zipped.getvalue()}


def _tables(given: dict[str, bytes]) -> dict[str, bytes]:
    """Lark's tables, as the grammar leaves them in the cache folder."""
    recipe = hashlib.sha256(b"".join(given[f"lib/cardwright/dsl/syntax/{name}"] for name in _GRAMMAR))
    recipe.update(Path("/build/lark/lark/__init__.py").read_bytes())
    folder = _MEMO / f"tables-{recipe.hexdigest()[:12]}"
    if len(list(folder.rglob("*.tables"))) < 2:
        os.environ["XDG_CACHE_HOME"] = str(folder)
        sys.path[:0] = [str(_JOB / "in" / "lib"), "/build/lark", "/build/platformdirs"]
        from cardwright.dsl.syntax.grammar import GRAMMAR

        assert GRAMMAR.first_keywords < GRAMMAR.keywords  # each has tables of its own
    return {f"cache/{path}": data for path, data in _files_in(folder).items()}
