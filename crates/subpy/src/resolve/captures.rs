//! The limit on captures. Each function holds all that it or those inside it take from around it,
//! so their number can be that of the variables times the depth of the functions.

use ahash::AHashSet;
use subpy_message::msg;
use subpy_syntax::{Code, Diagnostic, limits};

use super::{MODULE, Meaning, Scopes};

/// The refusal of a script that has too many, at the name that passes the limit.
pub(super) fn refusal(scopes: &mut Scopes) -> Option<Diagnostic> {
    let frame_of = |scope: usize| scopes.scopes[scope].frame;
    let mut captures = AHashSet::new();
    let past = scopes.occurrences.iter().find(|occurrence| {
        let Meaning::Variable(id) = occurrence.meaning else { return false };
        let (home, mut frame) = (scopes.variables[id].scope, frame_of(occurrence.scope));
        while home != MODULE && frame != frame_of(home) && captures.insert((frame, id)) {
            frame = frame_of(scopes.scopes[frame].parent);
        }
        scopes.links.captures_before + captures.len() > limits::CAPTURES && !captures.is_empty()
    });
    scopes.captures = captures.len();
    let past = past?;
    let limit = limits::CAPTURES;
    let message = msg!("inner functions take more than {limit} variables from outer ones here");
    let help = msg!("keep the values in one list or dict, or nest the functions less deeply");
    Some(Diagnostic::new(Code::SourceTooLarge, past.name.span, message, help))
}
