//! What other files can do to a module's globals, and ask of them.

use ahash::AHashSet;
use subpy_message::msg;
use subpy_syntax::ast::{ExprKind, Name, StmtKind, Target};
use subpy_syntax::{Code, Diagnostic, FileId, Severity, excerpt};

use super::Project;
use super::search::Module;
use crate::check::{Analysis, each_expr, each_stmt};
use crate::resolve::MODULE;
use crate::stdlib;

/// The globals by which Python changes how a module is read or imported.
const HOOKS: &[&str] = &["__getattr__", "__package__", "__path__", "__spec__", "__builtins__"];

#[derive(Default)]
pub(super) struct Outside {
    /// The attributes that any file assigns or deletes, on whatever object.
    assigned: AHashSet<Box<str>>,
    deleted: AHashSet<Box<str>>,
    uses_setattr: bool,
    /// The modules that may fail and then be imported again, which starts their globals afresh.
    retried: AHashSet<FileId>,
}

impl Outside {
    /// `None` for a program of one file.
    pub fn of(modules: &[Module]) -> Option<Outside> {
        modules.get(1)?;
        let mut outside = Outside::default();
        for module in modules {
            each_stmt(&module.parsed.module.body, &mut |stmt| {
                let is_del = matches!(stmt.kind, StmtKind::Del(_));
                stmt.targets().iter().for_each(|target| outside.note(target, is_del));
            });
            each_expr(&module.parsed.module.body, &mut |expr| match &expr.kind {
                ExprKind::Name(name) => outside.uses_setattr |= &*name.text == "setattr",
                ExprKind::Comprehension(it) => {
                    it.clauses.iter().for_each(|clause| outside.note(&clause.target, false))
                }
                _ => {}
            });
        }
        let imports = modules.iter().flat_map(|module| &module.imports);
        let mut waiting: Vec<_> =
            imports.filter(|import| import.1).map(|import| import.0).collect();
        while let Some(file) = waiting.pop() {
            if outside.retried.insert(file) {
                let module = &modules[file.0 as usize];
                waiting.extend(module.imports.iter().map(|import| import.0));
                waiting.extend(module.links.package);
            }
        }
        Some(outside)
    }

    fn note(&mut self, target: &Target, is_del: bool) {
        target.each_attribute(&mut |_, name| {
            self.assigned.insert(name.text.clone());
            self.deleted.extend(is_del.then(|| name.text.clone()));
        });
    }

    fn assigns(&self, name: &str) -> bool {
        self.uses_setattr || self.assigned.contains(name)
    }

    /// Withdraws what was concluded of the globals from their own file alone.
    pub fn apply(&self, Analysis { scopes, diagnostics, .. }: &mut Analysis) {
        let links = &mut scopes.links;
        let is_imported = links.file != FileId::MAIN;
        links.has_company = true;
        links.may_restart = self.retried.contains(&links.file);
        for &id in &scopes.scopes[MODULE].variables {
            let global = &mut scopes.variables[id];
            let is_submodule = links.submodule(&global.name).is_some();
            if self.assigns(&global.name) || is_submodule {
                global.imported = None;
                global.is_set_outside = true;
            }
            global.shared |= is_imported;
            global.may_vanish |=
                links.may_restart || is_imported && self.deleted.contains(&global.name);
            if let Some(&span) = global.bindings.first()
                && is_imported
                && HOOKS.contains(&&*global.name)
            {
                let what = msg!("a module's own `{name}`", name = global.name.to_string());
                let help = msg!("give it a name without the underscores");
                diagnostics.push(Diagnostic::unsupported(
                    Code::UnsupportedDunder,
                    span,
                    what,
                    help,
                ));
            }
        }
    }
}

/// Warns of `from module import name` where nothing can have given the module that name.
pub(super) fn unknown_members(project: &Project, analysis: &Analysis) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    each_stmt(&analysis.module.body, &mut |stmt| {
        let StmtKind::FromImport { module, names: Some(names) } = &stmt.kind else { return };
        let Some(file) = analysis.scopes.links.own(module) else { return };
        let other = project.analysis(file);
        let is_unknown = |name: &&Name| other.scopes.global(&name.text).is_none();
        for name in names.iter().map(|alias| &alias.name).filter(is_unknown) {
            if other.has_errors() || found.len() >= MOST_WARNINGS {
                return;
            }
            let known = other.scopes.global_names();
            let (module, text) = (excerpt(&other.scopes.links.name), excerpt(&name.text));
            let message = msg!("the module `{module}` has no `{text}`");
            let help = stdlib::own_choices(&name.text, known.iter().map(|name| &**name));
            let error = Diagnostic::new(Code::UndefinedName, name.span, message, help);
            found.push(Diagnostic { severity: Severity::Warning, ..error });
        }
    });
    found
}

/// Each searches all of a module's names for the nearest.
const MOST_WARNINGS: usize = 20;
