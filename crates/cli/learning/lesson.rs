//! The lessons, read from the files of `lessons/` that are built in.

use std::sync::LazyLock;

use arena_bot::{CALL_FUEL, Setup};
use arena_engine::Scenario;
use serde::Deserialize;
use toml::{Table, Value};

use super::goal::Goal;
use crate::failure::{Failure, Result};

/// Each folder's name, with its `lesson.toml`, starter, solution and enemy.
const FOLDERS: &[(&str, [&str; 4])] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

pub static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| FOLDERS.iter().zip(1..).map(Lesson::read).collect());

pub struct Lesson {
    pub number: usize,
    /// Such as `01_drive`, which also names the player's file.
    pub stem: &'static str,
    pub title: String,
    pub teaches: String,
    /// In Markdown, as the hints are.
    pub text: String,
    pub hints: Vec<String>,
    /// The likely cause, if a bot fails without a single shot.
    pub if_no_shot: Option<String>,
    pub goals: Vec<Goal>,
    pub positions: Vec<Position>,
    pub starter: &'static str,
    pub solution: &'static str,
    pub enemy: &'static str,
}

pub struct Position {
    pub name: String,
    pub setup: Setup,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: String,
    teaches: String,
    text: String,
    hints: Vec<String>,
    if_no_shot: Option<String>,
    goals: Vec<Goal>,
    fuel: Option<u64>,
    /// The keys of a scenario that all positions start from.
    shared: Table,
    /// Each has a `name`, and the keys in which it differs.
    positions: Vec<Table>,
}

impl Lesson {
    /// Panics at a slip in a lesson, which every test of `arena learn` would meet.
    fn read((&(stem, files), number): (&(&'static str, [&'static str; 4]), usize)) -> Self {
        let [written, starter, solution, enemy] = files;
        let Written { title, teaches, text, hints, if_no_shot, goals, fuel, shared, positions } =
            toml::from_str(written).unwrap_or_else(|error| panic!("{stem}: {error}"));
        let position = |mut own: Table| {
            let Some(Value::String(name)) = own.remove("name") else { panic!("{stem}: no name") };
            let scenario = Scenario::parse(&merged(shared.clone(), own).to_string())
                .unwrap_or_else(|error| panic!("{stem}, {name}: {}", error.message));
            Position { name, setup: Setup { scenario, fuel: fuel.unwrap_or(CALL_FUEL) } }
        };
        let positions = positions.into_iter().map(position).collect();
        Self {
            number,
            stem,
            title,
            teaches,
            text,
            hints,
            if_no_shot,
            goals,
            positions,
            starter,
            solution,
            enemy,
        }
    }

    /// The lesson that `3`, `steer`, `03_steer` or the path of its file names.
    pub fn find(word: &str) -> Result<&'static Self> {
        let plain = as_ascii(word);
        let name = crate::bots::name_of(plain.as_ref());
        let is_meant = |lesson: &&Self| {
            name.parse() == Ok(lesson.number) || name == lesson.stem || name == lesson.name()
        };
        LESSONS.iter().find(is_meant).ok_or_else(|| {
            let help = match subpy_syntax::nearest(&name, LESSONS.iter().map(Self::name)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the lessons have the numbers 1 to {}", LESSONS.len()),
            };
            Failure::new(format!("there is no lesson `{word}`")).help(help)
        })
    }

    fn name(&self) -> &'static str {
        self.stem.split_once('_').map_or(self.stem, |(_, name)| name)
    }

    /// `None` after the last.
    pub fn next(&self) -> Option<&'static Self> {
        LESSONS.get(self.number)
    }
}

/// What was typed, in lower case and without the full-width forms of a Japanese keyboard.
pub fn as_ascii(typed: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    };
    typed.trim().chars().map(narrow).collect::<String>().to_lowercase()
}

fn merged(mut base: Table, over: Table) -> Table {
    for (key, value) in over {
        let value = match (base.remove(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merged(base, over).into(),
            (_, value) => value,
        };
        base.insert(key, value);
    }
    base
}
