//! One lesson, read from the texts of its folder.

use std::collections::BTreeMap;

use arena_bot::{Bot, CALL_FUEL, MAX_CALL_FUEL, Setup};
use arena_engine::Scenario;
use serde::Deserialize;
use subpy_message::{Message, msg};
use subpy_syntax::LineIndex;
use toml::{Table, Value};

use crate::Goal;

/// The file that makes a folder a lesson.
pub(crate) const LESSON_FILE: &str = "lesson.toml";
const IDLE_ENEMY: &str = "def update(state):\n    return None\n";

/// A task for the player, with its text. It has at least one hint, goal and position.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Its place in its course, from 1.
    pub number: usize,
    /// The name of its folder, such as `01_drive`, which also names the player's file.
    pub stem: String,
    /// What it is called.
    pub title: String,
    /// What it brings in, in a few words.
    pub teaches: String,
    /// In Markdown.
    pub text: String,
    /// In Markdown, from the faintest to the plainest.
    pub hints: Vec<String>,
    /// The likely cause, if a bot fails without a single shot.
    pub if_no_shot: Option<String>,
    /// All must be met in each position.
    pub goals: Vec<Goal>,
    /// Where the bot is tried.
    pub positions: Vec<Position>,
    /// The source that the player starts from.
    pub starter: String,
    /// A source that passes.
    pub solution: String,
    /// The source of the other tank.
    pub enemy: String,
}

/// One match of a lesson.
#[derive(Clone, Debug)]
pub struct Position {
    /// What a verdict calls it.
    pub name: String,
    /// Its conditions.
    pub setup: Setup,
}

/// A slip in the files of a course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonError {
    /// As it was given, such as `01_drive/lesson.toml`.
    pub file: String,
    /// From 1, if it is known.
    pub line: Option<u32>,
    /// The cause.
    pub message: Message,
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
    /// `files` are those of its folder, by name.
    pub(crate) fn read(
        number: usize,
        stem: &str,
        files: &BTreeMap<&str, &str>,
    ) -> Result<Self, LessonError> {
        let slip =
            |file, line, message| LessonError { file: format!("{stem}/{file}"), line, message };
        let required = |file| {
            let text = files.get(file).map(|text| text.trim_start_matches('\u{feff}'));
            text.ok_or_else(|| slip(file, None, msg!("each lesson needs this file")))
        };
        let line_of = |text: &str, offset: u32| LineIndex::new(text).line(offset);

        let toml = required(LESSON_FILE)?;
        let written: Written = toml::from_str(toml).map_err(|error| {
            let line = error.span().map(|span| line_of(toml, span.start as u32));
            slip(LESSON_FILE, line, Message::verbatim(error.message()))
        })?;
        let positions = written.positions().map_err(|message| slip(LESSON_FILE, None, message))?;
        let enemy = files.get("enemy.py").copied().unwrap_or(IDLE_ENEMY);
        let errors = Bot::compile("enemy", enemy).err().unwrap_or_default();
        if let Some(error) = errors.into_iter().find(|found| found.is_error()) {
            let line = Some(line_of(enemy, error.span.start));
            return Err(slip("enemy.py", line, msg!("{wrong}", wrong = error.message)));
        }
        let Written { title, teaches, text, hints, if_no_shot, goals, .. } = written;
        Ok(Self {
            number,
            stem: stem.to_owned(),
            title,
            teaches,
            text,
            hints,
            if_no_shot,
            goals,
            positions,
            starter: required("starter.py")?.to_owned(),
            solution: required("solution.py")?.to_owned(),
            enemy: enemy.to_owned(),
        })
    }

    /// Its stem without the number, such as `drive`.
    pub fn name(&self) -> &str {
        self.stem.split_once('_').map_or(&self.stem, |(_, name)| name)
    }
}

impl Written {
    /// Checks all that the types leave open.
    fn positions(&self) -> Result<Vec<Position>, Message> {
        let lists = [
            ("hints", self.hints.len()),
            ("goals", self.goals.len()),
            ("positions", self.positions.len()),
        ];
        if let Some((key, _)) = lists.into_iter().find(|&(_, length)| length == 0) {
            return Err(msg!("`{key}` must not be empty"));
        }
        let fuel = self.fuel.unwrap_or(CALL_FUEL);
        if !(1..=MAX_CALL_FUEL).contains(&fuel) {
            return Err(msg!("`fuel` must be from 1 to {MAX_CALL_FUEL}"));
        }
        let position = |(mut own, number): (Table, u32)| {
            let Some(Value::String(name)) = own.remove("name") else {
                return Err(msg!("position {number} needs a `name` in quotes"));
            };
            match Scenario::parse(&merged(self.shared.clone(), own).to_string()) {
                Ok(scenario) => Ok(Position { name, setup: Setup { scenario, fuel } }),
                Err(error) => {
                    Err(msg!("in the position \"{name}\": {wrong}", wrong = error.message))
                }
            }
        };
        self.positions.iter().cloned().zip(1..).map(position).collect()
    }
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
