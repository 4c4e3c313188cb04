//! The code of a function, and the node that makes a function of it.

use std::sync::Arc;

use super::Lowering;
use super::node::{Eval, Operand};
use super::sink::Return;
use super::stmt::step;
use super::yielding::Yielding;
use crate::Machine;
use crate::ir::{self, Body};
use crate::runtime::{Address, Block, Code, Flow, NEAR, Node, Step};
use crate::value::Tag;

impl Lowering<'_> {
    /// Adds a code that has a frame of its own. Gives its id, and where the variables that it
    /// captures are in the frame around.
    pub(super) fn framed(&mut self, function: ir::Function) -> (u32, Box<[Address]>) {
        let ir::Frame { size, captures, .. } = &function.frame;
        let captured = captures.iter().map(|&(_, outer)| self.window.local(outer)).collect();
        let own = self.output.next_window;
        self.output.next_window = own.after(size - captures.len());
        let around = std::mem::replace(&mut self.window, own);
        let id = self.code(function);
        self.window = around;
        (id, captured)
    }

    /// Adds a code whose variables are in the current window.
    pub(super) fn code(&mut self, function: ir::Function) -> u32 {
        let ir::Function {
            name,
            span,
            params,
            has_default,
            arity,
            frame,
            price,
            weight,
            mentions,
            body,
        } = function;
        let ir::Frame { size, cells, captures, named } = frame;
        let (body, generator) = match body {
            Body::Statements(body) => {
                let body = self.block(body);
                (self.trace_body((&name, span), &params, (named, size), body), None)
            }
            Body::Yielding(body) => {
                let body = self.block(body);
                let body = Yielding(self.trace_body((&name, span), &params, (named, size), body));
                let id = self.output.compiled.codes.len() as u32;
                let run: Node<Flow> = Box::new(move |m| m.start_generator(id).map(Flow::Return));
                (Block([Step { price: 0, run, span }].into()), Some(Box::new(body) as _))
            }
            Body::Value(value) => {
                let span = value.inner.span;
                let run = value.map(|value| self.expr_into(value, Return(span)));
                (self.trace_lambda(size, Block([step(run, span)].into())), None)
            }
            Body::Generator(clauses, item) => {
                (Block::default(), Some(self.generator_body(clauses, item)))
            }
        };
        let (window, captures): (_, Box<[_]>) =
            (self.window, captures.iter().map(|&(own, _)| own).collect());
        let plain_captures: Option<Box<[_]>> = (cells.is_empty() && size <= NEAR)
            .then(|| captures.iter().filter_map(|&slot| window.local(slot).register()).collect());
        let mut places = captures.len() as u32..;
        let code = Code {
            name: name.into(),
            span,
            params: params
                .into_iter()
                .take(has_default.len())
                .map(|(name, _)| self.keyword(name))
                .collect(),
            defaults: has_default.iter().map(|&has| has.then(|| places.next()).flatten()).collect(),
            arity,
            plain_count: if arity.variadic
                || arity.any_keyword
                || has_default.len() > arity.positional
            {
                usize::MAX
            } else {
                arity.positional
            },
            size,
            window,
            price,
            weight,
            cells: cells.into(),
            is_simple: plain_captures.is_some() && captures.is_empty(),
            captures,
            plain_captures,
            body,
            generator,
            mentions: mentions.iter().map(|variable| self.slot(variable)).collect(),
        };
        let codes = &mut self.output.compiled.codes;
        codes.push(Arc::new(code));
        codes.len() as u32 - 1
    }

    pub(super) fn function(&mut self, function: ir::Function, defaults: Vec<ir::Expr>) -> Operand {
        let inlined = self.inlined(&function, &defaults);
        let (defaults, (id, captured)) = (self.exprs(defaults), self.framed(function));
        self.note_body(id, inlined);
        Operand::node(move |m: &mut Machine| {
            let start = m.stack.len();
            captured.iter().for_each(|address| {
                let value = address.get(m);
                m.stack.push(value)
            });
            for default in &defaults {
                let value = default.eval(m)?;
                m.stack.push(value);
            }
            m.row_from_stack(Tag::Function, id, start)
        })
    }
}
