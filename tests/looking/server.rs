use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::Scratch;

struct Served {
    child: Child,
    address: String,
}

impl Served {
    fn start(scratch: &Scratch, line: &str) -> Self {
        let mut command = scratch.command(&format!("view --no-open {line}"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut served = Self { child, address: String::new() };
        let mut greeting = String::new();
        BufReader::new(served.child.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        served.address = greeting.split('/').nth(2).unwrap().to_owned();
        served
    }

    fn ask(&self, request: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path}"), &format!("Host: {}\r\n", self.address))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

const BOT: &str = "def update(state):\n    turn = state.frame * 7\n";

#[test]
fn only_the_match_is_served_and_only_to_this_computer() {
    let scratch = Scratch::with(&[("bot.py", BOT)]);
    let served = Served::start(&scratch, "bot.py idle --frames 9");
    assert!(served.address.starts_with("127.0.0.1:"));
    let own = "Host: localhost\r\n";
    for (request, headers, status) in [
        ("GET /", own, "200"),
        ("GET /match", own, "200"),
        ("GET /call?side=a&frame=8&step=18446744073709551615", own, "200"),
        ("GET /call?side=a&frame=9&step=0", own, "404"),
        ("GET /call?side=c&frame=-1", own, "404"),
        ("GET /call?side=a&frame=8&revision=older&step=0", own, "409"),
        ("GET /bot.py", own, "404"),
        ("GET /../bot.py", own, "404"),
        ("POST /", own, "405"),
        ("GET /", "", "403"),
        ("GET /match", "Host: other.example\r\n", "403"),
        ("GET /match", "Host: localhost.other.example:80\r\n", "403"),
        ("GET /match", "Host: localhost\r\nSec-Fetch-Site: cross-site\r\n", "403"),
    ] {
        assert_eq!(&served.ask(request, headers)[9..12], status, "{request} {headers}");
    }
    for frame in [5, 7, 2, 2] {
        let call = served.get(&format!("/call?side=a&frame={frame}&step=0"));
        assert!(call.contains(&format!("[\"turn\",\"{}\"]", frame * 7)), "{call}");
    }
}

#[test]
fn a_save_by_renaming_is_seen() {
    let scratch = Scratch::with(&[("bot.py", BOT), ("draft", "def update(state)")]);
    let mut served = Served::start(&scratch, "bot.py idle --frames 9 --watch");
    assert!(served.get("/status").contains("\"problem\":null"));
    std::fs::rename(scratch.path("draft"), scratch.path("bot.py")).unwrap();
    let mut news = BufReader::new(served.child.stderr.take().unwrap()).lines();
    assert!(news.any(|line| line.unwrap().starts_with("error")));
    assert!(served.get("/status").contains("bot.py:1:"));
}

#[test]
fn a_fault_after_a_save_is_the_last_thing_in_the_terminal() {
    let scratch =
        Scratch::with(&[("bot.py", BOT), ("draft", "def update(state):\n    return {}[7]")]);
    let mut served = Served::start(&scratch, "bot.py idle --frames 9 --watch");
    assert!(served.get("/status").contains("bot.py: your tank never acted"));
    std::fs::rename(scratch.path("draft"), scratch.path("bot.py")).unwrap();
    let news = BufReader::new(served.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let before = Vec::from_iter(news.take_while(|line| line != "KeyError: 7"));
    let last_match = before.rsplit(|line| line.starts_with("A draw")).next().unwrap();
    assert!(last_match.iter().any(|line| line.contains("bot.py:2:")), "{before:?}");
}

#[test]
fn an_imported_file_is_watched_even_before_it_is_there() {
    let scratch = Scratch::with(&[
        ("bot.py", "from mind import update"),
        ("first", "def update(state):\n    return {}[1]"),
        ("second", "def update(state):\n    return {}[2]"),
    ]);
    let mut served = Served::start(&scratch, "bot.py idle --frames 9 --watch");
    let mut news = BufReader::new(served.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    for (draft, fault) in [("first", "KeyError: 1"), ("second", "KeyError: 2")] {
        std::fs::rename(scratch.path(draft), scratch.path("mind.py")).unwrap();
        assert!(news.any(|line| line == fault));
    }
    assert!(served.get("/call?side=a&frame=1&step=0").contains("return {}[2]"));
}

#[test]
fn a_request_that_never_ends_holds_up_no_other() {
    let served = Served::start(&Scratch::with(&[("bot.py", BOT)]), "bot.py idle --frames 9");
    let endless = ["/", "/call?side=a&frame=1&step=0"].map(|path| {
        let mut stream = TcpStream::connect(&served.address).unwrap();
        let headers = "Host: localhost\r\nContent-Length: 99999\r\n";
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nonly the start").unwrap();
        stream.read_exact(&mut [0; 8]).unwrap();
        stream
    });
    for path in ["/status", "/call?side=a&frame=2&step=0"] {
        assert!(served.get(path).starts_with("HTTP/1.1 200"));
    }
    drop(endless);
}
