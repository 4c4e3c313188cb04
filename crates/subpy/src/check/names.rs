//! Names that mean nothing here: misspelt, not imported, or left out of the subset.

use ahash::AHashSet;
use subpy_message::{Message, msg};
use subpy_syntax::ast::{Module, Name, StmtKind};
use subpy_syntax::{Code, Diagnostic, Diagnostics, Span, Speller, excerpt};

use super::classes::Classes;
use super::imported::Imported;
use super::{each_stmt, missing_self};
use crate::advice::{self, left_out};
use crate::resolve::{MODULE, Meaning, Occurrence, ScopeKind, Scopes};
use crate::{Library, stdlib};

/// Each search goes through every variable, so checking stays linear only if they are few.
const MOST_SEARCHES: usize = 40;

/// Reports each name that nothing defines, at its first use.
pub(super) fn undefined(
    module: &Module,
    scopes: &Scopes,
    library: &'static Library,
    earlier: &[Diagnostic],
    diagnostics: &mut Diagnostics,
) {
    let mut undefined: Vec<_> =
        scopes.occurrences.iter().filter(|at| matches!(at.meaning, Meaning::Undefined)).collect();
    if undefined.is_empty() || imports_unknown_names(module, scopes, library) {
        return;
    }
    undefined.sort_by_key(|occurrence| occurrence.name.span.start);
    // A `return` that has slipped out of its function has lost that function's variables too.
    let misplaced = earlier.iter().filter(|error| error.code == Code::MisplacedStatement);
    let misplaced: Vec<Span> = misplaced.map(|error| error.span).collect();
    undefined.retain(|occurrence| {
        let at = occurrence.name.span.start;
        !misplaced
            .get(misplaced.partition_point(|span| span.end <= at))
            .is_some_and(|span| span.contains(at))
    });
    let mut reported = AHashSet::new();
    undefined.retain(|occurrence| reported.insert(&*occurrence.name.text));
    let speller = &Speller::default();
    let classes = &Classes::gather(module, scopes, Imported::gather(module, scopes));
    for (count, occurrence) in undefined.into_iter().enumerate() {
        let name = &occurrence.name;
        diagnostics.push(left_out_builtin(name).unwrap_or_else(|| {
            let search = Search { scopes, library, classes, occurrence, speller };
            let found = if count < MOST_SEARCHES { search.explain() } else { None };
            let (code, help) = found.unwrap_or_else(|| {
                let name = excerpt(&name.text);
                (
                    Code::UndefinedName,
                    msg!(
                        "give it a value first, `{name} = ...`; if it is text, write `\"{name}\"`"
                    ),
                )
            });
            let (span, name) = (name.span, excerpt(&name.text));
            let message = match code {
                Code::MissingImport => msg!("`{name}` has not been imported"),
                _ => msg!("`{name}` is not defined"),
            };
            Diagnostic::new(code, span, message, help)
        }));
    }
}

/// A refused `import *` could have defined anything.
fn imports_unknown_names(module: &Module, scopes: &Scopes, library: &Library) -> bool {
    let mut found = false;
    each_stmt(&module.body, &mut |stmt| {
        found |= matches!(&stmt.kind, StmtKind::FromImport { module, names: None }
            if stdlib::module(library, &module.text).is_none() && scopes.links.own(module).is_none());
    });
    found
}

fn left_out_builtin(name @ Name { text, span }: &Name) -> Option<Diagnostic> {
    let what = Message::verbatim(format!("`{}`", excerpt(text)));
    if name.is_dunder() {
        let help = msg!("of the names with two underscores at each end, there is only `__name__`");
        return Some(Diagnostic::unsupported(Code::UnsupportedDunder, *span, what, help));
    }
    let help = left_out::instead(text)
        .unwrap_or(msg!("`arena syntax builtins` lists those that there are"));
    let what = msg!("the built-in {what}");
    left_out::has("", text)
        .then(|| Diagnostic::unsupported(Code::UnsupportedBuiltin, *span, what, help))
}

/// The search for what an undefined name was meant to be.
struct Search<'a> {
    scopes: &'a Scopes,
    library: &'static Library,
    classes: &'a Classes<'a>,
    occurrence: &'a Occurrence,
    speller: &'a Speller,
}

impl Search<'_> {
    fn explain(&self) -> Option<(Code, Message)> {
        let name = &*self.occurrence.name.text;
        let undefined = |help| (Code::UndefinedName, help);
        // A lone `e` is less often a forgotten import than a forgotten variable.
        let import =
            || self.import(name).filter(|_| name.len() > 1).map(|help| (Code::MissingImport, help));
        missing_self::undefined(self.classes, &self.occurrence.name)
            .map(|help| (Code::MissingSelf, help))
            .or_else(|| foreign_word(name).map(undefined))
            .or_else(import)
            .or_else(|| self.hidden_variable(name).map(undefined))
            .or_else(|| self.field(name).map(undefined))
            .or_else(|| self.misspelling(name).map(undefined))
    }

    fn import(&self, name: &str) -> Option<Message> {
        let library = self.library;
        if stdlib::module(library, name).is_some() {
            return Some(msg!("add `import {name}` at the top of the file"));
        }
        let has_it = |module: &&str| {
            stdlib::module(library, module)
                .and_then(|module| stdlib::member(library, module, name))
                .is_some()
        };
        let module = stdlib::module_names(library).find(has_it)?;
        Some(match self.scopes.global(module) {
            Some(_) => msg!("write `{module}.{name}`"),
            None => msg!("add `from {module} import {name}` at the top of the file"),
        })
    }

    /// A variable of this name that belongs to another scope.
    fn hidden_variable(&self, name: &str) -> Option<Message> {
        let variable = self.scopes.variables.iter().find(|variable| *variable.name == *name)?;
        let name = excerpt(name);
        Some(match self.scopes.scopes[variable.scope].kind {
            ScopeKind::Function => msg!(
                "`{name}` is inside another function; pass it as an argument, \
                 or write `global {name}` there"
            ),
            ScopeKind::Class => msg!(
                "`{name}` belongs to a class; write the class or an instance, and a dot, before it"
            ),
            _ => msg!("the `{name}` of a comprehension exists only inside its brackets"),
        })
    }

    /// An attribute of the host's first record, which is the one that scripts are handed.
    fn field(&self, name: &str) -> Option<Message> {
        let record = self
            .library
            .records
            .first()
            .filter(|record| record.fields.iter().any(|field| field.name == name))?;
        Some(msg!("did you mean `{record}.{name}`?", record = record.name.to_lowercase()))
    }

    fn misspelling(&self, name: &str) -> Option<Message> {
        let scopes = &self.scopes.scopes;
        let around = std::iter::successors(Some(self.occurrence.scope), |&id| {
            (id != MODULE).then(|| scopes[id].parent)
        });
        let variables =
            around.flat_map(|id| &scopes[id].variables).map(|&id| &*self.scopes.variables[id].name);
        let builtins = stdlib::builtins(self.library)
            .map(|(name, _)| name)
            .chain(stdlib::module_names(self.library));
        let mut known: Vec<&str> = variables.collect();
        known.extend(
            builtins
                .chain(["True", "False", "None", "break", "continue", "pass", "return"])
                .map(|name| -> &str { name }),
        );
        self.speller.nearest(name, known).map(advice::did_you_mean)
    }
}

fn foreign_word(name: &str) -> Option<Message> {
    let code = |code: &str| msg!("in Python, write `{code}`");
    Some(match name {
        "true" | "TRUE" => msg!("in Python, write `True`, with a capital T"),
        "false" | "FALSE" => msg!("in Python, write `False`, with a capital F"),
        "none" | "null" | "NULL" | "nil" | "undefined" => code("None"),
        "Math" => msg!("in Python, write `math`, after `import math`"),
        "Infinity" => msg!("in Python, write `math.inf`, after `import math`"),
        "console" | "printf" | "println" | "puts" => code("print(...)"),
        "length" => msg!("in Python, write `len(items)` for a length"),
        "xrange" => code("range"),
        "end" | "endif" => {
            msg!("in Python, write nothing: a block ends where its indentation does")
        }
        _ => return None,
    })
}
