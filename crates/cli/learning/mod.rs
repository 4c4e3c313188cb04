//! `arena learn` in a terminal: the player's files, and what is shown. `arena-lessons` judges.

pub mod folder;
pub mod judged;
mod pages;
pub mod screen;
pub mod session;

use std::sync::LazyLock;

use arena_lessons::{Course, Lesson, UnknownLesson};

use crate::failure::{Failure, Result};

/// The path and text of each file in `lessons/`.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

pub static COURSE: LazyLock<Course> =
    LazyLock::new(|| Course::read(FILES.iter().copied()).expect("the built-in lessons are tested"));

/// The lesson that the player means by `word`.
pub fn find(word: &str) -> Result<&'static Lesson> {
    COURSE.find(word).map_err(|UnknownLesson { message, help }| Failure::new(message).help(help))
}
