//! The player's lesson files. They are the only record of progress: a lesson is done while its
//! file passes.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::attempt::Attempt;
use super::lesson::{LESSONS, Lesson};
use crate::bots::BotFile;
use crate::failure::{Failure, Result};
use crate::{files, terminal};

const USUAL: &str = "arena-lessons";

pub struct Folder {
    path: PathBuf,
    was_chosen: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    New,
    Started,
    Done,
}

impl Folder {
    /// A player who has gone into the usual folder does not get another inside it.
    pub fn new(chosen: Option<PathBuf>) -> Self {
        let is_inside = env::current_dir().is_ok_and(|here| here.ends_with(USUAL));
        let usual = Path::new(if is_inside { "" } else { USUAL });
        Self { was_chosen: chosen.is_some(), path: chosen.unwrap_or_else(|| usual.into()) }
    }

    pub fn file(&self, lesson: &Lesson) -> PathBuf {
        self.path.join(format!("{}.py", lesson.stem))
    }

    /// `arena learn` for a lesson in this folder, as it would be typed.
    pub fn command(&self, lesson: &Lesson) -> String {
        let folder = self.was_chosen.then(|| terminal::shell_word(&self.path));
        let folder = folder.map(|folder| format!(" --folder {folder}")).unwrap_or_default();
        format!("arena learn {}{folder}", lesson.number)
    }

    /// Writes the starter unless the player has that file.
    pub fn begin(&self, lesson: &Lesson) -> Result {
        let file = self.file(lesson);
        if file.exists() {
            return Ok(());
        }
        fs::create_dir_all(&self.path).map_err(|error| {
            Failure::new(format!("cannot make the folder {}: {error}", self.path.display()))
                .help("choose another place for your lessons with --folder")
        })?;
        files::create(&file, lesson.starter.as_bytes())
    }

    /// Whether the file is still just the starter.
    pub fn is_untouched(&self, lesson: &Lesson) -> bool {
        files::read_text(&self.file(lesson)).is_ok_and(|source| source == lesson.starter)
    }

    pub fn attempt(&self, lesson: &'static Lesson) -> Result<Attempt> {
        let file = self.file(lesson);
        let source = files::read_text(&file).map_err(|failure| match file.exists() {
            true => failure,
            false => failure.help(format!("`{}` writes it", self.command(lesson))),
        })?;
        let label = file.display().to_string();
        Attempt::judge(lesson, BotFile { name: "you".into(), label, source })
    }

    pub fn progress(&self, lesson: &'static Lesson) -> Progress {
        match self.attempt(lesson) {
            Ok(attempt) if attempt.passed() => Progress::Done,
            _ if self.file(lesson).exists() => Progress::Started,
            _ => Progress::New,
        }
    }

    /// The lesson whose file was saved last, or the first.
    pub fn latest(&self) -> &'static Lesson {
        let saved = |lesson| Some((fs::metadata(self.file(lesson)).ok()?.modified().ok()?, lesson));
        let latest = LESSONS.iter().filter_map(saved).max_by_key(|&(time, _)| time);
        latest.map_or(&LESSONS[0], |(_, lesson)| lesson)
    }

    /// The first lesson from `lesson` on that is not done, going round to those that were skipped.
    pub fn unfinished_from(&self, lesson: &Lesson) -> Option<&'static Lesson> {
        let (before, after) = LESSONS.split_at(lesson.number - 1);
        after.iter().chain(before).find(|lesson| self.progress(lesson) != Progress::Done)
    }
}
