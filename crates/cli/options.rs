//! The options of every command that plays matches.

use std::fmt;
use std::path::{Path, PathBuf};

use arena_bot::{CALL_FUEL, MAX_CALL_FUEL, Setup};
use arena_engine::constants::MAX_FRAMES;
use arena_engine::{Map, NAMED_MAPS, ReadError, Scenario};
use clap::value_parser;
use subpy_message::{Message, msg};
use subpy_syntax::{LineIndex, Span};

use crate::failure::{Failure, Result};
use crate::{files, terminal};

const USUAL_SEED: u64 = 1;

#[derive(clap::Args, Clone, Debug, PartialEq)]
#[command(next_help_heading = "Match options", about = None, long_about = None)]
pub struct MatchOptions {
    /// Decides the map, the starting angles and the bots' random numbers
    #[arg(long, value_name = "N", default_value_t = USUAL_SEED)]
    pub seed: u64,
    /// A built-in map (see `arena maps`) or a map file [default: generated from the seed]
    #[arg(long, value_name = "NAME_OR_FILE")]
    pub map: Option<PathBuf>,
    /// A file that sets up the starting position
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// The most frames that a match lasts [default: 3600]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    pub frames: Option<u32>,
    /// The fuel for each call of a bot
    #[arg(long, value_name = "N", default_value_t = CALL_FUEL,
          value_parser = value_parser!(u64).range(1..=MAX_CALL_FUEL))]
    pub fuel: u64,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self { seed: USUAL_SEED, map: None, scenario: None, frames: None, fuel: CALL_FUEL }
    }
}

impl MatchOptions {
    /// Every option that may be a file.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.map.iter().chain(&self.scenario)
    }

    /// All that these options settle but the seed. They override the scenario file.
    pub fn setup(&self) -> Result<Setup> {
        let map = self.map.as_deref().map(read_map).transpose()?;
        let scenario = match &self.scenario {
            Some(path) => read_scenario(path, map)?,
            None => map.map(Scenario::from).unwrap_or_default(),
        };
        let frames = self.frames.unwrap_or(scenario.frames());
        Ok(Setup { scenario: scenario.with_frames(frames), fuel: self.fuel })
    }
}

/// The options as they would be typed.
impl fmt::Display for MatchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--seed {}", self.seed)?;
        let others = [
            ("map", self.map.as_deref().map(terminal::shell_word)),
            ("scenario", self.scenario.as_deref().map(terminal::shell_word)),
            ("frames", self.frames.map(|frames| frames.to_string())),
            ("fuel", (self.fuel != CALL_FUEL).then(|| self.fuel.to_string())),
        ];
        others.iter().try_for_each(|(name, value)| {
            value.iter().try_for_each(|value| write!(f, " --{name} {value}"))
        })
    }
}

/// The map that an argument names. A file of that name comes before a built-in map.
pub fn read_map(argument: &Path) -> Result<Map> {
    let name = argument.to_string_lossy();
    if let Some(map) = Map::named(&name).filter(|_| !argument.is_file()) {
        return Ok(map);
    }
    let text = files::read_text(argument).map_err(|failure| {
        let names = NAMED_MAPS.iter().map(|map| map.name);
        match subpy_syntax::nearest(&name, names.clone()) {
            _ if argument.exists() => failure,
            Some(near) => failure.help(msg!("did you mean the built-in map `{near}`?")),
            None => failure.help(msg!(
                "a map is a file, or one of: {all}",
                all = names.collect::<Vec<_>>().join(", ")
            )),
        }
    })?;
    Map::parse(&text).map_err(|error| refusal(&error, &name, &text))
}

/// Reads a scenario file, and sets it on `map` if that is given.
pub fn read_scenario(path: &Path, map: Option<Map>) -> Result<Scenario> {
    let text = files::read_text(path)?;
    let scenario = match map {
        Some(map) => Scenario::parse_on(&text, map),
        None => Scenario::parse(&text),
    };
    scenario.map_err(|error| refusal(&error, &path.to_string_lossy(), &text))
}

/// Shows a fault in a map or scenario with its line, as one in a bot is shown.
pub fn refusal(error: &ReadError, file: &str, text: &str) -> Failure {
    let text = text.trim_start_matches('\u{feff}');
    let line = LineIndex::new(text).span(text, error.line as u32);
    let before = text[line.start as usize..].chars().take(error.column - 1);
    let start = line.start + before.map(|c| c.len_utf8() as u32).sum::<u32>();
    let span = Span { start, end: start, ..line };
    pointing_at(&error.message, span, error.help.as_ref(), file, text)
}

/// Shows a fault with the line of `text` that it is in.
pub fn pointing_at(
    message: &Message,
    span: Span,
    help: Option<&Message>,
    file: &str,
    text: &str,
) -> Failure {
    let (message, help) = (message.to_string(), help.map(Message::to_string));
    let color = terminal::stderr_has_color();
    Failure::Rendered(subpy_syntax::render_error(
        &message,
        span,
        help.as_deref(),
        file,
        text,
        color,
    ))
}
