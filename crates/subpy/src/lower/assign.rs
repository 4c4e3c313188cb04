//! Assignment statements, plain and augmented, and `del`.

use subpy_syntax::Span;
use subpy_syntax::ast::BinOp;

use super::Lowering;
use super::arithmetic::Operation;
use super::display::{Elements, Fixed};
use super::node::{Eval, Operand, both, by_shape};
use super::sink::Keep;
use super::store::Store;
use super::target::{Target, assign_names, store_item};
use super::variable::store;
use crate::Machine;
use crate::ir::{self, Expr, ExprKind};
use crate::runtime::{At, Flow, Node, Register};

impl Lowering<'_> {
    pub(super) fn assign(&mut self, targets: Vec<ir::Target>, value: Expr) -> Node<Flow> {
        let [only] = &targets[..] else { return self.assign_generally(targets, value) };
        let (store, front) = match self.store_of(only) {
            Some(Store::Register(register)) => return self.expr_into(value, register),
            Some(Store::Each(each)) => {
                let front = self.front(|it| it.unpacked(each.len(), &value));
                (Some(Store::Each(each)), front)
            }
            Some(store) => (Some(store), self.front_of(&value)),
            None => (None, None),
        };
        self.storing(store.zip(front), |this| this.assign_generally(targets, value))
    }

    fn assign_generally(&mut self, targets: Vec<ir::Target>, value: Expr) -> Node<Flow> {
        let only = match <[_; 1]>::try_from(targets) {
            Ok([only]) => self.target(only),
            Err(targets) => {
                let (value, targets) = (self.expr(value), self.targets(targets));
                return Box::new(move |m| {
                    let value = value.eval(m)?;
                    m.holding([value], |m| {
                        targets.iter().try_for_each(|target| target.assign(m, value))
                    })?;
                    Ok(Flow::Next)
                });
            }
        };
        match only {
            Target::Names(registers, span) => {
                let is_fresh = matches!(&value.kind, ExprKind::Call(call)
                    if matches!(call.callee, ir::Callee::Native(function) if function.is_fresh));
                let value = self.expr(value);
                Box::new(move |m| {
                    let value = value.eval(m)?;
                    assign_names(m, &registers, value).at(m, &span)?;
                    if is_fresh {
                        m.free_fresh(value);
                    }
                    Ok(Flow::Next)
                })
            }
            Target::Variable(slot) => store(slot, self.expr(value)),
            Target::Attribute(parts) => parts.1.assign(parts.0, self.expr(value)),
            Target::Item(parts, span) => assign_item(*parts, self.expr(value), span),
            target => {
                let value = self.expr(value);
                Box::new(move |m| {
                    let value = value.eval(m)?;
                    target.assign(m, value).map(|()| Flow::Next)
                })
            }
        }
    }

    pub(super) fn assign_each(
        &mut self,
        targets: Vec<ir::Target>,
        values: Vec<Expr>,
    ) -> Node<Flow> {
        let (values, targets) = (self.elements(values), self.targets(targets));
        match targets.len() {
            2 => return assign_few::<2>(targets, values),
            3 => return assign_few::<3>(targets, values),
            4 => return assign_few::<4>(targets, values),
            _ => {}
        }
        Box::new(move |m| {
            let start = m.stack.len();
            values.push(m)?;
            for (at, target) in targets.iter().enumerate() {
                target.assign(m, m.stack[start + at])?;
            }
            m.stack.truncate(start);
            Ok(Flow::Next)
        })
    }

    pub(super) fn augment(
        &mut self,
        target: ir::Target,
        op: BinOp,
        value: Expr,
        span: Span,
    ) -> Node<Flow> {
        // The general way searches a dict only once, which pays where the value is no formula.
        let may_gain =
            !matches!(target, ir::Target::Item(..)) || matches!(value.kind, ExprKind::Binary(..));
        let store = self.store_of(&target).filter(|_| may_gain);
        let front = store.as_ref().and_then(|_| self.front(|it| it.augmented(&target, op, &value)));
        self.storing(store.zip(front), |this| this.augment_generally(target, op, value, span))
    }

    fn augment_generally(
        &mut self,
        target: ir::Target,
        op: BinOp,
        value: Expr,
        span: Span,
    ) -> Node<Flow> {
        let (operation, value) = (self.operation(op, true, span), self.expr(value));
        if let ir::Target::Variable(variable) = target {
            let (old, slot) = (self.read(&variable), self.slot(&variable));
            return match slot.register() {
                Some(register) => operation.node(old, value, register),
                None => store(slot, operation.node(old, value, Keep)),
            };
        }
        match self.target(target) {
            Target::Attribute(parts) => parts.1.augment(parts.0, operation, value),
            Target::Item(parts, span) => augment_item(*parts, value, operation, span),
            Target::Slice(parts, span) => Box::new(move |m| {
                let object = parts.0.eval(m)?;
                m.holding([object], |m| {
                    let bounds = parts.1.eval(m, object)?;
                    let old = m.slice(object, &bounds).at(m, &span)?;
                    let value = value.eval_holding(m, old)?;
                    let new = operation.apply_any(m, old, value)?;
                    m.set_slice(object, bounds, new).at(m, &span).map(|()| Flow::Next)
                })
            }),
            _ => unreachable!("the parser refuses other targets"),
        }
    }

    pub(super) fn delete(&mut self, targets: Vec<ir::Target>) -> Node<Flow> {
        let targets = self.targets(targets);
        let delete = |m: &mut Machine, target: &Target| match target {
            Target::Unbound(slot, hidden) => {
                slot.checked(m, slot.peek(m)).map(|_| slot.set(m, *hidden))
            }
            Target::Attribute(parts) => {
                parts.0.eval(m).and_then(|object| parts.1.change(m, object, None))
            }
            Target::Item(parts, span) => {
                let (object, index) = both(m, &parts[0], &parts[1])?;
                m.delete_item(object, index).at(m, span)
            }
            Target::Slice(parts, span) => {
                let object = parts.0.eval(m)?;
                let bounds = parts.1.eval(m, object)?;
                m.delete_slice(object, bounds).at(m, span)
            }
            _ => unreachable!("the parser refuses other targets"),
        };
        Box::new(move |m| {
            targets.iter().try_for_each(|target| delete(m, target)).map(|()| Flow::Next)
        })
    }
}

/// `object[index] = value`
fn assign_item([object, index]: [Operand; 2], value: Operand, span: Span) -> Node<Flow> {
    if let Operand::Variable { register, is_shared: false } = object {
        return by_shape!(index => by_shape!(value => Box::new(move |m| {
            let value = value.eval(m)?;
            let index = index.eval_holding(m, value)?;
            m.set_item(register.get(m), index, value).at(m, &span).map(|()| Flow::Next)
        })));
    }
    if let (Some(row), false) = (object.peek(), index.runs_script()) {
        return by_shape!(value => Box::new(move |m| {
            let value = value.eval(m)?;
            match row.read(m) {
                Some(row) => index.eval(m).and_then(|index| m.set_item(row, index, value)),
                None => store_item(m, &object, &index, value),
            }.at(m, &span).map(|()| Flow::Next)
        }));
    }
    Box::new(move |m| {
        let value = value.eval(m)?;
        store_item(m, &object, &index, value).at(m, &span).map(|()| Flow::Next)
    })
}

/// `object[index] op= value`
fn augment_item(
    [object, index]: [Operand; 2],
    value: Operand,
    operation: Operation,
    span: Span,
) -> Node<Flow> {
    by_shape!(value => Box::new(move |m| {
        let (object, index) = both(m, &object, &index)?;
        let height = m.stack.len();
        m.stack.push(object);
        m.root(index);
        // A dict that keeps its keys meanwhile is searched only once.
        let found = m.find_immediate(object, index);
        let old = match found {
            Some((at, _)) => m.table(object).entry(at).value(),
            None => m.item(object, index).at(m, &span)?,
        };
        let value = value.eval_holding(m, old)?;
        let new = operation.apply_any(m, old, value)?;
        m.stack.truncate(height);
        match found {
            Some((at, version)) if m.table(object).version == version => {
                m.set_value(object, at, new);
            }
            _ => m.set_item(object, index, new).at(m, &span)?,
        }
        Ok(Flow::Next)
    }))
}

/// `a, b = x, y`, for a count that the compiler knows.
fn assign_few<const N: usize>(targets: Box<[Target]>, values: Elements) -> Node<Flow> {
    let values = Fixed::<N>::from(values);
    let registers: Option<Vec<_>> = targets.iter().map(Target::register).collect();
    if let Some(Ok(registers)) = registers.map(<[Register; N]>::try_from) {
        return Box::new(move |m| {
            let values = values.eval(m)?;
            (0..N).for_each(|at| registers[at].set(m, values[at]));
            Ok(Flow::Next)
        });
    }
    Box::new(move |m| {
        let values = values.eval(m)?;
        m.holding(values, |m| {
            targets.iter().zip(&values).try_for_each(|(target, value)| match target {
                Target::Item(parts, span) => {
                    store_item(m, &parts[0], &parts[1], value.fieldwise()).at(m, span)
                }
                _ => target.assign(m, value.fieldwise()),
            })
        })?;
        Ok(Flow::Next)
    })
}
