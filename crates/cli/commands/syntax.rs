//! The topics are the sections of the manual itself.

use std::io::Write;

use subpy_message::msg;
use subpy_syntax::{Code, nearest};

use super::explain;
use crate::failure::{Failure, Result};
use crate::markdown;
use crate::terminal::{self, STRONG};

const PAGES: [(&str, &str); 3] = [
    ("The language", include_str!("../../../docs/language.md")),
    ("The game", include_str!("../../../docs/bot-api.md")),
    ("Functions and methods", include_str!("../../../docs/library.md")),
];

/// Show what Sub-Python allows and what a bot can use, with examples
#[derive(clap::Args)]
pub struct Args {
    /// A topic, a keyword or a name, such as `loops`, `while` or `trace_shot`; leave it out to list
    /// the topics
    topic: Option<String>,
}

struct Topic {
    name: String,
    /// What follows the heading.
    text: &'static str,
}

impl Topic {
    fn summary(&self) -> String {
        let paragraph = self.text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.split_inclusive(". ").next().unwrap_or_default().trim().to_owned()
    }

    fn page(&self) -> String {
        markdown::render(&format!("# {}\n\n{}", self.name, self.text))
    }

    /// The rows of its tables that declare `name`, each as a page of its own.
    fn entries(&self, name: &str) -> Vec<String> {
        let (mut section, mut heading) = (self.name.as_str(), "");
        let mut found = Vec::new();
        for (line, next) in self.text.lines().zip(self.text.lines().skip(1).chain([""])) {
            section = line.strip_prefix("### ").unwrap_or(section);
            if next.starts_with("|---") {
                heading = line;
            } else if let Some(declared) = declared_name(line)
                && (name == declared || name.eq_ignore_ascii_case(&format!("{section}.{declared}")))
            {
                found.push(markdown::render(&format!("# {section}\n\n{heading}\n|---|\n{line}")));
            }
        }
        found
    }
}

/// The name that a row of a table starts with.
fn declared_name(row: &str) -> Option<&str> {
    let name =
        row.strip_prefix("| `")?.trim_start_matches('"').split(['`', '(', ':', '"', ' ']).next()?;
    name.starts_with(|c: char| c.is_alphabetic() || c == '_').then_some(name)
}

fn topics(page: &'static str) -> impl Iterator<Item = Topic> {
    page.split("\n## ").skip(1).filter_map(|section| {
        let (heading, text) = section.split_once("\n\n")?;
        Some(Topic { name: heading.to_lowercase(), text })
    })
}

pub fn run(args: Args) -> Result {
    let text = match args.topic {
        Some(topic) => look_up(&topic)?,
        None => contents(),
    };
    let mut out = terminal::stdout();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

fn contents() -> String {
    let mut text = String::new();
    for (title, page) in PAGES {
        text += &format!("{STRONG}{title}{STRONG:#}\n");
        for topic in topics(page) {
            text += &markdown::wrap(
                &topic.summary(),
                &format!("  {:<16}", topic.name),
                &" ".repeat(18),
            );
        }
        text.push('\n');
    }
    text + "Read one with `arena syntax loops`, or look up a name: `arena syntax find_path`.\n"
}

/// A topic, else a declared name, else what is left out, else the topic that introduces a keyword.
pub fn look_up(word: &str) -> Result<String> {
    let all: Vec<Topic> = PAGES.iter().flat_map(|(_, page)| topics(page)).collect();
    let lower = word.to_lowercase();
    if let Some(topic) = all.iter().find(|topic| topic.name == lower) {
        return Ok(topic.page());
    }
    // The tables of the first page list no names.
    let declaring = || PAGES[1..].iter().flat_map(|(_, page)| topics(page));
    let entries: Vec<String> = declaring().flat_map(|topic| topic.entries(word)).collect();
    if !entries.is_empty() {
        return Ok(entries.join("\n"));
    }
    let quoted = format!("`{word}`");
    let introduces =
        |topic: &&Topic| topic.name == format!("{lower}s") || topic.summary().contains(&quoted);
    let is_left_out =
        |code: &Code| code.is_unsupported() && code.explanation().summary().contains(&quoted);
    let uses = |topic: &&Topic| {
        topic.text.contains(&quoted) || topic.text.contains(&format!(" {word}  #"))
    };
    let page = (all.iter().find(introduces).map(Topic::page))
        .or_else(|| explain::named(&lower).map(explain::page))
        .or_else(|| {
            all.iter().take_while(|topic| topic.name != "unsupported").find(uses).map(Topic::page)
        })
        .or_else(|| Code::ALL.iter().copied().find(is_left_out).map(explain::page));
    page.ok_or_else(|| {
        let declared = all.iter().flat_map(|topic| topic.text.lines().filter_map(declared_name));
        let mut names: Vec<&str> = all.iter().map(|topic| topic.name.as_str()).collect();
        names.extend(declared.map(|name| -> &str { name }));
        Failure::new(msg!("there is no topic `{word}`")).help(match nearest(word, names) {
            Some(near) => msg!("did you mean `{near}`?"),
            None => msg!("`arena syntax` lists them all"),
        })
    })
}
