//! Serves one match to a browser on this computer. It reads no file, so it can give none away.

mod calls;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use arena_debug::{Debuggee, Reel};
use arena_engine::checksum;
use serde::Serialize;
use subpy_message::{Message, msg};
use tiny_http::{Header, Method, Request, Response};

use self::calls::Calls;

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

/// A server on the loopback address. It answers until it is dropped.
pub struct Server {
    http: Arc<tiny_http::Server>,
    port: u16,
    showing: Arc<Mutex<Showing>>,
}

#[derive(Clone, Default)]
struct Showing {
    status: Arc<ServerStatus>,
    reel: Option<Arc<Reel>>,
    calls: Option<Calls>,
}

/// The answer to `/status`, which an open page keeps asking for.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ServerStatus {
    /// A checksum of the match, by which an open page also follows a restarted server. It is empty
    /// until there is one.
    revision: String,
    /// Why the latest save gave no match.
    problem: Option<String>,
    /// What is amiss with the bots of the match. The first line of each says what it is about.
    warnings: Vec<String>,
    /// New matches are to be expected.
    watching: bool,
    /// One is being played.
    busy: bool,
    debuggable: bool,
}

impl Server {
    /// Listens on `port`, or on any free one for 0. `watching` tells pages to expect new matches.
    pub fn start(port: u16, watching: bool) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        let status = Arc::new(ServerStatus { watching, ..ServerStatus::default() });
        let showing = Arc::new(Mutex::new(Showing { status, ..Showing::default() }));
        let http = Arc::new(http);
        let server = Self { http: http.clone(), port, showing: showing.clone() };
        thread::spawn(move || {
            for request in http.incoming_requests() {
                let now = lock(&showing).clone();
                // Answering may wait for the debugger, or for a client that never sends or reads.
                let _ = thread::Builder::new().spawn(move || route(request, now));
            }
        });
        Ok(server)
    }

    /// Where the page is.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Tells every open page that a new match is being played, so that the one on show is old.
    pub fn expect_match(&self) {
        Arc::make_mut(&mut lock(&self.showing).status).busy = true;
    }

    /// Puts a match in every open page. With a `debuggee`, they can step through its calls.
    pub fn show(&self, reel: Reel, debuggee: Option<Debuggee>, warnings: Vec<String>) {
        let files = debuggee.iter().flat_map(|debuggee| &debuggee.bots).map(|bot| bot.files());
        let sources = files.flat_map(|files| files.ids().map(|file| files.text(file)));
        let sums = sources.chain([reel.as_str()]).map(|text| checksum(text.as_bytes()));
        let revision =
            format!("{:016x}", checksum(&Vec::from_iter(sums.flat_map(u64::to_le_bytes))));
        let mut showing = lock(&self.showing);
        let (watching, debuggable) = (showing.status.watching, debuggee.is_some());
        let status =
            ServerStatus { revision, problem: None, warnings, watching, busy: false, debuggable };
        *showing = Showing {
            status: status.into(),
            reel: Some(reel.into()),
            calls: debuggee.map(Calls::start),
        };
    }

    /// Tells every open page why there is no new match. The last one stays.
    pub fn show_problem(&self, text: &str) {
        let mut showing = lock(&self.showing);
        let status = Arc::make_mut(&mut showing.status);
        (status.problem, status.busy) = (Some(text.into()), false);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

fn lock(showing: &Mutex<Showing>) -> MutexGuard<'_, Showing> {
    showing.lock().unwrap_or_else(PoisonError::into_inner)
}

fn route(request: Request, now: Showing) {
    let path = request.url().split('?').next().unwrap_or_default().to_owned();
    // Another site's page could reach us under its own name, by pointing that name at loopback.
    let host = header(&request, "Host").unwrap_or_default().to_ascii_lowercase();
    let name = host.rsplit_once(':').map_or(&*host, |(name, _port)| name);
    let from_elsewhere =
        matches!(header(&request, "Sec-Fetch-Site"), Some("cross-site" | "same-site"));
    if !matches!(name, "127.0.0.1" | "localhost") || (from_elsewhere && path != "/") {
        return refuse(request, 403, msg!("Arena answers only its own page, on this computer."));
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refuse(request, 405, msg!("Nothing here can be changed."));
    }
    if field(request.url(), "revision").is_some_and(|asked| asked != now.status.revision) {
        return refuse(request, 409, msg!("The server no longer has this match."));
    }
    match &*path {
        "/" => reply(request, 200, HTML, &crate::page::page("")),
        "/match" => reply(request, 200, TEXT, now.reel.as_deref().map_or("", Reel::as_str)),
        "/status" => reply(request, 200, JSON, &serde_json::json!(*now.status).to_string()),
        "/call" => match now.calls.and_then(|calls| calls.answer(request.url())) {
            Some(json) => reply(request, 200, JSON, &json),
            None => refuse(request, 404, msg!("This match has no such call.")),
        },
        _ => refuse(request, 404, msg!("There is only the match here, at /.")),
    }
}

/// A field of the address's query.
fn field<'a>(url: &'a str, name: &str) -> Option<&'a str> {
    url.split(['?', '&']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn refuse(request: Request, status: u16, why: Message) {
    reply(request, status, TEXT, &why.to_string());
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let found = request.headers().iter().find(|header| header.field.equiv(name))?;
    Some(found.value.as_str())
}

fn reply(request: Request, status: u16, content_type: &str, body: &str) {
    let headers = [
        // By this the page tells Arena from whatever else may take its port.
        ("Server", "Arena"),
        ("Content-Type", content_type),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
    ];
    let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
    let response =
        Response::new(status.into(), headers.collect(), body.as_bytes(), Some(body.len()), None);
    // A page that has gone away needs no answer.
    let _ = request.respond(response.with_chunked_threshold(usize::MAX));
}
