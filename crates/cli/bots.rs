//! Finding the bot that an argument names: a file, or one that is built in.

use std::path::{Path, PathBuf};

use arena_bot::{Bot, LIBRARY, LoadError, Match, Setup};
use arena_folder::Disk;
use subpy::{Diagnostic, FileId, Files, Library};
use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::{files, summary, terminal};

/// The name and source of each file in `bots/`.
pub const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bots.rs"));

/// A bot's source, and what to call it.
#[derive(Clone, Debug)]
pub struct BotFile {
    /// The file's name without `.py`.
    pub name: String,
    /// What diagnostics call the file.
    pub label: String,
    pub code: Files,
    /// Where it imports from.
    folder: Option<PathBuf>,
}

impl BotFile {
    /// A file of that name comes before a built-in bot.
    pub fn read(argument: &Path) -> Result<Self> {
        Self::read_among(argument, &LIBRARY, &[])
    }

    /// It cannot import the `entrants` of a tournament, whose paths have every link followed.
    pub fn read_among(
        argument: &Path,
        library: &'static Library,
        entrants: &[PathBuf],
    ) -> Result<Self> {
        let built_in = BUILT_IN.iter().find(|(name, _)| argument.as_os_str() == *name);
        if let Some(&(name, source)) = built_in.filter(|_| !argument.is_file()) {
            return Ok(Self::alone(name, format!("bots/{name}.py"), source));
        }
        let source = files::read_source(argument).map_err(|failure| suggest(failure, argument))?;
        let own = argument.canonicalize().ok();
        let rivals = entrants.iter().filter(|&entrant| Some(entrant) != own.as_ref());
        let disk = Disk::around(argument).map(|disk| disk.barring(rivals));
        let code =
            disk.as_ref().map_or_else(|| Files::alone(&source), |it| it.read(&source, library));
        let folder = disk.map(|disk| disk.root().to_owned());
        Ok(Self { name: name_of(argument), label: label_of(argument, &code), code, folder })
    }

    /// A bot that is in no folder, and so imports nothing.
    pub fn alone(name: &str, label: String, source: &str) -> Self {
        Self { name: name.to_owned(), label, code: Files::alone(source), folder: None }
    }

    /// The files that it imports, and the places where a new one would change it.
    pub fn places(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| Disk::at(folder).places(&self.code)).collect()
    }

    /// Whether it is one of Arena's own, or a copy of one.
    pub fn is_built_in(&self) -> bool {
        BUILT_IN.contains(&(&self.name, self.code.main()))
    }

    pub fn compile(&self) -> Result<Bot> {
        Bot::of(&self.name, &self.code).map_err(|diagnostics| self.refusal(&diagnostics))
    }

    /// Shows diagnostics of this bot, for stderr.
    pub fn render(&self, diagnostics: &[Diagnostic]) -> String {
        self.code.render(diagnostics, &self.label, terminal::stderr_has_color())
    }

    /// Shows why this bot does not compile.
    pub fn refusal(&self, diagnostics: &[Diagnostic]) -> Failure {
        Failure::Rendered(self.render(diagnostics))
    }

    /// Its file at `path`, or else its main file.
    pub fn file(&self, path: Option<&str>) -> FileId {
        self.code.ids().find(|&file| self.code.path(file) == path).unwrap_or_default()
    }

    /// Shows how this bot's top level failed, after what it had printed.
    pub fn load_failure(&self, failed: &LoadError) -> Failure {
        let prints = failed.log.iter().map(|line| summary::print_line(failed.side, line) + "\n");
        let heading = Failure::new(msg!("{bot} does not load", bot = self.label)).text();
        let error = failed.error.render(&self.label, terminal::stderr_has_color());
        let heading = if failed.error.line().is_some() { "" } else { &heading };
        Failure::Rendered(prints.collect::<String>() + heading + &error)
    }
}

/// Compiles both bots, or shows all that is wrong with either.
pub fn compile_pair(files: &[BotFile; 2]) -> Result<[Bot; 2]> {
    both(files.each_ref().map(BotFile::compile))
}

/// As [`compile_pair`], for bots that will be followed line by line.
pub fn compile_traced_pair(files: &[BotFile; 2]) -> Result<[Bot; 2]> {
    both(
        files.each_ref().map(|file| {
            Bot::traced(&file.name, &file.code).map_err(|errors| file.refusal(&errors))
        }),
    )
}

fn both(results: [Result<Bot>; 2]) -> Result<[Bot; 2]> {
    match results {
        [Ok(a), Ok(b)] => Ok([a, b]),
        results => Err(Failure::all(results.into_iter().filter_map(Result::err))),
    }
}

/// Sets a match up, or shows why a bot's top level failed.
pub fn start(files: &[BotFile; 2], bots: [&Bot; 2], setup: &Setup, seed: u64) -> Result<Match> {
    Match::new(bots, setup, seed).map_err(|errors| load_failures(files, &errors))
}

/// Shows how the top levels of these bots failed.
pub fn load_failures(files: &[BotFile; 2], errors: &[LoadError]) -> Failure {
    Failure::all(errors.iter().map(|failed| files[failed.side].load_failure(failed)))
}

/// Whether a built-in bot has this name.
pub fn is_built_in(argument: &Path) -> bool {
    BUILT_IN.iter().any(|(name, _)| argument.as_os_str() == *name)
}

/// What diagnostics call a main file. They put imported files beside it, as they are not for a link.
pub fn label_of(path: &Path, code: &Files) -> String {
    let is_elsewhere = path.is_symlink() && code.imported().next().is_some();
    let real = path.canonicalize().ok().filter(|_| is_elsewhere);
    real.as_deref().unwrap_or(path).display().to_string()
}

/// `argument`, and all else on which the bot that it names depends.
pub fn places_of(argument: &Path) -> Vec<PathBuf> {
    // Reading a pipe would empty it.
    let file = argument.is_file().then(|| BotFile::read(argument).ok()).flatten();
    file.iter().flat_map(BotFile::places).chain([argument.to_owned()]).collect()
}

/// What the bot at `path` is called in results.
pub fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn suggest(failure: Failure, argument: &Path) -> Failure {
    if argument.symlink_metadata().is_ok() {
        return failure;
    }
    let names = || BUILT_IN.iter().map(|&(name, _)| name);
    let stem = name_of(argument);
    let near = names().find(|&name| name == stem).or_else(|| subpy_syntax::nearest(&stem, names()));
    failure.help(match near {
        Some(name) => msg!("did you mean the built-in bot `{name}`?"),
        None => {
            msg!("a bot is a file, or one of: {all}", all = names().collect::<Vec<_>>().join(", "))
        }
    })
}
