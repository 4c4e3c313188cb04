//! Judging a bot on each position of a lesson.

use std::ops::ControlFlow;

use arena_bot::{Bot, Fault, LoadError, LogLine, Match, PlayedFrame};
use arena_engine::{Side, World};
use subpy::{Diagnostic, Files};

use crate::history::History;
use crate::{Goal, Lesson, Position, Shortfall};

/// The seed of every position.
pub const SEED: u64 = 1;

/// How a bot did in a lesson. It plays as A.
#[derive(Debug)]
pub struct Attempt<'a> {
    /// The lesson.
    pub lesson: &'a Lesson,
    /// What `check` says of the bot.
    pub warnings: Vec<Diagnostic>,
    /// One for each position.
    pub trials: Vec<Trial<'a>>,
}

/// How a bot did in one position.
#[derive(Debug)]
pub struct Trial<'a> {
    /// The position.
    pub position: &'a Position,
    /// `None` if every goal was met.
    pub miss: Option<Miss>,
    /// The world before the first frame.
    pub start: World,
    /// The world when the verdict was certain.
    pub end: World,
    /// What the bot had printed by then.
    pub prints: Vec<LogLine>,
}

/// Why a bot did not pass a position.
#[derive(Debug)]
pub enum Miss {
    /// It did not meet a goal. [`Lesson::explanation`] has the words.
    Goal {
        /// What happened.
        shortfall: Shortfall,
        /// Whether the match went to its end without a shot of the bot's.
        ended_unfired: bool,
    },
    /// It had an error.
    Fault(Box<Fault>),
}

/// Why a bot could not be tried at all.
#[derive(Debug)]
pub enum Refusal {
    /// This side's source has errors, which are among these diagnostics.
    Mistakes(Side, Vec<Diagnostic>),
    /// A top level failed.
    TopLevel(Vec<LoadError>),
}

impl<'a> Attempt<'a> {
    /// Plays the bot that has these files in each position.
    pub fn judge(lesson: &'a Lesson, files: &Files) -> Result<Self, Refusal> {
        let warnings = arena_bot::check_files(files);
        if warnings.iter().any(Diagnostic::is_error) {
            return Err(Refusal::Mistakes(Side::A, warnings));
        }
        let compile = |side: Side, files| {
            Bot::of(side.key(), files).map_err(|errors| Refusal::Mistakes(side, errors))
        };
        let enemy = Files::alone(&lesson.enemy);
        let bots = [compile(Side::A, files)?, compile(Side::B, &enemy)?];
        let play = |position| Trial::play(&lesson.goals, position, bots.each_ref());
        let trials =
            subpy::with_stack(|| lesson.positions.iter().map(play).collect::<Result<_, _>>());
        Ok(Self { lesson, warnings, trials: trials? })
    }

    /// Whether it passed every position.
    pub fn passed(&self) -> bool {
        self.first_miss().is_none()
    }

    /// The index of the first trial that failed.
    pub fn first_miss(&self) -> Option<usize> {
        self.trials.iter().position(|trial| trial.miss.is_some())
    }

    /// The first trial that failed, or else the first of all.
    pub fn focus(&self) -> &Trial<'a> {
        &self.trials[self.first_miss().unwrap_or(0)]
    }
}

impl<'a> Trial<'a> {
    fn play(goals: &[Goal], position: &'a Position, bots: [&Bot; 2]) -> Result<Self, Refusal> {
        let mut game = Match::new(bots, &position.setup, SEED).map_err(Refusal::TopLevel)?;
        let mut history = History::new(game.world());
        let miss = game.play_with(|frame| judge_frame(goals, &mut history, frame)).break_value();
        let prints = game.log(Side::A).to_vec();
        Ok(Self { position, miss: miss.flatten(), start: history.start, end: history.now, prints })
    }
}

/// Breaks once the verdict is certain, which it is in the last frame at the latest.
fn judge_frame(
    goals: &[Goal],
    history: &mut History,
    frame: &PlayedFrame,
) -> ControlFlow<Option<Miss>> {
    if let Some(fault) = frame.turns.and_then(|turns| turns[Side::A].fault) {
        return ControlFlow::Break(Some(Miss::Fault(Box::new(fault.clone()))));
    }
    history.add(frame);
    if let Some(shortfall) = goals.iter().find_map(|goal| goal.slip(history)) {
        return ControlFlow::Break(Some(Miss::Goal { shortfall, ended_unfired: false }));
    }
    let lack = goals.iter().find_map(|goal| goal.lack(history));
    let is_settled = lack.is_none() && !goals.iter().any(|goal| goal.is_open(history));
    if !is_settled && frame.after.outcome().is_none() {
        return ControlFlow::Continue(());
    }
    let ended_unfired = history.shots().next().is_none();
    ControlFlow::Break(lack.map(|shortfall| Miss::Goal { shortfall, ended_unfired }))
}
