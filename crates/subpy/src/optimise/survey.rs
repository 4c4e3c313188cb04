//! Finds the names under which a program may call something that can be inlined. It is only a
//! guess at where a formula is worth having: what a name holds is checked when it runs.

use std::cell::Cell;

use ahash::{AHashMap, AHashSet};
use subpy_syntax::ast::{Expr, ExprKind, Module, Stmt, StmtKind, TargetKind};

use super::inline::MOST_DEPTH;
use crate::Library;
use crate::stdlib;

#[derive(Default)]
pub(crate) struct Survey {
    /// Of functions, methods and classes.
    pub callable: AHashSet<Box<str>>,
    pub properties: AHashSet<Box<str>>,
    /// How many statements and expressions the program has.
    pub size: usize,
    numbers: Cell<u32>,
}

/// Something that can be inlined if all that it calls can.
struct Candidate<'a> {
    name: &'a str,
    is_property: bool,
    calls: Vec<&'a str>,
}

#[derive(Default)]
struct Walk<'a> {
    candidates: Vec<Candidate<'a>>,
    size: usize,
}

impl Survey {
    pub fn of<'a>(modules: impl Iterator<Item = &'a Module>, library: &'static Library) -> Survey {
        let mut walk = Walk::default();
        modules.for_each(|module| walk.block(&module.body));
        let mut survey = Survey { size: walk.size, ..Survey::default() };
        let mut natives = AHashMap::new();
        let mut is_native = |name: &'a str| {
            *natives.entry(name).or_insert_with(|| {
                let hosts = library.functions.iter().flat_map(|group| group.iter());
                let standard = stdlib::natives_named(name).map(|native| native.function);
                let standard = standard.chain(stdlib::CONSTRUCTORS);
                super::extract::INLINED.contains(&name)
                    || hosts.chain(standard).any(|it| {
                        it.name() == name && (it.on_floats.is_some() || stdlib::is_pure(it))
                    })
            })
        };
        // Adding them round by round leaves out those that call themselves.
        for _ in 0..MOST_DEPTH {
            walk.candidates.retain(|Candidate { name, is_property, calls }| {
                if !calls.iter().all(|&call| survey.callable.contains(call) || is_native(call)) {
                    return true;
                }
                let names =
                    if *is_property { &mut survey.properties } else { &mut survey.callable };
                names.insert((*name).into());
                false
            });
        }
        survey
    }

    pub fn next_number(&self) -> u32 {
        self.numbers.replace(self.numbers.get() + 1)
    }
}

impl<'a> Walk<'a> {
    fn block(&mut self, body: &'a [Stmt]) {
        for stmt in body {
            self.size += 1;
            stmt.each_expr(&mut |expr| self.size += size(expr));
            stmt.each_block(&mut |block| self.block(block));
            self.definition(stmt);
        }
    }

    fn definition(&mut self, stmt: &'a Stmt) {
        let mut calls = Vec::new();
        let (name, is_property, is_simple) = match &stmt.kind {
            StmtKind::Def { name, body, decorators, .. } => {
                let is_property = decorators.iter().any(|it| callee_name(it) == Some("property"));
                (name, is_property, is_simple_block(body, false, &mut calls))
            }
            StmtKind::Class(class) => {
                let init = class.body.iter().find_map(|stmt| match &stmt.kind {
                    StmtKind::Def { name, body, .. } if &*name.text == "__init__" => Some(body),
                    _ => None,
                });
                let is_simple = init.is_none_or(|body| is_simple_block(body, true, &mut calls));
                (&class.name, false, is_simple)
            }
            StmtKind::Assign { targets, value } => {
                let TargetKind::Name(name) = &targets[0].kind else { return };
                let is_simple = match &value.kind {
                    ExprKind::Lambda { body, .. } => is_simple(body, &mut calls),
                    ExprKind::Call { callee, .. } => callee_name(callee) == Some("namedtuple"),
                    _ => false,
                };
                (name, false, is_simple)
            }
            _ => return,
        };
        self.candidates.extend(is_simple.then_some(Candidate {
            name: &name.text,
            is_property,
            calls,
        }));
    }
}

fn size(expr: &Expr) -> usize {
    let mut total = 1;
    expr.each_child(&mut |child| total += size(child));
    total
}

fn callee_name(callee: &Expr) -> Option<&str> {
    match &callee.kind {
        ExprKind::Name(name) | ExprKind::Attribute { name, .. } => Some(&name.text),
        _ => None,
    }
}

fn is_simple_block<'a>(body: &'a [Stmt], is_init: bool, calls: &mut Vec<&'a str>) -> bool {
    body.iter().all(|stmt| {
        let mut is_so = match &stmt.kind {
            StmtKind::Raise { .. } | StmtKind::Pass | StmtKind::Declare(_) => return true,
            StmtKind::Assert { test, .. } => return is_simple(test, calls),
            StmtKind::Expr(value) => return matches!(value.kind, ExprKind::Str(_)),
            StmtKind::Return(_) | StmtKind::If { .. } => true,
            StmtKind::Assign { .. } | StmtKind::AugAssign { .. } => {
                stmt.targets().iter().all(|target| match target.kind {
                    TargetKind::Name(_) | TargetKind::Unpack { .. } => true,
                    TargetKind::Attribute { .. } => is_init,
                    _ => false,
                })
            }
            _ => return false,
        };
        stmt.each_expr(&mut |expr| is_so = is_so && is_simple(expr, calls));
        stmt.each_block(&mut |block| is_so = is_so && is_simple_block(block, false, calls));
        is_so
    })
}

fn is_simple<'a>(expr: &'a Expr, calls: &mut Vec<&'a str>) -> bool {
    use ExprKind::*;
    let mut is_so = match &expr.kind {
        Call { callee, .. } => callee_name(callee).map(|name| calls.push(name)).is_some(),
        FString(_) | Set(_) | Dict(_) | Comprehension(_) | Lambda { .. } | Slice { .. } => false,
        Walrus { .. } | Yield(_) | YieldFrom(_) => false,
        _ => true,
    };
    expr.each_child(&mut |child| is_so = is_so && is_simple(child, calls));
    is_so
}
