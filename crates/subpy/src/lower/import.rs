//! Imports.

use super::Lowering;
use crate::ir::Import;
use crate::runtime::{At, Flow, Node};

impl Lowering<'_> {
    pub(super) fn imports(&mut self, imports: Vec<Import>) -> Node<Flow> {
        let (mut known, mut nodes) = (Vec::new(), Vec::new());
        let has_own = imports.iter().any(|import| !matches!(import, Import::Known(..)));
        for import in imports {
            match import {
                Import::Known(variable, value) if !has_own => {
                    known.push((self.slot(&variable), value))
                }
                import => nodes.push(self.import(import)),
            }
        }
        Box::new(move |m| {
            known.iter().for_each(|(slot, value)| slot.set(m, *value));
            nodes.iter().try_for_each(|node| node(m)).map(|()| Flow::Next)
        })
    }

    fn import(&mut self, import: Import) -> Node<()> {
        match import {
            Import::Known(variable, value) => {
                let slot = self.slot(&variable);
                Box::new(move |m| {
                    slot.set(m, value);
                    Ok(())
                })
            }
            Import::Module { variable, last, top, inner } => {
                let slot = self.slot(&variable);
                Box::new(move |m| {
                    let module = m.import(last)?;
                    let top = if top == last { module } else { m.import(top)? };
                    let value =
                        inner.iter().try_fold(top, |outer, name| m.imported(outer, name))?;
                    slot.set(m, value);
                    Ok(())
                })
            }
            Import::Names(from, names) => {
                let names: Box<[_]> = names
                    .into_iter()
                    .map(|(name, variable)| (name, self.slot(&variable)))
                    .collect();
                Box::new(move |m| {
                    let module = m.import(from)?;
                    for (name, _) in &names {
                        m.import_submodule(module, &name.text)?;
                    }
                    for (name, slot) in &names {
                        let value = m.imported(module, &name.text).at(m, &name.span)?;
                        slot.set(m, value);
                    }
                    Ok(())
                })
            }
            Import::All { from, into } => Box::new(move |m| m.import_all(from, into)),
        }
    }
}
