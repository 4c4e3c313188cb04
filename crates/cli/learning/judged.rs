//! A player's file with the attempt that it made, and that attempt for the viewer.

use arena_debug::Banner;
use arena_lessons::{Attempt, Lesson, Miss, Refusal, SEED};
use subpy_message::msg;

use crate::bots::{self, BotFile};
use crate::failure::Result;
use crate::pairing::Ready;
use crate::viewing::browser::{Exercise, Played};

/// How long the viewer goes on after the moment of the verdict.
const AFTERMATH_FRAMES: u32 = 30;

pub struct Judged {
    /// The player's bot and the enemy.
    pub files: [BotFile; 2],
    pub attempt: Attempt<'static>,
}

impl Judged {
    /// Fails if the bot has mistakes that keep it from playing.
    pub fn new(lesson: &'static Lesson, file: BotFile) -> Result<Self> {
        let name = msg!("enemy").to_string();
        let files = [file, BotFile::alone(&name, name.clone(), &lesson.enemy)];
        match Attempt::judge(lesson, &files[0].code) {
            Ok(attempt) => Ok(Self { files, attempt }),
            Err(Refusal::Mistakes(side, diagnostics)) => Err(files[side].refusal(&diagnostics)),
            Err(Refusal::TopLevel(errors)) => Err(bots::load_failures(&files, &errors)),
        }
    }

    /// One of its positions, for the viewer.
    pub fn film(&self, position: usize) -> Result<Played> {
        let Attempt { lesson, trials, .. } = &self.attempt;
        let (trial, files) = (&trials[position], self.files.clone());
        let (bots, setup) = (bots::compile_traced_pair(&files)?, trial.position.setup.clone());
        let game = bots::start(&files, bots.each_ref(), &setup, SEED)?;
        let frames = trial.end.frame() + AFTERMATH_FRAMES;
        let (heading, sentence) = match &trial.miss {
            None => (msg!("Well done!"), msg!("You have passed every position.")),
            Some(Miss::Goal { shortfall, ended_unfired }) => {
                (msg!("Not yet"), lesson.explanation(shortfall, *ended_unfired))
            }
            Some(Miss::Fault(fault)) => (msg!("Your bot had an error"), fault.message.clone()),
        };
        let (number, title, position) = (lesson.number, &lesson.title, &trial.position.name);
        let name = match trials.len() {
            1 => msg!("Lesson {number}: {title}"),
            _ => msg!("Lesson {number}: {title} ({position})"),
        };
        let exercise = Exercise { name, frames, verdict: Banner { heading, sentence, side: None } };
        Ok(Played::live(Ready { files, bots, setup, game }, SEED, Some(exercise)))
    }
}
