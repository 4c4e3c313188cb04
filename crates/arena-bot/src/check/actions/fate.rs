//! What becomes of a word between being put into a variable and being read from it.

use subpy::Span;
use subpy::check::Types;
use subpy::resolve::VariableId;
use subpy_syntax::ast::{ExprKind, Stmt, StmtKind};

use super::survey::{Survey, Uses};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    /// The bot replaces or removes it, or has the means to.
    Mended,
    /// It gets through on some paths, which the bot may never take.
    Likely,
    Sure,
}

/// The part of an action that a word is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Key,
    Drive,
}

/// One variable on the way of a word.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub variable: VariableId,
    pub write: Span,
    pub read: Span,
    /// The variable holds the action, and not the word itself.
    pub holds_dict: bool,
    /// The write gives the variable its value, and does not add to it.
    pub is_whole: bool,
}

impl Hop {
    /// `is_chosen` says that on some paths another word is written. It is set if that is so of what
    /// is read.
    pub fn fate(
        self,
        part: Part,
        is_chosen: &mut bool,
        types: &Types<'_>,
        survey: &Survey<'_>,
    ) -> Fate {
        let (scopes, unused) = (&types.analysis.scopes, Uses::default());
        let (variable, uses) =
            (&scopes.variables[self.variable], survey.uses(self.variable).unwrap_or(&unused));
        let known_reads =
            uses.plain_reads.len() + usize::from(!uses.plain_reads.contains(&self.read));
        let has_other_reads = types.reads(self.variable) > known_reads;
        let displays =
            types.assigned_values(self.variable).filter(|it| matches!(it.kind, ExprKind::Dict(_)));
        let is_borrowed = !self.is_whole && displays.count() < variable.bindings.len();
        let is_shared = self.holds_dict && (has_other_reads || uses.has_twin || is_borrowed);
        if uses.has_walrus || is_shared && (part == Part::Drive || survey.removes_keys) {
            return Fate::Mended;
        }

        let mut replacements = variable.bindings.clone();
        match part {
            Part::Key => replacements.retain(|binding| !uses.augmented.contains(binding)),
            Part::Drive => replacements.extend(&uses.drive_changes),
        }
        replacements.sort_unstable();
        let body = survey.bodies.get(&scopes.scopes[variable.scope].span);
        let fate = match body.filter(|_| !variable.captured) {
            Some(body) => {
                let mut flow = Flow { hop: self, replacements, is_chosen: *is_chosen, at_read: 0 };
                flow.block(body, UNWRITTEN);
                *is_chosen = flow.at_read & UNWRITTEN != 0;
                match flow.at_read {
                    paths if paths & WRITTEN == 0 => Fate::Mended,
                    paths if paths & UNSURE != 0 => Fate::Likely,
                    _ => Fate::Sure,
                }
            }
            None if replacements.len() == 1 && self.is_whole && !*is_chosen => Fate::Sure,
            // It is what a global starts with, which is often only there to be replaced.
            None if self.is_whole && replacements.get(1).is_some_and(|next| self.write < *next) => {
                Fate::Mended
            }
            None => Fate::Likely,
        };
        let is_inspected = part == Part::Drive
            && if self.holds_dict { uses.drive_is_read } else { has_other_reads };
        match fate {
            Fate::Sure if is_inspected => Fate::Likely,
            _ if is_inspected => Fate::Mended,
            _ => fate,
        }
    }
}

/// What has happened to the word on the paths to a place, a bit for each possibility.
type Paths = u8;
const WRITTEN: Paths = 1;
const UNWRITTEN: Paths = 2;
/// It was replaced, or a test may have kept just the paths that wrote it from getting here.
const UNSURE: Paths = 4;

/// A walk through the function that owns the variable.
struct Flow {
    hop: Hop,
    /// In source order.
    replacements: Vec<Span>,
    is_chosen: bool,
    at_read: Paths,
}

impl Flow {
    fn block(&mut self, block: &[Stmt], paths: Paths) -> Paths {
        block.iter().fold(paths, |paths, stmt| if paths == 0 { 0 } else { self.stmt(stmt, paths) })
    }

    fn stmt(&mut self, stmt: &Stmt, paths: Paths) -> Paths {
        let has = |place: Span| stmt.span.contains(place.start);
        let next = self.replacements.partition_point(|at| at.start < stmt.span.start);
        let replaces = self.replacements.get(next).is_some_and(|&at| has(at));
        let replaced = |paths: Paths| if paths & WRITTEN == 0 { paths } else { UNSURE };
        let written = if self.is_chosen { WRITTEN | UNWRITTEN } else { WRITTEN };
        // A test may go the same way as the one that decided whether the word is written.
        let tested = |paths: Paths| match paths & (WRITTEN | UNWRITTEN) == WRITTEN | UNWRITTEN {
            true => paths | UNSURE,
            false => paths,
        };
        // After any number of the statements inside it.
        let midway = {
            let paths = paths | if has(self.hop.write) { written } else { 0 };
            tested(paths | if replaces { replaced(paths) } else { 0 })
        };
        match &stmt.kind {
            StmtKind::If { .. } => {
                let (mut after, mut one_leaves) = (0, false);
                stmt.each_block(&mut |arm| {
                    let is_read = arm.iter().any(|stmt| stmt.span.contains(self.hop.read.start));
                    let end = self.block(arm, if is_read { tested(paths) } else { paths });
                    (after, one_leaves) = (after | end, one_leaves || end == 0);
                });
                if one_leaves && after & WRITTEN != 0 {
                    after | tested(paths) & UNSURE
                } else {
                    after
                }
            }
            StmtKind::Try(it) => {
                let done = self.block(&it.body, paths);
                let mut after = self.block(&it.orelse, done);
                it.handlers.iter().for_each(|handler| after |= self.block(&handler.body, midway));
                match &it.finally[..] {
                    [] => after,
                    finally => self.block(finally, after | midway),
                }
            }
            StmtKind::While { .. } | StmtKind::For { .. } | StmtKind::Match { .. } => {
                stmt.each_block(&mut |block| _ = self.block(block, midway));
                midway
            }
            StmtKind::Refused { .. } => paths | UNSURE,
            kind => {
                if has(self.hop.read) {
                    self.at_read |=
                        if has_choice(stmt, self.hop.read) { tested(paths) } else { paths };
                }
                match kind {
                    StmtKind::Return(_)
                    | StmtKind::Raise { .. }
                    | StmtKind::Break
                    | StmtKind::Continue => 0,
                    _ if has(self.hop.write) => written,
                    _ if replaces => replaced(paths),
                    _ => paths,
                }
            }
        }
    }
}

/// Whether `read` is inside a conditional, an `and` or an `or` of a simple statement.
fn has_choice(stmt: &Stmt, read: Span) -> bool {
    let mut found = false;
    subpy::check::each_expr(std::slice::from_ref(stmt), &mut |expr| {
        found |= matches!(expr.kind, ExprKind::Conditional { .. } | ExprKind::Logic { .. })
            && expr.span.contains(read.start);
    });
    found
}
