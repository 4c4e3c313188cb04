//! Generator expressions.

use subpy_syntax::Span;

use super::Lowering;
use super::comprehension::{Clause, run};
use super::node::{Eval, Operand};
use crate::heap::{Cursor, Generator, Iter, Kind};
use crate::ir::{self, Body, Expr, Priced};
use crate::runtime::{At, GeneratorBody, Visitor};
use crate::{Machine, Result, Type, Value};

impl Lowering<'_> {
    pub(super) fn generator(&mut self, generator: ir::Generator) -> Operand {
        let ir::Generator { first, shared, function } = generator;
        let Body::Generator(clauses, _) = &function.body else {
            unreachable!("it is a generator's")
        };
        let (first, clauses) = (self.iterable(first), clauses.len() as u32);
        let shared = shared.map(|variables| self.variables(&variables));
        let (code, captured) = if shared.is_some() {
            (self.code(function), Box::default())
        } else {
            self.framed(function)
        };
        Operand::node(move |m: &mut Machine| {
            let mut cursor = Cursor::Done;
            first.open(m, &mut cursor)?;
            let frame = match &shared {
                Some(variables) => variables.renew(m).map(|()| Value::NONE)?,
                None => m.generator_frame(code, &captured)?,
            };
            let kind = Kind::Generator(Generator {
                code,
                frame,
                clauses,
                point: 0,
                running: false,
                is_lent: false,
            });
            m.new_iterator(Type::Generator, Iter::new(kind, cursor))
        })
    }

    pub(super) fn generator_body(
        &mut self,
        clauses: Vec<ir::Clause>,
        item: Priced<Expr>,
    ) -> Box<dyn GeneratorBody> {
        Box::new(Loops {
            clauses: self.clauses(clauses),
            span: item.inner.span,
            item: self.priced(item),
        })
    }
}

/// The `for`s of a generator expression, and the expression before them with its place.
struct Loops {
    clauses: Box<[Clause]>,
    item: Priced<Operand>,
    span: Span,
}

impl GeneratorBody for Loops {
    fn advance(&self, m: &mut Machine, iterator: Value) -> Result<Option<Value>> {
        while let Some(level) = m.iter_mut(iterator).cursors.len().checked_sub(1) {
            let Some(item) = m.step_inner(iterator, level)? else {
                m.iter_mut(iterator).cursors.pop();
                continue;
            };
            let clause = &self.clauses[level];
            m.pay(clause.feed.price)?;
            clause.feed.target.assign(m, item)?;
            if clause.admits(m)? {
                let Some(next) = self.clauses.get(level + 1) else {
                    return self.item.eval(m).at(m, &self.span).map(Some);
                };
                let mut cursor = Cursor::Done;
                next.open(m, &mut cursor)?;
                m.iter_mut(iterator).cursors.push(cursor);
            }
            m.safe_point()?;
        }
        m.set_stop_value(Value::NONE);
        Ok(None)
    }

    fn drain(&self, m: &mut Machine, first: Cursor, price: u64, visit: Visitor) -> Result<()> {
        let mut is_visitors_error = false;
        let ending = run(
            m,
            &self.clauses,
            &first,
            #[inline(always)]
            |m| {
                let item = self.item.eval(m).at(m, &self.span)?;
                m.pay_items(1)?;
                let goes_on = visit(m, item).inspect_err(|_| is_visitors_error = true)?;
                Ok(goes_on && m.pay(price).map(|()| true)?)
            },
        );
        if ending.is_err() && !is_visitors_error {
            m.leave_generator();
        }
        ending.map(drop)
    }
}
