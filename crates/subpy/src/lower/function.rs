//! `def`, `lambda` and the top level.

use std::sync::Arc;

use subpy_syntax::Span;
use subpy_syntax::ast::{Expr, Name, Params, Stmt};

use super::block::{Block, Step};
use super::comprehension::Clause;
use super::node::{Eval, Operand};
use super::sink::Return;
use super::variable::Frame;
use super::{Code, Lowering};
use crate::Machine;
use crate::machine::LEAST_WEIGHT;
use crate::price::{ARGUMENT, OBJECT, VARIABLES};
use crate::registers::{Address, NEAR};
use crate::resolve::{MODULE, ScopeId};
use crate::value::Tag;

/// A code that has been added to the program.
pub(super) struct Added {
    pub id: u32,
    /// Where the variables that it captures are, in the frame around.
    pub captured: Box<[Address]>,
}

impl Lowering<'_> {
    pub(super) fn top_level(&mut self, body: &[Stmt]) {
        let params = Params::default();
        self.code("<module>", Span::default(), MODULE, &params, |this| {
            let body = this.block(body);
            (this.trace_body("<module>", Span::default(), &params, body), Vec::new())
        });
    }

    /// Lowers a body that has a frame of its own.
    pub(super) fn code(
        &mut self,
        name: &str,
        span: Span,
        scope: ScopeId,
        params: &Params,
        lower: impl FnOnce(&mut Self) -> (Block, Vec<Clause>),
    ) -> Added {
        let window = self.earlier.next_window;
        self.earlier.next_window = window.after(self.own_variables[scope]);
        let around = std::mem::replace(&mut self.frame, Frame::new(scope, window));
        let (cells, (body, clauses)) = self.perhaps(|this| {
            for name in params.named.iter().map(|param| &param.name).chain(&params.rest) {
                this.bound_slot(name);
            }
            let scopes = this.scopes;
            let own = scopes.scopes[scope]
                .variables
                .iter()
                .filter(|&&id| scopes.variables[id].needs_cell());
            (own.map(|&id| this.local(id)).collect(), lower(this))
        });
        let frame = std::mem::replace(&mut self.frame, around);
        self.frame.named.extend(&frame.named);
        let captured = frame.captures.iter().map(|&(id, _)| self.address(id)).collect();
        let mut code = self.bare_code(name, span, body, clauses, frame);
        code.params = params.named.iter().map(|param| self.keyword(&param.name.text)).collect();
        code.required = params.named.iter().filter(|param| param.default.is_none()).count();
        code.has_rest = params.rest.is_some();
        code.plain_arity = if code.has_rest { usize::MAX } else { code.params.len() };
        code.cells = cells;
        if code.cells.is_empty() && code.size <= NEAR {
            code.plain_captures =
                code.captures.iter().map(|&slot| window.local(slot).register()).collect();
        }
        code.is_simple = code.plain_captures.as_ref().is_some_and(|registers| registers.is_empty());
        Added { id: self.add_code(code), captured }
    }

    /// A code without parameters or cells of its own.
    pub(super) fn bare_code(
        &self,
        name: &str,
        span: Span,
        body: Block,
        clauses: Vec<Clause>,
        mut frame: Frame,
    ) -> Code {
        frame.mentions.sort_by_key(|mention| mention.span);
        Code {
            name: name.into(),
            source: self.source.clone(),
            span,
            params: Box::default(),
            required: 0,
            has_rest: false,
            plain_arity: 0,
            size: frame.size(),
            window: frame.window,
            price: frame.named.len() as u64 / VARIABLES,
            weight: frame.deepest.max(LEAST_WEIGHT),
            cells: Box::default(),
            captures: frame.captures.iter().map(|&(_, slot)| slot).collect(),
            plain_captures: None,
            is_simple: false,
            body,
            item: None,
            clauses: clauses.into(),
            mentions: frame.mentions.into(),
        }
    }

    pub(super) fn add_code(&mut self, code: Code) -> u32 {
        self.earlier.codes.push(Arc::new(code));
        self.earlier.codes.len() as u32 - 1
    }

    pub(super) fn def(
        &mut self,
        name: &Name,
        span: Span,
        params: &Params,
        body: &[Stmt],
    ) -> Operand {
        self.function(&name.text, span, params, |this| {
            // Nothing can call it before it has its name.
            this.note_assigned(name);
            let body = this.block(body);
            this.trace_body(&name.text, span, params, body)
        })
    }

    pub(super) fn lambda(&mut self, span: Span, params: &Params, body: &Expr) -> Operand {
        self.function("<lambda>", span, params, |this| {
            let body = this.returning(body);
            this.trace_lambda(body)
        })
    }

    /// A block that only returns `value`.
    fn returning(&mut self, value: &Expr) -> Block {
        let (run, price) = self.priced(|this| this.expr_into(value, Return(value.span)));
        Block([Step { price, run, span: value.span }].into())
    }

    fn function(
        &mut self,
        name: &str,
        span: Span,
        params: &Params,
        body: impl FnOnce(&mut Self) -> Block,
    ) -> Operand {
        let defaults: Box<[Operand]> = params
            .named
            .iter()
            .flat_map(|param| &param.default)
            .map(|default| self.expr(default))
            .collect();
        let Added { id, captured } =
            self.code(name, span, self.scopes.opened_at(span), params, |this| {
                (body(this), Vec::new())
            });
        self.price += OBJECT + defaults.len() as u64 * ARGUMENT + captured.len() as u64 / VARIABLES;
        Operand::node(move |m: &mut Machine| {
            let start = m.stack.len();
            captured.iter().for_each(|address| m.stack.push(address.get(m)));
            for default in &defaults {
                let value = default.eval(m)?;
                m.stack.push(value);
            }

            m.row_from_stack(Tag::Function, id, start)
        })
    }
}
