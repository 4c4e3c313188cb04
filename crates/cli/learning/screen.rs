//! What `arena learn` shows.

use arena_bot::LogLine;
use arena_engine::{Side, World};

use super::attempt::{Attempt, Miss, SEED, Trial};
use super::folder::{Folder, Progress};
use super::lesson::{LESSONS, Lesson};
use crate::table::Table;
use crate::terminal::{self, BAD, FAINT, GOOD, STRONG, WARNING, count, printable};
use crate::{markdown, misnamed, summary};

/// So many printed lines are shown from the start, and as many from the end.
const PRINTS_AT_EACH_END: usize = 4;

pub fn list(folder: &Folder) -> String {
    let mut table = Table::new(4, ["", "Lesson", "Teaches", ""]);
    let mut done = 0;
    for lesson in &*LESSONS {
        let progress = folder.progress(lesson);
        done += usize::from(progress == Progress::Done);
        let mark = match progress {
            Progress::New => String::new(),
            Progress::Started => format!("{WARNING}started{WARNING:#}"),
            Progress::Done => format!("{GOOD}done{GOOD:#}"),
        };
        table.row([&format!("{:>2}", lesson.number), &lesson.title, &lesson.teaches, &mark]);
    }
    format!("{table}\n{done} of {} done.\n", LESSONS.len())
}

pub fn lesson(lesson: &Lesson, folder: &Folder) -> String {
    let Lesson { number, title, teaches, positions, .. } = lesson;
    let scenario = &positions[0].setup.scenario;
    let goals: Vec<_> = lesson.goals.iter().map(|goal| goal.wording()).collect();
    let goal = format!(
        "{STRONG}Goal:{STRONG:#} {}. You have {} seconds, in each of {} positions. Here is the \
         first:",
        goals.join(", and "),
        f64::from(scenario.frames()) / 60.0,
        positions.len()
    );
    format!(
        "{STRONG}Lesson {number} of {}: {title}{STRONG:#} ({teaches})\n\n{}\n{}\n{}\n\
         Open {STRONG}{}{STRONG:#} in a text editor, change it and save it.\n",
        LESSONS.len(),
        markdown::render(&lesson.text),
        markdown::wrap(&goal, "", ""),
        textwrap::indent(&picture(&scenario.world(SEED)), "    "),
        printable(&folder.file(lesson).to_string_lossy()),
    )
}

/// `number` counts from 1.
pub fn hint(lesson: &Lesson, number: usize) -> String {
    let (hint, all) = (&lesson.hints[number - 1], lesson.hints.len());
    markdown::wrap(&format!("{STRONG}Hint {number} of {all}:{STRONG:#} {hint}"), "", "  ")
}

pub fn solution(lesson: &Lesson) -> String {
    markdown::render(&format!("Here is one way to do it:\n```python\n{}```", lesson.solution))
}

pub fn farewell() -> String {
    format!(
        "{GOOD}You have done all {} lessons!{GOOD:#} Now put them together in a bot of your \
         own:\n\n\
         \x20   arena new mybot\n    arena view mybot.py hunter --watch\n",
        LESSONS.len()
    )
}

pub fn verdict(lesson: &Lesson, attempt: &Attempt) -> String {
    let (file, color) = (&attempt.files[Side::A], terminal::stderr_has_color());
    let mut parts = Vec::new();
    if !attempt.warnings.is_empty() {
        parts.push(subpy_syntax::render(&attempt.warnings, &file.label, &file.source, color));
    }
    let mark = |trial: &Trial| {
        let (style, word) = if trial.miss.is_none() { (GOOD, "passed") } else { (BAD, "not yet") };
        format!("  {style}{word:7}{style:#}  {}\n", trial.position.name)
    };
    parts.push(attempt.trials.iter().map(mark).collect());
    let Trial { position, miss, start, end, prints } = attempt.focus();
    let name = &position.name;
    if !prints.is_empty() {
        parts.push(format!("In \"{name}\", your bot printed:\n{}", excerpt(prints)));
    }
    parts.push(match miss {
        Some(Miss::Goal(why)) => {
            let why = format!("{STRONG}In \"{name}\":{STRONG:#} {why}");
            format!("{}\n{}", before_and_after(start, end), markdown::wrap(&why, "", ""))
        }
        Some(Miss::Fault(fault)) => format!(
            "{STRONG}In \"{name}\":{STRONG:#} your bot had an error in frame {}.\n{}",
            fault.first_frame,
            fault.render(&file.label, &file.source, color)
        ),
        None => format!("{GOOD}Well done!{GOOD:#} You have passed lesson {}.", lesson.number),
    });
    parts.extend(misnamed::newer_copy(file.label.as_ref()).map(terminal::note_line));
    parts.iter().map(|part| format!("{}\n", part.trim_end())).collect::<Vec<_>>().join("\n")
}

/// A bot may print in every frame, so repeats and the middle are left out.
fn excerpt(prints: &[LogLine]) -> String {
    let runs = prints.chunk_by(|a, b| a.text == b.text).map(|run| {
        let times = (run.len() > 1).then(|| format!(" {FAINT}({} times){FAINT:#}", run.len()));
        format!("  {}{}\n", summary::print_line(Side::A, &run[0]), times.unwrap_or_default())
    });
    let mut lines: Vec<_> = runs.collect();
    let middle = PRINTS_AT_EACH_END..lines.len().saturating_sub(PRINTS_AT_EACH_END);
    if middle.len() > 1 {
        let more = count(middle.len() as u64, "more line");
        lines.splice(middle, [format!("  {FAINT}... {more}{FAINT:#}\n")]);
    }
    lines.concat()
}

fn picture(world: &World) -> String {
    summary::field_picture(world, 0..world.field().width(), 0..world.field().height())
}

fn before_and_after(start: &World, end: &World) -> String {
    let later = format!("after {}", count(end.frame(), "frame"));
    let mut table = Table::new(3, ["", "at the start", &later]);
    for (before, after) in picture(start).lines().zip(picture(end).lines()) {
        table.row(["", &format!("{before}  "), after]);
    }
    table.to_string()
}
