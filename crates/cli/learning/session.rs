//! Working through lessons in a terminal: each save is checked, and typed letters ask for help.
//!
//! Commands end with Enter, so no mode of the terminal is changed.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{mem, path, thread};

use arena_lessons::{Lesson, as_ascii};
use arena_viewer::Server;
use subpy_message::{Message, msg};

use super::folder::Folder;
use super::pages::Pages;
use super::{COURSE, find, screen};
use crate::failure::Result;
use crate::terminal::{self, FAINT, STRONG, printable};
use crate::viewing::browser;
use crate::watcher::{PAUSE, Watcher};

/// What to type, of which the first letter will do, and what the menu calls that.
const COMMANDS: [(&str, Message); 7] = [
    ("hint", msg!("hint")),
    ("view", msg!("view")),
    ("solution", msg!("solution")),
    ("text", msg!("text")),
    ("list", msg!("list")),
    ("next", msg!("next")),
    ("quit", msg!("quit")),
];
/// The rows that [`Session::prompt`] takes.
const PROMPT_ROWS: usize = 4;

pub struct Session {
    folder: Folder,
    lesson: &'static Lesson,
    hints_given: usize,
    passed: bool,
    viewer: Option<Server>,
    /// The rest of what was too tall for the terminal.
    unread: Pages,
    /// The position in the viewer: the one that failed last, so that its mending can be seen.
    watched: usize,
}

enum Then {
    Stay,
    Open(&'static Lesson),
    Quit,
}

impl Session {
    pub fn run(folder: Folder, lesson: &'static Lesson) -> Result {
        let lines = typed_lines();
        let mut session = Self {
            folder,
            lesson,
            hints_given: 0,
            passed: false,
            viewer: None,
            watched: 0,
            unread: Pages::default(),
        };
        while let Then::Open(lesson) = session.work(&lines)? {
            session = Self { lesson, hints_given: 0, passed: false, watched: 0, ..session };
        }
        Ok(())
    }

    /// Stays with one lesson until the player leaves it.
    fn work(&mut self, lines: &Receiver<String>) -> Result<Then> {
        self.folder.begin(self.lesson)?;
        let file = self.folder.file(self.lesson);
        // A save to the name that Notepad suggests gets a note that it is the wrong one.
        let mut watcher = Watcher::new(|| {
            [crate::bots::places_of(&file), vec![file.with_added_extension("txt")]].concat()
        });
        let mut text = self.text();
        // A verdict on the starter would tell nothing.
        if self.folder.is_untouched(self.lesson) {
            self.update_viewer()
        } else {
            text += &format!("\n\n{}", self.verdict());
        }
        self.show_in_pages(&text)?;
        self.prompt()?;
        loop {
            match lines.recv_timeout(PAUSE) {
                Ok(line) => match self.obey(&as_ascii(&line))? {
                    Then::Stay => {}
                    leaving => return Ok(leaving),
                },
                Err(RecvTimeoutError::Timeout) if watcher.has_changed() => {
                    self.unread = Pages::default();
                    say("")?;
                    self.check()?;
                }
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return say("").map(|()| Then::Quit),
            }
            self.prompt()?;
        }
    }

    fn obey(&mut self, typed: &str) -> Result<Then> {
        let (lesson, mut unread) = (self.lesson, mem::take(&mut self.unread));
        if let Some(page) = unread.next().filter(|_| typed.is_empty()) {
            self.unread = unread;
            return say(page).map(|()| Then::Stay);
        }
        match COMMANDS.map(|(word, _)| word).into_iter().find(|word| word.starts_with(typed)) {
            _ if typed.is_empty() && self.passed => {
                let next = self.folder.unfinished_from(lesson);
                return next.map_or_else(
                    || say(screen::farewell()).map(|()| Then::Quit),
                    |next| Ok(Then::Open(next)),
                );
            }
            _ if typed.is_empty() => {
                self.folder.begin(lesson)?;
                self.check()?;
            }
            Some("hint") if self.hints_given == lesson.hints.len() => {
                say((1..=self.hints_given).map(|n| screen::hint(lesson, n)).collect::<String>())?;
                say(msg!("Those are all the hints. Type s to see a solution."))?;
            }
            Some("hint") => {
                self.hints_given += 1;
                say(screen::hint(lesson, self.hints_given))?;
            }
            Some("view") => self.open_viewer()?,
            Some("solution") => say(screen::solution(lesson))?,
            Some("text") => self.show_in_pages(&self.text())?,
            Some("list") => say(format!(
                "{}{}",
                screen::list(&self.folder),
                msg!("Type a number to go there.")
            ))?,
            Some("next") => return Ok(Then::Open(COURSE.after(lesson))),
            Some(_) => return Ok(Then::Quit),
            None if typed == "exit" => return Ok(Then::Quit),
            None => match find(typed) {
                Ok(lesson) => return Ok(Then::Open(lesson)),
                Err(failure) if typed.parse::<u64>().is_ok() => say(failure.text())?,
                Err(_) => say(msg!(
                    "This window takes only the letters below. Your code goes in the file\n{file}: \
                     open it in a text editor, such as Notepad.",
                    file = self.file_name()
                ))?,
            },
        }
        Ok(Then::Stay)
    }

    fn file_name(&self) -> String {
        printable(&self.folder.file(self.lesson).to_string_lossy()).into_owned()
    }

    fn show_in_pages(&mut self, text: &str) -> Result {
        self.unread = Pages::new(text, PROMPT_ROWS);
        say(self.unread.next().unwrap_or_default())
    }

    fn text(&self) -> String {
        // A beginner may not know which folder the terminal is in.
        let file = self.folder.file(self.lesson);
        let whole = path::absolute(&file).ok().filter(|whole| *whole != file);
        let place =
            whole.map(|whole| msg!("It is at {path}", path = printable(&whole.to_string_lossy())));
        let text = screen::lesson(self.lesson, &self.folder);
        format!("{}\n{text}{FAINT}{}{FAINT:#}", rule(""), place.unwrap_or_default())
    }

    fn check(&mut self) -> Result {
        say(self.verdict())
    }

    /// Judges the file as it is now.
    fn verdict(&mut self) -> String {
        self.viewer.iter().for_each(Server::expect_match);
        let judged = self.folder.judge(self.lesson);
        self.passed = judged.as_ref().is_ok_and(|judged| judged.attempt.passed());
        let verdict =
            judged.map_or_else(|failure| failure.text(), |judged| screen::verdict(&judged));
        self.update_viewer();
        format!("{}\n{verdict}", rule(&format!("-- {} ", self.file_name())))
    }

    fn open_viewer(&mut self) -> Result {
        let server = match self.viewer.take().map_or_else(|| browser::listen(None, true), Ok) {
            Ok(server) => server,
            Err(failure) => return say(failure.text()),
        };
        let url = self.viewer.insert(server).url();
        self.update_viewer();
        browser::open(url.clone());
        say(msg!("Watch your tank at {STRONG}{url}{STRONG:#}\nThe page follows each save."))
    }

    fn update_viewer(&mut self) {
        if let Some(server) = &self.viewer {
            browser::publish(server, || {
                let judged = self.folder.judge(self.lesson)?;
                self.watched = judged.attempt.first_miss().unwrap_or(self.watched);
                judged.film(self.watched)
            });
        }
    }

    fn prompt(&self) -> Result {
        let lead = match self.passed {
            _ if !self.unread.is_empty() => msg!("Press Enter to read on."),
            true => msg!("Press Enter to go on, or keep trying things in this one."),
            false => msg!("Each save is checked. For more, type a letter and press Enter:"),
        };
        let menu =
            COMMANDS.map(|(word, label)| format!("{STRONG}{}{STRONG:#} {label}", &word[..1]));
        let mut out = terminal::stdout();
        write!(out, "\n{lead}\n{}\n> ", menu.join("   "))?;
        Ok(out.flush()?)
    }
}

fn rule(label: &str) -> String {
    format!("{FAINT}{label:-<79}{FAINT:#}\n")
}

fn say(text: impl ToString) -> Result {
    let mut out = terminal::stdout();
    writeln!(out, "\n{}", text.to_string().trim_end())?;
    Ok(out.flush()?)
}

/// Reads on a thread of its own, so that waiting for a line does not miss a save.
fn typed_lines() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    receiver
}
