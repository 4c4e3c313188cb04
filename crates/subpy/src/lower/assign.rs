//! Assignment statements, plain and augmented, and `del`.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, BinOp, Expr, ExprKind, TargetKind};

use super::Lowering;
use super::arithmetic::Operation;
use super::block::Flow;
use super::display::{Elements, Fixed};
use super::node::{At, Eval, Node, Operand, both, by_shape};
use super::sink::{Keep, Sink};
use super::target::{Target, store_item};
use super::variable::Slot;
use crate::price::{ACCESS, ITEM, OBJECT, STATEMENT};
use crate::registers::Register;

impl Lowering<'_> {
    pub(super) fn assign(&mut self, targets: &[ast::Target], value: &Expr) -> Node<Flow> {
        let [only] = targets else {
            self.price += (targets.len() - 1) as u64 * STATEMENT;
            let value = self.expr(value);
            let targets: Box<[Target]> = targets.iter().map(|target| self.target(target)).collect();
            return Box::new(move |m| {
                let value = value.eval(m)?;
                m.holding([value], |m| {
                    targets.iter().try_for_each(|target| target.assign(m, value))
                })?;
                Ok(Flow::Next)
            });
        };
        match (&only.kind, &value.kind) {
            (TargetKind::Name(name), _) => {
                let slot = self.slot(name);
                let node = match slot.register() {
                    Some(register) => self.expr_into(value, register),
                    None => store(slot, self.expr(value)),
                };
                self.note_assigned(name);
                node
            }
            (TargetKind::Item { object, index }, _) => {
                self.price += ACCESS;
                let (value, object, index, span) =
                    (self.expr(value), self.expr(object), self.expr(index), only.span);
                assign_item(object, index, value, span)
            }
            (TargetKind::Unpack { targets, star: None }, ExprKind::Tuple(items))
                if targets.len() == items.len() && items.iter().all(|item| !item.starred) =>
            {
                self.parallel(targets, items)
            }
            _ => {
                let (value, target) = (self.expr(value), self.target(only));
                Box::new(move |m| {
                    let value = value.eval(m)?;
                    target.assign(m, value).map(|()| Flow::Next)
                })
            }
        }
    }

    /// `a, b = x, y`, which pays for the tuple but makes none.
    fn parallel(&mut self, targets: &[ast::Target], items: &[ast::Element]) -> Node<Flow> {
        self.price += OBJECT + 2 * items.len() as u64 * ITEM;
        let values = self.elements(items, std::iter::empty());
        let targets: Box<[Target]> = targets.iter().map(|target| self.target(target)).collect();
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
        target: &ast::Target,
        op: BinOp,
        value: &Expr,
        span: Span,
    ) -> Node<Flow> {
        let operation = self.operation(op, true, span);
        let span = target.span;
        match &target.kind {
            TargetKind::Name(name) => {
                let (old, value, slot) = (self.read(name), self.expr(value), self.bound_slot(name));
                match slot.register() {
                    Some(register) => operation.node(old, value, register),
                    None => store(slot, operation.node(old, value, Keep)),
                }
            }
            TargetKind::Item { object, index } => {
                self.price += 2 * ACCESS;
                let (object, index, value) =
                    (self.expr(object), self.expr(index), self.expr(value));
                augment_item([object, index, value], operation, span)
            }
            TargetKind::Slice { object, slice } => {
                let (object, bounds, value) =
                    (self.expr(object), self.bounds(slice), self.expr(value));
                Box::new(move |m| {
                    let object = object.eval(m)?;
                    let bounds = bounds.eval(m, object)?;
                    m.holding([object], |m| {
                        let old = m.slice(object, &bounds).at(m, &span)?;
                        let value = value.eval_holding(m, old)?;
                        let new = operation.apply_any(m, old, value)?;
                        m.set_slice(object, bounds, new).at(m, &span).map(|()| Flow::Next)
                    })
                })
            }
            _ => unreachable!("the parser refuses other targets"),
        }
    }

    pub(super) fn delete(&mut self, targets: &[ast::Target]) -> Node<Flow> {
        let lower = |target: &ast::Target| -> Node<()> {
            let span = target.span;
            match &target.kind {
                TargetKind::Item { object, index } => {
                    self.price += ACCESS;
                    let (object, index) = (self.expr(object), self.expr(index));
                    Box::new(move |m| {
                        both(m, &object, &index)
                            .and_then(|(object, index)| m.delete_item(object, index).at(m, &span))
                    })
                }
                TargetKind::Slice { object, slice } => {
                    let (object, bounds) = (self.expr(object), self.bounds(slice));
                    Box::new(move |m| {
                        let object = object.eval(m)?;
                        let bounds = bounds.eval(m, object)?;
                        m.delete_slice(object, bounds).at(m, &span)
                    })
                }
                _ => unreachable!("the parser refuses other targets"),
            }
        };
        let deletions: Box<[_]> = targets.iter().map(lower).collect();
        Box::new(move |m| deletions.iter().try_for_each(|delete| delete(m)).map(|()| Flow::Next))
    }
}

/// `object[index] = value`
fn assign_item(object: Operand, index: Operand, value: Operand, span: Span) -> Node<Flow> {
    if let (&Operand::Variable { register, is_shared: false }, false) = (&object, index.collects())
    {
        return by_shape!(index => by_shape!(value => Box::new(move |m| {
            let (value, index) = (value.eval(m)?, index.eval(m)?);
            m.set_item(register.get(m), index, value).at(m, &span).map(|()| Flow::Next)
        })));
    }
    if let (Some(row), false) = (object.peek(), index.collects()) {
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
    [object, index, value]: [Operand; 3],
    operation: Operation,
    span: Span,
) -> Node<Flow> {
    let collects = value.collects();
    by_shape!(value => Box::new(move |m| {
        let (object, index) = both(m, &object, &index)?;
        // A number in a list needs nothing rooted.
        if !collects && let Some(old) = m.quick_item(object, index).filter(|old| !old.in_heap()) {
            let value = value.eval(m)?;
            let new = operation.apply_any(m, old, value)?;
            return m.set_item(object, index, new).at(m, &span).map(|()| Flow::Next);
        }
        // A dict that keeps its keys meanwhile is searched only once.
        let found = m.find_immediate(object, index);
        let old = match found {
            Some((at, _)) => m.table(object).entry(at).value(),
            None => m.item(object, index).at(m, &span)?,
        };
        let height = m.stack.len();
        if collects || old.in_heap() {
            [object, index, old].into_iter().for_each(|held| m.root(held));
        }
        let value = value.eval(m)?;
        let new = operation.apply_any(m, old, value)?;
        m.stack.truncate(height);
        match found {
            Some((at, version)) if m.table(object).version == version => {
                m.table_mut(object).set_value(at, new);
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

/// `variable = value`
pub(super) fn store(slot: Slot, value: Operand) -> Node<Flow> {
    if let Some(register) = slot.register() {
        return register.take(value);
    }
    if let Some(cell) = slot.cell() {
        return by_shape!(value => Box::new(move |m| {
            let (value, cell) = (value.eval(m)?, cell.get(m));
            m.heap.cells[cell.handle()] = value;
            Ok(Flow::Next)
        }));
    }
    Box::new(move |m| {
        let value = value.eval(m)?;
        slot.set(m, value);
        Ok(Flow::Next)
    })
}
