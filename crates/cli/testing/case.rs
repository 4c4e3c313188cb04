//! A `.test.toml` file, whose keys are the arguments of `arena run`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use arena_bot::MAX_CALL_FUEL;
use arena_engine::Map;
use arena_engine::constants::MAX_FRAMES;
use serde::Deserialize;
use subpy_message::{Message, msg};
use subpy_syntax::Span;
use toml::Spanned;

use crate::failure::Result;
use crate::options::{self, MatchOptions};
use crate::pairing::Pairing;
use crate::{bots, files, terminal};

const KEYS: Message = msg!(
    "a test has `a = \"my_bot.py\"`, and may have `b`, `map` and `scenario` in \
    quotes too, and the whole numbers `seed`, `frames` and `fuel`"
);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    a: PathBuf,
    b: Option<PathBuf>,
    map: Option<PathBuf>,
    scenario: Option<PathBuf>,
    seed: Option<u64>,
    frames: Option<Spanned<u64>>,
    fuel: Option<Spanned<u64>>,
}

/// Paths in the file count from its own folder.
pub fn read_match_test(path: &Path) -> Result<Pairing> {
    let text = files::read_text(path)?;
    let text = text.trim_start_matches('\u{feff}');
    let refuse = |message: Message, at: Range<usize>, help: Option<Message>| {
        let span = Span::new(at.start, at.end);
        let file = path.to_string_lossy();
        options::pointing_at(&message, span, help.as_ref(), &file, text)
    };
    let case: Case = toml::from_str(text).map_err(|error| {
        refuse(Message::verbatim(error.message()), error.span().unwrap_or(0..0), Some(KEYS))
    })?;
    let within = |number: Option<Spanned<u64>>, most: u64| match number {
        Some(number) if !(1..=most).contains(number.get_ref()) => {
            let message = msg!("this must be from 1 to {most}", most = terminal::grouped(most));
            Err(refuse(message, number.span(), None))
        }
        number => Ok(number.map(Spanned::into_inner)),
    };

    let beside = |name: &Path| path.with_file_name("").join(name);
    let file_or = |built_in, name: PathBuf| {
        if built_in && !beside(&name).is_file() { name } else { beside(&name) }
    };
    let bot = |name: PathBuf| file_or(bots::is_built_in(&name), name);
    let usual = MatchOptions::default();
    let options = MatchOptions {
        seed: case.seed.unwrap_or(usual.seed),
        map: case.map.map(|name| file_or(Map::named(&name.to_string_lossy()).is_some(), name)),
        scenario: case.scenario.as_deref().map(beside),
        frames: within(case.frames, MAX_FRAMES.into())?.map(|frames| frames as u32),
        fuel: within(case.fuel, MAX_CALL_FUEL)?.unwrap_or(usual.fuel),
    };
    Ok(Pairing { a: bot(case.a), b: bot(case.b.unwrap_or("idle".into())), options })
}
