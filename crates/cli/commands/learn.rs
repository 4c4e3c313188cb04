use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use arena_lessons::Lesson;
use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::learning::folder::Folder;
use crate::learning::session::Session;
use crate::learning::{self, screen};
use crate::terminal;

/// Learn to write a bot, in lessons that are checked each time you save
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("job").args(["list", "check", "hint", "solution", "watch"]))]
pub struct Args {
    /// A lesson's number or name [default: where you left off]
    lesson: Option<String>,
    /// Show all the lessons, and which are done
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
    /// Only check the lesson's file, once
    #[arg(long)]
    check: bool,
    /// Show the first hint; --hint=2 shows the second
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = clap::value_parser!(u8).range(1..))]
    hint: Option<u8>,
    /// Show a solution
    #[arg(long)]
    solution: bool,
    /// Check each save and take commands, as in a terminal, even if this is none
    #[arg(long)]
    watch: bool,
    /// Where your lesson files are kept [default: arena-lessons]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn run(args: Args) -> Result {
    let folder = Folder::new(args.folder);
    let named = args.lesson.as_deref().map(learning::find).transpose()?;
    let lesson = named.unwrap_or_else(|| folder.latest());
    if args.list {
        return print(&screen::list(&folder));
    } else if args.check {
        return check(&folder, lesson);
    } else if let Some(number) = args.hint {
        return hint(&folder, lesson, number.into());
    } else if args.solution {
        return print(&screen::solution(lesson));
    }

    let Some(lesson) = named.or_else(|| folder.unfinished_from(lesson)) else {
        return print(&format!("{}\n{}", screen::list(&folder), screen::farewell()));
    };
    if named.is_none() {
        print(&screen::list(&folder))?;
    }
    if args.watch || (io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Session::run(folder, lesson);
    }
    folder.begin(lesson)?;
    let (gap, command) = (if named.is_none() { "\n" } else { "" }, folder.command(lesson));
    let then = msg!("Then run: {command} --check");
    print(&format!("{gap}{}{then}\n", screen::lesson(lesson, &folder)))
}

fn check(folder: &Folder, lesson: &'static Lesson) -> Result {
    let judged = folder.judge(lesson)?;
    print(&screen::verdict(&judged))?;
    if !judged.attempt.passed() {
        let command = folder.command(lesson);
        print(&format!("\n{}\n", msg!("For a hint: {command} --hint")))?;
        return Err(Failure::Reported);
    }
    print(&match folder.unfinished_from(lesson) {
        Some(next) => format!("{}\n", msg!("Next: {command}", command = folder.command(next))),
        None => screen::farewell(),
    })
}

fn hint(folder: &Folder, lesson: &Lesson, number: usize) -> Result {
    let number = number.min(lesson.hints.len());
    let (command, next) = (folder.command(lesson), number + 1);
    let more = match number < lesson.hints.len() {
        true => msg!("For another: {command} --hint={next}"),
        false => msg!("For a solution: {command} --solution"),
    };
    print(&format!("{}{more}\n", screen::hint(lesson, number)))
}

fn print(text: &str) -> Result {
    let mut out = terminal::stdout();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}
