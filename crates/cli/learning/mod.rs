//! The lessons of `arena learn`: what they are, how a bot is judged on one, and what is shown.

pub mod attempt;
pub mod folder;
mod goal;
pub mod lesson;
mod pages;
pub mod screen;
pub mod session;
mod story;
