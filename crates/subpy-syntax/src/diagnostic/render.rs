//! Diagnostics as text for a terminal.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet, Title};

use super::Diagnostic;
use crate::{FileId, LineIndex, Span};

const MOST_SHOWN: usize = 20;

/// Shows the first diagnostics in source order, each with its line, and counts the rest.
/// Errors take the places before warnings do.
pub fn render(diagnostics: &[Diagnostic], file: &str, source: &str, color: bool) -> String {
    render_in_files(diagnostics, |_| (file.to_owned(), source), color)
}

/// The same for a program of several files. `file` gives the name and the text of each.
pub fn render_in_files<'a>(
    diagnostics: &[Diagnostic],
    file: impl Fn(FileId) -> (String, &'a str),
    color: bool,
) -> String {
    let shown = first_diagnostics(diagnostics);
    let mut blocks: Vec<String> = shown
        .iter()
        .map(|diagnostic| {
            let (name, source) = file(diagnostic.span.file);
            let page = Page::new(&name, source, color);
            let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
            let title = level.primary_title(visible(&diagnostic.message.to_string()));
            let help = diagnostic.help.to_string();
            page.show(title.id(diagnostic.code.name()), diagnostic.span, Some(&help))
        })
        .collect();
    if diagnostics.len() > shown.len() {
        blocks.push(format!("... and {} more\n", diagnostics.len() - shown.len()));
    }
    blocks.join("\n")
}

/// The diagnostics that are shown at one time, in source order.
pub fn first_diagnostics(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut shown: Vec<_> = diagnostics.iter().collect();
    let place = |diagnostic: &Diagnostic| (diagnostic.span.file, diagnostic.span.start);
    shown.sort_by_key(|diagnostic| (!diagnostic.is_error(), place(diagnostic)));
    shown.truncate(MOST_SHOWN);
    shown.sort_by_key(|diagnostic| place(diagnostic));
    shown
}

/// Shows an error that has no code, such as one at run time, with its line.
pub fn render_error(
    title: &str,
    span: Span,
    help: Option<&str>,
    file: &str,
    source: &str,
    color: bool,
) -> String {
    Page::new(file, source, color).show(Level::ERROR.primary_title(visible(title)), span, help)
}

struct Page<'a> {
    file: String,
    source: &'a str,
    lines: LineIndex,
    renderer: Renderer,
}

impl<'a> Page<'a> {
    fn new(file: &str, source: &'a str, color: bool) -> Page<'a> {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        Page { file: visible(file), source, lines: LineIndex::new(source), renderer }
    }

    /// Only the first line of the span is shown. The renderer cuts one that is too long.
    fn show(&self, title: Title<'_>, span: Span, help: Option<&str>) -> String {
        let number = self.lines.line(span.start);
        let line = self.lines.span(self.source, number);
        let within = |offset: u32| {
            self.source.floor_char_boundary(offset.clamp(line.start, line.end) as usize)
        };
        let start = within(span.start);
        let end = within(span.end).max(start);
        let mut text = visible(&self.source[line.start as usize..start]);
        let marked_from = text.len();
        text += &visible(&self.source[start..end]);
        let marked = marked_from..text.len();
        text += &visible(&self.source[end..line.end as usize]);
        text.push('\n');

        let snippet = Snippet::source(text)
            .line_start(number as usize)
            .path(&self.file)
            .annotation(AnnotationKind::Primary.span(marked));
        let help = help.filter(|help| !help.is_empty());
        let help = help.map(|help| Level::HELP.message(visible(help)));
        self.renderer.render(&[title.element(snippet).elements(help)]) + "\n"
    }
}

/// Replaces, one for one, the characters that would steer a terminal.
fn visible(text: &str) -> String {
    let steers = |c: char| {
        (c.is_control() && !matches!(c, '\t' | '\n'))
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if steers(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}
