//! Judging a bot on each position of a lesson.

use arena_bot::{Bot, Fault, LogLine};
use arena_debug::Banner;
use arena_engine::{Side, World};
use subpy::Diagnostic;
use subpy_message::{Message, msg};

use super::lesson::{Lesson, Position};
use super::story::Story;
use crate::bots::{self, BotFile};
use crate::failure::Result;
use crate::look::browser::{Exercise, Played};
use crate::pairing::Ready;

pub const SEED: u64 = 1;
/// How long the viewer goes on after the moment of the verdict.
const AFTERMATH_FRAMES: u32 = 30;

pub struct Attempt {
    /// The player's bot and the enemy.
    pub files: [BotFile; 2],
    pub warnings: Vec<Diagnostic>,
    /// One for each position.
    pub trials: Vec<Trial>,
}

pub struct Trial {
    pub position: &'static Position,
    /// `None` if every goal was met.
    pub miss: Option<Miss>,
    pub start: World,
    pub end: World,
    pub prints: Vec<LogLine>,
}

pub enum Miss {
    Goal(String),
    Fault(Box<Fault>),
}

impl Attempt {
    /// Fails if the bot has mistakes that keep it from playing.
    pub fn judge(lesson: &'static Lesson, file: BotFile) -> Result<Self> {
        let warnings = arena_bot::check(&file.source);
        if warnings.iter().any(Diagnostic::is_error) {
            return Err(file.refusal(&warnings));
        }
        let name = String::from("enemy");
        let files = [file, BotFile { label: name.clone(), name, source: lesson.enemy.into() }];
        let bots = bots::compile_pair(&files)?;
        let play = |position| Trial::play(lesson, position, &files, bots.each_ref());
        let trials = subpy::with_stack(|| lesson.positions.iter().map(play).collect::<Result<_>>());
        Ok(Self { trials: trials?, files, warnings })
    }

    pub fn passed(&self) -> bool {
        self.trials.iter().all(|trial| trial.miss.is_none())
    }

    /// The first trial that failed, or else the first of all.
    pub fn focus(&self) -> &Trial {
        self.trials.iter().find(|trial| trial.miss.is_some()).unwrap_or(&self.trials[0])
    }

    /// The number of the first position that failed.
    pub fn first_miss(&self) -> Option<usize> {
        self.trials.iter().position(|trial| trial.miss.is_some())
    }

    /// One position of `lesson`, for the viewer.
    pub fn film(&self, lesson: &Lesson, position: usize) -> Result<Played> {
        let (trial, files) = (&self.trials[position], self.files.clone());
        let (bots, setup) = (bots::compile_traced_pair(&files)?, trial.position.setup.clone());
        let game = bots::start(&files, bots.each_ref(), &setup, SEED)?;
        let frames = trial.end.frame() + AFTERMATH_FRAMES;
        let (heading, sentence) = match &trial.miss {
            None => (msg!("Well done!"), msg!("You have passed every position.")),
            Some(Miss::Goal(why)) => (msg!("Not yet"), Message::verbatim(why)),
            Some(Miss::Fault(fault)) => {
                (msg!("Your bot had an error"), Message::verbatim(&fault.message))
            }
        };
        let (number, title, position) = (lesson.number, &lesson.title, &trial.position.name);
        let name = match self.trials.len() {
            1 => msg!("Lesson {number}: {title}"),
            _ => msg!("Lesson {number}: {title} ({position})"),
        };
        let exercise = Exercise { name, frames, verdict: Banner { heading, sentence, side: None } };
        Ok(Played::live(Ready { files, bots, setup, game }, SEED, Some(exercise)))
    }
}

impl Trial {
    /// Plays until the verdict is certain.
    fn play(
        lesson: &Lesson,
        position: &'static Position,
        files: &[BotFile; 2],
        bots: [&Bot; 2],
    ) -> Result<Self> {
        let mut game = bots::start(files, bots, &position.setup, SEED)?;
        let mut story = Story::new(game.world());
        let goals = || lesson.goals.iter();
        let miss = loop {
            let actions = game.decide();
            if let Some(fault) = game.turn(Side::A).fault {
                break Some(Miss::Fault(Box::new(fault.clone())));
            }
            let mut events = Vec::new();
            game.advance(actions, |event| events.push(event));
            story.add(actions[Side::A], events, game.world());
            if let Some(slip) = goals().find_map(|goal| goal.slip(&story)) {
                break Some(Miss::Goal(slip));
            }
            let lack = goals().find_map(|goal| goal.lack(&story));
            let is_settled = lack.is_none() && !goals().any(|goal| goal.is_open(&story));
            if is_settled || game.world().outcome().is_some() {
                let cause = lesson.if_no_shot.as_ref().filter(|_| story.shots().next().is_none());
                let cause = cause.map(|cause| format!(" {cause}")).unwrap_or_default();
                break lack.map(|lack| Miss::Goal(lack + &cause));
            }
        };
        let prints = game.log(Side::A).to_vec();
        Ok(Self { position, miss, start: story.start, end: story.now, prints })
    }
}
