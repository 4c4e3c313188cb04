//! `def`, `lambda` and the top level.

use std::cmp::Reverse;

use subpy_syntax::ast::{self, Name, Params};
use subpy_syntax::{FileId, Span};

use super::builder::Builder;
use super::variable::Layout;
use super::{Body, Expr, ExprKind, Frame, Function};
use crate::arity::Arity;
use crate::price::{ARGUMENT, OBJECT, VARIABLES};
use crate::resolve::{CLASS_CELL, MODULE, ScopeId, ScopeKind};
use crate::runtime::LEAST_WEIGHT;

impl Builder<'_> {
    pub fn top_level(&mut self, file: FileId, body: &[ast::Stmt]) -> Function {
        let body = |this: &mut Self| Body::Statements(this.block(body));
        self.framed("<module>", file.span(0, 0), MODULE, &Params::default(), body)
    }

    pub fn def(
        &mut self,
        name: &Name,
        span: Span,
        params: &Params,
        body: &[ast::Stmt],
        is_bare: bool,
    ) -> Expr {
        let kind = self.function(name.unmangled(), span, params, |this| {
            // Only a decorator can call it before it has its name.
            if is_bare {
                this.note_assigned(name);
            }
            this.layout.yields.is_generator = ast::yields(body);
            let block = this.block(body);
            if this.layout.yields.is_generator {
                Body::Yielding(block)
            } else {
                Body::Statements(block)
            }
        });
        Expr::new(kind, span)
    }

    pub fn lambda(&mut self, span: Span, params: &Params, body: &ast::Expr) -> ExprKind {
        self.function("<lambda>", span, params, |this| {
            Body::Value(this.priced(|this| this.expr(body)))
        })
    }

    fn function(
        &mut self,
        name: &str,
        span: Span,
        params: &Params,
        body: impl FnOnce(&mut Self) -> Body,
    ) -> ExprKind {
        let defaults: Vec<_> = params.defaults().map(|default| self.expr(default)).collect();
        let function = self.framed(name, span, self.scopes.opened_at(span), params, body);
        self.price += OBJECT
            + defaults.len() as u64 * ARGUMENT
            + function.frame.captures.len() as u64 / VARIABLES;
        ExprKind::Function(Box::new((function, defaults)))
    }

    /// Builds a body that has a frame of its own.
    pub fn framed(
        &mut self,
        name: &str,
        span: Span,
        scope: ScopeId,
        params: &Params,
        body: impl FnOnce(&mut Self) -> Body,
    ) -> Function {
        let (scopes, around) =
            (self.scopes, std::mem::replace(&mut self.layout, Layout::new(scope)));
        let outside = self.path.len();
        match scopes.scopes[scope].kind {
            ScopeKind::Class => self.path.extend([name, "."]),
            ScopeKind::Function => self.path.extend([name, ".<locals>."]),
            _ => {}
        }
        let (bound, cells, body) = self.perhaps(|this| {
            let names = params
                .named
                .iter()
                .map(|param| &param.name)
                .chain(&params.rest)
                .chain(&params.named_rest);
            let bound: Vec<_> = names.map(|name| (name.text.clone(), this.bound(name))).collect();
            this.layout.receiver = params.positional().first().map(|_| bound[0].1.id as usize);
            let own = scopes.scopes[scope].variables.iter();
            if scopes.scopes[scope].kind == ScopeKind::Class {
                this.local(scopes.scopes[scope].variables[0]);
            }
            let in_cells = own.filter(|&&id| scopes.variables[id].needs_cell());
            (bound, in_cells.map(|&id| this.local(id)).collect(), body(this))
        });
        self.path.truncate(outside);
        let layout = std::mem::replace(&mut self.layout, around);
        self.layout.named.extend(&layout.named);
        let captures = layout.captures.iter().map(|&(id, slot)| (slot, self.local(id))).collect();
        let named = if matches!(body, Body::Statements(_) | Body::Yielding(_)) {
            self.named(&layout)
        } else {
            Vec::new()
        };
        Function {
            params: bound,
            has_default: params.named.iter().map(|param| param.default.is_some()).collect(),
            arity: Arity::of(params),
            frame: Frame { size: layout.slots.len(), cells, captures, named },
            price: layout.named.len() as u64 / VARIABLES,
            ..frameless(name, span, layout, body)
        }
    }

    fn named(&self, layout: &Layout) -> Vec<(Box<str>, usize)> {
        let (scopes, variables) = (&self.scopes.scopes, &self.scopes.variables);
        // What the body of a class takes from around it is not one of its attributes.
        let is_own = |&id: &usize| {
            scopes[layout.scope].kind != ScopeKind::Class
                || variables.get(id).is_some_and(|it| it.scope == layout.scope)
        };
        let slots = layout.slots.iter().filter(|(id, _)| is_own(id));
        let mut slots: Vec<_> = slots
            .filter(|&(&id, _)| {
                variables.get(id).is_some_and(|it| {
                    scopes[it.scope].kind != ScopeKind::Inline && &*it.name != CLASS_CELL
                })
            })
            .collect();
        slots.sort_unstable_by_key(|&(&id, _)| (Reverse(variables[id].scope), id));
        slots.into_iter().map(|(&id, &slot)| (variables[id].name.clone(), slot)).collect()
    }
}

/// A function with no parameters, slots or price.
pub(super) fn frameless(name: &str, span: Span, mut layout: Layout, body: Body) -> Function {
    layout.mentions.sort_by_key(|mention| mention.span);
    Function {
        name: name.into(),
        span,
        params: Vec::new(),
        has_default: Vec::new(),
        arity: Arity::default(),
        frame: Frame::default(),
        price: 0,
        weight: layout.deepest.max(LEAST_WEIGHT),
        mentions: layout.mentions,
        body,
    }
}
