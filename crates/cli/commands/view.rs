use std::convert::Infallible;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::thread;

use arena_bot::Report;
use arena_viewer::Server;
use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::options::MatchOptions;
use crate::pairing::Pairing;
use crate::terminal::{self, STRONG};
use crate::viewing::browser::{self, Played};
use crate::viewing::replay::Verified;
use crate::watcher::Watcher;
use crate::{summary, testing};

/// Show a match in the browser, with a debugger
#[derive(clap::Args)]
pub struct Args {
    /// The first bot; or, alone, a replay or a .test.toml file
    a: PathBuf,
    /// The second bot
    b: Option<PathBuf>,
    /// Play the match again whenever one of its files is saved
    #[arg(long)]
    watch: bool,
    /// Start paused at this frame
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
    /// The port on this computer [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    options: MatchOptions,
}

pub fn run(args: Args) -> Result {
    if args.b.is_none() && args.options != MatchOptions::default() {
        let message =
            msg!("a replay or a test settles its own match, so match options need two bots");
        return Err(Failure::Usage(message));
    }
    let mut watcher = Watcher::new(|| args.paths());
    let first = match args.play() {
        // A bot with a slip in it can be mended while we watch, but a mistyped name cannot.
        Err(failure) if !(args.watch && matches!(failure, Failure::Rendered(_))) => {
            return Err(failure);
        }
        played => played,
    };
    let server = browser::listen(args.port, args.watch)?;
    publish(&server, || first);

    let url = server.url() + &args.frame.map(|frame| format!("#{frame}")).unwrap_or_default();
    let mut out = terminal::stdout();
    writeln!(out, "{}", msg!("The match is at {STRONG}{url}{STRONG:#} until you press Ctrl-C."))?;
    out.flush()?;
    if !args.no_open {
        browser::open(url);
    }
    loop {
        if args.watch {
            watcher.wait();
            publish(&server, || args.play());
        } else {
            thread::park();
        }
    }
}

impl Args {
    /// `None` for a replay.
    fn pairing(&self) -> Result<Option<Pairing>> {
        let (a, options) = (self.a.clone(), self.options.clone());
        match self.b.clone() {
            Some(b) => Ok(Some(Pairing { a, b, options })),
            None if testing::is_match_test(&a) => testing::read_match_test(&a).map(Some),
            None if a.extension().is_some_and(|e| e == "py") || crate::bots::is_built_in(&a) => {
                let example = format!("arena view {} hunter", terminal::shell_word(&a));
                Err(Failure::Usage(msg!("a match needs two bots, as in `{example}`")))
            }
            None => Ok(None),
        }
    }

    fn paths(&self) -> Vec<PathBuf> {
        let named = self.pairing().ok().flatten().map(|pairing| pairing.paths());
        named.into_iter().flatten().chain([self.a.clone()]).collect()
    }

    fn play(&self) -> Result<Played> {
        let Some(pairing) = self.pairing()? else {
            let verified = Verified::read(&self.a)?;
            let mut film = verified.empty_film();
            let ControlFlow::Continue(end) = verified.play_with(|frame| {
                film.add(frame);
                ControlFlow::<Infallible>::Continue(())
            });
            let report = Report::of_world(&end, verified.replay.seed(), verified.names());
            let news = summary::headline(&report).to_string();
            return Ok(Played {
                reel: film.finish(&end),
                debuggee: None,
                news,
                warnings: Vec::new(),
            });
        };
        Ok(Played::live(pairing.start(true)?, pairing.options.seed, None))
    }
}

/// Tells both the page and the terminal.
fn publish(server: &Server, play: impl FnOnce() -> Result<Played>) {
    // The page goes on working without a terminal.
    let _ = writeln!(terminal::stderr(), "{}", browser::publish(server, play));
}
