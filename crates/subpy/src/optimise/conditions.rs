//! Specialises comparisons, `and`, `or`, and whatever else runs a part only on a condition.

use subpy_syntax::ast::{CmpOp, LogicOp};

use super::formula::Formula;
use super::inline::Frame;
use super::specialise::{Known, Scope, Specialiser};
use super::{Term, TermKind, Ty, Unary, simplify};
use crate::ir::Priced;
use crate::value::{Tag, Value};

impl Specialiser<'_> {
    /// What `arm` makes for the truth of `test`, each arm in a scope of its own.
    pub fn choose(
        &mut self,
        test: Term,
        mut arm: impl FnMut(&mut Self, bool) -> Option<Known>,
    ) -> Option<Known> {
        if let Some(Value { tag: Tag::Bool, bits }) = test.value() {
            return arm(self, bits != 0);
        }
        let holds = self.sample(&simplify::unary(Unary::Not, test.clone())).map(|it| it.bits == 0);
        let was_reached = self.is_reached;
        let [then, orelse] = [true, false].map(|wanted| {
            self.is_reached = was_reached && holds == Some(wanted);
            self.scopes.push(Scope::default());
            let value = arm(self, wanted).and_then(|known| self.made(known));
            let price = std::mem::take(&mut self.scope().price);
            let closed = self.close(value.clone().unwrap_or(Term::MISS), None);
            value.map(|_| Priced { price, inner: closed })
        });
        self.is_reached = was_reached;
        Some(Term::choice(test, [then?, orelse?]).into())
    }

    pub fn compare(
        &mut self,
        left: Term,
        links: &[(CmpOp, Priced<Formula>)],
        frame: &Frame,
    ) -> Option<Known> {
        let ((op, right), rest) = links.split_first().expect("a comparison has an operator");
        let right = self.paid(right, frame)?;
        if let (CmpOp::Lt | CmpOp::Le, [(upper @ (CmpOp::Lt | CmpOp::Le), high)]) = (op, rest)
            && let middle = self.made(right.clone())?
            && let Some(whole) = self.between([left.clone(), middle], [*op, *upper], high, frame)
        {
            return Some(whole.into());
        }
        let right = if rest.is_empty() { right } else { self.kept(right)? };
        let right = self.made(right)?;
        let test = simplify::compare(*op, left, right.clone());
        if rest.is_empty() {
            return Some(test.into());
        }
        self.choose(test, |this, holds| match holds {
            true => this.compare(right.clone(), rest, frame),
            false => Some(Term::constant(false.into()).into()),
        })
    }

    /// What `high` needs is in a scope of its own, since it waits for the first test.
    fn between(
        &mut self,
        [low, middle]: [Term; 2],
        ops: [CmpOp; 2],
        high: &Priced<Formula>,
        frame: &Frame,
    ) -> Option<Term> {
        self.scopes.push(Scope::default());
        let term = self.term(&high.inner, frame).unwrap_or(Term::MISS);
        let term = self.close(term, None);
        simplify::between([low, middle, term], ops, high.price)
    }

    /// A term of which only the truth is wanted.
    pub fn test(&mut self, formula: &Formula, frame: &Frame) -> Option<Term> {
        let Formula::Logic(op, operands) = formula else { return self.term(formula, frame) };
        self.tests(*op, operands, frame)
    }

    fn tests(&mut self, op: LogicOp, operands: &[Priced<Formula>], frame: &Frame) -> Option<Term> {
        let (first, rest) = operands.split_first().expect("it has an operand");
        self.scope().price += first.price;
        let test = self.test(&first.inner, frame)?;
        if rest.is_empty() {
            return Some(simplify::unary(Unary::Truth, test));
        }
        let settling = op == LogicOp::Or;
        let chosen = self.choose(test, |this, holds| match holds == settling {
            true => Some(Term::constant(settling.into()).into()),
            false => this.tests(op, rest, frame).map(Known::Term),
        });
        self.made(chosen?)
    }

    pub fn logic(
        &mut self,
        op: LogicOp,
        operands: &[Priced<Formula>],
        frame: &Frame,
    ) -> Option<Known> {
        let (first, rest) = operands.split_first().expect("it has an operand");
        let first = self.paid(first, frame)?;
        if rest.is_empty() {
            return Some(first);
        }
        let (first, settling) = (self.made(first)?, op == LogicOp::Or);
        let ty = first.ty;
        let chosen = self.choose(first, |this, holds| match holds == settling {
            true => Some(Term::constant(settling.into()).into()),
            false => this.logic(op, rest, frame),
        });
        match chosen? {
            Known::Term(Term { kind: TermKind::Choice(parts), .. }) if ty != Ty::Bool => {
                let (first, [then, orelse]) = *parts;
                let second = if settling { orelse } else { then };
                let ty = ty.or(second.inner.ty);
                Some(
                    Term { ty, kind: TermKind::Either(settling, Box::new((first, second))) }.into(),
                )
            }
            of_truths => Some(of_truths),
        }
    }
}
