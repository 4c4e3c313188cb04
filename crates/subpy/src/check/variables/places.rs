//! What the statements show of the names in them.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::Span;
use subpy_syntax::ast::{ExprKind, Stmt, StmtKind, TargetKind};

use crate::Analysis;
use crate::check::{each_expr, each_stmt};
use crate::resolve::MODULE;

/// Names are known by where they start.
#[derive(Default)]
pub(super) struct Places {
    augmented: AHashSet<u32>,
    assigned: AHashSet<u32>,
    /// For each name before a `:=` in a comprehension, the outermost one.
    comprehensions: AHashMap<u32, Span>,
    /// For each function, its outermost loops in source order.
    loops: AHashMap<Span, Vec<Span>>,
}

impl Places {
    pub fn gather(Analysis { module, scopes, .. }: &Analysis) -> Places {
        let mut places = Places::default();
        places.note_loops(&module.body, scopes.scopes[MODULE].span, false);
        each_stmt(&module.body, &mut |stmt| {
            let names = match stmt.kind {
                StmtKind::AugAssign { .. } => &mut places.augmented,
                StmtKind::Assign { .. } => &mut places.assigned,
                _ => return,
            };
            let whole =
                stmt.targets().iter().filter(|target| matches!(target.kind, TargetKind::Name(_)));
            names.extend(whole.map(|target| target.span.start));
        });
        let mut outermost = Span::default();
        each_expr(&module.body, &mut |expr| match &expr.kind {
            ExprKind::Comprehension(_) if !outermost.contains(expr.span.start) => {
                outermost = expr.span
            }
            ExprKind::Walrus { name, .. } if outermost.contains(name.span.start) => {
                places.comprehensions.insert(name.span.start, outermost);
            }
            _ => {}
        });
        places
    }

    /// Whether `binding` is in a comprehension that also holds `read`.
    pub fn repeats_with(&self, binding: Span, read: Span) -> bool {
        self.comprehensions.get(&binding.start).is_some_and(|around| around.contains(read.start))
    }

    /// Whether it is before `+=` or its like, which cannot give a variable its first value.
    pub fn is_augmented(&self, name: Span) -> bool {
        self.augmented.contains(&name.start)
    }

    /// Whether it is the whole target of `=`.
    pub fn is_assigned(&self, name: Span) -> bool {
        self.assigned.contains(&name.start)
    }

    pub fn loop_around(&self, function: Span, offset: u32) -> Option<Span> {
        let loops = self.loops.get(&function)?;
        let next = loops.get(loops.partition_point(|span| span.end <= offset));
        next.copied().filter(|span| span.contains(offset))
    }

    fn note_loops(&mut self, block: &[Stmt], function: Span, in_loop: bool) {
        for stmt in block {
            let is_loop = matches!(stmt.kind, StmtKind::While { .. } | StmtKind::For { .. });
            if is_loop && !in_loop {
                self.loops.entry(function).or_default().push(stmt.span);
            }
            match &stmt.kind {
                StmtKind::Def { body, .. } => self.note_loops(body, stmt.span, false),
                _ => stmt
                    .each_block(&mut |inner| self.note_loops(inner, function, in_loop || is_loop)),
            }
        }
    }
}
