//! Whole conversations, as bytes.

use std::io::{self, BufReader, Cursor, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use arena_ide::Mode;
use arena_lsp::{Ending, serve};
use serde_json::{Value, json};

const BOT: &str = "file:///bot.py";

/// Hangs up on `_done` once the server has read it all.
struct Input {
    bytes: Cursor<String>,
    _done: Sender<()>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

/// Keeps the server at its first answer until all the input is waiting for it.
struct Output {
    bytes: Vec<u8>,
    all_is_read: Receiver<()>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.all_is_read.recv();
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// All that the server says after its answer to `initialize`.
fn converse(messages: &[String]) -> (Vec<Value>, Ending) {
    let opening = [request("initialize", json!({})), notification("initialized", json!({}))];
    let frame = |body: &String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let (_done, all_is_read) = channel();
    let input =
        Input { bytes: Cursor::new(opening.iter().chain(messages).map(frame).collect()), _done };
    let mut output = Output { bytes: Vec::new(), all_is_read };
    let ending = serve(BufReader::new(input), &mut output, Mode::Bot).unwrap();
    let text = String::from_utf8(output.bytes).unwrap();
    let bodies = text.split("Content-Length").filter_map(|framed| framed.split_once("\r\n\r\n"));
    let mut said: Vec<Value> =
        bodies.map(|(_, body)| serde_json::from_str(body).unwrap()).collect();
    assert_eq!(said.remove(0)["result"]["capabilities"]["hoverProvider"], true);
    (said, ending)
}

fn request(method: &str, params: Value) -> String {
    json!({ "id": 1, "method": method, "params": params }).to_string()
}

fn notification(method: &str, params: Value) -> String {
    json!({ "method": method, "params": params }).to_string()
}

fn open(uri: &str, text: &str) -> String {
    let document = json!({ "uri": uri, "version": 1, "text": text });
    notification("textDocument/didOpen", json!({ "textDocument": document }))
}

fn change(version: i64, text: &str) -> String {
    let document = json!({ "uri": BOT, "version": version });
    let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
    notification("textDocument/didChange", params)
}

fn ask(method: &str, uri: &str, line: u32) -> String {
    let position = json!({ "line": line, "character": 18 });
    request(method, json!({ "textDocument": { "uri": uri }, "position": position }))
}

#[test]
fn a_conversation() {
    let text = "def update(s):\r\n    print('😀', s.fram)";
    let (said, _) = converse(&[open(BOT, text)]);
    let found = &said[0]["params"]["diagnostics"][0];
    assert_eq!(found["code"], "unknown-attribute");
    assert_eq!(found["range"]["start"], json!({ "line": 1, "character": 18 }));

    let (said, ending) = converse(&[
        open(BOT, text),
        change(2, &text.replace("fram", "frame")),
        ask("textDocument/hover", BOT, 1),
        ask("textDocument/completion", BOT, 1),
        ask("textDocument/hover", BOT, u32::MAX),
        request("textDocument/hover", json!(3)),
        ask("textDocument/rename", BOT, 1),
        request("shutdown", Value::Null),
        notification("exit", Value::Null),
    ]);
    assert!(said[0]["result"]["contents"]["value"].as_str().unwrap().contains("frame: int"));
    assert_eq!(said[1]["result"][0]["label"], "frame");
    assert_eq!(said[2]["result"], Value::Null);
    assert_eq!([&said[3]["error"]["code"], &said[4]["error"]["code"]], [-32602, -32601]);
    assert_eq!(said[5]["params"]["diagnostics"], json!([]));
    assert_eq!(ending, Ending::Orderly);
}

#[test]
fn a_stub_is_skipped_and_a_test_is_a_script() {
    let (stub, test) = ("file:///arena.pyi", "file:///x.TEST.py");
    let (said, _) = converse(&[
        open(stub, "class Tank: ..."),
        ask("textDocument/completion", stub, 0),
        open(test, "print(1)"),
    ]);
    assert_eq!(said.len(), 2);
    assert_eq!(said[0]["result"], Value::Null);
    assert_eq!(said[1]["params"], json!({ "uri": test, "version": 1, "diagnostics": [] }));
}

#[test]
fn of_forty_queued_edits_only_the_last_is_checked() {
    let edits = (2..42).map(|version| change(version, "x = 1"));
    let (said, _) = converse(&[open(BOT, "")].into_iter().chain(edits).collect::<Vec<_>>());
    assert_eq!(said.iter().map(|it| &it["params"]["version"]).collect::<Vec<_>>(), [41]);
}

#[test]
fn exit_needs_shutdown_and_nothing_else_follows_that() {
    let exit = notification("exit", Value::Null);
    assert_eq!(converse(std::slice::from_ref(&exit)).1, Ending::Abrupt);
    let shutdown = request("shutdown", Value::Null);
    let (said, ending) =
        converse(&[shutdown, open(BOT, ""), ask("textDocument/hover", BOT, 0), exit]);
    assert_eq!((said.len(), ending), (2, Ending::Orderly));
    assert_eq!(said[1]["error"]["code"], -32600);
}

#[test]
fn it_carries_on_after_lone_surrogates_and_broken_json() {
    let text = open(BOT, "def update(s):\n    print('LONE', s.fram)");
    let text = text.replace("LONE", r"\ud83d\ud83d\ude00\udc00\\ud800");
    let (said, _) = converse(&["{\"id\": \"\\".into(), text]);
    assert_eq!((&said[0]["id"], &said[0]["error"]["code"]), (&Value::Null, &json!(-32700)));
    let found = said[1]["params"]["diagnostics"].as_array().unwrap().last().unwrap();
    assert_eq!(found["range"]["start"], json!({ "line": 1, "character": 26 }));
}

#[cfg(unix)]
#[test]
fn all_of_a_bots_files_are_checked_as_one() {
    const MAIN: &str = "from 脳 import aim\ndef update(state):\n    return aim.best()";
    let folder = tempfile::tempdir().unwrap();
    let save = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("脳")).unwrap();
    save("bot.py", MAIN);
    save("脳/words.py", "FIRE = {'fire': True}");
    save("脳/aim.py", "def best():\n    return FIRE");
    let [main, aim] = ["bot.py", "%E8%84%B3/aim.py"]
        .map(|name| format!("file://{}/{name}", folder.path().display()));
    let codes_at_last = |messages: &[String], uri: &str| {
        let (said, _) = converse(messages);
        let last = said.iter().rfind(|it| it["params"]["uri"] == uri).unwrap();
        Vec::from_iter(
            last["params"]["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].clone()),
        )
    };
    assert_eq!(codes_at_last(&[open(&main, MAIN)], &main), [""; 0]);
    assert_eq!(codes_at_last(&[open(&main, MAIN)], &aim), ["undefined-name"]);
    let typing = "from 脳 import aim\nx = 1234567 + aim.\nx = 12345 + aim.best()";
    let questions = [ask("textDocument/completion", &main, 1), ask("textDocument/hover", &main, 2)];
    let (said, _) = converse(&[&[open(&main, typing)][..], &questions].concat());
    assert_eq!(said[0]["result"][0]["label"], "best");
    assert!(said[1]["result"]["contents"]["value"].as_str().unwrap().contains("best()"));
    // It needs no `update`, and its dots count from its package.
    let mended = open(&aim, "from .words import FIRE\ndef best():\n    return FIRE");
    assert_eq!(codes_at_last(&[mended], &aim), [""; 0]);
    // What is typed counts before it is saved.
    save("脳/aim.py", "def best():\n    pass");
    let asks = open(&main, "from 脳.aim import worst\ndef update(state):\n    return worst()");
    assert_eq!(codes_at_last(std::slice::from_ref(&asks), &main), ["undefined-name"]);
    assert_eq!(codes_at_last(&[asks, open(&aim, "def worst():\n    pass")], &main), [""; 0]);
}
