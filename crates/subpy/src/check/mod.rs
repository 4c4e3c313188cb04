//! What can be said of a script without running it.

use subpy_syntax::ast::Module;
use subpy_syntax::{Code, Diagnostic};

use crate::Library;
use crate::resolve::{Meaning, Scopes};

pub(crate) fn check(
    _module: &Module,
    scopes: &Scopes,
    _library: &'static Library,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for occurrence in &scopes.occurrences {
        if let Meaning::Undefined = occurrence.meaning {
            let name = &occurrence.name;
            let (message, help) = (
                format!("`{}` is not defined", name.text),
                "assign it before using it".to_string(),
            );
            diagnostics.push(Diagnostic::new(Code::UndefinedName, name.span, message, help));
        }
    }
}
