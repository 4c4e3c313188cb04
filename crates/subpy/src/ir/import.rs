//! Imports.

use subpy_syntax::ast::{Alias, Name};

use super::builder::Builder;
use super::{Import, StmtKind};
use crate::price::ARGUMENT;
use crate::stdlib;

impl Builder<'_> {
    pub(super) fn import(&mut self, aliases: &[Alias]) -> StmtKind {
        self.price += aliases.len() as u64 * ARGUMENT;
        let import = |alias: &Alias| {
            let (variable, dotted) = (self.bound(alias.bound()), &*alias.name.text);
            let Some(chain) = self.scopes.links.chain(&alias.name) else {
                let module = stdlib::module(self.library, alias.bound_module());
                return Import::Known(variable, module.expect("unknown modules are refused"));
            };
            let inner = dotted.split('.').skip(1).filter(|_| alias.rename.is_some());
            let (top, last) = (chain[0], chain[chain.len() - 1]);
            Import::Module { variable, last, top, inner: inner.map(Box::from).collect() }
        };
        StmtKind::Import(aliases.iter().map(import).collect())
    }

    pub(super) fn import_from(&mut self, module: &Name, names: Option<&[Alias]>) -> StmtKind {
        let links = &self.scopes.links;
        let imports = match (links.own(module), names) {
            (None, _) => self.import_known(module, names),
            (Some(from), None) => vec![Import::All { from, into: links.file }],
            (Some(from), Some(names)) => {
                self.price += names.len() as u64 * ARGUMENT;
                let name = |alias: &Alias| (alias.name.clone(), self.bound(alias.bound()));
                vec![Import::Names(from, names.iter().map(name).collect())]
            }
        };
        StmtKind::Import(imports)
    }

    /// From one of the library's modules.
    fn import_known(&mut self, module: &Name, names: Option<&[Alias]>) -> Vec<Import> {
        let library = self.library;
        let value = stdlib::module(library, &module.text).expect("unknown modules are refused");
        let imports: Vec<_> = if let Some(aliases) = names {
            let import = |alias: &Alias| {
                let member = stdlib::member(library, value, &alias.name.text)?;
                Some(Import::Known(self.bound(alias.bound()), member))
            };
            aliases.iter().filter_map(import).collect()
        } else {
            let import = |(name, member)| {
                let global = self.scopes.global(name)?;
                self.assigned.add(global);
                Some(Import::Known(self.variable_at(global, module.span), member))
            };
            stdlib::members(library, value).into_iter().filter_map(import).collect()
        };
        let most = if names.is_none() { stdlib::most_starred(&module.text) } else { usize::MAX };
        self.price += imports.len().min(most) as u64 * ARGUMENT;
        imports
    }
}
