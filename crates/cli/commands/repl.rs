use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use arena_bot::{CALL_FUEL, Explorer, LIBRARY};
use arena_ide::Mode;
use subpy::{Analysis, Diagnostic, EntryError, Error, ErrorKind, Library, Session, Settings};
use subpy_message::{Message, msg};
use subpy_syntax::is_unfinished;

use crate::failure::{Failure, Result};
use crate::line_editor::{LineEditor, Typed};
use crate::options::MatchOptions;
use crate::terminal::{self, FAINT, grouped, printable};

use super::exec::Console;

const FILE: &str = "<entry>";
const HELP: Message = msg!(
    "\
Type Sub-Python, and end a block with an empty line. Tab completes a name.
  :help TOPIC   the same as `arena syntax TOPIC`
  :step N       with a match, let N frames pass with both tanks idle
  :quit         leave, as Ctrl+D does
"
);

/// Try Sub-Python a line at a time, and see the fuel that each entry uses
#[derive(clap::Args)]
pub struct Args {
    /// Explore this position as side A, with `state` and the helpers
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Explore this map in the same way
    #[arg(long, value_name = "NAME_OR_FILE")]
    map: Option<PathBuf>,
    /// Explore the match with this seed in the same way
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most fuel that one entry may use
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    fuel: u64,
}

/// Where the entries run.
enum Place {
    Plain(Box<Session>),
    Match(Box<Explorer>),
}

struct Repl {
    place: Place,
    fuel: u64,
}

pub fn run(Args { scenario, map, seed, fuel }: Args) -> Result {
    let place = if scenario.is_some() || map.is_some() || seed.is_some() {
        let options =
            MatchOptions { seed: seed.unwrap_or(1), map, scenario, frames: None, fuel: CALL_FUEL };
        Place::Match(Box::new(Explorer::new(&options.setup()?, options.seed)))
    } else {
        Place::Plain(Box::new(Session::new(&Library::SCRIPT, Settings::default(), Console::new())))
    };
    let mut repl = Repl { place, fuel };
    if io::stdin().is_terminal() { repl.converse() } else { repl.read_piped() }
}

impl Repl {
    fn session(&mut self) -> &mut Session {
        match &mut self.place {
            Place::Plain(session) => session,
            Place::Match(explorer) => &mut explorer.session,
        }
    }

    fn converse(&mut self) -> Result {
        let (mode, more) = match self.place {
            Place::Plain(_) => {
                (Mode::Script, msg!("For `state` and the helpers, start with --seed 1."))
            }
            Place::Match(_) => (Mode::Bot, msg!("You are side A in frame 0: try state.me")),
        };
        writeln!(
            terminal::stderr(),
            "{} {more}",
            msg!("Sub-Python. Type :help for help, or :quit.")
        )?;
        let mut editor = LineEditor::new(mode)?;
        loop {
            match editor.read(self.definitions())? {
                Typed::Text(entry) if self.enter(&entry)? => {}
                Typed::Cancelled => {}
                Typed::Text(_) | Typed::End => return Ok(()),
            }
        }
    }

    fn read_piped(&mut self) -> Result {
        let mut entry = String::new();
        for line in io::stdin().lock().lines() {
            entry += &line.map_err(|error| Failure::new(msg!("cannot read the input: {error}")))?;
            if is_unfinished(&entry) {
                entry.push('\n');
            } else if !self.enter(&std::mem::take(&mut entry))? {
                return Ok(());
            }
        }
        self.enter(&entry).map(drop)
    }

    /// Says whether to go on.
    fn enter(&mut self, entry: &str) -> Result<bool> {
        let entry = entry.trim_start_matches('\u{feff}');
        let (word, argument) = entry.trim().split_once(' ').unwrap_or((entry.trim(), ""));
        let is_variable = self.session().names().any(|name| name == word.trim_end_matches("()"));
        let reply = match (word, argument.trim()) {
            ("", _) => return Ok(true),
            (":quit" | ":q" | "exit" | "exit()" | "quit" | "quit()", "") if !is_variable => {
                return Ok(false);
            }
            (":help" | "help" | "help()", "") if !is_variable => Ok(HELP.to_string()),
            (":help", topic) => super::syntax::look_up(topic),
            (":step", frames) => self.step(frames),
            _ if word.starts_with(':') => {
                Err(Failure::new(msg!("there is no command {word}")).help(msg!("type :help")))
            }
            _ => return self.evaluate(entry).map(|()| true),
        };
        match reply {
            Ok(text) => anstream::stdout().write_all(text.as_bytes())?,
            Err(failure) => terminal::stderr().write_all(failure.text().as_bytes())?,
        }
        Ok(true)
    }

    fn step(&mut self, frames: &str) -> Result<String> {
        let Place::Match(explorer) = &mut self.place else {
            return Err(Failure::new(msg!("there is no match to step through"))
                .help(msg!("start with `arena repl --seed 1`")));
        };
        let frames = if frames.is_empty() { Ok(1) } else { frames.parse() };
        explorer.step(frames.map_err(|_| Failure::new(msg!(":step takes a number of frames")))?);
        let world = explorer.world();
        let frames = grouped(world.frame().into());
        let frames = msg!(world.frame() => "{frames} frame", "{frames} frames");
        let reply = match world.outcome() {
            Some(_) => msg!("`state` shows the world after {frames}, and the match is over."),
            None => msg!("`state` shows the world after {frames}."),
        };
        Ok(format!("{reply}\n"))
    }

    /// A later entry could still define a name, so none is refused before running. Once one has
    /// turned out to be missing, the checker knows best what was meant.
    fn unknown_name(&mut self, entry: &str, error: &Error) -> Option<Diagnostic> {
        let ([frame], ErrorKind::NameError) = (&error.frames[..], error.kind) else { return None };
        let library = match self.place {
            Place::Plain(_) => &Library::SCRIPT,
            Place::Match(_) => &LIBRARY,
        };
        let analysis = Analysis::new(&format!("{entry}\n{}", self.definitions()), library);
        analysis
            .diagnostics
            .into_iter()
            .find(|diagnostic| diagnostic.span.range() == frame.span.range())
    }

    fn render(&self, mut diagnostics: Vec<Diagnostic>, entry: &str) -> String {
        if matches!(self.place, Place::Plain(_)) {
            arena_bot::explain_game_names(&mut diagnostics, |_| entry);
        }
        subpy_syntax::render(&diagnostics, FILE, entry, terminal::stderr_has_color())
    }

    /// A line for each variable so far, which shows it to tools that read only source.
    fn definitions(&mut self) -> String {
        self.session().names().map(|name| format!("{name} = {name}\n")).collect()
    }

    fn evaluate(&mut self, entry: &str) -> Result {
        let fuel = self.fuel;
        let result = self.session().run(entry, fuel);
        let mut lines = match &mut self.place {
            Place::Plain(session) => {
                session.machine().host_mut::<Console>().finish().map(|()| Vec::new())?
            }
            Place::Match(explorer) => explorer.take_prints(),
        };
        let (color, mut report) = (terminal::stderr_has_color(), String::new());
        match result {
            Ok(value) => lines.extend(value),
            Err(EntryError::Raised(error)) => {
                report = match self.unknown_name(entry, &error) {
                    Some(diagnostic) => self.render(vec![diagnostic], entry),
                    None => error.render(FILE, color),
                };
            }
            Err(EntryError::Refused(errors)) => {
                return Ok(write!(terminal::stderr(), "{}", self.render(errors, entry))?);
            }
        }
        let mut out = terminal::stdout();
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        out.flush()?;
        let used = grouped(self.session().machine().fuel_used());
        Ok(writeln!(terminal::stderr(), "{report}{FAINT}[{}]{FAINT:#}", msg!("{used} fuel"))?)
    }
}
