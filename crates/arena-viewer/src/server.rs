//! Serves one match to a browser on this computer. It reads no file, so it can give none away.

mod calls;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use arena_debug::{Debuggee, Reel};
use arena_engine::checksum;
use serde_json::json;
use tiny_http::{Header, Method, Request, Response};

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
    /// A checksum rather than a count, so that an open page also follows a restarted server.
    revision: String,
    packed: Arc<str>,
    debuggee: Option<Arc<Debuggee>>,
    problem: Option<Arc<str>>,
}

impl Server {
    /// Listens on `port`, or on any free one for 0. `watching` tells pages to expect new matches.
    pub fn start(port: u16, watching: bool) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        let (http, showing) = (Arc::new(http), Arc::<Mutex<Showing>>::default());
        let server = Self { http: http.clone(), port, showing: showing.clone() };

        // The debugger may play a whole match, and the page should not wait for that.
        let (debugger, questions) = mpsc::channel();
        thread::spawn(move || calls::answer(questions));
        thread::spawn(move || {
            for request in http.incoming_requests() {
                let now = lock(&showing).clone();
                route(request, now, watching, &debugger);
            }
        });
        Ok(server)
    }

    /// Where the page is.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Puts a match in every open page. With a `debuggee`, they can step through its calls.
    pub fn show(&self, reel: Reel, debuggee: Option<Debuggee>) {
        let sources = debuggee.iter().flat_map(|debuggee| &debuggee.sources).map(String::as_str);
        let sums = sources.chain([reel.as_str()]).map(|text| checksum(text.as_bytes()));
        *lock(&self.showing) = Showing {
            revision: sums.map(|sum| format!("{sum:016x}")).collect(),
            packed: reel.as_str().into(),
            debuggee: debuggee.map(Arc::new),
            problem: None,
        };
    }

    /// Tells every open page why there is no new match. The last one stays.
    pub fn show_problem(&self, text: &str) {
        lock(&self.showing).problem = Some(text.into());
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

fn route(
    request: Request,
    now: Showing,
    watching: bool,
    debugger: &mpsc::Sender<(Request, Showing)>,
) {
    let path = request.url().split('?').next().unwrap_or_default().to_owned();
    // Another site's page could reach us under its own name, by pointing that name at loopback.
    let host = header(&request, "Host").unwrap_or_default().to_ascii_lowercase();
    let name = host.rsplit_once(':').map_or(&*host, |(name, _port)| name);
    let from_elsewhere =
        matches!(header(&request, "Sec-Fetch-Site"), Some("cross-site" | "same-site"));
    if !matches!(name, "127.0.0.1" | "localhost") || (from_elsewhere && path != "/") {
        return reply(request, 403, TEXT, "Arena answers only its own page, on this computer.");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return reply(request, 405, TEXT, "Nothing here can be changed.");
    }
    match &*path {
        "/" => reply(request, 200, HTML, &crate::page::page("")),
        "/match" => reply(request, 200, TEXT, &now.packed),
        "/status" => {
            let status = json!({
                "revision": now.revision,
                "problem": now.problem.as_deref(),
                "watching": watching,
                "debuggable": now.debuggee.is_some(),
            });
            reply(request, 200, JSON, &status.to_string());
        }
        "/call" => drop(debugger.send((request, now))),
        _ => reply(request, 404, TEXT, "There is only the match here, at /."),
    }
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let found = request.headers().iter().find(|header| header.field.equiv(name))?;
    Some(found.value.as_str())
}

fn reply(request: Request, status: u16, content_type: &str, body: &str) {
    let headers = [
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
