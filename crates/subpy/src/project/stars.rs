//! The names that `from module import *` may bind. Which of them it does bind shows only when it
//! runs, but each needs a variable before that.

use std::collections::BTreeSet;

use subpy_message::msg;
use subpy_syntax::ast::{self, ExprKind, StmtKind, TargetKind};
use subpy_syntax::{Code, Diagnostic, FileId, Span, limits};

use super::search::Module;
use crate::Library;
use crate::check::{each_expr, each_stmt};
use crate::resolve::{self, Link, Links};

const ALL: &str = "__all__";

/// The strings in the statements that give `__all__` its items, and whether they are exactly those.
pub(super) fn listed(module: &ast::Module) -> (Vec<Box<str>>, bool) {
    let is_all =
        |target: &ast::Target| matches!(&target.kind, TargetKind::Name(name) if &*name.text == ALL);
    let is_string = |item: &ast::Element| matches!(item.value.kind, ExprKind::Str(_));
    let (mut names, mut mentions) = (Vec::new(), 0);
    each_stmt(&module.body, &mut |stmt| {
        let mut is_named = match &stmt.kind {
            StmtKind::Assign { targets, .. } => targets.iter().any(is_all),
            StmtKind::AugAssign { target, .. } => is_all(target),
            StmtKind::Expr(_) => false,
            _ => return,
        };
        let mut strings = Vec::new();
        each_expr(std::slice::from_ref(stmt), &mut |expr| match &expr.kind {
            ExprKind::Str(text) => strings.push(text),
            ExprKind::Name(name) => is_named |= &*name.text == ALL,
            _ => {}
        });
        mentions += usize::from(is_named);
        names.extend(strings.into_iter().filter(|_| is_named).cloned());
    });
    let is_written_out = module.body.iter().any(|stmt| {
        matches!(&stmt.kind, StmtKind::Assign { targets, value }
            if targets.iter().all(is_all)
                && matches!(&value.kind, ExprKind::List(items) | ExprKind::Tuple(items)
                    if items.iter().all(is_string)))
    });
    (names, is_written_out && mentions == 1)
}

/// What a module gives to `*` by itself, and the modules whose names it passes on.
struct Offer {
    names: Vec<Box<str>>,
    passes_on: Vec<FileId>,
}

fn stars(module: &Module) -> Vec<(Span, FileId)> {
    let mut found = Vec::new();
    each_stmt(&module.parsed.module.body, &mut |stmt| {
        if let StmtKind::FromImport { module: name, names: None } = &stmt.kind {
            found.extend(module.links.own(name).map(|file| (name.span, file)));
        }
    });
    found
}

fn offer(module: &Module, library: &'static Library) -> Offer {
    let (mut names, is_exact) = listed(&module.parsed.module);
    if is_exact {
        return Offer { names, passes_on: Vec::new() };
    }
    let links = Links { submodules: module.links.submodules.clone(), ..Links::default() };
    let scopes = resolve::resolve(&module.parsed.module, library, None, links, &mut Vec::new());
    let has_list = scopes.global(ALL).is_some();
    let is_offered = |name: &str| !name.starts_with('_') || has_list && !name.ends_with("__");
    names.extend(scopes.global_names().iter().filter(|name| is_offered(name)).cloned());
    Offer { names, passes_on: stars(module).into_iter().map(|(_, file)| file).collect() }
}

/// Gives each `*` of an own module its names.
pub(super) fn name_all(modules: &mut [Module], library: &'static Library) {
    let mut offers: Vec<Option<Offer>> = modules.iter().map(|_| None).collect();
    let mut count = 0;
    for at in 0..modules.len() {
        for (span, first) in stars(&modules[at]) {
            let (mut seen, mut waiting) = (BTreeSet::from([first]), vec![first]);
            let mut names = Vec::new();
            while let Some(FileId(next)) = waiting.pop().filter(|_| count <= limits::STARRED_NAMES)
            {
                let module = &modules[next as usize];
                let offer = offers[next as usize].get_or_insert_with(|| offer(module, library));
                waiting.extend(offer.passes_on.iter().filter(|&&file| seen.insert(file)));
                count += offer.names.iter().map(|name| 1 + name.len() / 64).sum::<usize>();
                names.extend(offer.names.iter().cloned());
            }
            let link = modules[at].links.imports.get_mut(&span).expect("`stars` found it");
            match link {
                Link::Own { starred, .. } if count <= limits::STARRED_NAMES => *starred = names,
                _ => *link = Link::Refused(too_many(span)),
            }
        }
    }
}

fn too_many(span: Span) -> Diagnostic {
    let limit = limits::STARRED_NAMES;
    let message = msg!("the program's `import *` lines bring more than {limit} names in all");
    let help = msg!("name what is needed, or import the module itself");
    Diagnostic::new(Code::SourceTooLarge, span, message, help)
}
