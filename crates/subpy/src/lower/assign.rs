//! Assignment statements, plain and augmented, and `del`.

use subpy_syntax::Span;
use subpy_syntax::ast::BinOp;

use super::Lowering;
use super::arithmetic::Operation;
use super::attribute::Site;
use super::display::{Elements, Fixed};
use super::formula::Front;
use super::node::{Eval, Operand, both, by_shape};
use super::sink::{Keep, Sink};
use super::stmt::Lowered;
use super::target::{Target, assign_names, store_item};
use super::variable::store;
use crate::Machine;
use crate::ir::{self, Expr, ExprKind};
use crate::runtime::{At, Flow, Node, Place, Register, Then};

/// An attribute or an item of variables, which can be assigned with nothing more to work out.
enum Part {
    Attribute(Register, Site),
    Item(Register, Register, Span),
}

impl Lowering<'_> {
    pub(super) fn assign(&mut self, targets: Vec<ir::Target>, value: Expr) -> Lowered {
        match &targets[..] {
            [ir::Target::Unpack(inner, None, _)] => {
                let registers: Option<Box<[_]>> =
                    inner.iter().map(|it| self.register_of(it)).collect();
                if let Some(registers) = registers
                    && let Some(front) = self.front(|it| it.unpacked(registers.len(), &value))
                {
                    let finish = move |m: &mut Machine, _| {
                        registers
                            .iter()
                            .enumerate()
                            .for_each(|(nth, to)| to.set(m, Place::given(nth).get(m)));
                        Ok(())
                    };
                    return self
                        .statement(front, finish, |this| this.assign_generally(targets, value))
                        .into();
                }
            }
            [target] => {
                if let Some(register) = self.register_of(target) {
                    return Lowered::new(self.expr_into(value, register), Then::Set(register));
                }
                if let Some(part) = self.part_of(target)
                    && let Some(front) = self.front_of(&value)
                {
                    return self
                        .store_part(part, front, |this| this.assign_generally(targets, value))
                        .into();
                }
            }
            _ => {}
        }
        self.assign_generally(targets, value).into()
    }

    fn register_of(&self, target: &ir::Target) -> Option<Register> {
        let ir::Target::Variable(variable) = target else { return None };
        self.slot(variable).register()
    }

    fn part_of(&mut self, target: &ir::Target) -> Option<Part> {
        let register = |expr: &Expr| match &expr.kind {
            ExprKind::Variable(variable) if variable.is_assigned => self.slot(variable).register(),
            _ => None,
        };
        match target {
            ir::Target::Attribute(parts, span) => {
                Some(Part::Attribute(register(&parts.0)?, self.site_of(parts.1.clone(), *span)))
            }
            ir::Target::Item(parts, span) => {
                Some(Part::Item(register(&parts[0])?, register(&parts[1])?, *span))
            }
            _ => None,
        }
    }

    fn store_part(
        &mut self,
        part: Part,
        front: Front,
        general: impl FnOnce(&mut Self) -> Node<Flow>,
    ) -> Node<Flow> {
        match part {
            Part::Attribute(object, site) => {
                self.statement(front, move |m, value| site.store(m, object.get(m), value), general)
            }
            Part::Item(object, index, span) => {
                let finish = move |m: &mut Machine, value| {
                    m.set_item(object.get(m), index.get(m), value).at(m, &span)
                };
                self.statement(front, finish, general)
            }
        }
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
                let value = self.expr(value);
                Box::new(move |m| {
                    let value = value.eval(m)?;
                    assign_names(m, &registers, value).at(m, &span).map(|()| Flow::Next)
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
    ) -> Lowered {
        let (register, part) = (self.register_of(&target), self.part_of(&target));
        // The general way searches a dict only once, which pays where the value is no formula.
        let is_worth_it = register.is_some()
            || part.as_ref().is_some_and(|part| {
                matches!(part, Part::Attribute(..)) || matches!(value.kind, ExprKind::Binary(..))
            });
        let front =
            is_worth_it.then(|| self.front(|it| it.augmented(&target, op, &value))).flatten();
        let general = |this: &mut Self| this.augment_generally(target, op, value, span);
        match (front, register, part) {
            (Some(front), Some(register), _) => {
                let versions = Some(front.versions());
                let run = register.build_hot(self.behind(front, general));
                Lowered::new((run, versions), Then::Set(register))
            }
            (Some(front), _, Some(part)) => self.store_part(part, front, general).into(),
            _ => general(self).into(),
        }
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
