//! What can be said of a script without running it.
//!
//! There are two strengths. What is *refused* stops a script from being compiled: a name that
//! nothing defines, and Python that is outside the subset. What is *linted* would fail, or do
//! nothing, only when its line is reached, so such a script still runs, as it does in Python.

mod analysis;
mod bases;
mod calls;
mod caught;
mod classes;
mod doubt;
mod early;
mod functions;
mod imported;
mod infer;
mod lists;
mod members;
mod missing_self;
mod misspelt_init;
mod names;
mod reach;
mod sources;
mod statements;
mod tested;
mod ty;
mod unknown_attribute;
mod uses;
mod variables;
mod wrong_type;

use std::cell::{Cell, OnceCell};

use subpy_syntax::ast::{Expr, Module, Stmt};
use subpy_syntax::{Diagnostic, Diagnostics, Severity, Span, Speller, excerpt};

use crate::resolve::Scopes;
use crate::{Library, with_stack};
pub use analysis::Analysis;
pub use classes::{ClassId, Member, MemberKind, OwnClass, Receiver};
use doubt::PossibleAttributes;
pub use functions::returned;
pub use infer::{Entry, Types};
pub use ty::Ty;

/// Adds what is refused to `diagnostics`.
pub(crate) fn check(
    module: &Module,
    scopes: &Scopes,
    library: &'static Library,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut found = Diagnostics::default();
    names::undefined(module, scopes, library, diagnostics, &mut found);
    members::left_out_members(module, scopes, library, &mut found);
    bases::builtin_bases(module, &imported::Imported::gather(module, scopes), &mut found);
    diagnostics.extend(found.into_vec());
}

/// All that can be said of a script with no host. A line that would raise gets only a warning,
/// since raising is what Python does with it.
pub fn script(source: &str) -> Vec<Diagnostic> {
    with_stack(|| {
        let analysis = Analysis::new(source, &Library::SCRIPT);
        merged(&analysis, lint_script(&analysis, source))
    })
}

pub(crate) fn lint_script(analysis: &Analysis, source: &str) -> Vec<Diagnostic> {
    let mut found = lint(&Types::new(analysis, &Library::SCRIPT, None), source);
    for lint in found.iter_mut().filter(|lint| !lint.code.is_unsupported()) {
        lint.severity = Severity::Warning;
    }
    found
}

/// All that can be said of a script whose `entry` a host calls. Knowing its argument, the checker
/// also finds misspelt attributes, which [`Program::compile`](crate::Program::compile) lets
/// through.
pub fn hosted(source: &str, library: &'static Library, entry: Entry) -> Vec<Diagnostic> {
    with_stack(|| {
        let analysis = Analysis::new(source, library);
        merged(&analysis, lint(&Types::new(&analysis, library, Some(entry)), source))
    })
}

/// The mistakes that do not stop a script from being compiled. In a file with errors, parts are
/// missing from the tree, so only what concerns the host's declarations is certain enough to say.
pub fn lint(types: &Types<'_>, source: &str) -> Vec<Diagnostic> {
    let mut linter = Linter {
        types,
        source,
        is_whole: types.is_whole,
        attributes: OnceCell::new(),
        own_searches: Cell::new(0),
        speller: Speller::default(),
        found: Diagnostics::default(),
    };
    each_expr(&types.analysis.module.body, &mut |expr| linter.expr(expr));
    each_stmt(&types.analysis.module.body, &mut |stmt| linter.stores(stmt));
    if linter.is_whole {
        linter.methods_without_self();
        linter.misspelt_inits();
        linter.statements();
        linter.variables();
    }
    linter.found.into_vec()
}

/// The diagnostics of `analysis` and `more`, in source order.
pub fn merged(analysis: &Analysis, more: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut all = analysis.diagnostics.clone();
    all.extend(more);
    all.sort_by_key(|diagnostic| diagnostic.span.start);
    all.dedup_by_key(|diagnostic| diagnostic.span);
    all
}

struct Linter<'t, 'a> {
    types: &'t Types<'a>,
    source: &'t str,
    /// The file has no errors, so the tree shows all of it.
    is_whole: bool,
    attributes: OnceCell<PossibleAttributes<'a>>,
    own_searches: Cell<usize>,
    speller: Speller,
    found: Diagnostics,
}

impl Linter<'_, '_> {
    fn text(&self, span: Span) -> String {
        excerpt(&self.source[span.range()])
    }
}

/// Visits every statement in `block`, however deep, parents first.
pub fn each_stmt<'a>(block: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for stmt in block {
        visit(stmt);
        stmt.each_block(&mut |inner| each_stmt(inner, visit));
    }
}

/// Visits every expression in `block`, however deep, parents first.
pub fn each_expr<'a>(block: &'a [Stmt], visit: &mut dyn FnMut(&'a Expr)) {
    each_stmt(block, &mut |stmt| stmt.each_expr(&mut |expr| descend(expr, visit)));
}

/// Visits `expr` and all that is in it, parents first.
fn descend<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
    visit(expr);
    expr.each_child(&mut |child| descend(child, visit));
}
