//! Names the mistake in a line that the grammar does not accept.

use crate::token::Words;
use crate::{Code, Diagnostic};

pub(crate) fn diagnose(words: Words<'_>, at: usize) -> Diagnostic {
    let help = "compare the line with the examples in `arena syntax`";
    Diagnostic::new(Code::InvalidSyntax, words.span(at), "this line stops making sense here", help)
}
