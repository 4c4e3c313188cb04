//! A file's place among the others of its program.

use ahash::AHashMap;
use subpy_syntax::ast::Name;
use subpy_syntax::{Diagnostic, FileId, Span};

/// The default is that of a file by itself.
#[derive(Debug, Default)]
pub(crate) struct Links {
    pub file: FileId,
    /// With its packages' names before it. The main file has none.
    pub name: Box<str>,
    pub package: Option<FileId>,
    /// Each becomes a global of its package when it has run.
    pub submodules: Vec<(Box<str>, FileId)>,
    /// By the place of a module's name in an import. The library's modules are not here.
    pub imports: AHashMap<Span, Link>,
    /// How many globals the files before it have.
    pub first_global: usize,
    pub captures_before: usize,
    /// The program has other files, so a value may come from code that is not in this one.
    pub has_company: bool,
    /// It may be imported again after it has failed.
    pub may_restart: bool,
}

#[derive(Debug)]
pub(crate) enum Link {
    /// The module of each part of the name, and the names that a `*` after it may bind.
    Own {
        chain: Vec<FileId>,
        starred: Vec<Box<str>>,
    },
    Refused(Diagnostic),
}

impl Links {
    pub fn chain(&self, module: &Name) -> Option<&[FileId]> {
        match self.imports.get(&module.span)? {
            Link::Own { chain, .. } => Some(chain),
            Link::Refused(_) => None,
        }
    }

    /// The file that a module's name in an import means.
    pub fn own(&self, module: &Name) -> Option<FileId> {
        self.chain(module)?.last().copied()
    }

    pub fn starred(&self, module: &Name) -> &[Box<str>] {
        match self.imports.get(&module.span) {
            Some(Link::Own { starred, .. }) => starred,
            _ => &[],
        }
    }

    pub fn submodule(&self, name: &str) -> Option<FileId> {
        self.submodules.iter().find(|(known, _)| **known == *name).map(|&(_, file)| file)
    }
}
