"""The language server: it turns an editor's requests into calls of `dsl.tools`, and the answers into LSP's types."""

import asyncio
import os
import re
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span
from cardwright.dsl.load import diagnose
from cardwright.dsl.source import LIST_SUFFIXES, Source, read
from cardwright.dsl.tools.editor import Document
from cardwright.dsl.tools.findings import from_afar, naming_line, of_concern
from cardwright.dsl.tools.fixes import fix_for
from cardwright.dsl.tools.formatter import formatted
from cardwright.dsl.tools.outline import Heading, Kind, outline
from cardwright.dsl.tools.symbols import Symbol

_PAUSE = 0.15  # seconds without a keystroke before a file is checked
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_COMPLETIONS = {
    "keyword": types.CompletionItemKind.Keyword,
    "built-in": types.CompletionItemKind.Constant,
    "procedure": types.CompletionItemKind.Function,
    "move": types.CompletionItemKind.Event,
    "block": types.CompletionItemKind.Module,
    "game": types.CompletionItemKind.File,
    "card": types.CompletionItemKind.Class,
    "attribute": types.CompletionItemKind.Property,
    "tag": types.CompletionItemKind.EnumMember,
}
_OUTLINED: dict[Kind, types.SymbolKind] = {
    "header": types.SymbolKind.Package,
    "block": types.SymbolKind.Module,
    "place": types.SymbolKind.Field,
    "value": types.SymbolKind.Variable,
    "setting": types.SymbolKind.Constant,
    "procedure": types.SymbolKind.Function,
    "rule": types.SymbolKind.Method,
    "card": types.SymbolKind.Class,
    "example": types.SymbolKind.Event,
}

# Whole texts, because pygls ends lines at form feeds and the like when it applies a part, and editors do not.
server = LanguageServer("cardwright", version("cardwright"), text_document_sync_kind=types.TextDocumentSyncKind.Full)


def serve() -> int:
    """The exit status, which the protocol wants to be 1 after an `exit` that no `shutdown` came before."""
    heard = set()
    server.feature(types.SHUTDOWN)(lambda *_: heard.add(types.SHUTDOWN))
    server.feature(types.EXIT)(lambda *_: heard.add(types.EXIT))
    # pygls closes the stream that it writes to, so it gets one of its own.
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return int(heard == {types.EXIT})


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    _publish(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
async def changed(params: types.DidChangeTextDocumentParams) -> None:
    await asyncio.sleep(_PAUSE)
    for document in _open_documents(params.text_document.uri):
        if document.version == params.text_document.version:
            _publish(document.uri)


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> None:
    """A card list is saved by another program, so the editor is asked to watch for that."""
    workspace = server.client_capabilities.workspace
    if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
        watchers = [types.FileSystemWatcher(f"**/*{suffix}") for suffix in LIST_SUFFIXES]
        asked = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watching = types.Registration("card-lists", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, asked)
        server.client_register_capability(types.RegistrationParams([watching]))


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    _publish_all()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    _publish_all()


def _publish_all() -> None:
    """Any open file may build on the one that was saved."""
    for document in list(server.workspace.text_documents.values()):
        _publish(document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["{", '"']))
def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
    document = Document(_source(params.text_document.uri))
    cursor = _cursor(document, params.position)
    start, symbols = document.completions(cursor.line, cursor.column)
    typed = _range(cursor.part(start, cursor.column))
    return [
        types.CompletionItem(
            symbol.name,
            kind=_COMPLETIONS.get(symbol.kind, types.CompletionItemKind.Variable),
            detail=symbol.given or symbol.kind,
            documentation=symbol.about or None,
            text_edit=types.TextEdit(typed, symbol.name),
        )
        for symbol in symbols
    ]


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    found = _symbol(params.text_document.uri, params.position)
    if found is None:
        return None
    word, symbol = found
    # Plain text, so that nothing in a file can pass for a link or a picture.
    text = "\n\n".join(filter(None, (symbol.given, symbol.about, symbol.origin(word.file))))
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), _range(word)) if text else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    found = _symbol(params.text_document.uri, params.position)
    return _location(found[1].span, params.text_document.uri) if found and found[1].span else None


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return list(map(_outlined, outline(Document(_source(params.text_document.uri)).lines)))


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, asked = params.text_document.uri, range(params.range.start.line + 1, params.range.end.line + 2)
    source, actions = _source(uri), []
    # Editors ask at every move of the cursor, and say which diagnostics are there.
    for found in diagnose(source) if params.context.diagnostics else ():
        if found.file == source.name and found.line in asked and (fix := fix_for(found)):
            edit = types.WorkspaceEdit({uri: [types.TextEdit(_range(fix.span), fix.text)]})
            mended = [_diagnostic(found, source, uri)]
            actions.append(types.CodeAction(fix.title, types.CodeActionKind.QuickFix, mended, edit=edit))
    return actions


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    source = _source(params.text_document.uri)
    try:
        text = formatted(source)
    except RulesError:
        return None
    *lines, last = source.text.split("\n")
    end = _range(Span(source.name, len(lines) + 1, 1, len(last) + 1, last)).end
    return [] if text == source.text else [types.TextEdit(types.Range(types.Position(0, 0), end), text)]


def _open_documents(uri: str) -> list[TextDocument]:
    """One, or none once it is closed. pygls's own look-up would then read the disk."""
    return [document for document in server.workspace.text_documents.values() if document.uri == uri]


def _name(uri: str) -> str:
    return to_fs_path(uri) or uri


def _source(uri: str) -> Source:
    text = "".join(document.source for document in _open_documents(uri))
    source, path = Source(_name(uri), re.sub(r"\r\n?", "\n", text)), Path(_name(uri))
    if to_fs_path(uri):
        source.path, source.folder = path if os.path.isfile(path) else None, path.parent
    return source


def _publish(uri: str) -> None:
    source = _source(uri)
    with suppress(RulesError):  # the warning that the file is not UTF-8, which the editor may keep to itself
        source.warnings = read(source.path).warnings if source.path else ()
    published = [_diagnostic(each, source, uri) for each in of_concern(diagnose(source), source)]
    document = server.workspace.get_text_document(uri)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, published, document.version))


def _diagnostic(found: Diagnostic, source: Source, uri: str) -> types.Diagnostic:
    span, message, related = found.span, found.message, None
    if found.file != source.name:
        span, message = naming_line(found.file, source, Document(source).lines), from_afar(found)
        related = [types.DiagnosticRelatedInformation(_location(found.span, uri), found.message)]
    severity = _SEVERITIES[found.severity]
    return types.Diagnostic(
        _range(span), message, severity, found.code, source="cardwright", related_information=related
    )


def _symbol(uri: str, position: types.Position) -> tuple[Span, Symbol] | None:
    document = Document(_source(uri))
    cursor = _cursor(document, position)
    return document.symbol_at(cursor.line, cursor.column)


def _outlined(heading: Heading) -> types.DocumentSymbol:
    whole = types.Range(_range(heading.span).start, _range(heading.last).end)
    inner = list(map(_outlined, heading.inner))
    return types.DocumentSymbol(heading.name, _OUTLINED[heading.kind], whole, _range(heading.span), children=inner)


def _cursor(document: Document, position: types.Position) -> Span:
    line = min(position.line, len(document.texts) - 1)
    text, column, units = document.texts[line], 0, 0
    while column < len(text) and units < position.character:
        units += server.workspace.position_codec.client_num_units(text[column])
        column += 1
    return Span(document.source.name, line + 1, column + 1, column + 1, text)


def _range(span: Span) -> types.Range:
    """Editors count from 0, and mostly in UTF-16 units."""
    units = server.workspace.position_codec.client_num_units
    start, end = (types.Position(span.line - 1, units(span.source_line[: at - 1])) for at in (span.column, span.end))
    return types.Range(start, end)


def _location(span: Span, asking: str) -> types.Location:
    return types.Location(asking if span.file == _name(asking) else Path(span.file).resolve().as_uri(), _range(span))
