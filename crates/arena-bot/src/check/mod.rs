//! What can be said of a bot without playing it.
//!
//! The errors that are found only here do not stop a match: each would be a fault in the frames
//! that reach it.

mod actions;
mod scripts;

use subpy::check::{self, Entry, Ty, Types};
use subpy::resolve::{MODULE, ScopeKind, VariableId};
use subpy::{Analysis, Diagnostic, FileId, Files, Project, Span};
use subpy_message::msg;
use subpy_syntax::ast::yields;
use subpy_syntax::{Code, excerpt, nearest};

use crate::LIBRARY;
use crate::bot::{UPDATE, UPDATE_HELP};
pub use scripts::{check_script, check_script_files, explain_game_names};

/// How the game calls a bot, for type inference.
pub const ENTRY: Entry = Entry {
    function: UPDATE,
    record: "State",
    synonyms: &[
        ("health life lives hit_points", "hp"),
        ("heading direction rotation facing", "angle"),
        ("self tank player my", "me"),
        ("opponent other foe target", "enemy"),
        ("map field cells walls board", "grid"),
        ("missiles bullets enemy_missiles threats", "incoming_missiles"),
        ("tick time turn", "frame"),
        ("shield", "barrier"),
        ("can_shoot", "can_fire"),
        ("speed velocity dx", "vx"),
        ("dy", "vy"),
        ("position pos", "x"),
        ("owner", "mine"),
    ],
};

/// Every error and warning of a bot, in source order.
pub fn check(source: &str) -> Vec<Diagnostic> {
    check_files(&Files::alone(source))
}

/// The same of each of its files in turn.
pub fn check_files(files: &Files) -> Vec<Diagnostic> {
    Project::again(files, &LIBRARY).check(|file, analysis, source| match file {
        FileId::MAIN => lint_main(analysis, source),
        _ => check::lint(&Types::new(analysis, &LIBRARY, None), source),
    })
}

fn lint_main(analysis: &Analysis, source: &str) -> Vec<Diagnostic> {
    let types = Types::new(analysis, &LIBRARY, Some(ENTRY));
    let mut found = check::lint(&types, source);
    let first_binding =
        |id: VariableId| Some((id, *analysis.scopes.variables[id].bindings.first()?));
    match analysis.scopes.global(UPDATE).and_then(first_binding) {
        Some((update, name)) => {
            let ty = types.of_variable(update);
            found.extend(unfit_update(ty, name).filter(|_| !analysis.has_errors()));
            if let Ty::Def(_, body) | Ty::Bound(_, body) = ty
                && !yields(body)
            {
                found.extend(actions::check(&types, source, update, body, name));
            }
        }
        // A line that could not be read may have been meant to define it.
        None if analysis.has_errors() => {}
        None => found.push(missing_update(analysis)),
    }
    found
}

fn unfit_update(update: Ty<'_>, name: Span) -> Option<Diagnostic> {
    let message = match update {
        Ty::Def(_, body) if yields(body) => {
            let help = msg!("keep a generator in a global variable, and return `next(plan)`");
            let message = msg!("`update` has a `yield`, so calling it runs none of its lines");
            return Some(Diagnostic::new(Code::MissingUpdate, name, message, help));
        }
        Ty::Def(params, _) => {
            let (first, rest) = params.positional().split_at(params.positional().len().min(1));
            let needs_more = rest.iter().chain(params.by_keyword()).any(|it| it.default.is_none());
            if !needs_more && (!first.is_empty() || params.rest.is_some()) {
                return None;
            }
            msg!("`update` must take one argument, the state")
        }
        Ty::Nothing | Ty::Number | Ty::Of(_) => msg!("`update` must be a function"),
        _ => return None,
    };
    Some(Diagnostic::new(Code::MissingUpdate, name, message, UPDATE_HELP))
}

/// The error for a bot that defines no `update`, at the function that was most likely meant.
pub(crate) fn missing_update(analysis: &Analysis) -> Diagnostic {
    let variables =
        || analysis.scopes.variables.iter().filter(|variable| !variable.bindings.is_empty());
    let globals = || variables().filter(|variable| variable.scope == MODULE);
    let near = nearest(UPDATE, globals().map(|variable| &*variable.name));
    let (span, help) = if let Some(inner) = variables().find(|variable| *variable.name == *UPDATE) {
        let help = match analysis.scopes.scopes[inner.scope].kind {
            ScopeKind::Class => {
                msg!("this one is a method: after its class, write `update = MyBot().update`")
            }
            _ => msg!("this one is inside another function: start its `def` in the first column"),
        };
        (inner.bindings[0], help)
    } else if let Some(misspelt) = globals().find(|variable| Some(&*variable.name) == near) {
        (misspelt.bindings[0], msg!("rename `{name}` to `update`", name = excerpt(&misspelt.name)))
    } else {
        (Span::default(), UPDATE_HELP)
    };
    Diagnostic::new(Code::MissingUpdate, span, msg!("this bot has no `update` function"), help)
}
