//! Reads the editor's messages ahead of the server, so that it can see which are out of date.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::Message;

/// A message, or why a well-framed one cannot be understood. After an error nothing more comes.
pub(crate) type Incoming = io::Result<serde_json::Result<Message>>;

/// Reads on a thread of its own, until `input` ends.
pub(crate) fn read_ahead(mut input: impl BufRead + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        while let Some(body) = read_body(&mut input).transpose() {
            let is_last = body.is_err();
            let message = body.map(|body| serde_json::from_str(&without_lone_surrogates(body)));
            if sender.send(message).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}

/// `lsp_server` has a reader too, but one message that it cannot parse ends it.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut length = None;
    for line in input.by_ref().lines() {
        let line = line?;
        match (line.split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok();
            }
            (Some(_), _) => {}
            (None, Some(length)) if line.is_empty() => {
                let mut body = Vec::new();
                input.take(length).read_to_end(&mut body)?;
                return Ok(Some(String::from_utf8_lossy(&body).into_owned()));
            }
            (None, _) => return Err(io::Error::other("a message has no Content-Length")),
        }
    }
    Ok(None)
}

/// An editor's text may hold half of a surrogate pair, which a Rust string cannot. U+FFFD takes its
/// place, and is as long, so that all positions stay right.
fn without_lone_surrogates(mut json: String) -> String {
    let unit = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while let Some(found) =
        json.as_bytes().get(at..).and_then(|rest| rest.iter().position(|&b| b == b'\\'))
    {
        at += found;
        at += match (unit(&json, at), unit(&json, at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 12,
            (Some(0xd800..=0xdfff), _) => {
                json.replace_range(at..at + 6, "\\ufffd");
                6
            }
            _ => 2,
        };
    }
    json
}
