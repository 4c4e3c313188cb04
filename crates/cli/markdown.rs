//! Shows the Markdown of the manual in a terminal. It knows only what the manual uses.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::terminal::STRONG;

const WIDTH: usize = 80;
const CODE: Style = AnsiColor::Cyan.on_default();

/// The text for a terminal, with styles.
pub fn render(markdown: &str) -> String {
    let mut blocks = Vec::new();
    for (at, part) in markdown.split("```").enumerate() {
        if at % 2 == 1 {
            // Each line ends its own style, so that a page can end after any.
            let styled = |line| format!("    {CODE}{line}{CODE:#}\n");
            let shown =
                |line: &str| if line.is_empty() { "\n".into() } else { styled(line.to_owned()) };
            blocks.push(part.lines().skip(1).map(shown).collect());
            continue;
        }
        for paragraph in part.split("\n\n") {
            let lines: Vec<_> = paragraph
                .lines()
                .filter(|line| !line.is_empty() && !line.starts_with("<!--"))
                .collect();
            blocks.extend(lines.first().map(|first| match first.as_bytes() {
                [b'#', ..] => {
                    format!("{STRONG}{}{STRONG:#}\n", first.trim_start_matches(['#', ' ']))
                }
                [b'|', ..] => table(&lines),
                [b'1', b'.', ..] => numbered(&lines),
                _ => wrap(&lines.join(" "), "", ""),
            }));
        }
    }
    blocks.join("\n")
}

/// Wraps prose after `first`, and the lines that follow after `rest`. A link becomes its file.
pub fn wrap(text: &str, first: &str, rest: &str) -> String {
    let mut text = text.to_owned();
    while let Some((before, after)) = text.split_once(".md](")
        && let (Some((before, _)), Some((file, after))) =
            (before.rsplit_once('['), after.split_once(')'))
    {
        text = format!("{before}docs/{file}{after}");
    }
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(rest);
    textwrap::fill(&text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

fn numbered(lines: &[&str]) -> String {
    let items = lines.chunk_by(|_, next| next.starts_with(' '));
    items
        .map(|item| {
            wrap(&item.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "), "", "   ")
        })
        .collect()
}

/// The cells of a row of a table.
pub fn cells(row: &str) -> Vec<String> {
    row.trim_matches('|').split(" | ").map(|cell| cell.trim().replace("\\|", "|")).collect()
}

/// The second column goes beside the first if that is narrow, and else under it. Any further
/// cells follow the second, each after the heading of its column.
fn table(lines: &[&str]) -> String {
    let headings = cells(lines[0]);
    let rows: Vec<_> = lines.iter().skip(2).map(|line| cells(line)).collect();
    let key = |row: &[String]| row[0].replace('`', "");
    let widest = rows.iter().map(|row| display_width(&key(row))).max().unwrap_or(0);
    let mut text = String::new();
    for row in &rows {
        let mut rest = row.get(1).cloned().unwrap_or_default();
        for (heading, cell) in headings.iter().zip(row).skip(2).filter(|(_, cell)| !cell.is_empty())
        {
            let _ = write!(rest, " [{}: {cell}]", heading.to_lowercase());
        }
        let key = key(row);
        if widest <= WIDTH * 2 / 5 {
            let first = format!("  {CODE}{key:<widest$}{CODE:#}  ");
            text += &wrap(&rest, &first, &" ".repeat(widest + 4));
        } else {
            text += &format!("  {CODE}{key}{CODE:#}\n{}", wrap(&rest, "      ", "      "));
        }
    }
    text
}
