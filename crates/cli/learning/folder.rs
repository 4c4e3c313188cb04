//! The player's lesson files. They are the only record of progress: a lesson is done while its
//! file passes.

use std::path::{Path, PathBuf};
use std::{env, fs};

use arena_lessons::Lesson;
use subpy_message::msg;

use super::COURSE;
use super::judged::Judged;
use crate::bots::BotFile;
use crate::failure::{Failure, Result};
use crate::{editor_files, files, terminal};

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

    /// Writes the starter and the files for editors, but none that the player has.
    pub fn begin(&self, lesson: &Lesson) -> Result {
        let file = self.file(lesson);
        fs::create_dir_all(&self.path).map_err(|error| {
            Failure::new(msg!(
                "cannot make the folder {folder}: {error}",
                folder = self.path.display()
            ))
            .help(msg!("choose another place for your lessons with --folder"))
        })?;
        // A lesson works as well without them.
        let _ = editor_files::write_missing(&self.path);
        if file.exists() { Ok(()) } else { files::create(&file, lesson.starter.as_bytes()) }
    }

    /// Whether the file is still just the starter.
    pub fn is_untouched(&self, lesson: &Lesson) -> bool {
        files::read_text(&self.file(lesson)).is_ok_and(|source| source == lesson.starter)
    }

    pub fn judge(&self, lesson: &'static Lesson) -> Result<Judged> {
        let file = self.file(lesson);
        files::read_text(&file).map_err(|failure| match file.exists() {
            true => failure,
            false => failure.help(msg!("`{command}` writes it", command = self.command(lesson))),
        })?;
        let mut bot = BotFile::read(&file)?;
        bot.name = msg!("you").to_string();
        Judged::new(lesson, bot)
    }

    pub fn progress(&self, lesson: &'static Lesson) -> Progress {
        match self.judge(lesson) {
            Ok(judged) if judged.attempt.passed() => Progress::Done,
            _ if self.file(lesson).exists() => Progress::Started,
            _ => Progress::New,
        }
    }

    /// The lesson whose file was saved last, or the first.
    pub fn latest(&self) -> &'static Lesson {
        let saved = |lesson| Some((fs::metadata(self.file(lesson)).ok()?.modified().ok()?, lesson));
        let latest = COURSE.lessons().iter().filter_map(saved).max_by_key(|&(time, _)| time);
        latest.map_or(&COURSE.lessons()[0], |(_, lesson)| lesson)
    }

    /// The first lesson from `lesson` on that is not done, going round to those that were skipped.
    pub fn unfinished_from(&self, lesson: &Lesson) -> Option<&'static Lesson> {
        COURSE.starting_at(lesson).find(|lesson| self.progress(lesson) != Progress::Done)
    }
}
