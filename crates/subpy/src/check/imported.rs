//! Which names stand for something of the library, as the imports spell it.

use ahash::AHashMap;
use subpy_syntax::ast::{Expr, ExprKind, Module, StmtKind};

use super::each_stmt;
use crate::Value;
use crate::resolve::{Meaning, Scopes, VariableId};

pub(super) struct Imported<'a> {
    scopes: &'a Scopes,
    /// The own name of each member of a module that `as` renames.
    renamed: AHashMap<VariableId, &'a str>,
}

impl<'a> Imported<'a> {
    pub fn gather(module: &'a Module, scopes: &'a Scopes) -> Imported<'a> {
        let mut imported = Imported { scopes, renamed: AHashMap::new() };
        each_stmt(&module.body, &mut |stmt| {
            let StmtKind::FromImport { names: Some(aliases), .. } = &stmt.kind else { return };
            for alias in aliases.iter().filter(|alias| alias.rename.is_some()) {
                if let Meaning::Variable(id) = scopes.meaning(alias.bound()) {
                    imported.renamed.insert(id, &alias.name.text);
                }
            }
        });
        imported
    }

    /// The name of the built-in, or of the member of a module of the library, that `expr` is.
    pub fn name(&self, expr: &'a Expr) -> Option<&'a str> {
        match &expr.kind {
            ExprKind::Name(name) => match self.scopes.meaning(name) {
                Meaning::Builtin(_) => Some(&name.text),
                Meaning::Variable(id) => self
                    .library_value(id)
                    .map(|_| self.renamed.get(&id).copied().unwrap_or(&name.text)),
                _ => None,
            },
            ExprKind::Attribute { object, name } => match &object.kind {
                ExprKind::Name(module) => match self.scopes.meaning(module) {
                    Meaning::Variable(id) => self.library_value(id).map(|_| &*name.text),
                    _ => None,
                },
                _ => None,
            },
            _ => None,
        }
    }

    fn library_value(&self, id: VariableId) -> Option<Value> {
        self.scopes.variables[id].imported.filter(|value| value.own_module().is_none())
    }

    /// The same for `expr` or what it calls, as in `@dataclass` and `@dataclass(order=True)`.
    pub fn callee(&self, expr: &'a Expr) -> Option<&'a str> {
        self.name(if let ExprKind::Call { callee, .. } = &expr.kind { callee } else { expr })
    }
}
