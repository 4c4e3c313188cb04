//! A series between two bots.

use std::ops::ControlFlow;

use arena_bot::{Bot, LoadError};
use arena_engine::Side;

use crate::parallel::in_order;
use crate::round::Forfeit;
use crate::stats::{Sprt, Verdict};
use crate::{Game, Schedule, Series};

/// A sequential test gives up after so many seeds in a row that add no evidence.
const MOST_REPEATS_IN_A_ROW: u64 = 100;

/// A series to play.
pub struct Duel<'a> {
    /// Results are from the first bot's side.
    pub bots: [&'a Bot; 2],
    /// The games, or with `sprt` the most games.
    pub schedule: &'a Schedule,
    /// A test that stops the series once the answer is clear.
    pub sprt: Option<Sprt>,
}

/// How a [`Duel`] went.
#[derive(Clone, Debug)]
pub enum DuelResult {
    /// It was played, and this is what its test found, if it had one.
    Played(Box<Series>, Option<Verdict>),
    /// A bot's top level failed, which ended it.
    Failed {
        /// The first seed in which that happened.
        seed: u64,
        /// The side that the first bot had.
        first_side: Side,
        /// What went wrong.
        errors: Vec<LoadError>,
    },
}

impl Duel<'_> {
    /// Plays on `jobs` threads, and shows `progress` the games of each seed.
    pub fn play(&self, jobs: usize, mut progress: impl FnMut(&[Game]) + Send) -> DuelResult {
        let Self { bots, schedule, sprt } = *self;
        let play_round = |round| {
            let games = schedule.sides(round).iter().map(|&side| schedule.play(bots, round, side));
            (schedule.seed(round), games.collect::<Result<Vec<_>, _>>())
        };
        let (mut series, mut verdict, mut repeats_in_a_row) = (Series::default(), None, 0);
        let flow = in_order(0..schedule.rounds(), jobs, play_round, |(seed, games)| {
            let repeats = series.samples().repeats;
            match games {
                Ok(games) => {
                    progress(&games);
                    series.add(seed, &games);
                }
                Err(Forfeit { first_side, errors }) => {
                    return ControlFlow::Break(Some(DuelResult::Failed {
                        seed,
                        first_side,
                        errors,
                    }));
                }
            }
            let samples = series.samples();
            repeats_in_a_row = if samples.repeats > repeats { repeats_in_a_row + 1 } else { 0 };
            verdict = sprt.map(|sprt| sprt.verdict(&samples));
            match verdict {
                None => ControlFlow::Continue(()),
                Some(Verdict::Undecided) if repeats_in_a_row < MOST_REPEATS_IN_A_ROW => {
                    ControlFlow::Continue(())
                }
                Some(_) => ControlFlow::Break(None),
            }
        });
        flow.break_value().flatten().unwrap_or(DuelResult::Played(Box::new(series), verdict))
    }
}
