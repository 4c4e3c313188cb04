//! Serving matches to the browser.

use std::io::Write;
use std::ops::ControlFlow;
use std::{env, thread};

use anstream::adapter::strip_str;
use arena_debug::{Debuggee, Film, Reel};
use arena_viewer::Server;

use crate::failure::{Failure, Result};
use crate::pairing::Ready;
use crate::{summary, terminal, troubles};

pub struct Played {
    pub reel: Reel,
    pub debuggee: Option<Debuggee>,
    pub headline: String,
}

impl Played {
    /// Plays a match of traced bots. A `stop` ends it after so many frames at most, with a heading
    /// and a sentence in place of the winner.
    pub fn live(ready: Ready, seed: u64, stop: Option<(u32, [String; 2])>) -> Self {
        let Ready { files, bots, setup, mut game } = ready;
        let (frames, verdict) = stop.unzip();
        let names = bots.each_ref().map(|bot| bot.name());
        let mut film = Film::new(names, game.world(), seed, Some(setup.fuel)).with_verdict(verdict);
        let _ = game.play_with(|frame| {
            film.add(frame);
            if frames == Some(frame.after.frame()) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Self {
            reel: film.finish(game.world()),
            headline: summary::headline(&game.report()) + "\n" + &troubles::of_match(&files, &game),
            debuggee: Some(Debuggee { bots, sources: files.map(|file| file.source), setup, seed }),
        }
    }
}

/// Starts a server on `port`, or on any free one.
pub fn listen(port: Option<u16>, watching: bool) -> Result<Server> {
    Server::start(port.unwrap_or(0), watching).map_err(|error| match port {
        Some(port) => Failure::new(format!("cannot listen on port {port}: {error}"))
            .help("choose another with --port, or leave that out"),
        None => Failure::new(format!("cannot start the viewer: {error}")),
    })
}

/// Shows a match, or why there is none, and gives that news in words.
pub fn publish(server: &Server, played: Result<Played>) -> String {
    match played {
        Ok(Played { reel, debuggee, headline }) => {
            server.show(reel, debuggee);
            headline.trim_end().to_owned()
        }
        Err(failure) => {
            server.show_problem(&strip_str(&failure.text()).to_string());
            failure.text()
        }
    }
}

/// A launcher may run for as long as the browser does, so this does not wait for it.
pub fn open(url: String) {
    thread::spawn(move || {
        let opened = match env::var("BROWSER") {
            Ok(browser) if !browser.is_empty() => open::with(&url, browser),
            _ => open::that(&url),
        };
        if opened.is_err() {
            let _ =
                writeln!(terminal::stderr(), "No browser would start; open that address in one.");
        }
    });
}
