//! Keeps the open files, and answers requests about them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use arena_ide::{Item, ItemKind, Mode, complete, diagnostics, hover};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::document::{Document, Position};

/// More would bury the first, and finding their columns in a long line takes time.
const MOST_DIAGNOSTICS: usize = 200;

/// The parameters of every message that is handled. Each has only some of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: TextDocument,
    position: Option<Position>,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct TextDocument {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct Change {
    text: String,
}

pub(crate) struct Server {
    mode: Mode,
    documents: BTreeMap<String, Document>,
    /// The files whose diagnostics are still to be sent.
    changed: BTreeSet<String>,
}

impl Server {
    pub fn new(mode: Mode) -> Server {
        Server { mode, documents: BTreeMap::new(), changed: BTreeSet::new() }
    }

    /// Sends the diagnostics of one file that has changed. Says whether there was one.
    pub fn publish_next(&mut self, output: &mut impl Write) -> io::Result<bool> {
        let Some(uri) = self.changed.pop_first() else { return Ok(false) };
        Message::from(self.diagnostics(&uri)).write(output).map(|()| true)
    }

    pub fn note(&mut self, notification: Notification) {
        let Ok(mut params) = serde_json::from_value::<Params>(notification.params) else { return };
        let TextDocument { uri, version, text } = params.text_document;
        let Some(mode) = self.mode.for_file(&uri) else { return };
        let text = params.content_changes.pop().map(|change| change.text).or(text);
        match (notification.method.as_str(), text) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                self.documents.insert(uri.clone(), Document::new(text, mode, version.unwrap_or(0)))
            }
            ("textDocument/didClose", _) => self.documents.remove(&uri),
            _ => return,
        };
        self.changed.insert(uri);
    }

    /// A closed file has none.
    fn diagnostics(&self, uri: &str) -> Notification {
        let document = self.documents.get(uri);
        let found = document.into_iter().flat_map(|document| {
            diagnostics(document.mode, &document.text).into_iter().take(MOST_DIAGNOSTICS).map(
                |diagnostic| {
                    json!({
                        "range": document.range(diagnostic.span),
                        "severity": if diagnostic.is_error() { 1 } else { 2 },
                        "code": diagnostic.code.name(),
                        "source": "arena",
                        "message": format!("{}\nhelp: {}", diagnostic.message, diagnostic.help),
                    })
                },
            )
        });
        let mut params = json!({ "uri": uri, "diagnostics": found.collect::<Vec<_>>() });
        if let Some(document) = document {
            params["version"] = document.version.into();
        }
        Notification::new("textDocument/publishDiagnostics".into(), params)
    }

    pub fn answer(&self, Request { id, method, params }: Request) -> Response {
        let answer: fn(&Document, usize) -> Value = match method.as_str() {
            "textDocument/completion" => completion,
            "textDocument/hover" => hover_text,
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("no method {method}"),
                );
            }
        };
        match serde_json::from_value(params) {
            Ok(Params { text_document, position: Some(position), .. }) => {
                let document = self.documents.get(&text_document.uri);
                Response::new_ok(
                    id,
                    document.map(|document| answer(document, document.offset(position))),
                )
            }
            _ => Response::new_err(
                id,
                ErrorCode::InvalidParams as i32,
                "it needs a document and a position".into(),
            ),
        }
    }
}

fn completion(document: &Document, offset: usize) -> Value {
    let entry = |Item { label, kind, detail, doc }| {
        let kind = match kind {
            ItemKind::Function => 3,
            ItemKind::Field => 5,
            ItemKind::Variable => 6,
            ItemKind::Module => 9,
            ItemKind::Keyword => 14,
            ItemKind::Constant => 21,
        };
        json!({ "label": label, "kind": kind, "detail": detail, "documentation": doc })
    };
    complete(document.mode, &document.text, offset).into_iter().map(entry).collect()
}

fn hover_text(document: &Document, offset: usize) -> Value {
    hover(document.mode, &document.text, offset).map_or(Value::Null, |(item, span)| {
        let value = format!("```python\n{}\n```\n\n{}", item.detail, item.doc);
        let contents = json!({ "kind": "markdown", "value": value });
        json!({ "contents": contents, "range": document.range(span) })
    })
}
