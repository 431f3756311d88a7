"""The protocol's requests. Checking and rewording each have a thread, so neither holds up typing."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.lsp.server import LanguageServer

from tactful.errors import TactfulError
from tactful.integrations.language_server.buffers import Buffer
from tactful.integrations.language_server.positions import Positions
from tactful.integrations.language_server.reviews import Review

Result = TypeVar("Result")
_MOST_FIXED = 5  # Findings in one request, since a selection may be the whole document.
_QUICK_FIX = types.CodeActionKind.QuickFix
_CHECKING, _REWORDING = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

server = LanguageServer("tactful", version("tactful"), types.TextDocumentSyncKind.Full)
_reviews: dict[str, Review] = {}  # The newest for each document.
_complaints: dict[str, str] = {}  # What was last said to be wrong with a document's settings.


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
async def opened(params: types.DidOpenTextDocumentParams) -> None:
    await _check(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
async def changed(params: types.DidChangeTextDocumentParams) -> None:
    await _check(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
async def saved(params: types.DidSaveTextDocumentParams) -> None:
    """The settings may have changed."""
    await _check(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    _complaints.pop(params.text_document.uri, None)
    _forget(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    review = _reviews.get(params.text_document.uri)
    return await _on(_CHECKING, review.hover, params.position) if review else None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX]))
async def fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    """Editors also ask whenever the cursor moves. Then rewording is only offered, and done if chosen."""
    review = _reviews.get(params.text_document.uri)
    if review is None or _QUICK_FIX not in (params.context.only or [_QUICK_FIX]):
        return []
    is_asked_for = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    can_wait = "edit" in _supported("text_document.code_action.resolve_support.properties", [])
    actions: dict[str, types.CodeAction] = {}
    for number in (await _on(_CHECKING, review.at, params.range))[:_MOST_FIXED]:
        quick = await _on(_CHECKING, review.quick_fix, number)
        reworded = await _on(_REWORDING, review.rewording, number) if is_asked_for else None
        later = review.offer_to_reword(number) if can_wait and not (is_asked_for or quick) else None
        for action in filter(None, (reworded, quick, later)):
            # A sentence with two findings has one fix for both.
            actions.setdefault(repr(action.edit), action)
    return list(actions.values())


@server.feature(types.CODE_ACTION_RESOLVE)
async def reword(action: types.CodeAction) -> types.CodeAction:
    offer = action.data
    if offer and (review := _reviews.get(offer["uri"])) and review.version == offer["version"]:
        if found := await _on(_REWORDING, review.rewording, offer["number"]):
            action.edit = found.edit
        else:
            _tell(types.MessageType.Info, "Tactful found no safe wording for this sentence. Use your own.")
    return action


async def _check(uri: str) -> None:
    workspace = server.workspace
    if (document := workspace.text_documents.get(unquote(uri))) is None:
        return
    try:
        buffer = Buffer.of(document, workspace.root_path)
    except TactfulError as error:
        if _complaints.get(uri) != str(error):
            _tell(types.MessageType.Error, str(error))
        _complaints[uri] = str(error)
        _forget(uri)
        return
    _complaints.pop(uri, None)
    positions = Positions(buffer.text, workspace.position_codec)
    is_versioned = _supported("workspace.workspace_edit.document_changes", False)
    review = _reviews[uri] = Review(uri, document.version, buffer, positions, is_versioned)
    # A version that is overtaken while it waits its turn is never read.
    found = await _on(_CHECKING, lambda: review.diagnostics() if _reviews.get(uri) is review else [])
    if _reviews.get(uri) is review:
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, review.version))


def _forget(uri: str) -> None:
    _reviews.pop(uri, None)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


async def _on(thread: ThreadPoolExecutor, work: Callable[..., Result], *arguments: Any) -> Result:
    return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)


def _supported(capability: str, default: Any) -> Any:
    return get_capability(server.client_capabilities, capability, default)


def _tell(kind: types.MessageType, message: str) -> None:
    server.window_show_message(types.ShowMessageParams(kind, message))
