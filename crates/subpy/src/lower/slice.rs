//! Reading `x[start:stop:step]`, and the bounds of any slice.

use subpy_syntax::Span;
use subpy_syntax::ast::{Expr, Slice};

use super::Lowering;
use super::node::{At, Eval, Operand, both};
use super::sink::Sink;
use crate::price::SLICE;
use crate::{Machine, Result, Value};

/// The start, stop and step of a slice.
pub(super) struct Bounds([Operand; 3]);

impl Bounds {
    /// Evaluates them while `object` stays alive.
    #[inline(always)]
    pub fn eval(&self, m: &mut Machine, object: Value) -> Result<[Value; 3]> {
        let [start, stop, step] = &self.0;
        if !self.0.iter().any(Operand::collects) {
            return Ok([start.eval(m)?, stop.eval(m)?, step.eval(m)?]);
        }
        m.holding([object], |m| {
            let (start, stop) = both(m, start, stop)?;
            Ok([start, stop, m.holding([start, stop], |m| step.eval(m))?])
        })
    }
}

impl Lowering<'_> {
    pub(super) fn bounds(&mut self, Slice { start, stop, step }: &Slice) -> Bounds {
        self.price += SLICE;
        Bounds([start, stop, step].map(|bound| {
            bound.as_ref().map_or(Operand::Constant(Value::NONE), |bound| self.expr(bound))
        }))
    }

    pub(super) fn slice<S: Sink>(
        &mut self,
        object: &Expr,
        slice: &Slice,
        span: Span,
        sink: S,
    ) -> S::Built {
        let (object, bounds) = (self.expr(object), self.bounds(slice));
        if slice.step.is_some() || bounds.0.iter().any(Operand::collects) {
            return sink.take(Operand::node(move |m: &mut Machine| {
                let object = object.eval(m)?;
                let bounds = bounds.eval(m, object)?;
                m.slice(object, &bounds).at(m, &span)
            }));
        }
        let Bounds([start, stop, _]) = bounds;
        sink.build(move |m: &mut Machine| {
            let (object, start, stop) = (object.eval(m)?, start.eval(m)?, stop.eval(m)?);
            m.stretch(object, start, stop).at(m, &span)
        })
    }
}
