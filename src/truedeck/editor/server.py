"""The Language Server Protocol, on standard input and output: what each message leads to."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Generator
from contextlib import asynccontextmanager
from importlib import metadata
from pathlib import Path
from typing import Any
from uuid import uuid4

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from truedeck.editor import completion, fixes, origins
from truedeck.editor.buffers import path_of
from truedeck.editor.streams import take_standard_streams
from truedeck.editor.window import Window

# With no cells named, an editor sends them all.
NOTEBOOKS = lsp.NotebookDocumentSyncOptions([lsp.NotebookDocumentFilterWithNotebook("jupyter-notebook")], save=True)


class WholeTexts(LanguageServerProtocol):
    """Asks for a file's whole text after each change, because pygls miscounts lines where one holds a form feed or
    U+2028. It is not told so itself, since the cells of a notebook come as changes whatever a server asks for."""

    @lsp_method(lsp.INITIALIZE)
    def lsp_initialize(self, params: lsp.InitializeParams) -> Generator[Any, Any, lsp.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        assert isinstance(result.capabilities.text_document_sync, lsp.TextDocumentSyncOptions)
        result.capabilities.text_document_sync.change = lsp.TextDocumentSyncKind.Full
        return result


class Server(LanguageServer):
    def __init__(self, profile: str | None) -> None:
        version = metadata.version("truedeck")
        super().__init__("truedeck", version, notebook_document_sync=NOTEBOOKS, protocol_cls=WholeTexts)
        self.window = Window(profile, self.text_document_publish_diagnostics, self.showing_progress)

    @asynccontextmanager
    async def showing_progress(self) -> AsyncIterator[None]:
        """Shows that scripts are running, with a way to stop them."""
        if not ((window := self.client_capabilities.window) and window.work_done_progress):
            yield
            return
        token, bar, task = str(uuid4()), self.work_done_progress, asyncio.current_task()
        assert task
        await bar.create_async(token)
        bar.tokens[token].add_done_callback(lambda _: task.cancel())
        bar.begin(token, lsp.WorkDoneProgressBegin("truedeck: running scripts", cancellable=True))
        try:
            yield
        finally:
            bar.end(token, lsp.WorkDoneProgressEnd())


def serve(profile: str | None) -> None:
    streams, server = take_standard_streams(), Server(profile)
    _follow_files(server, server.window)
    _answer_questions(server, server.window)
    gc.freeze()  # or the collector would go through all the protocol's types again in the midst of typing
    server.start_io(*streams)


def _follow_files(server: Server, window: Window) -> None:
    @server.feature(lsp.INITIALIZED)
    def initialized(params: lsp.InitializedParams) -> None:
        able = server.client_capabilities.workspace
        if able and able.did_change_watched_files and able.did_change_watched_files.dynamic_registration:
            watchers = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*")])
            registration = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
            server.client_register_capability(lsp.RegistrationParams([registration]))
        folders_changed(params)

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(_: lsp.DidChangeWorkspaceFoldersParams | lsp.InitializedParams) -> None:
        named = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri or ""]
        window.folders = list(filter(None, map(path_of, named)))
        window.survey()

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
        window.changed_on_disk([path for change in params.changes if (path := path_of(change.uri))])

    @server.feature(lsp.SHUTDOWN)
    def shut_down(_: None) -> None:
        window.close()

    def follow(of_text: str, of_notebook: str, react: Callable[[Path], None]) -> None:
        def take(uri: str) -> None:
            if real := window.buffers.take(server.workspace, uri):
                react(real)

        server.feature(of_text)(lambda params: take(params.text_document.uri))
        server.feature(of_notebook)(lambda params: take(params.notebook_document.uri))

    follow(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.NOTEBOOK_DOCUMENT_DID_OPEN, window.opened)
    follow(lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.NOTEBOOK_DOCUMENT_DID_CHANGE, window.edited)
    follow(lsp.TEXT_DOCUMENT_DID_SAVE, lsp.NOTEBOOK_DOCUMENT_DID_SAVE, window.saved)
    follow(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.NOTEBOOK_DOCUMENT_DID_CLOSE, lambda _: window.survey())


def _answer_questions(server: Server, window: Window) -> None:
    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=completion.TRIGGERS))
    def complete(params: lsp.CompletionParams) -> lsp.CompletionList | None:
        at = window.at(params.text_document.uri, params.position)
        return at and completion.complete(*at)

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        at = window.at(params.text_document.uri, params.position)
        return at and origins.hover(*at)

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        at = window.at(params.text_document.uri, params.position)
        return at and origins.definition(*at)

    @server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
    def references(params: lsp.ReferenceParams) -> list[lsp.Location] | None:
        at = window.at(params.text_document.uri, params.position)
        return at and origins.references(*at, params.context.include_declaration)

    @server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions(code_action_kinds=fixes.KINDS))
    def code_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        uri, only = params.text_document.uri, params.context.only or [lsp.CodeActionKind.QuickFix]
        at, end = window.at(uri, params.range.start), window.buffers.cursor(uri, params.range.end)
        if not at or not end:
            return []
        actions = list(fixes.quick_fixes(*at, end)) if lsp.CodeActionKind.QuickFix in only else []
        return [*actions, *(fixes.fix_all(*at) if any(map(fixes.FIX_ALL.startswith, only)) else [])]
