//! The arguments of a call, and the quickest way to pass them to each kind of callee.

use subpy_syntax::Span;

use super::display::Elements;
use super::node::{Eval, Operand};
use crate::runtime::{At, Found, Keyword};
use crate::{Function, Machine, Result, Value};

/// The most arguments that go to a native function without passing through the stack.
const MOST_DIRECT: usize = 6;

pub(super) struct Arguments {
    pub elements: Elements,
    pub keywords: Box<[Keyword]>,
    pub span: Span,
}

impl Arguments {
    /// Their number, if they are all plain and positional.
    pub fn plain_count(&self) -> Option<usize> {
        self.count().filter(|_| self.keywords.is_empty())
    }

    /// Their number, if they are few and none is starred.
    pub fn count(&self) -> Option<usize> {
        Some(self.elements.operands.len())
            .filter(|&count| !self.elements.has_stars() && count < MOST_DIRECT)
    }

    /// Calls `callee`, which this roots.
    pub fn pass_to(&self, m: &mut Machine, callee: Value) -> Result<Value> {
        self.pass_found(m, Found::Value(callee))
    }

    #[inline(never)]
    pub fn pass_found(&self, m: &mut Machine, found: Found) -> Result<Value> {
        m.scoped(|m| {
            let (callee, start) = m.begin_call(found);
            self.elements.push_arguments(m, self.keywords.len())?;
            m.invoke(callee, start, &self.keywords).at(m, &self.span)
        })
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
        self.elements.push_arguments(m, self.keywords.len())?;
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
