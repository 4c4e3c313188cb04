//! Where `yield` and `:=` may stand.

use std::collections::BTreeSet;

use subpy_message::{Message, msg};

use super::{Body, Place, Validator};
use crate::ast::*;
use crate::{Code, Span, excerpt};

/// The most operators in a row that a `yield` may stand among.
const LINKS_AROUND_YIELD: usize = 6;

/// A place in which Python takes a `yield`, and Sub-Python does not.
#[derive(Clone, Copy)]
pub(super) enum Ban {
    Finally,
    CatchAll,
    Lambda,
    Comparisons,
    LongChain,
    Assert,
    Definition,
    Target,
    WhileElse,
    ExceptTypes,
    Guard,
}

impl Ban {
    fn what(self) -> Message {
        match self {
            Ban::Finally => msg!("`yield` in a `try` that has a `finally`"),
            Ban::CatchAll => msg!("`yield` in a `try` that catches everything"),
            Ban::Lambda => msg!("`yield` in a `lambda`"),
            Ban::Comparisons => msg!("`yield` in a chain of comparisons"),
            Ban::LongChain => msg!("`yield` among more than {LINKS_AROUND_YIELD} operators"),
            Ban::Assert => msg!("`yield` in an `assert`"),
            Ban::Definition => msg!("`yield` in a default value, a decorator or a base class"),
            Ban::Target => msg!("`yield` in the target of an assignment"),
            Ban::WhileElse => msg!("`yield` in the test of a `while` that has an `else`"),
            Ban::ExceptTypes => msg!("`yield` in the first line of an `except`"),
            Ban::Guard => msg!("`yield` in the guard of a `case`"),
        }
    }

    fn help(self) -> Message {
        match self {
            Ban::Finally => {
                msg!("move the `yield` out of the `try`, or the last steps out of the `finally`")
            }
            Ban::CatchAll => msg!("write `except Exception:`, or name the errors that you expect"),
            Ban::Lambda => msg!("write the generator with `def`"),
            _ => msg!("give the `yield` a line of its own"),
        }
    }
}

#[derive(Clone, Copy)]
struct Around<'e> {
    place: Place,
    ban: Option<Ban>,
    /// The innermost one, unless a lambda is nearer.
    comprehension: Option<&'e Loops<'e>>,
    in_iterable: bool,
}

/// The variables of a comprehension.
struct Loops<'e> {
    variables: BTreeSet<&'e str>,
    outer: Option<&'e Loops<'e>>,
}

impl Loops<'_> {
    fn has(&self, name: &str) -> bool {
        std::iter::successors(Some(self), |it| it.outer).any(|it| it.variables.contains(name))
    }
}

impl Validator<'_> {
    pub(super) fn scoped(&mut self, stmt: &Stmt, place: Place) {
        let mut in_targets = 0_usize;
        stmt.targets().iter().for_each(|target| target.each_expr(&mut |_| in_targets += 1));
        let mut nth = 0;
        stmt.each_expr(&mut |expr| {
            let ban = match &stmt.kind {
                _ if nth < in_targets => Some(Ban::Target),
                StmtKind::Assert { .. } => Some(Ban::Assert),
                StmtKind::Def { .. } | StmtKind::Class(_) => Some(Ban::Definition),
                StmtKind::While { orelse, .. } if !orelse.is_empty() => Some(Ban::WhileElse),
                StmtKind::Try(_) => Some(Ban::ExceptTypes),
                StmtKind::Match { .. } if nth > 0 => Some(Ban::Guard),
                _ => None,
            };
            nth += 1;
            let ban = place.no_yield.or(ban);
            self.within(expr, Around { place, ban, comprehension: None, in_iterable: false });
        });
    }

    fn within(&mut self, expr: &Expr, mut around: Around<'_>) {
        let ban = match &expr.kind {
            ExprKind::Comprehension(it) => return self.comprehension(it, around),
            ExprKind::Lambda { params, body } => {
                let ban = Some(Ban::Definition);
                params
                    .defaults()
                    .for_each(|default| self.within(default, Around { ban, ..around }));
                let place = Place { body: Body::Function, ..around.place };
                let ban = Some(Ban::Lambda);
                return self.within(body, Around { place, ban, comprehension: None, ..around });
            }
            ExprKind::Compare { rest, .. } if rest.len() > 1 => Some(Ban::Comparisons),
            ExprKind::Binary { rest, .. } if rest.len() > LINKS_AROUND_YIELD => {
                Some(Ban::LongChain)
            }
            _ => None,
        };
        match &expr.kind {
            ExprKind::Walrus { name, .. } => self.walrus(name, around),
            _ if expr.is_yield() => self.yield_(expr.span, around),
            _ => {}
        }
        around.ban = around.ban.or(ban);
        expr.each_child(&mut |child| self.within(child, around));
    }

    fn comprehension(&mut self, it: &Comprehension, around: Around<'_>) {
        let mut loops = Loops { variables: BTreeSet::new(), outer: around.comprehension };
        for clause in &it.clauses {
            clause.target.each_name(&mut |name| _ = loops.variables.insert(&name.text));
        }
        let inside = Around { comprehension: Some(&loops), ..around };
        for (at, clause) in it.clauses.iter().enumerate() {
            let scope = if at == 0 { around } else { inside };
            self.within(&clause.iter, Around { in_iterable: true, ..scope });
            clause
                .target
                .each_expr(&mut |part| self.within(part, Around { in_iterable: true, ..inside }));
            clause.conditions.iter().for_each(|condition| self.within(condition, inside));
        }
        it.output.values().for_each(|value| self.within(value, inside));
    }

    fn yield_(&mut self, span: Span, around: Around<'_>) {
        if around.comprehension.is_some() {
            let message = msg!("`yield` cannot be inside a comprehension");
            self.error(Code::MisplacedStatement, span, message, msg!("write a `for` loop"));
        } else if around.place.body != Body::Function && !around.place.unknown {
            let message = msg!("this `yield` is outside any function");
            let help = msg!("indent it, so that it is inside its `def`");
            self.error(Code::MisplacedStatement, span, message, help);
        } else if let Some(ban) = around.ban {
            self.refuse(Code::UnsupportedYield, span, ban.what(), ban.help());
        }
    }

    fn walrus(&mut self, name: &Name, around: Around<'_>) {
        let in_class = around.place.body == Body::Class;
        let message = match around.comprehension {
            _ if around.in_iterable => msg!("`:=` cannot be in the `for` part of a comprehension"),
            Some(loops) if loops.has(&name.text) => msg!(
                "`{name}` is a variable of the comprehension, so `:=` cannot change it",
                name = excerpt(&name.text)
            ),
            Some(_) if in_class => msg!("`:=` cannot be in a comprehension directly in a class"),
            None if in_class => return self.class_member(name),
            _ => return,
        };
        self.error(Code::InvalidTarget, name.span, message, msg!("write a `for` loop"));
    }
}
