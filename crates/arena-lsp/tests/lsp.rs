//! Whole conversations.

use arena_ide::Mode;
use arena_lsp::serve;
use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};

#[test]
fn a_conversation() {
    let (server, client) = Connection::memory();
    let thread = std::thread::spawn(move || serve(&server, Mode::Bot).unwrap());
    let send = |message: Message| client.sender.send(message).unwrap();
    let receive = || serde_json::to_value(client.receiver.recv().unwrap()).unwrap();
    let notify =
        |method: &str, params: Value| send(Notification::new(method.into(), params).into());
    let ask = |method: &str, params: Value| {
        send(Request::new(1.into(), method.into(), params).into());
        receive()
    };
    assert_eq!(ask("initialize", json!({}))["result"]["capabilities"]["hoverProvider"], true);
    notify("initialized", json!({}));

    let (uri, text) = ("file:///bot.py", "def update(s):\r\n    print('😀', s.fram)");
    notify(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": uri, "version": 1, "text": text } }),
    );
    let found = &receive()["params"]["diagnostics"][0];
    assert_eq!(found["code"], "unknown-attribute");
    assert_eq!(found["range"]["start"], json!({ "line": 1, "character": 18 }));

    let (document, changes) =
        (json!({ "uri": uri }), json!([{ "text": text.replace("fram", "frame") }]));
    notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": changes }),
    );
    assert_eq!(receive()["params"]["diagnostics"], json!([]));

    let place = |line: u32| {
        let position = json!({ "line": line, "character": 18 });
        json!({ "textDocument": document, "position": position })
    };
    assert!(
        ask("textDocument/hover", place(1))["result"]["contents"]["value"]
            .as_str()
            .unwrap()
            .contains("frame: int")
    );
    assert_eq!(ask("textDocument/completion", place(1))["result"][0]["label"], "frame");
    assert_eq!(ask("textDocument/hover", place(u32::MAX))["result"], Value::Null);
    assert_eq!(ask("textDocument/hover", json!(3))["error"]["code"], -32602);
    assert_eq!(ask("textDocument/rename", place(1))["error"]["code"], -32601);

    ask("shutdown", Value::Null);
    notify("exit", Value::Null);
    thread.join().unwrap();
}
