//! Reading `x[start:stop:step]`, and the bounds of any slice.

use subpy_syntax::Span;

use super::Lowering;
use super::node::{Eval, Operand, eval_holding_all};
use super::sink::Sink;
use crate::ir::Slice;
use crate::runtime::At;
use crate::{Machine, Result, Value};

/// The start, stop and step of a slice.
pub(super) struct Bounds([Operand; 3]);

impl Bounds {
    /// Evaluates them while `object` stays alive.
    #[inline(always)]
    pub fn eval(&self, m: &mut Machine, object: Value) -> Result<[Value; 3]> {
        let [start, stop, step] = &self.0;
        let start = start.eval_holding(m, object)?;
        let stop = eval_holding_all(m, stop, [object, start])?;
        Ok([start, stop, eval_holding_all(m, step, [object, start, stop])?])
    }
}

impl Lowering<'_> {
    pub(super) fn slice_parts(&mut self, Slice { object, bounds }: Slice) -> (Operand, Bounds) {
        let absent = || Operand::Constant(Value::NONE);
        (
            self.expr(object),
            Bounds(bounds.map(|bound| bound.map_or_else(absent, |bound| self.expr(bound)))),
        )
    }

    pub(super) fn slice<S: Sink>(&mut self, slice: Slice, span: Span, sink: S) -> S::Built {
        let (has_step, (object, bounds)) = (slice.bounds[2].is_some(), self.slice_parts(slice));
        if has_step {
            return sink.take(Operand::node(move |m: &mut Machine| {
                let object = object.eval(m)?;
                let bounds = bounds.eval(m, object)?;
                m.slice(object, &bounds).at(m, &span)
            }));
        }
        let Bounds([start, stop, _]) = bounds;
        sink.build(move |m: &mut Machine| {
            let object = object.eval(m)?;
            let start = start.eval_holding(m, object)?;
            let stop = eval_holding_all(m, &stop, [object, start])?;
            m.stretch(object, start, stop).at(m, &span)
        })
    }
}
