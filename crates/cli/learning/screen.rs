//! What `arena learn` shows.

use arena_bot::LogLine;
use arena_engine::{Side, World};
use arena_lessons::{Attempt, Lesson, Miss, SEED, Trial};
use subpy_message::{Message, msg};

use super::COURSE;
use super::folder::{Folder, Progress};
use super::judged::Judged;
use crate::table::Table;
use crate::terminal::{self, BAD, FAINT, GOOD, STRONG, WARNING, grouped, printable};
use crate::{counts, markdown, misnamed, summary};

/// So many printed lines are shown from the start, and as many from the end.
const PRINTS_AT_EACH_END: usize = 4;

pub fn list(folder: &Folder) -> String {
    let mut table = Table::new(4, [Message::default(), msg!("Lesson"), msg!("Teaches")]);
    let mut done = 0;
    for lesson in COURSE.lessons() {
        let progress = folder.progress(lesson);
        done += usize::from(progress == Progress::Done);
        let mark = match progress {
            Progress::New => String::new(),
            Progress::Started => format!("{WARNING}{}{WARNING:#}", msg!("started")),
            Progress::Done => format!("{GOOD}{}{GOOD:#}", msg!("done")),
        };
        table.row([&format!("{:>2}", lesson.number), &lesson.title, &lesson.teaches, &mark]);
    }
    format!("{table}\n{}\n", msg!("{done} of {all} done.", all = COURSE.lessons().len()))
}

pub fn lesson(lesson: &Lesson, folder: &Folder) -> String {
    let Lesson { number, title, teaches, positions, .. } = lesson;
    let scenario = &positions[0].setup.scenario;
    let seconds = f64::from(scenario.frames()) / f64::from(arena_bot::FRAMES_A_SECOND);
    let heading = msg!(
        "{STRONG}Lesson {number} of {all}: {title}{STRONG:#} ({teaches})",
        all = COURSE.lessons().len()
    );
    let goal = msg!(
        "{STRONG}Goal:{STRONG:#} {order}. You have {seconds} seconds, in each of {positions} \
         positions. Here is the first:",
        order = lesson.order(),
        positions = positions.len()
    );
    let task = msg!(
        "Open {STRONG}{file}{STRONG:#} in a text editor, change it and save it.",
        file = printable(&folder.file(lesson).to_string_lossy())
    );
    let picture = textwrap::indent(&picture(&scenario.world(SEED)), "    ");
    let (text, goal) = (markdown::render(&lesson.text), markdown::wrap(&goal.to_string(), "", ""));
    format!("{heading}\n\n{text}\n{goal}\n{picture}\n{task}\n")
}

/// `number` counts from 1.
pub fn hint(lesson: &Lesson, number: usize) -> String {
    let (hint, all) = (&lesson.hints[number - 1], lesson.hints.len());
    markdown::wrap(&msg!("{STRONG}Hint {number} of {all}:{STRONG:#} {hint}").to_string(), "", "  ")
}

pub fn solution(lesson: &Lesson) -> String {
    let lead = msg!("Here is one way to do it:");
    markdown::render(&format!("{lead}\n```python\n{}```", lesson.solution))
}

pub fn farewell() -> String {
    let praise = msg!(
        "{GOOD}You have done all {all} lessons!{GOOD:#} Now put them together in a bot of your own:",
        all = COURSE.lessons().len()
    );
    format!("{praise}\n\n    arena new mybot\n    arena view mybot.py hunter --watch\n")
}

pub fn verdict(Judged { files, attempt }: &Judged) -> String {
    let (file, color) = (&files[Side::A], terminal::stderr_has_color());
    let Attempt { lesson, warnings, trials } = attempt;
    let mut parts = Vec::new();
    if !warnings.is_empty() {
        parts.push(file.render(warnings));
    }
    let mark = |trial: &Trial| {
        let (style, word) =
            if trial.miss.is_none() { (GOOD, msg!("passed")) } else { (BAD, msg!("not yet")) };
        format!("  {style}{word:7}{style:#}  {}\n", trial.position.name)
    };
    parts.push(trials.iter().map(mark).collect());
    let Trial { position, miss, start, end, prints } = attempt.focus();
    let name = &position.name;
    if !prints.is_empty() {
        parts.push(format!("{}\n{}", msg!("In \"{name}\", your bot printed:"), excerpt(prints)));
    }
    parts.push(match miss {
        Some(Miss::Goal { shortfall, ended_unfired }) => {
            let why = lesson.explanation(shortfall, *ended_unfired);
            let why = msg!("{STRONG}In \"{name}\":{STRONG:#} {why}").to_string();
            format!("{}\n{}", before_and_after(start, end), markdown::wrap(&why, "", ""))
        }
        Some(Miss::Fault(fault)) => {
            let frame = fault.first_frame;
            let when =
                msg!("{STRONG}In \"{name}\":{STRONG:#} your bot had an error in frame {frame}.");
            format!("{when}\n{}", fault.render(&file.label, &file.code, color))
        }
        None => {
            let number = lesson.number;
            msg!("{GOOD}Well done!{GOOD:#} You have passed lesson {number}.").to_string()
        }
    });
    parts.extend(misnamed::newer_copy(file.label.as_ref()).map(terminal::note_line));
    parts.iter().map(|part| format!("{}\n", part.trim_end())).collect::<Vec<_>>().join("\n")
}

/// A bot may print in every frame, so repeats and the middle are left out.
fn excerpt(prints: &[LogLine]) -> String {
    let runs = prints.chunk_by(|a, b| a.text == b.text).map(|run| {
        let times = (run.len() > 1)
            .then(|| format!(" {FAINT}{}{FAINT:#}", msg!("({times} times)", times = run.len())));
        format!("  {}{}\n", summary::print_line(Side::A, &run[0]), times.unwrap_or_default())
    });
    let mut lines: Vec<_> = runs.collect();
    let middle = PRINTS_AT_EACH_END..lines.len().saturating_sub(PRINTS_AT_EACH_END);
    if middle.len() > 1 {
        let more = msg!("{lines} more lines", lines = grouped(middle.len() as u64));
        lines.splice(middle, [format!("  {FAINT}... {more}{FAINT:#}\n")]);
    }
    lines.concat()
}

fn picture(world: &World) -> String {
    summary::field_picture(world, 0..world.field().width(), 0..world.field().height())
}

fn before_and_after(start: &World, end: &World) -> String {
    let later = msg!("after {frames}", frames = counts::frames(end.frame().into()));
    let mut table = Table::new(3, [Message::default(), msg!("at the start"), later]);
    for (before, after) in picture(start).lines().zip(picture(end).lines()) {
        table.row(["", &format!("{before}  "), after]);
    }
    table.to_string()
}
