//! Keeps the open files, and answers requests about them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use arena_ide::{Item, ItemKind, Mode, Neighbours, complete, hover};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use subpy::{Diagnostic, FileId};

use crate::document::{Document, Position};
use crate::program::{self, Checked};
use crate::uri;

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
    reaches: BTreeMap<String, Reach>,
}

/// What the last check of an open file had to do with other files.
#[derive(Default)]
struct Reach {
    places: Vec<PathBuf>,
    /// The addresses of the closed files whose diagnostics it gave.
    closed: Vec<String>,
    may_be_imported: bool,
    root: Option<PathBuf>,
}

impl Server {
    pub fn new(mode: Mode) -> Server {
        Server {
            mode,
            documents: BTreeMap::new(),
            changed: BTreeSet::new(),
            reaches: BTreeMap::new(),
        }
    }

    /// Sends the diagnostics of one file that has changed, and of the closed files that it imports.
    /// Says whether there was one.
    pub fn publish_next(&mut self, output: &mut impl Write) -> io::Result<bool> {
        let Some(uri) = self.changed.pop_first() else { return Ok(false) };
        let before = self.reaches.remove(&uri).unwrap_or_default();
        let mut found = self.diagnostics(&uri);
        // What is closed has none, unless an open file imports it.
        for gone in before.closed.into_iter().chain([uri]) {
            let is_shown = self.document_at(&gone).is_some()
                || self.reaches.values().any(|reach| reach.closed.contains(&gone));
            found.extend((!is_shown).then(|| (gone, Vec::new())));
        }
        for (uri, diagnostics) in found {
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(document) = self.documents.get(&uri) {
                params["version"] = document.version.into();
            }
            let method = "textDocument/publishDiagnostics".into();
            Message::from(Notification::new(method, params)).write(output)?;
        }
        Ok(true)
    }

    /// The open file that `uri` names, however the editor spells that.
    fn document_at(&self, uri: &str) -> Option<&Document> {
        self.documents.get(uri).or_else(|| {
            let path = Some(uri::path_of(uri)?);
            self.documents.values().find(|document| document.path == path)
        })
    }

    pub fn note(&mut self, notification: Notification) {
        let Ok(mut params) = serde_json::from_value::<Params>(notification.params) else { return };
        let TextDocument { uri, version, text } = params.text_document;
        let Some(mode) = self.mode.for_file(&uri) else { return };
        let path = uri::path_of(&uri);
        let text = params.content_changes.pop().map(|change| change.text).or(text);
        match (notification.method.as_str(), text) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                let document = Document::new(text, mode, version.unwrap_or(0), path.clone());
                self.documents.insert(uri.clone(), document)
            }
            ("textDocument/didClose", _) => self.documents.remove(&uri),
            _ => return,
        };
        // It may import an open file now that nothing did before, which then needs no `update`.
        let places = |other: &String| self.reaches.get(other).map_or(&[][..], |it| &it.places);
        let is_affected = |other: &&String| {
            path.as_ref().is_some_and(|path| places(other).contains(path))
                || self.reaches.get(*other).is_some_and(|reach| reach.may_be_imported)
        };
        self.changed.extend(self.documents.keys().filter(is_affected).cloned());
        self.changed.insert(uri);
    }

    /// By address. An open file that is imported has its own turn.
    fn diagnostics(&mut self, uri: &str) -> Vec<(String, Vec<Value>)> {
        let Some(document) = self.documents.get(uri) else { return Vec::new() };
        let checked = program::check(document, &self.documents);
        let may_be_imported = document.path.is_some() && program::is_no_main_file(&checked);
        let Checked { files, diagnostics, own, places, root } = checked;
        let of_file = |file, document: &Document| {
            let found = diagnostics.iter().filter(|diagnostic| diagnostic.span.file == file);
            found.take(MOST_DIAGNOSTICS).map(|diagnostic| as_json(diagnostic, document)).collect()
        };
        let mut found = vec![(uri.to_owned(), of_file(own, document))];
        for file in files.ids().filter(|_| own == FileId::MAIN) {
            let Some(address) = files.path(file).map(|path| uri::beside(uri, path)) else {
                continue;
            };
            if self.document_at(&address).is_none() {
                let closed = Document::new(files.text(file).to_owned(), document.mode, 0, None);
                found.push((address, of_file(file, &closed)));
            }
        }
        let closed = found[1..].iter().map(|(address, _)| address.clone()).collect();
        self.reaches.insert(uri.to_owned(), Reach { places, closed, may_be_imported, root });
        found
    }

    fn ask_neighbours<T>(&self, uri: &str, question: impl FnOnce(&Neighbours) -> T) -> Option<T> {
        let root = self.reaches.get(uri).and_then(|reach| reach.root.as_deref());
        program::ask_neighbours(self.documents.get(uri)?, root, &self.documents, question)
    }

    pub fn answer(&self, Request { id, method, params }: Request) -> Response {
        let answer: fn(&Server, &str, &Document, usize) -> Value = match method.as_str() {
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
                    document.map(|document| {
                        answer(self, &text_document.uri, document, document.offset(position))
                    }),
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

fn as_json(diagnostic: &Diagnostic, document: &Document) -> Value {
    json!({
        "range": document.range(diagnostic.span),
        "severity": if diagnostic.is_error() { 1 } else { 2 },
        "code": diagnostic.code.name(),
        "source": "arena",
        "message": format!("{}\nhelp: {}", diagnostic.message, diagnostic.help),
    })
}

fn completion(server: &Server, uri: &str, document: &Document, offset: usize) -> Value {
    let entry = |Item { label, kind, detail, doc }| {
        let kind = match kind {
            ItemKind::Function => 3,
            ItemKind::Field => 5,
            ItemKind::Variable => 6,
            ItemKind::Class => 7,
            ItemKind::Module => 9,
            ItemKind::Keyword => 14,
            ItemKind::Constant => 21,
        };
        json!({ "label": label, "kind": kind, "detail": detail, "documentation": doc })
    };
    let imported = server.ask_neighbours(uri, |others| others.complete(&document.text, offset));
    let own = || complete(document.mode, &document.text, offset);
    imported.filter(|items| !items.is_empty()).unwrap_or_else(own).into_iter().map(entry).collect()
}

fn hover_text(server: &Server, uri: &str, document: &Document, offset: usize) -> Value {
    let imported = server.ask_neighbours(uri, |others| others.hover(&document.text, offset));
    imported.flatten().or_else(|| hover(document.mode, &document.text, offset)).map_or(
        Value::Null,
        |(item, span)| {
            let value = format!("```python\n{}\n```\n\n{}", item.detail, item.doc);
            let contents = json!({ "kind": "markdown", "value": value });
            json!({ "contents": contents, "range": document.range(span) })
        },
    )
}
