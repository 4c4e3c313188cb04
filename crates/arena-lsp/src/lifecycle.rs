//! One conversation with an editor, from `initialize` to `exit`.

use std::io::{self, BufRead, Write};

use arena_ide::Mode;
use lsp_server::{ErrorCode, Message, Request, Response};
use serde_json::json;

use crate::server::Server;
use crate::transport::read_ahead;

/// The protocol's number for sending the whole text at each change.
const FULL_SYNC: u8 = 1;

/// How an editor left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// After `shutdown`, or by closing the connection.
    Orderly,
    /// By `exit` without `shutdown`, for which the protocol asks for status 1.
    Abrupt,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

/// Serves one editor until it leaves. `mode` is for the files whose names do not say what they are.
pub fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    mode: Mode,
) -> io::Result<Ending> {
    let (inbox, mut server, mut stage) = (read_ahead(input), Server::new(mode), Stage::Starting);
    loop {
        let incoming = match inbox.try_recv() {
            Ok(incoming) => incoming,
            // Only when nothing is waiting, since a version that is out of date is not worth checking.
            Err(_) if server.publish_next(&mut output)? => continue,
            Err(_) => match inbox.recv() {
                Ok(incoming) => incoming,
                Err(_) if stage == Stage::Starting => {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
                Err(_) => return Ok(Ending::Orderly),
            },
        };
        match incoming? {
            Ok(Message::Request(request)) => {
                while request.method == "shutdown" && server.publish_next(&mut output)? {}
                Message::from(answer(request, &mut stage, &server)).write(&mut output)?;
            }
            Ok(Message::Notification(notification)) if notification.method == "exit" => {
                return Ok(if stage == Stage::ShutDown { Ending::Orderly } else { Ending::Abrupt });
            }
            Ok(Message::Notification(notification)) if stage == Stage::Serving => {
                server.note(notification);
            }
            Ok(_) => {}
            Err(error) => {
                let error =
                    json!({ "code": ErrorCode::ParseError as i32, "message": error.to_string() });
                let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
                write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
                output.flush()?;
            }
        }
    }
}

fn answer(request: Request, stage: &mut Stage, server: &Server) -> Response {
    let (code, why) = match (*stage, &*request.method) {
        (Stage::Starting, "initialize") => {
            *stage = Stage::Serving;
            let capabilities = json!({
                "textDocumentSync": FULL_SYNC,
                "completionProvider": { "triggerCharacters": [".", "\""] },
                "hoverProvider": true,
            });
            let info = json!({ "name": "arena", "version": env!("CARGO_PKG_VERSION") });
            let result = json!({ "capabilities": capabilities, "serverInfo": info });
            return Response::new_ok(request.id, result);
        }
        (Stage::Starting, _) => (ErrorCode::ServerNotInitialized, "`initialize` comes first"),
        (Stage::Serving, "initialize") => (ErrorCode::InvalidRequest, "it is initialized already"),
        (Stage::Serving, "shutdown") => {
            *stage = Stage::ShutDown;
            return Response::new_ok(request.id, ());
        }
        (Stage::Serving, _) => return server.answer(request),
        (Stage::ShutDown, _) => (ErrorCode::InvalidRequest, "only `exit` can follow `shutdown`"),
    };
    Response::new_err(request.id, code as i32, why.into())
}
