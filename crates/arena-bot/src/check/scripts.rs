//! Scripts, which have no game, and what to say when one uses the game's names.

use subpy::Diagnostic;
use subpy_message::msg;
use subpy_syntax::Code;

use crate::LIBRARY;

/// Every error and warning of a script, in source order.
pub fn check_script(source: &str) -> Vec<Diagnostic> {
    let mut found = subpy::check::script(source);
    explain_game_names(&mut found, source);
    found
}

/// Gives the real cause to the errors of a script about names that a bot would have.
pub fn explain_game_names(diagnostics: &mut [Diagnostic], source: &str) {
    for diagnostic in diagnostics {
        let name = &source[diagnostic.span.range()];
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
