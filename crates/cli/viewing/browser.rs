//! Serving matches to the browser.

use std::io::Write;
use std::ops::ControlFlow;
use std::{env, thread};

use anstream::adapter::strip_str;
use arena_debug::{Banner, Debuggee, Film, Reel};
use arena_viewer::Server;
use subpy_message::{Message, msg};

use crate::failure::{Failure, Result};
use crate::pairing::Ready;
use crate::{summary, terminal, troubles};

pub struct Played {
    pub reel: Reel,
    pub debuggee: Option<Debuggee>,
    /// For the terminal: the result, and then whatever went wrong.
    pub news: String,
    /// For the page, which shows faults by itself.
    pub warnings: Vec<String>,
}

/// A match that is shown up to a verdict, in place of a winner.
pub struct Exercise {
    pub name: Message,
    /// The most frames to play.
    pub frames: u32,
    pub verdict: Banner,
}

impl Played {
    /// Plays a match of traced bots.
    pub fn live(ready: Ready, seed: u64, exercise: Option<Exercise>) -> Self {
        let Ready { files, bots, setup, mut game } = ready;
        let names = bots.each_ref().map(|bot| bot.name());
        let mut film = Film::new(names, game.world(), seed, Some(setup.fuel));
        let last = exercise.as_ref().map(|exercise| exercise.frames);
        // An exercise's enemy is not the player's to mend, and its verdict says what is missing.
        let warnings = match exercise {
            Some(Exercise { name, verdict, .. }) => {
                film = film.of_exercise(name, verdict);
                troubles::warnings(&files[..1])
            }
            None => troubles::warnings(&files),
        };
        let _ = game.play_with(|frame| {
            film.add(frame);
            if last == Some(frame.after.frame()) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let idle = troubles::idle_tanks(&files, &game).filter(|_| last.is_none());
        let warnings =
            [strip_str(warnings.trim()).to_string()].into_iter().filter(|text| !text.is_empty());
        Self {
            reel: film.finish(game.world()),
            news: summary::headline(&game.report()).to_string()
                + "\n"
                + &troubles::of_match(&files, &game),
            warnings: idle.map(|note| note.to_string()).chain(warnings).collect(),
            debuggee: Some(Debuggee { bots, setup, seed }),
        }
    }
}

/// Starts a server on `port`, or on any free one.
pub fn listen(port: Option<u16>, watching: bool) -> Result<Server> {
    Server::start(port.unwrap_or(0), watching).map_err(|error| match port {
        Some(port) => Failure::new(msg!("cannot listen on port {port}: {error}"))
            .help(msg!("choose another with --port, or leave that out")),
        None => Failure::new(msg!("cannot start the viewer: {error}")),
    })
}

/// Shows the match that `play` gives, or why there is none, and gives that news in words.
pub fn publish(server: &Server, play: impl FnOnce() -> Result<Played>) -> String {
    server.expect_match();
    match play() {
        Ok(Played { reel, debuggee, news, warnings }) => {
            server.show(reel, debuggee, warnings);
            news.trim_end().to_owned()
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
            let advice = msg!("No browser would start; open that address in one.");
            let _ = writeln!(terminal::stderr(), "{advice}");
        }
    });
}
