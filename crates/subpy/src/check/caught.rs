//! Which expressions stand in a `try` that would catch the errors that the checker foresees.

use ahash::AHashMap;
use subpy_syntax::Span;
use subpy_syntax::ast::{Expr, ExprKind, Stmt, StmtKind};

use super::descend;
use super::imported::Imported;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Caught {
    #[default]
    No,
    /// Along with all else, which is no sign that the error is expected.
    Broadly,
    /// The script asks for it by name.
    OnPurpose,
}

pub(super) fn gather<'a>(block: &'a [Stmt], imported: &Imported<'a>) -> AHashMap<Span, Caught> {
    let mut found = AHashMap::new();
    walk(block, Caught::No, imported, &mut found);
    found
}

fn walk<'a>(
    block: &'a [Stmt],
    caught: Caught,
    imported: &Imported<'a>,
    found: &mut AHashMap<Span, Caught>,
) {
    for stmt in block {
        if caught != Caught::No {
            stmt.each_expr(&mut |expr| descend(expr, &mut |it| _ = found.insert(it.span, caught)));
        }
        let mut next = match &stmt.kind {
            StmtKind::Try(it) => {
                let types = it.handlers.iter().map(|handler| handler.types.as_ref());
                types
                    .map(|it| it.map_or(Caught::Broadly, |it| by(it, imported)))
                    .fold(caught, Ord::max)
            }
            _ => caught,
        };
        // Only the first block of a `try` is guarded by it.
        stmt.each_block(&mut |inner| {
            walk(inner, std::mem::replace(&mut next, caught), imported, found)
        });
    }
}

fn by<'a>(types: &'a Expr, imported: &Imported<'a>) -> Caught {
    if let ExprKind::Tuple(items) = &types.kind {
        return items.iter().map(|item| by(&item.value, imported)).max().unwrap_or_default();
    }
    match imported.name(types) {
        Some("AttributeError" | "TypeError" | "NameError" | "UnboundLocalError") => {
            Caught::OnPurpose
        }
        Some("Exception" | "BaseException") | None => Caught::Broadly,
        Some(_) => Caught::No,
    }
}
