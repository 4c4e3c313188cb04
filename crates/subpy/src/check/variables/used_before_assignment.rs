//! `used-before-assignment`: a variable is read before any line can have given it a value.

use subpy_message::msg;
use subpy_syntax::ast::Name;
use subpy_syntax::{Code, Diagnostic, excerpt};

use crate::resolve::{MODULE, Variable};

pub(super) fn read_too_early(Name { text, span }: &Name, variable: &Variable) -> Diagnostic {
    let name = excerpt(text);
    let help = match variable.scope {
        MODULE => msg!("move the line that defines it above this one"),
        _ => msg!(
            "assign it first; to keep it between calls, \
             assign it at the top of the file and write `global {name}`"
        ),
    };
    let message = msg!("`{name}` is read before it has a value");
    Diagnostic::new(Code::UsedBeforeAssignment, *span, message, help)
}
