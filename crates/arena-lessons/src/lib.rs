//! Lessons for Arena: their goals, and the judging of a bot on them.
//!
//! A [`Course`] is read from plain texts, wherever they come from. An [`Attempt`] plays a bot in
//! each position of a [`Lesson`]. What went wrong is a [`Shortfall`], which is data until it is
//! asked for its [`explanation`](Shortfall::explanation).
//!
//! ```
//! use arena_lessons::{Attempt, Course, Miss, Shortfall};
//!
//! let lesson = "
//!     title = 'Fire'
//!     teaches = 'dicts'
//!     text = 'Shoot the other tank.'
//!     hints = ['Return `fire`.']
//!     goals = ['destroy']
//!     shared = { map = 'open', frames = 200, b = { hp = 1 } }
//!     positions = [{ name = 'ahead', a = { angle = 0 } }]";
//! let course = Course::read([
//!     ("fire/lesson.toml", lesson),
//!     ("fire/starter.py", "def update(state):\n    return {}"),
//!     ("fire/solution.py", "def update(state):\n    return {'fire': True}"),
//! ])
//! .unwrap();
//! let lesson = course.find("1").unwrap();
//! assert!(Attempt::judge(lesson, &subpy::Files::alone(&lesson.solution)).unwrap().passed());
//!
//! let attempt = Attempt::judge(lesson, &subpy::Files::alone(&lesson.starter)).unwrap();
//! let Some(Miss::Goal { shortfall, .. }) = &attempt.focus().miss else { panic!() };
//! assert_eq!(*shortfall, Shortfall::NeverFired);
//! assert!(shortfall.explanation().to_string().starts_with("Your tank never fired"));
//! ```

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
#![warn(missing_docs)]

mod attempt;
mod course;
mod goal;
mod history;
mod lesson;
mod shortfall;
mod wording;

pub use attempt::{Attempt, Miss, Refusal, SEED, Trial};
pub use course::{Course, UnknownLesson, as_ascii};
pub use goal::Goal;
pub use lesson::{Lesson, LessonError, Position};
pub use shortfall::{Aim, Exposure, Fate, Hindrance, Motion, Parking, Point, Shortfall};
