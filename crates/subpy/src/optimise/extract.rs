//! Copies a part of the tree into a formula, if it is made only of what a formula can hold.

use std::sync::Arc;

use subpy_syntax::ast::{BinOp, CmpOp, UnaryOp};

use super::formula::{Call, Formula};
use super::{Survey, Unary};
use crate::ir::{self, AttributeName, Callee, Expr, ExprKind, Home, Priced, Variable};
use crate::runtime::{Address, Function, Place, Window};
use crate::stdlib::{self, Attribute};
use crate::value::Tag;

/// The built-ins that formulas know by name.
pub(super) const INLINED: [&str; 7] = ["abs", "int", "isinstance", "len", "max", "min", "sqrt"];
pub(super) const MOST_NODES: usize = 128;
const MOST_ITEMS: usize = 16;

pub(crate) struct Extractor<'a> {
    survey: &'a Survey,
    pub(super) attribute: &'a mut dyn FnMut(&AttributeName) -> Arc<Attribute>,
    /// As [`ir::Module`] has them.
    names: &'a [Option<Box<str>>],
    window: Window,
    /// In the body of a function, the slots of what that captures.
    pub(super) captures: Option<Vec<usize>>,
    pub size: usize,
    reads: usize,
    operators: usize,
    calls: usize,
    /// A part of it may be slow where the rest is not.
    pub is_mixed: bool,
}

impl<'a> Extractor<'a> {
    pub fn new(
        (survey, names): (&'a Survey, &'a [Option<Box<str>>]),
        window: Window,
        attribute: &'a mut dyn FnMut(&AttributeName) -> Arc<Attribute>,
    ) -> Extractor<'a> {
        let (size, reads, operators, calls, is_mixed) = Default::default();
        Extractor {
            survey,
            names,
            attribute,
            window,
            captures: None,
            size,
            reads,
            operators,
            calls,
            is_mixed,
        }
    }

    /// Whether what it has extracted would beat the general nodes, which take one call for an
    /// operator and the fields or items that it works on.
    pub fn is_worth_it(&self) -> bool {
        self.calls > 0
            || self.reads >= 3
            || (self.operators >= 2 && self.reads + self.operators >= 3)
    }

    /// As `expr`, unless the last step is one that the general nodes do as well, so that only its
    /// parts have anything to gain.
    pub fn whole(&mut self, expr: &Expr) -> Option<Formula> {
        let mut last = expr;
        while let ExprKind::Unary(UnaryOp::Not, operand) = &last.kind {
            last = operand;
        }
        match &last.kind {
            ExprKind::Display(..) | ExprKind::Logic(..) | ExprKind::Conditional(_) => None,
            ExprKind::Compare(parts) if matches!(parts.1[0].0, CmpOp::In | CmpOp::NotIn) => None,
            ExprKind::Compare(parts) if parts.1.len() > 1 && parts.1[0].0 == CmpOp::Eq => None,
            _ => self.expr(expr),
        }
    }

    pub fn expr(&mut self, expr: &Expr) -> Option<Formula> {
        self.size += 1;
        Some(match &expr.kind {
            _ if self.size > MOST_NODES => return None,
            &ExprKind::Constant(value) => Formula::Constant(value),
            ExprKind::Variable(variable) => self.variable(variable)?,
            ExprKind::Attribute(parts) => self.attribute(parts)?,
            ExprKind::Item(parts) => self.item(parts)?,
            ExprKind::Unary(UnaryOp::Not, operand) => {
                Formula::Unary(Unary::Not, Box::new(self.expr(operand)?))
            }
            ExprKind::Unary(UnaryOp::Minus, operand) => {
                self.operators += 1;
                Formula::Unary(Unary::Negate, Box::new(self.expr(operand)?))
            }
            ExprKind::Binary(op, parts) => {
                let left = self.expr(&parts[0])?;
                self.binary(*op, false, left, &parts[1])?
            }
            ExprKind::Chain(chain) => {
                let first = self.expr(&chain.0)?;
                chain
                    .1
                    .iter()
                    .try_fold(first, |left, (op, right)| self.binary(*op, false, left, right))?
            }
            ExprKind::Compare(parts) => {
                self.operators += parts.1.len();
                self.is_mixed |=
                    parts.1.iter().any(|(op, _)| matches!(op, CmpOp::In | CmpOp::NotIn));
                let first = Box::new(self.expr(&parts.0)?);
                let links = parts.1.iter().map(|(op, right)| Some((*op, self.priced(right)?)));
                Formula::Compare(first, links.collect::<Option<_>>()?)
            }
            ExprKind::Logic(op, operands) => {
                self.is_mixed = true;
                Formula::Logic(
                    *op,
                    operands.iter().map(|it| self.priced(it)).collect::<Option<_>>()?,
                )
            }
            ExprKind::Conditional(parts) => {
                let (test, [then, orelse]) = &**parts;
                self.is_mixed = true;
                let parts = (self.expr(test)?, [self.priced(then)?, self.priced(orelse)?]);
                Formula::Conditional(Box::new(parts))
            }
            ExprKind::Display(tag @ (Tag::List | Tag::Tuple), items)
                if items.len() <= MOST_ITEMS =>
            {
                Formula::Row(*tag, self.exprs(items)?)
            }
            ExprKind::Call(call) if !call.has_merged_keywords => self.call(call)?,
            _ => return None,
        })
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Option<Box<[Formula]>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn priced(
        &mut self,
        Priced { price, inner }: &Priced<Expr>,
    ) -> Option<Priced<Formula>> {
        Some(Priced { price: *price, inner: self.expr(inner)? })
    }

    fn variable(&mut self, variable: &Variable) -> Option<Formula> {
        let slot = variable.slot as usize;
        let at = |address: Address| match address.register() {
            Some(register) if variable.is_assigned => Formula::Place(register.into()),
            _ => Formula::Variable(address),
        };
        let held = match (variable.home, &self.captures) {
            (Home::Global, _) => at(Address::global(slot)),
            (_, None) => at(self.window.local(slot)),
            (Home::Local, Some(_)) => Formula::Local(slot),
            (Home::Outer, Some(captures)) => {
                Formula::Held(captures.iter().position(|&own| own == slot)?)
            }
        };
        self.reads += usize::from(!variable.is_cell && matches!(held, Formula::Variable(_)));
        Some(if variable.is_cell { Formula::Cell(Box::new(held)) } else { held })
    }

    fn attribute(&mut self, (object, name): &(Expr, AttributeName)) -> Option<Formula> {
        self.reads += 1;
        self.note_call(self.survey.properties.contains(&name.text));
        Some(Formula::Attribute(Box::new(self.expr(object)?), (self.attribute)(name)))
    }

    fn item(&mut self, [object, index]: &[Expr; 2]) -> Option<Formula> {
        self.reads += 1;
        Some(Formula::Item(Box::new([self.expr(object)?, self.expr(index)?])))
    }

    fn binary(
        &mut self,
        op: BinOp,
        in_place: bool,
        left: Formula,
        right: &Expr,
    ) -> Option<Formula> {
        self.operators += 1;
        let operands = [left, self.expr(right)?];
        let is_no_number = |operand: &Formula| match operand {
            Formula::Constant(value) => value.as_number().is_none(),
            _ => matches!(operand, Formula::Row(..)),
        };
        (!operands.iter().any(is_no_number)).then(|| Formula::binary(op, in_place, operands))
    }

    /// The new value of `target op= value`.
    pub fn augmented(&mut self, target: &ir::Target, op: BinOp, value: &Expr) -> Option<Formula> {
        let old = match target {
            ir::Target::Variable(variable) => self.variable(variable),
            ir::Target::Attribute(parts, _) => self.attribute(parts),
            ir::Target::Item(parts, _) => self.item(parts),
            _ => None,
        };
        // Storing into a part is a step too.
        self.operators += usize::from(!matches!(target, ir::Target::Variable(_)));
        self.binary(op, true, old?, value)
    }

    /// The items of what a call gives.
    pub fn unpacked(&mut self, count: usize, value: &Expr) -> Option<Formula> {
        let value = Box::new(self.expr(value)?);
        (self.calls > 0 && count <= Place::GIVEN).then_some(Formula::Unpacked(count, value))
    }

    fn note_call(&mut self, is_call: bool) {
        self.calls += usize::from(is_call);
        self.is_mixed |= is_call;
    }

    fn call(&mut self, call: &ir::Call) -> Option<Formula> {
        let (callee, method) = match &call.callee {
            Callee::Native(function) if call.keywords.is_empty() => {
                return self.native(function, &call.args);
            }
            Callee::Method(receiver, name, _) if self.survey.callable.contains(&name.text) => {
                (self.expr(receiver)?, Some((self.attribute)(name)))
            }
            Callee::Other(callee) if self.may_inline(callee) => (self.expr(callee)?, None),
            _ => return None,
        };
        self.note_call(true);
        let (args, keywords) = (self.exprs(&call.args)?, call.keywords.clone().into());
        Some(Formula::Call(Box::new(Call {
            number: self.survey.next_number(),
            callee,
            method,
            args,
            keywords,
        })))
    }

    pub fn may_inline(&self, callee: &Expr) -> bool {
        let ExprKind::Variable(variable) = &callee.kind else { return false };
        let name = self.names.get(variable.id as usize).and_then(Option::as_deref);
        name.is_some_and(|name| self.survey.callable.contains(name))
    }

    fn native(&mut self, function: &'static Function, args: &[Expr]) -> Option<Formula> {
        let is_known = INLINED.contains(&function.name())
            && stdlib::is_standard(function)
            && function.price == u64::from(function.name() == "isinstance");
        let fits = function.signature.takes(args.len()) && matches!(args.len(), 1 | 2);
        if let Some(quick) = function.on_floats.filter(|quick| quick.count() == args.len()) {
            // The general way to call a built-in takes as long as several operators.
            self.operators += 3;
            return Some(Formula::OnFloats(quick, function.price, self.exprs(args)?));
        }
        if !fits || !(is_known || stdlib::is_pure(function)) {
            return None;
        }
        self.operators += 1;
        let unary = match (function.name(), args) {
            _ if !is_known => return Some(Formula::Native(function, self.exprs(args)?)),
            ("isinstance", _) => return Some(Formula::Native(function, self.exprs(args)?)),
            (name @ ("max" | "min"), [a, b]) => {
                return Some(Formula::Extreme(
                    name == "max",
                    Box::new([self.expr(a)?, self.expr(b)?]),
                ));
            }
            ("abs", [_]) => Unary::Abs,
            ("int", [_]) => Unary::Int,
            ("len", [_]) => Unary::Len,
            ("sqrt", [_]) => Unary::Sqrt,
            _ => return None,
        };
        self.note_call(unary == Unary::Abs && self.survey.callable.contains("__abs__"));
        Some(Formula::Unary(unary, Box::new(self.expr(&args[0])?)))
    }
}
