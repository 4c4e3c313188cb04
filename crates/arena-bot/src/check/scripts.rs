//! Scripts, which have no game, and what to say when one uses the game's names.

use subpy::{Diagnostic, FileId, Files, Library, Project};
use subpy_message::msg;
use subpy_syntax::Code;

use crate::LIBRARY;

/// Every error and warning of a script, in source order.
pub fn check_script(source: &str) -> Vec<Diagnostic> {
    check_script_files(&Files::alone(source))
}

/// The same of each of its files in turn.
pub fn check_script_files(files: &Files) -> Vec<Diagnostic> {
    let mut found = Project::again(files, &Library::SCRIPT).check_script();
    explain_game_names(&mut found, |file| files.text(file));
    found
}

/// Gives the real cause to the errors of a script about names that a bot would have.
pub fn explain_game_names<'a>(diagnostics: &mut [Diagnostic], text: impl Fn(FileId) -> &'a str) {
    for diagnostic in diagnostics {
        let name = &text(diagnostic.span.file)[diagnostic.span.range()];
        let is_the_games = match diagnostic.code {
            Code::UndefinedName => name == "state" || LIBRARY.names().any(|known| known == name),
            Code::UnsupportedModule => Some(name) == LIBRARY.module,
            _ => false,
        };
        if is_the_games {
            diagnostic.message = msg!("`{name}` belongs to the game, and a script has no game");
            diagnostic.help = msg!(
                "use it in a bot, which `arena run` plays, or try it in `arena repl --seed 1`"
            );
        }
    }
}
