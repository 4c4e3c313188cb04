use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use arena_bot::has_update;
use arena_ide::Mode;
use serde::Serialize;
use subpy_message::msg;
use subpy_syntax::{Code, Diagnostic, LineIndex};

use crate::bots::BotFile;
use crate::failure::{Failure, Result};
use crate::terminal::{self, GOOD, grouped, printable};

/// Find the mistakes in bots or scripts without running them
#[derive(clap::Args)]
pub struct Args {
    /// Files, or names of built-in bots
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check scripts for `arena exec`, which have no `update` and no game
    #[arg(long)]
    script: bool,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document {
    diagnostics: Vec<JsonDiagnostic>,
}

#[derive(Serialize)]
struct JsonDiagnostic {
    file: String,
    line: u32,
    column: u32,
    severity: &'static str,
    code: &'static str,
    message: String,
    help: String,
}

pub fn run(args: Args) -> Result {
    let mut document = Document { diagnostics: Vec::new() };
    let (mut errors, mut warnings, mut first_code) = (0_u64, 0_u64, None);
    let mut stderr = terminal::stderr();
    let usual = if args.script { Mode::Script } else { Mode::Bot };
    let mode_of = |path: &PathBuf| usual.for_file(&path.to_string_lossy()).unwrap_or(usual);
    let read = |path: &PathBuf| BotFile::read_among(path, mode_of(path).library(), &[]);
    let files: Vec<_> = args.files.iter().map(|path| (path, read(path))).collect();
    let mut imported = Vec::new();
    for (path, file) in &files {
        let is_main = |file: &&BotFile| mode_of(path) == Mode::Bot && has_update(&file.code);
        imported.extend(file.iter().filter(is_main).flat_map(BotFile::places));
    }
    let mut said = BTreeSet::new();
    for (path, file) in files {
        let file = match file {
            Ok(file) => file,
            Err(failure) => {
                errors += 1;
                stderr.write_all(failure.text().as_bytes())?;
                document.diagnostics.extend(unreadable(path.display().to_string(), failure));
                continue;
            }
        };
        // It is checked with the bot that imports it.
        if path.canonicalize().is_ok_and(|real| imported.contains(&real)) && !has_update(&file.code)
        {
            continue;
        }
        let mut diagnostics = arena_ide::diagnostics_of(mode_of(path), &file.code);
        // Several may import one file.
        diagnostics.retain(|Diagnostic { span, code, .. }| {
            said.insert((file.code.name(span.file, &file.label), span.start, span.end, *code))
        });
        for diagnostic in &diagnostics {
            *if diagnostic.is_error() { &mut errors } else { &mut warnings } += 1;
            first_code.get_or_insert(diagnostic.code);
        }
        if args.json {
            for of_file in diagnostics.chunk_by(|a, b| a.span.file == b.span.file) {
                document.diagnostics.extend(json_diagnostics(&file, of_file));
            }
        } else if !diagnostics.is_empty() {
            writeln!(stderr, "{}", file.render(&diagnostics))?;
        }
    }
    if args.json {
        terminal::print_json(&document)?;
    } else if let Some(code) = first_code {
        let summary = msg!(
            "{errors}, {warnings}. For more on a code: arena explain {code}",
            errors = msg!(errors => "{all} error", "{all} errors", all = grouped(errors)),
            warnings = msg!(warnings => "{all} warning", "{all} warnings", all = grouped(warnings)),
            code = code.name()
        );
        writeln!(stderr, "{summary}")?;
    } else if errors == 0 {
        let checked = match &args.files[..] {
            [only] => msg!(printable(&only.to_string_lossy()).into_owned()),
            all => msg!(all.len() => "{all} file", "{all} files", all = grouped(all.len() as u64)),
        };
        let mut out = terminal::stdout();
        writeln!(out, "{}", msg!("{GOOD}No mistakes found{GOOD:#} in {checked}."))?;
        out.flush()?;
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// The diagnostics are of one file and in order, so one pass over the text finds all their columns.
fn json_diagnostics(
    file: &BotFile,
    diagnostics: &[Diagnostic],
) -> impl Iterator<Item = JsonDiagnostic> {
    let id = diagnostics[0].span.file;
    let (name, source) = (file.code.name(id, &file.label), file.code.text(id));
    let lines = LineIndex::new(source);
    let mut last = (0, 0, 0);
    diagnostics.iter().map(move |Diagnostic { code, severity, span, message, help }| {
        let (line, (last_line, last_offset, last_column)) = (lines.line(span.start), last);
        let column = match source.get(last_offset..span.start as usize) {
            Some(between) if line == last_line && last_offset > 0 => {
                last_column + between.chars().count() as u32
            }
            _ => lines.column(source, span.start),
        };
        last = (line, span.start as usize, column);
        let (file, severity, code) = (name.clone(), severity.name(), code.name());
        let (message, help) = (message.to_string(), help.to_string());
        JsonDiagnostic { file, line, column, severity, code, message, help }
    })
}

/// So that a script that reads only the JSON does not take such a file for a clean one.
fn unreadable(file: String, failure: Failure) -> Option<JsonDiagnostic> {
    let Failure::Input { message, help } = failure else { return None };
    let help = help.unwrap_or(msg!("name a UTF-8 text file of at most 1 MiB"));
    let code = Code::UnreadableFile;
    Some(JsonDiagnostic {
        file,
        line: 1,
        column: 1,
        severity: code.severity().name(),
        code: code.name(),
        message: message.to_string(),
        help: help.to_string(),
    })
}
