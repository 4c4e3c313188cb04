//! A set of lessons in their order.

use std::collections::BTreeMap;

use subpy_message::{Message, msg};

use crate::lesson::LESSON_FILE;
use crate::{Lesson, LessonError};

/// One or more lessons, in the order of their folders' names.
#[derive(Clone, Debug)]
pub struct Course {
    lessons: Vec<Lesson>,
}

/// A word that names no lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLesson {
    /// That it does not.
    pub message: Message,
    /// What may have been meant.
    pub help: Message,
}

impl Course {
    /// Takes each file's path, as `FOLDER/NAME`, and its text, in any order. A folder with a
    /// `lesson.toml` is a lesson, and other files are passed over.
    pub fn read<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, LessonError> {
        let mut folders = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (path, text) in files {
            if let Some((folder, name)) = path.split_once('/') {
                folders.entry(folder).or_default().insert(name, text);
            }
        }
        folders.retain(|_, files| files.contains_key(LESSON_FILE));
        if folders.is_empty() {
            let message = msg!("no folder has this file, so there are no lessons");
            return Err(LessonError { file: LESSON_FILE.to_owned(), line: None, message });
        }
        let lessons =
            folders.iter().zip(1..).map(|((stem, files), n)| Lesson::read(n, stem, files));
        Ok(Self { lessons: lessons.collect::<Result<_, _>>()? })
    }

    /// All of them.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// The lesson that `3`, `steer`, `03_steer` or the path of its file names.
    pub fn find(&self, word: &str) -> Result<&Lesson, UnknownLesson> {
        let plain = as_ascii(word);
        let file = plain.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default();
        let name = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let is_meant = |lesson: &&Lesson| {
            name.parse() == Ok(lesson.number)
                || [&lesson.stem, lesson.name()].map(as_ascii).iter().any(|own| own == name)
        };
        self.lessons.iter().find(is_meant).ok_or_else(|| {
            let help = match subpy_syntax::nearest(name, self.lessons.iter().map(Lesson::name)) {
                Some(near) => msg!("did you mean `{near}`?"),
                None => msg!("the lessons have the numbers 1 to {last}", last = self.lessons.len()),
            };
            UnknownLesson { message: msg!("there is no lesson `{word}`"), help }
        })
    }

    /// The lesson after this one; after the last, the first.
    pub fn after(&self, lesson: &Lesson) -> &Lesson {
        &self.lessons[lesson.number % self.lessons.len()]
    }

    /// Every lesson from this one on, and then those before it.
    pub fn starting_at<'a>(
        &'a self,
        lesson: &Lesson,
    ) -> impl Iterator<Item = &'a Lesson> + use<'a> {
        self.lessons.iter().cycle().skip(lesson.number - 1).take(self.lessons.len())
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
