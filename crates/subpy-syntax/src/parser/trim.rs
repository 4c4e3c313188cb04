//! Gives back the spare room of the lists in a node. They grow while it is parsed, and one of a
//! single item would otherwise keep room for four, or for the larger items that it was made from.

use crate::ast::{ExprKind, PatternKind, StmtKind};

impl ExprKind {
    pub(super) fn trim(&mut self) {
        match self {
            ExprKind::FString(parts) => parts.shrink_to_fit(),
            ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
                items.shrink_to_fit();
            }
            ExprKind::Dict(pairs) => pairs.shrink_to_fit(),
            ExprKind::Comprehension(comprehension) => {
                comprehension.clauses.shrink_to_fit();
                comprehension.clauses.iter_mut().for_each(|c| c.conditions.shrink_to_fit());
            }
            ExprKind::Logic { operands, .. } => operands.shrink_to_fit(),
            ExprKind::Call { args, keywords, .. } => {
                args.shrink_to_fit();
                keywords.shrink_to_fit();
            }
            _ => {}
        }
    }
}

impl StmtKind {
    pub(super) fn trim(&mut self) {
        match self {
            StmtKind::Assign { targets, .. } | StmtKind::Del(targets) => targets.shrink_to_fit(),
            StmtKind::Global(names) | StmtKind::Nonlocal(names) => names.shrink_to_fit(),
            StmtKind::Import(aliases) | StmtKind::FromImport { names: Some(aliases), .. } => {
                aliases.shrink_to_fit();
            }
            _ => {}
        }
    }
}

impl PatternKind {
    pub(super) fn trim(&mut self) {
        match self {
            PatternKind::Sequence { items, .. } | PatternKind::Or(items) => items.shrink_to_fit(),
            PatternKind::Mapping { items, .. } => items.shrink_to_fit(),
            PatternKind::Class { args, keywords, .. } => {
                args.shrink_to_fit();
                keywords.shrink_to_fit();
            }
            _ => {}
        }
    }
}
