"""`arena lsp` as a real client sees it, with the capabilities of three editors."""

import os

import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

URI = "file:///bots/%E6%88%A6%E8%BB%8A.py"
SOURCE = 'def update(state):\n    print("😀", state.enemy.helth)\n'


@pytest_lsp.fixture(
    params=["neovim", "visual-studio-code", "emacs"],
    config=ClientServerConfig(server_command=[os.environ["ARENA"], "lsp"]),
)
async def client(request, lsp_client: LanguageClient):
    capabilities = client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    document = types.TextDocumentItem(uri=URI, language_id="python", version=1, text=SOURCE)
    lsp_client.text_document_did_open(types.DidOpenTextDocumentParams(text_document=document))
    await lsp_client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    yield
    await lsp_client.shutdown_session()


def place(character):
    return {
        "text_document": types.TextDocumentIdentifier(uri=URI),
        "position": types.Position(line=1, character=character),
    }


async def test_a_mistake_is_shown_until_it_is_mended(client):
    (diagnostic,) = client.diagnostics[URI]
    assert diagnostic.code == "unknown-attribute"
    assert (diagnostic.range.start.character, diagnostic.range.end.character) == (28, 33)
    assert "did you mean `hp`?" in diagnostic.message

    change = types.TextDocumentContentChangeWholeDocument(text=SOURCE.replace("helth", "hp"))
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(
            text_document=types.VersionedTextDocumentIdentifier(uri=URI, version=2),
            content_changes=[change],
        )
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not client.diagnostics[URI]


async def test_attributes_are_completed(client):
    items = await client.text_document_completion_async(types.CompletionParams(**place(28)))
    assert {"hp", "can_fire"} <= {item.label for item in items}


async def test_hover_shows_the_declaration(client):
    hover = await client.text_document_hover_async(types.HoverParams(**place(24)))
    assert "enemy: Tank" in hover.contents.value
