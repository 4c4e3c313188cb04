//! The arguments of a call, and the quickest way to pass them to each kind of callee.

use std::rc::Rc;

use subpy_syntax::Span;

use super::Code;
use super::display::Elements;
use super::node::{At, Eval, Operand};
use crate::host::Keyword;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result};

/// The most arguments that go to a native function without passing through the stack.
const MOST_DIRECT: usize = 6;

pub(super) struct Arguments {
    pub elements: Elements,
    pub keywords: Box<[Keyword]>,
    /// How many are positional; more than any function takes if there is a star.
    pub positional: usize,
    pub span: Span,
}

impl Arguments {
    /// Their number, if they are all plain and positional.
    pub fn plain_count(&self) -> Option<usize> {
        let count = self.elements.operands.len();
        (self.keywords.is_empty() && !self.elements.has_stars() && count < MOST_DIRECT)
            .then_some(count)
    }

    #[inline(always)]
    pub fn pass_to(&self, m: &mut Machine, callee: Value) -> Result<Value> {
        if callee.tag == Tag::Function {
            let codes = Rc::clone(&m.codes);
            let code = &*codes[callee.extra() as usize];
            if self.positional <= code.params.len() && !code.has_rest {
                return self.pass_into_frame(m, code, callee);
            }
        }
        self.pass_through_stack(m, callee)
    }

    /// Evaluates the arguments straight into the parameters.
    #[inline(always)]
    fn pass_into_frame(&self, m: &mut Machine, code: &Code, function: Value) -> Result<Value> {
        let frame = m.push_unset(code.params.len()).at(m, &self.span)?;
        for (operand, at) in self.elements.operands[..self.positional].iter().zip(frame..) {
            m.stack[at] = operand.eval(m)?;
        }
        if self.positional < code.params.len() || !self.keywords.is_empty() {
            self.pass_keywords(m, code, function, frame).at(m, &self.span)?;
        }
        m.run_from_stack(code, function, frame)
            .inspect(|_| m.stack.truncate(frame))
            .at(m, &self.span)
    }

    #[inline(never)]
    fn pass_keywords(
        &self,
        m: &mut Machine,
        code: &Code,
        function: Value,
        frame: usize,
    ) -> Result<()> {
        // Python evaluates every argument before it objects to one.
        let mut placed = Ok(());
        for (keyword, operand) in
            self.keywords.iter().zip(&self.elements.operands[self.positional..])
        {
            let value = operand.eval(m)?;
            placed = placed.and_then(|()| m.place_keyword(code, frame, keyword, value));
        }
        placed.and_then(|()| m.place_defaults(code, function, frame, self.positional))
    }

    #[inline(never)]
    fn pass_through_stack(&self, m: &mut Machine, callee: Value) -> Result<Value> {
        let start = m.stack.len();
        self.elements.push(m)?;
        m.invoke(callee, start, &self.keywords).at(m, &self.span)
    }

    #[inline(always)]
    pub fn pass_directly(
        &self,
        m: &mut Machine,
        function: &Function,
        receiver: Option<Value>,
    ) -> Result<Value> {
        pass::<MOST_DIRECT>(m, function, receiver, &self.elements.operands, &self.span)
    }

    #[inline(never)]
    pub fn pass_on_stack(
        &self,
        m: &mut Machine,
        function: &Function,
        receiver: Option<Value>,
    ) -> Result<Value> {
        let start = m.stack.len();
        m.stack.extend(receiver);
        self.elements.push(m)?;
        m.invoke_native(function, start, &self.keywords).at(m, &self.span)
    }
}

/// Calls with plain arguments whose number fits, after `receiver` if there is one.
#[inline(always)]
pub(super) fn pass<const MOST: usize>(
    m: &mut Machine,
    function: &Function,
    receiver: Option<Value>,
    operands: &[Operand],
    span: &Span,
) -> Result<Value> {
    let (height, mut values, mut count) = (m.stack.len(), [Value::UNSET; MOST], 0);
    if let Some(receiver) = receiver {
        m.root(receiver);
        (values[0], count) = (receiver, 1);
    }
    for operand in operands {
        let value = operand.eval(m)?;
        m.root(value);
        values[count] = value;
        count += 1;
    }
    let result = function.call_checked(m, &values[..count]).at(m, span)?;
    m.stack.truncate(height);
    Ok(result)
}
